"""Chromium against a live server. A console error or a CSP violation fails the test."""

import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.viewer.conftest import collection, course, make_collection, write_course  # noqa: F401


@pytest.fixture(scope="package")
def browser(require):
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    require(path, "needs Chromium on the PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django takes for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def console_errors():
    """Must be empty when the test ends; a test that expects an error clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, live_server, transactional_db, console_errors):
    """Opens a tab with Playwright's context options, such as `java_script_enabled=False`."""

    def note(message):
        if message.type == "error":
            console_errors.append(message.text)

    with ExitStack() as contexts:

        def open_page(**options):
            context = browser.new_context(base_url=live_server.url, **options)
            contexts.callback(context.close)
            context.set_default_timeout(20_000)
            page = context.new_page()
            page.on("console", note)
            page.on("pageerror", lambda error: console_errors.append(str(error)))
            return page

        yield open_page


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def assert_accessible():
    """Runs axe-core on a page as it stands, light and dark; a serious violation fails."""
    script = Axe().axe_script
    run = "options => axe.run(options).then(results => results.violations)"

    def check(page):
        page.evaluate(script)  # once for both schemes: loading axe takes longer than running it
        # Only contrast depends on the scheme, so the dark run needs no other rule.
        for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            page.emulate_media(color_scheme=scheme)
            serious = [
                (violation["id"], node["html"], node["failureSummary"])
                for violation in page.evaluate(run, {"resultTypes": ["violations"], **rules})
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"][:3]
            ]
            assert serious == [], f"{page.url}, {scheme}"

    return check

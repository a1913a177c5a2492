import io
from urllib.parse import quote

from playwright.sync_api import expect

from tests.summary.conftest import json_lines
from viewer.models import Collection, Document
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.scores import systems

HOSTILE = """<script>alert(1)</script>"'=1+1"""


def kinds_of_page(collection):
    home, first = f"/collections/{collection.pk}/", collection.learning_objects.first()
    lesson = f"/documents/{first.documents.get(position=1).pk}/"
    tabs = "summary keywords anomalies anomalies/list review imports exports settings"
    others = "systems training blocked metadata rename delete"
    return [
        *("/", "/upload/", "/try/", "/login/", f"/imports/{collection.imports.get().pk}/"),
        *(home, f"{home}?list=objects", f"{home}?q=act", f"{home}?q=nothing"),
        *(f"{home}{name}/" for name in f"{tabs} {others}".split()),
        f"{home}summary/left-out/?kind=page&reason=no-subjects",
        *(f"/objects/{first.pk}/{name}" for name in ("", "review/", "rename/", "delete/")),
        *(lesson, f"{lesson}?compare=textrank", f"{lesson}explanation/?method=textrank"),
    ]


def assert_fits_a_phone(page):
    desktop = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
    page.set_viewport_size(desktop)


def test_every_kind_of_page_is_accessible_and_fits_a_phone(
    page, make_collection, course, assert_accessible, console_errors
):
    course["bare"] = {"stub.html": "<h1>Stub</h1>"}
    collection = make_collection(course, extract=False)
    line = {"id": "tea", "kind": "object", "keywords": {"YAKE": ["Tea Act"]}}
    systems.load(collection, io.BytesIO(json_lines([line])), "yake.jsonl")
    work_until_done()
    Document.objects.filter(title="The Stamp Act").update(state="failed", error="Out of memory.")
    for address in kinds_of_page(collection):
        assert page.goto(address).ok, address
        assert_accessible(page)
        assert_fits_a_phone(page)

    for tab, link in [("summary", "tbody td a"), ("keywords", "tbody a")]:
        page.goto(f"/collections/{collection.pk}/{tab}/")
        page.goto(page.locator(link).first.evaluate("link => link.href"))
        assert_accessible(page)

    page.goto("/try/")
    page.get_by_label("Text or HTML").fill(course["tea"]["2-tea.html"])
    page.get_by_label("Subjects").fill("Tea Act; Boston Tea Party; Boston")
    page.get_by_role("button", name="Find keywords").click()
    page.locator(".subjects tr").first.click()
    assert_accessible(page)

    assert console_errors == []
    assert page.goto("/nowhere/").status == 404
    assert_accessible(page)
    console_errors.clear()


def test_users_text_stays_text(page, make_collection):
    escaped = HOSTILE.replace("<", "&lt;")
    lesson = f"<title>{escaped}</title><h1>{escaped}</h1><p>Lava {escaped} flows.</p>"
    parts = {"title": HOSTILE, "subjects": [HOSTILE], "<b>\"'=1+1.html": lesson}
    collection = make_collection({"<i>folder": parts}, methods=["textrank"])
    Collection.objects.update(name=HOSTILE)
    home, whole = f"/collections/{collection.pk}/", collection.documents.first()
    owner, lesson = f"/objects/{whole.learning_object_id}/", f"/documents/{whole.pk}/"
    for address in (
        *("/", home, f"{home}?list=objects", f"{home}?q={quote(HOSTILE)}", f"{home}settings/"),
        *(f"{home}delete/", owner, f"{owner}delete/", f"{lesson}explanation/?method=textrank"),
        f"{lesson}?find={quote(HOSTILE)}",
    ):
        page.goto(address)
        expect(page.locator("main")).to_contain_text(HOSTILE)
        expect(page.locator("body script, a b, small i")).to_have_count(0)

    expect(page.locator("#inspector b")).to_have_text(HOSTILE)
    page.locator("#lesson mark").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(HOSTILE)

import io

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.summary.conftest import json_lines
from tests.viewer.conftest import course, make_collection, write_course  # noqa: F401
from viewer.services import systems
from viewer.services.pipeline import work_until_done


@pytest.fixture
def compared(transactional_db, make_collection, course):  # noqa: F811
    course["tea"]["3-empty.html"] = "<p></p>"
    collection = make_collection(course, methods=["textrank", "wikify"])
    line = {"id": "tea", "kind": "object", "keywords": {"YAKE": ["Tea Act"]}}
    systems.load(collection, io.BytesIO(json_lines([line])), "yake.jsonl")
    work_until_done()
    return collection


def test_switches_sorting_and_cells(page, compared, assert_accessible):
    page.goto(reverse("summary", args=[compared.pk]))
    assert_accessible(page)
    page.get_by_label("Pages", exact=True).check()
    expect(page.get_by_text("Measured on 4 pages")).to_be_visible()
    expect(page.get_by_label("Pages", exact=True)).to_be_focused()
    page.get_by_role("link", name="Recall", exact=True).click()
    expect(page.locator("th[aria-sort=descending]")).to_contain_text("Recall")
    assert "kind=page" in page.url
    page.locator(".metrics td a").first.click()
    expect(page.locator(".behind tbody tr")).to_have_count(4)
    assert_accessible(page)


def test_switches_work_without_javascript(new_page, compared):
    page = new_page(java_script_enabled=False)
    page.goto(reverse("summary", args=[compared.pk]))
    page.get_by_label("Pages", exact=True).check()
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Measured on 4 pages")).to_be_visible()


def test_the_other_pages_are_accessible(page, compared, assert_accessible):
    queries = {"term": "?phrase=Tea+Act", "left-out": "?kind=page&reason=no-text"}
    for name in ("keywords", "term", "left-out", "exports", "outside"):
        assert page.goto(reverse(name, args=[compared.pk]) + queries.get(name, "")).ok
        assert_accessible(page)

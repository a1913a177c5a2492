import pytest
from django.urls import reverse
from playwright.sync_api import expect


@pytest.fixture
def compared(make_collection, course):
    course["tea"]["3-empty.html"] = "<p></p>"
    return make_collection(course, methods=["textrank", "wikify"])


def test_switches_sorting_and_cells(page, compared):
    page.goto(reverse("summary", args=[compared.pk]))
    page.get_by_label("Pages", exact=True).check()
    expect(page.get_by_text("Measured on 4 pages")).to_be_visible()
    expect(page.get_by_label("Pages", exact=True)).to_be_focused()
    page.get_by_role("link", name="Recall", exact=True).click()
    expect(page.locator("th[aria-sort=descending]")).to_contain_text("Recall")
    assert "kind=page" in page.url
    page.locator(".metrics td a").first.click()
    expect(page.locator(".behind tbody tr")).to_have_count(4)


def test_switches_work_without_javascript(new_page, compared):
    page = new_page(java_script_enabled=False)
    page.goto(reverse("summary", args=[compared.pk]))
    page.get_by_label("Pages", exact=True).check()
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Measured on 4 pages")).to_be_visible()

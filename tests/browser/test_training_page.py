# ruff: noqa: F811
from django.urls import reverse
from playwright.sync_api import expect

from tests.learning.conftest import quirky_pages  # noqa: F401
from tests.viewer.conftest import make_collection, write_course  # noqa: F401
from viewer.services.analysis.pipeline import work_until_done


def test_the_report_arrives_without_a_reload(
    page, make_collection, quirky_pages, assert_accessible
):
    objects = {
        f"item{number}": {"subjects": subjects, "page.html": f"<p>{text}</p>"}
        for number, (text, subjects) in enumerate(quirky_pages(8))
    }
    collection = make_collection(objects, methods=["learned"])
    page.goto(reverse("train", args=[collection.pk]))
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_role("button", name="Training…")).to_be_disabled()

    work_until_done()
    page.get_by_role("heading", name="This collection has its own model").wait_for()
    assert_accessible(page)

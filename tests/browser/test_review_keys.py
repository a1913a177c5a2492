import re
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.viewer.conftest import course, make_collection, write_course  # noqa: F401
from viewer.services.intake.importing import import_path
from viewer.services.review.exclusions import finding_rows

SUBJECT = re.compile(r"\s*<dc:subject>.*?</dc:subject>")


@pytest.fixture
def faulty(transactional_db, make_collection, course):  # noqa: F811
    """Three findings: a flash-card cluster, an empty page and a course number."""
    course["tea"]["subjects"].append("HIST 101")
    course["volcanoes"]["3-applet.html"] = "<object data='volcano.swf'></object>"
    for parts in course.values():
        parts["4-cards.html"] = "<p>the flash cards</p>"
    return make_collection(course)


def press(page, *keys):
    """Without waiting for any answer, as a quick reviewer types."""
    for key in keys:
        page.keyboard.press(key)


def reach(page, key, target):
    # While an answer is on its way, keys are queued and the focus does not follow them.
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        press(page, key)
    pytest.fail(f"{key} never reaches {target}")


def subjects_by_object(collection):
    items = collection.learning_objects.all()
    return {item.path: sorted(subject.text for subject in item.subjects) for item in items}


def test_a_whole_review_by_keyboard(page, assert_accessible, faulty, tmp_path):
    loads = []
    page.on("load", lambda: loads.append(urlsplit(page.url).path))
    page.goto(reverse("anomalies", args=[faulty.pk]))
    assert_accessible(page)
    press(page, "s", "d", "d", "n", *"Empty shells", "Enter", "e")
    expect(page.get_by_text("The queue is clear")).to_be_visible()
    press(page, "u", "u")
    expect(page.locator("#left")).to_have_text("2 of 3 left")
    press(page, "d", "e")
    expect(page.locator("#left")).to_have_text("0 of 3 left")
    assert [(row["state"], row["notes"]) for row in finding_rows(faulty)] == [
        ("excluded", ["Empty shells"]),
        ("dismissed", []),
        ("dismissed", []),
    ]

    reach(page, "Tab", page.get_by_role("link", name="Review subjects"))
    for key in ("Enter", "r"):
        with page.expect_navigation():
            press(page, key)
    first, _, third, *rest = page.locator(".suggestions h3").all_inner_texts()
    press(page, "a", "r", "e", *"Reworded", "Enter", "n", *"Taxes & duties", "Enter", "b", "u")
    expect(page.locator(".history li")).to_have_count(4)
    expect(page.locator(".suggestions h3").first).to_have_text(rest[0])
    expect(page.locator(".history")).to_contain_text(f"Accepted “{third}” as “Reworded”")
    reach(page, "j", page.locator("[data-row='Colonial politics']"))
    press(page, "e", *"Mistake", "Escape", "e", *"Politics", "Enter", "j", "x")
    reviewed = ["Tea Act", "Boston Tea Party", "Stamp Act", "Politics"]
    reviewed += [first, "Reworded", "Taxes & duties"]
    expect(page.locator(".subjects mark")).to_have_text(reviewed)
    assert len(loads) == 3
    assert_accessible(page)

    for key in "]w":
        with page.expect_navigation():
            press(page, key)
    expect(page.locator(".changes del")).to_have_text(["Colonial politics", "HIST 101"])
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "d")
    download.value.save_as(archive := tmp_path / download.value.suggested_filename)

    expected = subjects_by_object(faulty) | {"tea": sorted(reviewed)}
    fresh = import_path(archive, "fresh").collection
    assert subjects_by_object(fresh) == expected
    with ZipFile(archive) as files:
        written = files.read("tea/dublin_core.xml").decode()
    original = (tmp_path / "course/tea/dublin_core.xml").read_text()
    assert SUBJECT.sub("", written) == SUBJECT.sub("", original)

    pages = list(faulty.documents.values_list("pk", "path"))
    import_path(archive, faulty.name)
    assert subjects_by_object(faulty) == expected
    assert list(faulty.documents.values_list("pk", "path")) == pages


def test_the_list_ticks_all_that_match(page, assert_accessible, faulty):
    page.goto(reverse("findings", args=[faulty.pk]))
    assert_accessible(page)
    page.get_by_label("Select all (3)").check()
    page.get_by_label("Too little text").uncheck()
    page.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text("2 findings dismissed.")).to_be_visible()
    assert [row["state"] for row in finding_rows(faulty)] == ["dismissed", "open", "dismissed"]


def test_reviewing_without_javascript(new_page, faulty):
    page = new_page(java_script_enabled=False)
    page.goto(reverse("anomalies", args=[faulty.pk]))
    page.get_by_role("button", name="Exclude from scoring").click()
    expect(page.locator("#left")).to_have_text("2 of 3 left")

    page.goto(reverse("review-object", args=[faulty.learning_objects.first().pk]))
    row = page.locator("[data-row='Stamp Act']")
    row.get_by_text("Edit").click()
    row.get_by_label("Wording").fill("Stamp Act of 1765")
    row.get_by_role("button", name="Save").click()
    expect(page.locator(".subjects")).to_contain_text("Stamp Act of 1765")

import shutil

import pytest
from playwright.sync_api import expect

from extraction.readers import read_source
from viewer.models import Collection
from viewer.services.intake.importing import import_path


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


def send(page, path, into=None):
    page.goto(f"/upload/?collection={into.pk}" if into else "/upload/")
    page.get_by_label("Choose a folder" if path.is_dir() else "Choose a zip").set_input_files(path)
    page.get_by_role("button", name="Upload and import").click()


def write_pages(folder, count):
    for number in range(count):
        (folder / str(number // 50)).mkdir(parents=True, exist_ok=True)
        (folder / str(number // 50) / f"{number}.html").write_text(f"<p>Lesson {number}")
    return folder


def test_a_folder_of_two_thousand_files(page, tmp_path):
    send(page, write_pages(tmp_path / "big", 2000))
    page.wait_for_url("**/imports/*/", timeout=60_000)
    collection = Collection.objects.get()
    assert (collection.name, collection.object_count, collection.page_count) == ("big", 40, 2000)


def test_a_folder_is_uploaded_and_updated_without_javascript(new_page, tmp_path):
    page = new_page(java_script_enabled=False)
    send(page, write_pages(tmp_path / "sea", 2))
    expect(page.get_by_role("cell", name="0/1.html")).to_be_visible()
    send(page, write_pages(tmp_path / "sea", 3), Collection.objects.get())
    page.get_by_role("button", name="Update").click()
    expect(page.get_by_role("cell", name="0/2.html")).to_be_visible()


def drop(page, folder):
    box = page.locator("#drop").bounding_box()
    drag = {"x": box["x"] + 20, "y": box["y"] + 20}
    drag["data"] = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, **drag})


def test_a_refusal_then_a_drop_that_asks(page, tmp_path, console_errors, assert_accessible):
    collection = import_path(write_pages(tmp_path / "sea", 1), "sea").collection
    (tmp_path / "empty.zip").touch()
    send(page, tmp_path / "empty.zip", collection)
    expect(page.locator("#refusal")).to_contain_text("empty.zip: is damaged")
    console_errors.remove(next(error for error in console_errors if "400" in error))
    assert_accessible(page)

    # A browser lists a dropped folder a hundred entries at a time.
    for number in range(101):
        (tmp_path / "sea" / "0" / f"{number}.png").touch()
    drop(page, write_pages(tmp_path / "sea", 2))
    expect(page.locator("#chosen")).to_contain_text("sea · 103 files")
    page.get_by_role("button", name="Upload and import").click()
    expect(page.get_by_role("heading", name="Update or add?")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Cancel the upload").click()
    expect(page.get_by_text("nothing changed")).to_be_visible()
    assert Collection.objects.get().page_count == 1


def test_every_package_gives_zipped_what_it_gives_as_a_folder(page, shared_data, tmp_path):
    """The readers' own tests compare what the folders give with the expected values."""
    packages = sorted(shared_data.glob("packages/*/*"))
    assert packages
    page.goto("/upload/")
    # Loading pages would take most of the time, and "204 No Content" keeps the browser here.
    page.route("**/imports/*/", lambda route: route.fulfill(status=204))
    for package in packages:
        archive = shutil.make_archive(tmp_path / package.name, "zip", package)
        page.locator("[type=file]").first.set_input_files(archive)
        with page.expect_request(lambda request: request.is_navigation_request()):
            page.evaluate("document.getElementById('upload').requestSubmit()")
        collection = Collection.objects.get(name=package.name)
        stored = collection.documents.select_related("body")
        with read_source(package) as source:
            objects = list(source.objects())
        assert {one.path: tuple(one.subjects) for one in stored if not one.is_page} == {
            one.id: one.subjects for one in objects
        }
        assert {
            one.path: (tuple(one.subjects), one.body.text) for one in stored if one.is_page
        } == {
            each.id: (
                one.subjects if each.own_subjects is None else each.own_subjects,
                each.document.text,
            )
            for one in objects
            for each in one.pages
        }

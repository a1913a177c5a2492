import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from extraction.readers import read_source
from viewer.models import Collection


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


def test_a_refusal_then_a_drop(page, tmp_path, console_errors, assert_accessible):
    (tmp_path / "empty.zip").touch()
    send(page, tmp_path / "empty.zip")
    expect(page.locator("#refusal")).to_contain_text("empty.zip: is damaged")
    console_errors.remove(next(error for error in console_errors if "400" in error))
    assert_accessible(page)

    for _ in range(2):
        folder = write_pages(tmp_path / "sea", 120 + Collection.objects.count())
        box = page.locator("#drop").bounding_box()
        drag = {"x": box["x"] + 20, "y": box["y"] + 20}
        drag["data"] = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        mouse = page.context.new_cdp_session(page)
        for step in ("dragEnter", "dragOver", "drop"):
            mouse.send("Input.dispatchDragEvent", {"type": step, **drag})
        expect(page.locator("#chosen")).to_contain_text("sea · 12")
        page.get_by_role("button", name="Upload and import").click()
        expect(page.locator("#upload")).to_have_count(0)
        assert_accessible(page)
        if page.get_by_role("heading", name="Update or add?").count() == 0:
            page.get_by_role("link", name="Upload more").click()
    assert Collection.objects.get().page_count == 120


def test_every_package_gives_zipped_what_it_gives_as_a_folder(page, shared_data, tmp_path):
    packages = sorted(shared_data.glob("packages/*/*"))
    assert packages
    for package in packages:
        send(page, Path(shutil.make_archive(tmp_path / package.name, "zip", package)))
        page.wait_for_url("**/imports/*/")
        stored = Collection.objects.get(name=package.name).learning_objects.all()
        with read_source(package) as source:
            assert {one.path: (one.subjects, one.page_count) for one in stored} == {
                one.id: (list(one.subjects), len(one.pages)) for one in source.objects()
            }

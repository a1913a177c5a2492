import os
import shutil
import sys
import zipfile
from io import StringIO

import pytest
from django.core.management import call_command

from extraction.errors import KeymarkError, LimitError
from extraction.readers import read_source
from viewer.models import Collection, Document, LearningObject, RecordFile
from viewer.services import editing
from viewer.services.analysis.pipeline import unfinished, work_until_done
from viewer.services.intake.importing import import_path, stage
from viewer.services.intake.storing import Writer
from viewer.services.stored import content_of

pytestmark = pytest.mark.django_db

PAGE_IDS = [
    "tea/1-stamps.html",
    "tea/2-tea.html",
    "volcanoes/1-magma.html",
    "volcanoes/2-basalt.html",
]


def pages():
    return {page.path: page for page in Document.objects.filter(kind="page")}


def pending():
    return {document.path for document in Document.objects.filter(state="pending")}


def gold(owner):
    return [subject.text for subject in owner.subjects]


def the_object(path):
    return LearningObject.objects.get(path=path)


@pytest.fixture
def folder(make_collection, course, tmp_path):
    make_collection(course, methods=["textrank"])
    return tmp_path / "course"


def test_an_import_stores_objects_pages_gold_and_records(write_course, course):
    folder = write_course(course)
    done = import_path(folder, "course")

    totals = done.collection
    assert (totals.object_count, totals.page_count, totals.subject_count) == (2, 4, 7)
    assert list(pages()) == PAGE_IDS
    assert gold(pages()["volcanoes/1-magma.html"]) == ["lava", "basalt columns", "magma chamber"]
    assert the_object("tea").subjects[0].path == "tea/dublin_core.xml"
    stored_record = bytes(the_object("tea").records.get().file.content)
    assert stored_record == (folder / "tea/dublin_core.xml").read_bytes()
    assert done.lines.count() == 6


def test_a_pseudo_document_is_joined_from_its_pages(folder):
    whole = Document.objects.get(kind="object", path="tea")
    assert not hasattr(whole, "body")
    texts = [content_of(pages()[path]).text for path in PAGE_IDS[:2]]
    assert content_of(whole).text == "\n\n".join(texts)
    tea = content_of(pages()["tea/2-tea.html"]).blocks[1]
    assert [tea.text[start:end] for start, end, _ in tea.emphasis] == ["Boston Tea Party"]


def test_the_same_input_changes_nothing(folder):
    before = list(Document.objects.values())
    done = import_path(folder, "course")
    assert (done.objects_added, done.objects_updated, done.objects_unchanged) == (0, 0, 2)
    assert list(Document.objects.values()) == before
    assert not unfinished()


def test_a_changed_page_is_replaced_in_place_and_queued_with_its_pseudo_document(
    folder, write_course
):
    before = pages()["tea/2-tea.html"].pk
    write_course({"tea": {"2-tea.html": "<p>Green tea grows on hills.</p>"}})
    (folder / "tea/1-stamps.html").unlink()
    done = import_path(folder, "course")

    assert (done.pages_added, done.pages_replaced, done.pages_removed) == (0, 1, 1)
    assert pages()["tea/2-tea.html"].pk == before
    assert pending() == {"tea", "tea/2-tea.html"}
    whole = Document.objects.get(kind="object", path="tea")
    assert content_of(whole).text == "Green tea grows on hills."


def test_records_alone_update_the_gold_and_keep_every_page(folder, write_course):
    shutil.rmtree(folder)
    write_course({"tea": {"title": "Tea", "subjects": ["taxes"]}})
    import_path(folder, "course")

    assert list(pages()) == PAGE_IDS
    assert gold(pages()["tea/2-tea.html"]) == ["taxes"]
    assert RecordFile.objects.count() == 2


@pytest.mark.parametrize(
    ("path", "junk"), [("tea/dublin_core.xml", b"<dc><subject>"), ("tea/2-tea.html", bytes(900))]
)
def test_a_file_that_cannot_be_read_this_time_loses_nothing(folder, path, junk):
    before = list(Document.objects.values())
    (folder / path).write_bytes(junk)
    done = import_path(folder, "course")
    assert [line.path for line in done.lines.all() if line.outcome == "failed"] == [path]
    assert list(Document.objects.values()) == before


def test_pages_move_to_a_record_that_appears_beside_them(write_course):
    folder = write_course(
        {"a": {"1.html": "<p>Copper wire.</p>"}, "b": {"2.html": "<p>Glass.</p>"}}
    )
    write_course({".": {"title": "All", "subjects": ["materials"]}})
    import_path(folder, "course")
    before = pages()["a/1.html"].pk
    write_course({"a": {"title": "Metals", "subjects": ["copper"]}})
    import_path(folder, "course")

    assert pages()["a/1.html"].pk == before
    assert gold(pages()["a/1.html"]) == ["copper"]
    wholes = {one.path: content_of(one).text for one in Document.objects.filter(kind="object")}
    assert wholes == {".": "Glass.", "a": "Copper wire."}


def test_a_second_source_with_the_same_ids_gets_a_prefix(folder, write_course, course):
    other = write_course(course, "other")
    import_path(other, "course")
    assert import_path(other, "course").objects_unchanged == 2
    assert list(pages()) == PAGE_IDS + [f"other/{path}" for path in PAGE_IDS]


def test_sources_that_clash_only_later_keep_their_ids_apart(folder, write_course):
    other = write_course({"glass": {"title": "Glass", "1.html": "<p>Sand.</p>"}}, "other")
    import_path(other, "course")
    write_course({"tea": {"title": "Leaves", "2-tea.html": "<p>Green tea.</p>"}}, "other")
    import_path(other, "course")
    assert list(pages())[4:] == ["glass/1.html", "other/tea/2-tea.html"]
    assert the_object("tea").title == "The road to revolution"


def test_the_preview_names_what_would_change_and_add_keeps_it(folder, write_course):
    collection = Collection.objects.get()
    with read_source(folder) as source, stage(source) as staged:
        assert staged.replacements(collection) == []
    write_course({"tea": {"2-tea.html": "<p>Green tea.</p>"}})
    with read_source(folder) as source, stage(source) as staged:
        assert staged.replacements(collection) == ["The road to revolution"]
        staged.store("course", add=True)
    assert "monopoly" in content_of(pages()["tea/2-tea.html"]).text
    assert content_of(pages()["course (2)/tea/2-tea.html"]).text == "Green tea."


def test_a_zip_updates_the_folder_that_it_was_made_from(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "course.zip", "w") as archive:
        for path in folder.rglob("*.*"):
            archive.write(path, path.relative_to(folder))
    assert import_path(tmp_path / "course.zip", "course").objects_unchanged == 2


def test_what_was_typed_or_renamed_survives_a_reimport(write_course):
    folder = write_course({".": {"1.html": "<p>Copper wire.</p>"}})
    with read_source(folder) as source, stage(source, "Metals", ["copper"]) as staged:
        staged.store("course")
    write_course({".": {"1.html": "<p>Copper pipe.</p>"}})
    import_path(folder, "course")
    assert (the_object(".").title, gold(pages()["1.html"])) == ("Metals", ["copper"])

    editing.rename_object(the_object("."), "Plumbing")
    write_course({".": {"title": "From a record", "subjects": ["pipes"]}})
    import_path(folder, "course")
    assert (the_object(".").title, gold(pages()["1.html"])) == ("Plumbing", ["pipes"])


def test_a_source_that_is_refused_halfway_changes_nothing(write_course, course):
    with read_source(write_course(course)) as source:
        first = next(source.objects())

        def refusing():
            yield first
            raise LimitError("too large")

        source.objects = refusing
        with pytest.raises(LimitError), stage(source) as staged:
            staged.store("course")
    assert not Collection.objects.exists()


def test_a_failed_import_leaves_whole_objects_and_is_completed_by_the_next(
    write_course, course, monkeypatch
):
    folder = write_course(course)
    write_records = Writer._write_records

    def fail_on_volcanoes(self, stored, staged, is_new):
        if staged.id == "volcanoes":
            raise OSError("disk full")
        write_records(self, stored, staged, is_new)

    with monkeypatch.context() as patch:
        patch.setattr("viewer.services.intake.importing._ROWS_IN_A_TRANSACTION", 1)
        patch.setattr(Writer, "_write_records", fail_on_volcanoes)
        with pytest.raises(OSError, match="disk full"):
            import_path(folder, "course")
    assert [one.path for one in Document.objects.all()] == ["tea", *PAGE_IDS[:2]]
    work_until_done()
    assert not pending()

    import_path(folder, "course")
    assert list(pages()) == PAGE_IDS


def test_the_command_keeps_two_folders_of_one_name_and_reports_a_bad_one(write_course, tmp_path):
    paths = [
        write_course({"item_0": {"title": name, "1.html": f"<p>{name}</p>"}}, f"{name}/export")
        for name in ("one", "two")
    ]
    (tmp_path / "bad.zip").write_bytes(b"not a zip")
    for _ in range(2):
        with pytest.raises(KeymarkError, match=r"bad\.zip"):
            call_command(
                "import_objects", tmp_path / "bad.zip", *paths, collection="c", stdout=StringIO()
            )
        assert [one.title for one in LearningObject.objects.all()] == ["one", "two"]


def test_deleting_leaves_nothing_behind(folder):
    editing.delete_object(the_object("tea"))
    collection = Collection.objects.get()
    assert (collection.page_count, RecordFile.objects.count()) == (2, 1)
    editing.delete_collection(collection)
    assert not Document.objects.exists()
    assert not RecordFile.objects.exists()


@pytest.mark.parametrize("name", ["", "  ", "x" * 201, "taken"])
def test_a_collection_needs_a_name_of_its_own(name):
    Collection.objects.create(name="taken")
    with pytest.raises(KeymarkError, match=r"name|called"):
        editing.rename_collection(Collection.objects.create(name="mine"), name)


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not Unicode")
def test_the_report_holds_any_file_name_and_puts_failures_first(tmp_path):
    (tmp_path / "a.html").write_text("<p>Tea was taxed.")
    (tmp_path / os.fsdecode(b"caf\xe9.pdf")).write_text("notes")
    (tmp_path / "z.html").write_bytes(bytes(500))
    (tmp_path / "list.xml").write_bytes(b"<a>\x00</a>")
    done = import_path(tmp_path, "course")
    assert [line.outcome for line in done.lines.all()] == ["failed", "failed", "page", "skipped"]
    assert done.outcomes == {"failed": 2, "page": 1, "skipped": 1}

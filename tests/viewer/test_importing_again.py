"""The same course, packed or divided in another way than before."""

import shutil

import pytest

from extraction.readers import read_source
from viewer.models import Collection, Decision, Document, LearningObject
from viewer.services.intake.importing import import_path, stage

pytestmark = pytest.mark.django_db


def gold():
    pages = Document.objects.filter(kind="page")
    return {page.path: [subject.text for subject in page.subjects] for page in pages}


@pytest.mark.parametrize("is_zip_first", [False, True])
def test_a_zip_that_holds_the_folder_is_the_same_source(write_course, course, is_zip_first):
    folder = write_course(course)
    archive = shutil.make_archive(folder, "zip", folder.parent, folder.name)
    first, second = (archive, folder) if is_zip_first else (folder, archive)
    import_path(first, "course")
    before = gold()
    assert ("course/tea/2-tea.html" if is_zip_first else "tea/2-tea.html") in before

    done = import_path(second, "course")
    assert (done.objects_added, done.objects_updated, done.objects_unchanged) == (0, 0, 2)
    assert gold() == before


def test_a_folder_inside_its_namesake_is_not_mistaken_for_the_top(write_course):
    import_path(write_course({"tea": {"1.html": "<p>Tea."}}, "tea"), "course")
    import_path(write_course({"rum": {"1.html": "<p>Rum."}}, "tea"), "course")
    assert gold().keys() == {"tea/1.html", "rum/1.html"}


def test_pages_that_come_without_their_record_stay_with_it(write_course):
    folder = write_course(
        {
            ".": {"subjects": ["materials"], "0.html": "<p>Contents."},
            "a": {"subjects": ["copper"], "1.html": "<p>Wire."},
            "a/more": {"2.html": "<p>Pipe."},
        }
    )
    import_path(folder, "course")
    (folder / "a/dublin_core.xml").unlink()
    import_path(folder, "course")
    assert gold() == {"0.html": ["materials"], "a/1.html": ["copper"], "a/more/2.html": ["copper"]}


def test_a_record_that_takes_other_objects_pages_asks_first_and_spares_decisions(write_course):
    folder = write_course({"a": {"1.html": "<p>Wire."}, "b": {"2.html": "<p>Glass."}})
    import_path(folder, "course")
    LearningObject.objects.get(path="a").decisions.create(kind="add", phrase="x", wording="x")
    write_course({".": {"subjects": ["materials"]}})
    with read_source(folder) as source, stage(source, updating="course") as staged:
        assert staged.replacements(Collection.objects.get()) == ["a", "b"]
        staged.store("course")
    assert {one.path: one.page_count for one in LearningObject.objects.all()} == {"a": 0, ".": 2}
    assert Decision.objects.count() == 1


def test_a_lone_record_that_gets_company_is_not_left_behind_as_a_copy(write_course):
    for name in ("Tea", "Rum"):
        files = {f"{name}.xml": f"<dc><title>{name}</title></dc>", f"{name}.html": f"<p>{name}."}
        import_path(write_course({".": files}), "course")
    assert sorted(one.title for one in LearningObject.objects.all()) == ["Rum", "Tea"]

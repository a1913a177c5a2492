import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.readers import read_source
from extraction.writeback import Revision, write_back, write_zip
from tests.readers.samples import DUBLIN_CORE, OTHER_DIALECTS, SUBJECTS, harvest, oai_dc, texts

NEW = ["=1+1", "<b> & \"'", "光合作用", "moon", "a, b", "]]>"]


def revision(found, subjects):
    return Revision(
        found.source, found.id, found.title, found.description, found.records, tuple(subjects)
    )


def imported(path):
    with read_source(path) as source:
        return list(source.objects())


def round_trip(revisions, folder):
    with (folder / "any name (1).zip").open("wb") as stream:
        write_zip(write_back(revisions), stream)
    return imported(folder / "any name (1).zip")


@pytest.fixture
def rewritten(write_folder):
    """The one file that results from giving a file's first object these subjects."""

    def rewrite(name, content, subjects):
        first, *others = imported(write_folder({name: content}))
        unchanged = [revision(found, texts(found.subjects)) for found in others]
        (file,) = write_back([revision(first, subjects), *unchanged])
        return file

    return rewrite


@given(
    sample=st.sampled_from(sorted((DUBLIN_CORE | OTHER_DIALECTS).items())),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    subjects=st.lists(st.sampled_from(SUBJECTS + NEW), max_size=6),
)
def test_the_download_gives_exactly_the_reviewed_subjects(
    tmp_path_factory, sample, encoding, subjects
):
    path = tmp_path_factory.getbasetemp() / sample[0]
    path.write_bytes(sample[1].lstrip().encode(encoding))
    (before,) = imported(path)
    (after,) = round_trip([revision(before, [*subjects, "new"])], path.parent)
    assert sorted(texts(after.subjects)) == sorted([*subjects, "new"])
    assert (after.source, after.id, after.title) == (before.source, before.id, "Tides")
    assert after.records[0].fields == before.records[0].fields


@pytest.mark.parametrize("name", DUBLIN_CORE)
def test_every_subject_can_be_removed(write_folder, tmp_path, name):
    (before,) = imported(write_folder({name: DUBLIN_CORE[name]}))
    assert [after.subjects for after in round_trip([revision(before, [])], tmp_path)] == [()]


@pytest.mark.parametrize("name", DUBLIN_CORE)
def test_a_reworded_subject_stays_in_its_field(write_folder, tmp_path, name):
    (before,) = imported(write_folder({name: DUBLIN_CORE[name]}))
    reworded = replace(revision(before, [*SUBJECTS[:2], "Marée"]), rewordings={"Marées": "Marée"})
    (after,) = round_trip([reworded], tmp_path)
    assert after.subjects == (*before.subjects[:2], replace(before.subjects[2], text="Marée"))


def test_only_the_subjects_bytes_change(rewritten):
    template = (
        "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- é -->\r\n<dublin_core >\r\n"
        "\t<dcvalue element='title'  >Caf&#233;</dcvalue>{}\r\n</dublin_core>"
    )
    old = "".join(f"\r\n\t<dcvalue element='subject'>{text}</dcvalue>" for text in ("a; b", "c"))
    new = (
        "\r\n\t<dcvalue element='subject'>b</dcvalue>"
        '\r\n\t<dcvalue element="subject" qualifier="none">é &#20809;</dcvalue>'
    )
    file = rewritten("dublin_core.xml", template.format(old).encode("latin-1"), ["b", "é 光"])
    assert file.content == template.format(new).encode("latin-1")


def test_an_unchanged_record_keeps_its_repeats_and_its_bytes(rewritten):
    record = oai_dc("A", "Magma", "Magma", "magma ")
    file = rewritten("a.xml", record, ["Magma", "Magma", "magma"])
    assert (file.status, file.content) == ("unchanged", record.encode())


def test_a_removed_subject_takes_its_refinements_along(rewritten):
    assert b"refines" not in rewritten("book.opf", DUBLIN_CORE["book.opf"], SUBJECTS[1:]).content


def test_a_batch_has_changed_rows_only_and_loses_nothing(rewritten):
    original = (
        "\ufeffdc.subject[fr],id,dc.subject[en],dc.title[*],dc.subject[en],dc.date\n"
        'Marées,1,Tides,Sea,"Oceanography, Physical",\n,2,Waves,Surf,,1999\n'
    )
    subjects = ["Marées", "Tides", "Oceanography, Physical", "lunar cycle"]
    assert rewritten("batch.csv", original, subjects).content.decode() == (
        "id,dc.subject[fr],dc.subject[en]\r\n"
        '1,Marées,"Tides||Oceanography, Physical||lunar cycle"\r\n'
    )


def test_a_batch_cell_is_never_a_formula(rewritten):
    content = rewritten("batch.csv", "id,dc.title\n+,A\n", ["=1+1"]).content.decode()
    assert list(csv.reader(io.StringIO(content)))[1] == ["+", "A", " =1+1"]


def test_rows_with_one_title_and_no_id_stay_apart(write_folder, tmp_path):
    _, second = imported(write_folder({"batch.csv": "dc.title,dc.subject\nA,x\nA,y\n"}))
    assert [found.id for found in round_trip([revision(second, ["z"])], tmp_path)] == [second.id]


def test_a_subject_goes_from_every_merged_record(write_folder, tmp_path):
    files = {"dublin_core.xml": oai_dc("A", "x", "y"), "metadata.xml": oai_dc("A", "X", "Y", "z")}
    (before,) = imported(write_folder(files))
    (after,) = round_trip([revision(before, ["y", "z"])], tmp_path)
    assert [texts(record.subjects) for record in after.records] == [["y"], ["Y", "z"]]


def test_a_deleted_object_does_not_come_back_with_its_list(write_folder, tmp_path):
    _, kept = imported(write_folder({"list.xml": harvest({"a": oai_dc("A"), "b": oai_dc("B")})}))
    assert [found.id for found in round_trip([revision(kept, ["x"])], tmp_path)] == ["list.xml#b"]


def test_paths_neither_collide_nor_climb_out(tmp_path):
    first = Revision("one", "item", "A", "", (), ("x",))
    revisions = [first, replace(first, source="two"), replace(first, id="../../b")]
    assert [file.path for file in write_back(revisions)] == [
        "item/dublin_core.xml",
        "two/item/dublin_core.xml",
        "_/_/b/dublin_core.xml",
    ]
    returned = [(found.source, found.id) for found in round_trip(revisions, tmp_path)]
    assert returned == [("one", "item"), ("two", "item"), ("one", "../../b")]

import csv
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from viewer.models import Decision
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.intake.importing import import_path
from viewer.services.review.decisions import decide
from viewer.services.review.exclusions import finding_rows
from viewer.services.review.writeback import write_metadata

KEPT_DIALECTS = ["dublin-core", "dspace", "rdf", "opf"]


def download(client, collection):
    response = client.get(reverse("metadata-zip", args=[collection.pk]))
    with ZipFile(BytesIO(response.getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_preview_shows_what_the_download_changes(client, make_collection, course, tmp_path):
    collection = make_collection(course, extract=False)
    tea, volcanoes = collection.learning_objects.all()
    decide(tea, Decision.Kind.EDIT, "Colonial politics", wording="Taxes & duties")
    decide(volcanoes, Decision.Kind.REJECT, "rock")

    page = client.get(reverse("write-back", args=[collection.pk]))
    ((outcome, (file,)),) = page.context["changes"]
    assert (outcome.removed, outcome.added) == (["Colonial politics"], ["Taxes & duties"])
    assert file.path == "tea/dublin_core.xml"

    originals = {
        name: (tmp_path / "course" / name).read_bytes()
        for name in ("tea/dublin_core.xml", "volcanoes/dublin_core.xml")
    }
    assert download(client, collection) == {
        name: content.replace(b"Colonial politics", b"Taxes &amp; duties")
        for name, content in originals.items()
    }


def test_repeats_are_flagged_kept_until_approved_and_then_warned_about(client, make_collection):
    values = ("Volcanoes", "Volcanoes", "volcanoes ", "Magma")
    tags = "".join(f'<meta name="DC.subject" content="{value}">' for value in values)
    page = f'<html lang="en"><head>{tags}</head><body><p>Volcanoes release magma.</p></body></html>'
    collection = make_collection({"unit": {"page.html": page}}, methods=["textrank"])
    flagged = {row["rule"]: row["subjects"] for row in finding_rows(collection)}
    assert flagged["repeated-subjects"] == ["Volcanoes"]
    assert write_metadata(collection, BytesIO()) == []
    (record,) = download(client, collection).values()
    assert record.lower().count(b"subject>volcanoes<") == 3

    item = collection.learning_objects.get()
    client.post(reverse("decide", args=[item.pk]), {"kind": "edit", "phrase": "Volcanoes"})
    (record,) = download(client, collection).values()
    assert record.lower().count(b"subject>volcanoes<") == 1
    (warning,) = write_metadata(collection, BytesIO())
    assert "DSpace may ignore the removal of an exact repeat" in warning
    assert warning in client.get(reverse("write-back", args=[collection.pk])).text


def test_a_dspace_csv_comes_back_with_its_changed_row_whole(client, db, tmp_path):
    source = tmp_path / "items.csv"
    source.write_text(
        "id,dc.title,dc.description.abstract,dc.subject[en],dc.subject[fr]\n"
        '1,Tides,Tides follow the lunar cycle.,"Tides||Oceanography, Physical",Marées\n'
        "2,Waves,Wind makes waves.,Waves,\n",
        encoding="utf-8-sig",
    )
    collection = import_path(source, "sea").collection
    work_until_done()
    decide(collection.learning_objects.get(title="Tides"), Decision.Kind.ACCEPT, "lunar cycle")

    (content,) = download(client, collection).values()
    assert content.startswith(b"id,")
    assert b'"Tides||Oceanography, Physical||lunar cycle"' in content
    (row,) = csv.DictReader(content.decode().splitlines())
    assert row["id"] == "1"
    assert row["dc.subject[en]"] == "Tides||Oceanography, Physical||lunar cycle"
    assert row.get("dc.subject[fr]", "Marées") == "Marées"


def test_a_subject_that_is_reworded_twice_keeps_its_language(client, db, tmp_path):
    source = tmp_path / "items.csv"
    source.write_text("id,dc.title,dc.subject[en],dc.subject[fr]\n1,Tides,Tides,Maree\n")
    collection = import_path(source, "sea").collection
    item = collection.learning_objects.get()
    decide(item, Decision.Kind.EDIT, "Maree", wording="Marée")
    decide(item, Decision.Kind.EDIT, "Marée", wording="Grandes marées")

    (content,) = download(client, collection).values()
    (row,) = csv.DictReader(content.decode().splitlines())
    assert (row["dc.subject[en]"], row["dc.subject[fr]"]) == ("Tides", "Grandes marées")


def state_of(collection):
    """For each object: its title, its records' other fields, and its subjects."""
    return [
        (
            item.title,
            sorted(record.fields for record in item.records.filter(dialect__in=KEPT_DIALECTS)),
            sorted(subject.text for subject in item.subjects),
        )
        for item in collection.learning_objects.order_by("path")
    ]


@pytest.mark.parametrize(
    "package",
    [
        "dspace-saf/us-history-written-by-dspyce",
        "epub/paine-american-crisis",
        "html-meta/dc-subject-frameset",
        "legacy/flash-cards",
        "oai-dc/mit-libguides-records",
        "qualified-dc/dpla-maryland",
        "rdf-xml/beginners-american-history",
        "scorm/golf-2004-metadata",
    ],
)
def test_a_real_package_goes_round(db, shared_data, tmp_path, package):
    collection = import_path(shared_data / "packages" / package, "original").collection
    before, pages = state_of(collection), list(collection.documents.values_list("pk", "digest"))
    expected = []
    for item, (_, _, subjects) in zip(
        collection.learning_objects.order_by("path"), before, strict=True
    ):
        decide(item, Decision.Kind.ADD, "<Tides> & =1+1")
        for subject in subjects[:1]:
            decide(item, Decision.Kind.REMOVE, subject)
        expected.append(sorted([*subjects[1:], "<Tides> & =1+1"]))
    with (archive := tmp_path / "metadata.zip").open("wb") as stream:
        write_metadata(collection, stream)

    fresh = import_path(archive, "fresh").collection
    import_path(archive, "original")
    for after in map(state_of, (fresh, collection)):
        assert [subjects for _, _, subjects in after] == expected
        for (title, fields, _), (old_title, old_fields, _) in zip(after, before, strict=True):
            assert title == old_title
            assert fields == old_fields or not old_fields
    assert list(collection.documents.values_list("pk", "digest")) == pages

import gzip
import json

import pytest

from extraction.errors import UnreadableError
from extraction.readers.documents import read_documents
from extraction.readers.objects import Subject
from tests.readers.samples import DUBLIN_CORE, SUBJECTS, harvest, lom, oai_dc, texts

PAGE = "<p>Text"
TAGGED = '<meta name="keywords" content="tagged"><p>Text'


@pytest.fixture
def gold(write_folder, read):
    """Each object's pages, with the subjects that each is scored against."""

    def gold_of(files):
        objects, report = read(write_folder(files))
        assert report.keys() == files.keys()
        return {
            found.id: {
                page.id: texts(found.subjects if page.own_subjects is None else page.own_subjects)
                for page in found.pages
            }
            for found in objects.values()
        }

    return gold_of


def test_a_record_covers_the_pages_beside_and_below_it_up_to_the_next(gold):
    files = {
        "a/dublin_core.xml": oai_dc("A", "outer"),
        "a/1.html": TAGGED,
        "a/b/2.HTM": PAGE,
        "a/b/c/DUBLIN_CORE.XML": oai_dc("C", "inner"),
        "a/b/c/3.html": PAGE,
        "loose/4.html": TAGGED,
        "loose/4_files/5.html": PAGE,
        "loose/more/6.html": PAGE,
    }
    assert gold(files) == {
        "a": {"a/1.html": ["outer"], "a/b/2.HTM": ["outer"]},
        "a/b/c": {"a/b/c/3.html": ["inner"]},
        "loose": {"loose/4.html": ["tagged"], "loose/4_files/5.html": []},
        "loose/more": {"loose/more/6.html": []},
    }


def test_pages_under_a_broken_record_take_no_other_records_gold(gold):
    files = {"dublin_core.xml": oai_dc("A", "outer"), "b/dublin_core.xml": "<", "b/1.html": PAGE}
    assert gold(files) == {".": {}, "b": {"b/1.html": []}}


def test_records_of_one_item_merge(gold):
    files = {"dublin_core.xml": oai_dc("A", "x", "y"), "about.xml": lom("B", "Y", "z"), "1.htm": ""}
    assert gold(files) == {".": {"1.htm": ["x", "y", "z"]}}


def test_records_of_different_items_do_not(gold):
    same_title = [oai_dc("Intro", more=f"<dc:identifier>{n}</dc:identifier>") for n in (1, 2)]
    files = {"a.xml": oai_dc("A"), "b.xml": same_title[0], "c.xml": same_title[1]}
    assert gold(files).keys() == files.keys()


def test_dublin_core_named_after_a_page_describes_that_page(gold):
    files = {"a.xml": oai_dc("A", "x"), "a.html": PAGE, "b.xml": oai_dc("B", "y"), "b.html": PAGE}
    files["a.dc"] = oai_dc("A", "w")
    assert gold(files) == {"a.dc": {"a.html": ["w", "x"]}, "b.xml": {"b.html": ["y"]}}


def test_sidecars_of_other_files_make_no_object(gold):
    files = {"a.htm": TAGGED, "a.htm.xml": lom("A", "x"), "notes.pdf.xml": lom("Notes", "y")}
    assert gold(files) == {".": {"a.htm": ["x"]}}


def test_where_pages_have_sidecars_any_file_may_have_one(gold):
    files = {"a.htm": PAGE, "a.htm.xml": lom("A", "x"), "src/sort.java.xml": lom("Sort", "y")}
    assert gold(files) == {".": {"a.htm": ["x"]}}


def test_a_sidecars_name_may_say_what_it_is(gold):
    files = {"a_dc.xml": oai_dc("A", "x"), "b.meta.xml": oai_dc("B", "y")}
    assert gold(files | {"a.htm": PAGE, "b.htm": PAGE}) == {
        "a_dc.xml": {"a.htm": ["x"]},
        "b.meta.xml": {"b.htm": ["y"]},
    }


def test_only_dspace_divides_one_record_among_metadata_files(gold):
    schema = '<dublin_core><dcvalue element="title">Map</dcvalue></dublin_core>'
    files = {"item/dublin_core.xml": DUBLIN_CORE["dublin_core.xml"]}
    files |= {"item/metadata_iso19115.xml": schema}
    files |= {"metadata_tea.xml": oai_dc("Tea"), "metadata_rum.xml": oai_dc("Rum")}
    assert gold(files).keys() == {"item", "metadata_tea.xml", "metadata_rum.xml"}


def test_a_list_of_one_record_covers_the_pages_beside_it(gold):
    files = {"oai.xml": harvest({"oai:1": oai_dc("A", "x")}), "a.htm": PAGE}
    assert gold(files) == {"oai.xml#oai:1": {"a.htm": ["x"]}}


def test_a_books_chapters_are_pages_whatever_they_are_called(gold):
    items = """<manifest><item id="a" href="1.xml" media-type="application/xhtml+xml"/>
        <item id="b" href="cover.svg" media-type="image/svg+xml"/></manifest>
        <spine><itemref idref="b"/><itemref idref="a"/></spine></package>"""
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/b.opf"/></container>',
        "OPS/b.opf": DUBLIN_CORE["book.opf"].replace("</package>", items),
        "OPS/1.xml": "<html><p>Ebb&nbsp;tide</p></html>",
        "OPS/cover.svg": "<svg/>",
    }
    assert gold(files) == {".": {"OPS/1.xml": SUBJECTS}}


def test_a_manifest_may_hold_dublin_core_and_name_records_of_no_use(write_folder, read):
    manifest = f"""<manifest><metadata>{oai_dc("A", "x")}<location>gone.xml</location></metadata>
        <resource href="a.pdf"><metadata><location>m.xml</location></metadata></resource>
        </manifest>"""
    files = {"imsmanifest.xml": manifest, "m.xml": lom("PDF", "y"), "a.htm": PAGE}
    objects, report = read(write_folder(files))
    assert texts(objects["."].subjects) == ["x"]
    assert report["m.xml"] == ("skipped", "describes a file that is not a page")
    assert "1 missing metadata file (gone.xml)" in report["imsmanifest.xml"][1]


def test_a_manifest_gives_keywords_to_the_package_and_to_single_pages(write_folder, read):
    manifest = f"""<manifest><metadata><location>Meta\\All%20of%20it.xml</location></metadata>
        <organizations><organization><title>Sea</title>
        <item identifierref="z"/><item identifierref="a"/></organization></organizations>
        <resources xml:base="pages/"><resource identifier="a" href="a.html"/>
        <resource identifier="z" href="Z.html?x=1"><metadata>{lom("Z", "own")}</metadata></resource>
        </resources></manifest>"""
    files = {"imsmanifest.xml": manifest, "meta/all of it.xml": lom("", "shared")}
    objects, _ = read(write_folder(files | {"pages/a.html": PAGE, "pages/z.html": PAGE}))
    (found,) = objects.values()
    assert (found.title, texts(found.subjects)) == ("Sea", ["shared", "own"])
    assert [(page.id, texts(page.own_subjects)) for page in found.pages] == [
        ("pages/z.html", ["own"]),
        ("pages/a.html", ["shared"]),
    ]


def test_a_sidecar_that_a_manifest_names_outranks_the_pages_tags(gold):
    resource = '<resource href="a.htm"><metadata><location>m.xml</location></metadata></resource>'
    files = {"imsmanifest.xml": f"<manifest>{resource}</manifest>", "m.xml": lom("A")}
    assert gold(files | {"a.htm": TAGGED, "b.htm": TAGGED}) == {
        ".": {"a.htm": [], "b.htm": ["tagged"]}
    }


def test_a_framesets_subjects_describe_its_frames(gold):
    frameset = '<meta name="DC.subject" content="x"><frameset><frame src="Main.htm"></frameset>'
    files = {"index.htm": frameset, "main.htm": PAGE, "other.htm": PAGE}
    assert gold(files) == {".": {"index.htm": ["x"], "main.htm": ["x"], "other.htm": []}}


def test_a_row_takes_the_page_that_it_names(gold):
    files = {"items.csv": "filename,dc.title,dc.subject\na.html,A,x\nb.pdf,B,y", "a.html": PAGE}
    assert gold(files) == {"items.csv#A": {"a.html": ["x"]}, "items.csv#B": {}}


def test_a_record_alone_is_its_title_and_description(write_folder, read):
    record = oai_dc("Tides", more="<dc:description>They\n turn.</dc:description>")
    objects, _ = read(write_folder({"list.xml": harvest({"oai:1": record, "oai:2": None})}))
    assert {key: found.document.text for key, found in objects.items()} == {
        "list.xml#oai:1": "Tides\n\nThey turn."
    }


def test_pages_come_in_natural_order_after_the_front_page(write_folder, read):
    files = {"p10.html": PAGE, "p2.html": PAGE, "zz/index.html": PAGE, "index.html": PAGE}
    objects, _ = read(write_folder(files | {"oai_dc.xml": DUBLIN_CORE["oai_dc.xml"]}))
    order = [page.id for page in objects["."].pages]
    assert order == ["index.html", "p2.html", "p10.html", "zz/index.html"]


def test_a_benchmark_has_an_object_and_a_page_for_each_line(write_folder, read):
    line = {"id": "C-1", "title": "Grids", "text": "A\n\nB", "keyphrases": [["grid", "net"]]}
    content = gzip.compress(json.dumps(line | {"stemmed": True}).encode() + b"\n\n")
    path = write_folder({"set.jsonl.gz": content}) / "set.jsonl.gz"
    found = read(path)[0]["C-1"]
    assert found.subjects == (Subject("grid", "set.jsonl.gz", "keyphrases", ("net",), True),)
    assert [(page.id, page.document.text) for page in found.pages] == [("C-1", "Grids\n\nA\n\nB")]
    assert [(key, text.text) for key, text in read_documents(path)] == [("C-1", "Grids\n\nA\n\nB")]


def test_documents_come_from_html_and_text(write_folder):
    folder = write_folder({"a.html": "<p>a &lt; b", "b.txt": "<p>café".encode("cp1252")})
    documents = [
        document for path in sorted(folder.iterdir()) for _, document in read_documents(path)
    ]
    assert [document.text for document in documents] == ["a < b", "<p>café"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"text": "a"}\n{', "a.jsonl: line 2 is not JSON"),
        ("a.jsonl", '{"id": 1}', "line 1 has no “text”"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}', mtime=0)[:-9], "cut short"),
        ("a.txt", bytes(50), "binary"),
    ],
)
def test_unreadable_documents_name_the_file_and_cause(write_folder, name, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        list(read_documents(write_folder({name: content}) / name))

import stat
import zipfile

import pytest

from extraction.errors import KeymarkError, LimitError
from extraction.readers import limits, read_source
from tests.readers.samples import oai_dc, texts

PAGE = "<p>Text"


def test_a_zip_reads_like_its_folder(write_folder, write_zip, read):
    files = {"día 1/dublin_core.xml": oai_dc("A", "x"), "día 1/A.HTML": PAGE}
    from_windows = {path.replace("/", "\\"): content for path, content in files.items()}
    archive = write_zip(from_windows | {"__MACOSX/día 1/._A.HTML": "\0"})
    assert read(archive)[0] == read(write_folder(files))[0]


def test_names_in_unflagged_utf8_are_understood(write_zip, read):
    archive = write_zip({"diXXa.html": PAGE})
    archive.write_bytes(archive.read_bytes().replace(b"XX", "\u0301".encode()))
    assert read(archive)[0]["."].pages[0].id == "día.html"


def test_nested_archives_are_folders(write_zip, read):
    inner = write_zip({"a.html": PAGE}).read_bytes()
    files = {"item/dublin_core.xml": oai_dc("A", "x"), "item/site.zip": inner, "bad.zip": "no"}
    objects, report = read(write_zip(files, "outer.zip"))
    assert [page.id for page in objects["item"].pages] == ["item/site.zip/a.html"]
    assert texts(objects["item"].subjects) == ["x"]
    assert report["bad.zip"][0] == "failed"
    assert report.keys() == {*files, "item/site.zip/a.html"}


def test_an_archive_that_is_alone_in_its_wrapping_is_the_root(write_zip, write_folder, read):
    wrapping = {"book.epub": write_zip({"a.html": PAGE}).read_bytes(), ".DS_Store": ""}
    for source in (write_zip(wrapping, "outer.zip"), write_folder(wrapping)):
        assert read(source)[0]["."].pages[0].id == "a.html"


def test_a_bad_file_is_reported_and_the_rest_imports(write_folder, read):
    objects, report = read(write_folder({"a.html": PAGE, "b.html": bytes(99), "c.xml": "<a>"}))
    assert [page.id for page in objects["."].pages] == ["a.html"]
    assert report["b.html"] == ("failed", "holds binary data, not text")
    assert "line 1" in report["c.xml"][1]


def test_links_are_never_followed(write_folder, write_zip, read, tmp_path):
    (tmp_path / "private.html").write_text("<p>Private")
    folder = write_folder({"a.html": PAGE})
    (folder / "link.html").symlink_to(tmp_path / "private.html")
    (folder / "up").symlink_to(tmp_path)
    link = zipfile.ZipInfo("link.html")
    link.external_attr = stat.S_IFLNK << 16
    for source in (folder, write_zip({"a.html": PAGE, link: "../private.html"})):
        objects, report = read(source)
        assert [page.id for found in objects.values() for page in found.pages] == ["a.html"]
        assert "link" in report["link.html"][1]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "course.zip: is an empty archive"),
        ({"a.png": "x"}, r"no HTML page or record .*, only a\.png$"),
        ({"dublin_core.xml": "<dc>"}, "dublin_core.xml: is not well-formed XML"),
        ({"a.html": bytes(99)}, "a.html: holds binary data"),
        ({"a.html": PAGE, "a/../../b.html": PAGE}, "points outside"),
        ({"a.html": PAGE, "..\\b.html": PAGE}, "points outside"),
        ({"/tmp/b.html": PAGE}, "points outside"),
        ({"C:\\b.html": PAGE}, "points outside"),
        ({"a/" * 65 + "b.html": PAGE}, r"folder nesting \(64 levels\)"),
        ({"a" * 1001: PAGE}, "path length"),
        ({"a.html": "a" * (20 * limits.MB + 1)}, r"page size \(20 MB\)"),
        ({"a.html": "<p>" * 500_001}, "tags in a page"),
        ({"a.html": "".join(f"<p><b id={n}>" for n in range(20)) + "<p>a" * 99_000}, "tags in a"),
        ({"a.html": "<div>" * 600 + "<br>" * 40_000}, "nesting in a long page"),
        ({"a.xml": "<a>" * 300}, "nesting in a metadata file"),
    ],
    ids=range(15),
)
def test_refusals_name_the_cause(write_zip, read, files, cause):
    with pytest.raises(KeymarkError, match=cause):
        read(write_zip(files))


def test_a_truncated_or_missing_archive_is_refused(write_zip, tmp_path):
    archive = write_zip({"a.html": PAGE})
    archive.write_bytes(archive.read_bytes()[:-30])
    with pytest.raises(KeymarkError, match="cut short"):
        read_source(archive)
    with pytest.raises(KeymarkError, match=r"absent\.zip: cannot be read \(No such file"):
        read_source(tmp_path / "absent.zip")


def test_compression_that_cannot_be_bounded_is_refused(write_zip, read):
    with pytest.raises(KeymarkError, match="Deflate"):
        read(write_zip({"a.html": PAGE}, compression=zipfile.ZIP_BZIP2))


@pytest.mark.parametrize(("name", "most"), [("UNPACKED_SIZE", 5000), ("ARCHIVE_FILES", 4)])
def test_nested_archives_share_the_limits(write_zip, monkeypatch, name, most):
    limit = getattr(limits, name)._replace(most=most)
    monkeypatch.setattr(limits, name, limit)
    inner = write_zip({"a.html": "a" * 2000, "b.html": "b" * 2000}).read_bytes()
    with read_source(write_zip({"1.zip": inner}, "one.zip")) as source:
        assert source.page_count == 2
    with pytest.raises(LimitError, match=limit.name):
        read_source(write_zip({"1.zip": inner, "2.zip": inner}, "two.zip"))


def test_archives_nest_three_deep(write_zip, write_folder, read):
    archives = [write_zip({"a.html": PAGE}).read_bytes()]
    for _ in range(3):
        archives.append(write_zip({"b.html": PAGE, "in.zip": archives[-1]}).read_bytes())
    objects, report = read(write_folder({"three.zip": archives[2], "four.zip": archives[3]}))
    assert objects.keys() == {"three.zip", "three.zip/in.zip", "three.zip/in.zip/in.zip"}
    assert report["four.zip"] == ("failed", "over the limit on archives inside archives (3 levels)")

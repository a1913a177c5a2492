import pytest

from extraction.errors import UnreadableError
from extraction.readers.metadata import read_metadata
from extraction.writeback.dublin_core import edited
from extraction.writeback.revisions import Change
from tests.readers.samples import DC, DUBLIN_CORE, OTHER_DIALECTS, SUBJECTS, harvest, oai_dc, texts

DIALECTS = DUBLIN_CORE | OTHER_DIALECTS
BATCH = 'id,dc.title,dc.subject\n1,Marées,"Brown, Ada||Moon"\n2,Waves,\n'


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_dialect_gives_the_same_title_and_subjects(name, encoding):
    content = DIALECTS[name].lstrip().encode(encoding)
    (record,) = read_metadata(name, content).records
    assert (record.title, texts(record.subjects), record.content) == ("Tides", SUBJECTS, content)
    assert all(subject.path == name and subject.field for subject in record.subjects)


@pytest.mark.parametrize(
    ("declared", "actual"), [("utf-16", "utf-8"), ("UTF-8", "cp1252"), ("ISO-8859-1", "cp1252")]
)
def test_a_record_saved_in_another_encoding_than_it_declares(declared, actual):
    content = f'<?xml version="1.0" encoding="{declared}"?>{oai_dc("L’eau", "Été")}'
    assert read_metadata("a.xml", content.encode(actual)).records[0].title == "L’eau"
    written = edited(content.encode(actual), {"": Change([("Été", "Été")], added=["Côte"])})
    assert texts(read_metadata("a.xml", written).records[0].subjects) == ["Été", "Côte"]


def test_a_record_in_two_encodings_at_once_is_refused():
    with pytest.raises(UnreadableError, match="encoding"):
        read_metadata("a.xml", oai_dc("Marées", "x").encode().replace(b">x<", b">\xe9<"))


def test_a_list_has_a_key_for_each_live_record():
    content = harvest({"a": oai_dc("A"), "gone": None, "a ": oai_dc("Again")})
    metadata = read_metadata("list.xml", content.encode())
    assert ([record.key for record in metadata.records], metadata.deleted) == (["a", "a (2)"], 1)


def test_a_harvest_in_another_format_says_so():
    with pytest.raises(UnreadableError, match="harvest oai_dc"):
        read_metadata("list.xml", harvest({"a": "<mods><titleInfo/></mods>"}).encode())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("feed.xml", f"<rss {DC}><item><dc:subject>News</dc:subject></item></rss>"),
        ("cards.xml", "<cards><card><title>Tea</title></card></cards>"),
        ("quiz.xml", "<quiz><metadata><title>Quiz 1</title></metadata></quiz>"),
        ("marks.csv", "title,subject\nAda,History\n"),
    ],
)
def test_other_files_hold_no_record(name, content):
    assert read_metadata(name, content.encode()).records == []


def test_xml_resolves_nothing_external(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    doctype = f'<!DOCTYPE dc [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    with pytest.raises(UnreadableError, match="not well-formed"):
        read_metadata("a.xml", f"{doctype}<dc><title>&x;</title></dc>".encode())


def test_entities_cannot_multiply():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    content = f'<!DOCTYPE dc [<!ENTITY e0 "ha">{entities}]><dc><title>&e9;</title></dc>'
    with pytest.raises(UnreadableError):
        read_metadata("a.xml", content.encode())


@pytest.mark.parametrize(
    "content",
    [
        BATCH.encode("cp1252"),
        BATCH.replace("\n", "\r").encode(),
        b"Export of 3 May\n\n" + BATCH.encode() + b",,\nTotal,,\n```",
        "sep=;\nID;DC.Title;DC.Subject;\n1;Marées;Brown, Ada||Moon;\n2;Waves".encode(),
        'id\tdc.subject\tdc.title\tdc.subject\n1\t"Brown,\nAda"\tMarées\tMoon\n2\t\tWaves'.encode(),
        'id, dc.title, dc.subject\n1, Marées, "Brown, Ada; Moon"\n2, Waves,\n'.encode(),
    ],
)
def test_a_batch_reads_the_same_however_it_was_saved(content):
    records = read_metadata("batch.csv", content).records
    assert [(record.key, record.title, texts(record.subjects)) for record in records] == [
        ("1", "Marées", ["Brown, Ada", "Moon"]),
        ("2", "Waves", []),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,dc.subject\n1,Brown, Ada", "line 2 has more cells"),
        ('id,dc.subject\n1,"Moon\n2,Sun', "stray quote"),
        ("id,dc.subject\n", "no row"),
        ("", "is empty"),
    ],
)
def test_an_ambiguous_batch_is_refused(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_metadata("batch.csv", content.encode())

"""The shared edge cases that span several parts, from the commands to the pages and exports."""

import csv
import json
import re
import subprocess
import sys

import lxml.html
import pytest
from django.core.management import call_command

from viewer.models import Collection
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.stored import keywords_of


@pytest.fixture
def cases(shared_data):
    listed = json.loads((shared_data / "edge-cases.json").read_text(encoding="utf-8"))
    return {case["kind"]: case["input_html"] for case in listed}


@pytest.fixture
def load(db, write_course):
    """Import each page as an object of its own, and extract with the default methods."""

    def run(pages, name="edge"):
        folder = write_course({id: {"page.html": html} for id, html in pages.items()}, name)
        call_command("import_objects", str(folder), collection=name)
        work_until_done()
        return Collection.objects.get(name=name)

    return run


def lists_of(collection, id):
    page = collection.documents.get(path=f"{id}/page.html")
    return {method: [each.text for each in ranked] for method, ranked in keywords_of(page).items()}


def keywords_in(collection, id):
    return {text for texts in lists_of(collection, id).values() for text in texts}


def test_every_case_is_shown_and_exported_as_it_was_written(cases, load, client, tmp_path):
    del cases["very-long-memory"]
    collection = load(cases)
    assert not collection.documents.exclude(state="done").exists()
    for page in collection.documents.filter(kind="page").select_related("body"):
        tree = lxml.html.fromstring(client.get(f"/documents/{page.pk}/").text)
        shown = "".join(block.text_content() for block in tree.xpath("//article/*"))
        assert "".join(page.body.text.split()) in "".join(shown.split()), page.path
        assert not re.search(r"&(amp|lt);|\bnan\b", tree.text_content(), re.IGNORECASE), page.path

    assert {"DNA replication", "pH"} <= keywords_in(collection, "casing-display")
    assert {"C++", "C#"} <= keywords_in(collection, "symbols")
    assert "C" not in keywords_in(collection, "symbols")
    assert "CO2" in keywords_in(collection, "hyphen-digits")
    assert not {"14", "2", "CO"} & keywords_in(collection, "hyphen-digits")
    assert lists_of(collection, "unicode")["learned"].count("El Niño") == 1
    for id in ("empty", "language", "evaluation-undefined"):
        assert keywords_in(collection, id) == set()
    for method, texts in lists_of(collection, "very-short").items():
        assert texts[0] == "Photosynthesis", method

    cells = {}
    for what in ("keywords", "summary"):
        output = tmp_path / f"{what}.csv"
        call_command("export", what, collection="edge", output=output)
        rows = csv.reader(output.read_text(encoding="utf-8").splitlines())
        cells[what] = {cell for row in rows for cell in row}
        assert not {"nan", "inf", "None"} & cells[what]
    assert {"C++", "C#", "R&D", "pH", "El Niño"} <= cells["keywords"]


def test_offsets_count_code_points_and_slice_the_text(cases, db, client):
    def suggest(kind):
        question = {"html": cases[kind], "method": "textrank"}
        answer = client.post("/api/suggest", question, "application/json").json()
        return answer["text"], {each["text"]: each["spans"] for each in answer["keywords"]}

    assert suggest("offsets")[1] == {"basalt columns": [[19, 33]]}
    text, spans = suggest("unicode")
    assert [text[start:end] for start, end in spans["El Niño"]] == ["El Niño"] * 2


def test_what_ten_pages_repeat_is_never_suggested_but_can_be_seen(cases, load, client):
    topics = "Mitosis Meiosis Osmosis Fusion Fission Erosion Friction Gravity Heat Light".split()
    pages = {topic: cases["boilerplate"].replace("Mitosis", topic) for topic in topics}
    collection = load(pages)
    found = keywords_in(collection, "Mitosis")
    assert "Mitosis" in found
    assert not re.search("Course home|Next lesson|College|Creative Commons", " ".join(found))
    page = collection.documents.get(path="Mitosis/page.html")
    tree = lxml.html.fromstring(client.get(f"/documents/{page.pk}/").text)
    assert "Example Open College" in tree.xpath("string(//article/*[@class='repeated'])")


def test_tied_keywords_do_not_depend_on_the_order_of_import(cases, load):
    tied, others = cases["non-determinism"], [cases["symbols"], cases["unicode"]]
    first = load(dict(zip("abc", [tied, *others], strict=True)), "first")
    last = load(dict(zip("abc", [*others[::-1], tied], strict=True)), "last")
    assert lists_of(first, "a") == lists_of(last, "c")


def test_extraction_and_stemming_need_no_network_and_no_nltk_data(cases):
    script = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(f"{event} {arguments}")
    if event == "open" and "nltk_data" in str(arguments[0]):
        raise SystemExit(f"opened {arguments[0]}")

sys.addaudithook(refuse)
from extraction import extract
from extraction.methods import METHODS
from extraction.readers import read_html
from extraction.text.stems import reference_stemmer

document = read_html(sys.argv[1])
stem = reference_stemmer()
print(*{stem(each.text) for id in METHODS for each in extract(document, id)}, sep="\\n")
"""
    output = subprocess.check_output([sys.executable, "-c", script, cases["model-download"]])
    assert {b"lever", b"fulcrum"} <= set(output.splitlines())

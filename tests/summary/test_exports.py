"""Every export and format, read back by the programs that people open them in."""

import csv
import io
import json
import re
import shutil
import subprocess
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.urls import reverse
from lxml import etree, html

from extraction.errors import KeymarkError
from extraction.evaluation import METRICS
from tests.summary.conftest import exported
from viewer.services import editing
from viewer.services.exports import EXPORTS, FORMATS, data_formats
from viewer.services.exports.table import Column, Table
from viewer.services.review import blocking
from viewer.services.scores.charts import CHARTS

AWKWARD = ["=1+1", "+1+1", "@SUM(1)", "-1+1", "a;=1+1", "<r><t>x</t></r>", "https://example.org"]
SHEET = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


def sheet(content, number=1):
    return etree.fromstring(ZipFile(io.BytesIO(content)).read(f"xl/worksheets/sheet{number}.xml"))


def sheet_rows(content, number=1):
    def value(cell):
        text = "".join(cell.itertext())
        return text if cell.get("t") else float(text)

    return [list(map(value, row)) for row in sheet(content, number).iter(f"{SHEET}row")]


def run_export(capsysbinary, what, *options):
    call_command("export", what, "--collection=course", *map(str, options))
    return capsysbinary.readouterr()


def test_page_and_files_hold_the_same_numbers(client, scored):
    query = {"kind": "page", "average": "macro", "top": "5", "sort": "-method"}
    page = html.fromstring(client.get(reverse("summary", args=[scored.pk]), query).text)
    on_page = [float(link.text) for link in page.xpath("//td/a[contains(@href, 'method=given')]")]

    def download(format_id):
        address = reverse("download", args=[scored.pk, "summary"])
        response = client.get(address, query | {"format": format_id})
        assert response.streaming
        return response.getvalue()

    header, _, cells = sheet_rows(download("xlsx"))
    assert on_page[0] == 43.8  # (1/4 + 1 + 0 + 1/2) / 4
    for row in (
        csv_rows(download("csv"))[1],
        json.loads(download("json"))["rows"][1],
        dict(zip(header, cells, strict=True)),
    ):
        assert [float(row[metric]) for metric in METRICS] == on_page
    for format_id in ("latex", "markdown"):
        line = next(line for line in download(format_id).decode().splitlines() if "given" in line)
        assert list(map(float, re.findall(r"[\d.]+", line))) == on_page


def test_documents_add_up_to_the_summary(scored):
    rows = csv_rows(exported(scored, "documents", "csv", kind="page"))
    assert [(row["id"], row["hits"], row["precision"]) for row in rows[1::2]] == [
        ("tea/1-stamps.html", "1", "25.0"),
        ("tea/2-tea.html", "2", "100.0"),
        ("volcanoes/1-magma.html", "0", "0.0"),
        ("volcanoes/2-basalt.html", "1", "50.0"),
    ]


def test_the_workbook_freezes_its_header_and_records_settings(scored):
    blocking.block(scored, "learning activity")
    content = exported(scored, "summary", "xlsx", top="10")
    assert sheet(content).find(f".//{SHEET}pane").get("state") == "frozen"
    settings = {row[0]: row[-1] for row in sheet_rows(content, 2)}
    assert (settings["top"], settings["blocked_phrases"]) == ("10", "learning activity")
    assert "textrank_version" in settings


def test_rows_past_a_full_sheet_go_on_to_the_next(monkeypatch):
    monkeypatch.setattr(data_formats, "_ROWS_IN_A_SHEET", 2)
    content = b"".join(data_formats.as_xlsx(Table("t", [Column("n")], [[1], [2], [3]])))
    assert (sheet_rows(content), sheet_rows(content, 2)) == ([["n"], [1], [2]], [["n"], [3]])


def test_libreoffice_reads_text_as_text(scored, give, require, tmp_path):
    require(shutil.which("soffice"), "needs LibreOffice")
    give(scored, {"tea/2-tea.html": AWKWARD})
    for format_id in ("xlsx", "csv"):
        content = exported(scored, "keywords", format_id, kind="page")
        (tmp_path / f"from-{format_id}.{format_id}").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "csv", "--outdir", "read"]
    subprocess.run([*convert, "from-xlsx.xlsx", "from-csv.csv"], cwd=tmp_path, check=True)

    def keywords(name):
        rows = csv_rows((tmp_path / "read" / name).read_bytes())
        return [row["keyword"] for row in rows if row["method"] == "given"]

    assert keywords("from-xlsx.csv") == AWKWARD
    assert [text.lstrip("'") for text in keywords("from-csv.csv")] == AWKWARD


@pytest.mark.parametrize("what", ["summary", "documents"])
def test_latex_compiles_alone_and_as_an_input(scored, give, require, tmp_path, what):
    require(shutil.which("pdflatex"), "needs pdflatex")
    latin = "".join(map(chr, range(0x21, 0x180)))
    editing.rename_collection(scored, r"50% & $_ \undefined{ 光 🌋")
    give(scored, {"tea/2-tea.html": ["tea"]}, name=r"[x] *50% & $_ ~^#} \stop")
    scored.name += latin
    (tmp_path / "table.tex").write_bytes(exported(scored, what, "latex", kind="page"))
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{longtable}\begin{document}"
        r"\input{table}\typeout{AFTER THE TABLE}\end{document}"
    )
    for name in ("table", "paper"):
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", name]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        log = (tmp_path / f"{name}.log").read_text(errors="replace")
        assert done.returncode == 0, log[-1500:]
    assert "AFTER THE TABLE" in log


def test_markdown_keeps_text_as_text(scored, give):
    give(scored, {"tea/2-tea.html": ["tea"]}, name="<b>a|b</b> *[x](y)*")
    text = exported(scored, "summary", "markdown", kind="page").decode()
    assert r"| \<b\>a\|b\</b\> \*\[x\](y)\* |" in text


@pytest.mark.parametrize("name", CHARTS)
def test_a_downloaded_chart_needs_nothing_else(client, scored, give, name):
    give(scored, {"tea/2-tea.html": ["tea"]}, name="<R&D>")
    content = client.get(reverse("chart", args=[scored.pk, name]), {"kind": "page"}).content
    styles = etree.fromstring(content).findtext("{*}style")
    assert re.search(r"\.chart \{[^}]*fill: #\w+", styles)
    assert re.search(r"\.hue-0 \{ color: #\w+", styles)
    assert not re.search(r"var\(|url\(|light-dark", styles)


def test_objects_export_before_extraction(make_collection, course, capsysbinary):
    make_collection(course, extract=False)
    tea, volcanoes = map(json.loads, run_export(capsysbinary, "objects").out.splitlines())
    assert (tea["id"], tea["title"]) == ("tea", "The road to revolution")
    assert [page["id"] for page in tea["pages"]] == ["tea/1-stamps.html", "tea/2-tea.html"]
    assert volcanoes["pages"][0]["subjects"] == course["volcanoes"]["subjects"]
    assert volcanoes["pages"][0]["text"].startswith("Magma\n\nMolten rock")
    assert b"work pending" in run_export(capsysbinary, "keywords").err


def test_keywords_are_whole_unless_a_switch_is_named(scored, give, capsysbinary):
    give(scored, {"tea/2-tea.html": [f"word{n}" for n in range(20)]})

    def lengths(*options):
        rows = map(json.loads, run_export(capsysbinary, "keywords", *options).out.splitlines())
        return [len(row["keywords"].get("given", ())) for row in rows]

    assert lengths() == [0, 0, 20, 0, 0, 0]
    assert lengths("--kind=page", "--top=5") == [0, 5, 0, 0]


@pytest.mark.parametrize("what", EXPORTS)
def test_the_file_name_picks_the_format(make_collection, course, capsysbinary, tmp_path, what):
    course["tea"]["3-empty.html"] = "<p></p>"
    make_collection(course, methods=["textrank"])
    for each in FORMATS.values():
        run_export(capsysbinary, what, "--output", tmp_path / "out" / f"x.{each.extension}")
    read = {path.suffix: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert len(read) == len(FORMATS)
    assert len(sheet_rows(read[".xlsx"])) - 1 == len(csv_rows(read[".csv"])) > 0
    whole = json.loads(read[".json"])
    lines = list(map(json.loads, read[".jsonl"].splitlines()))
    assert lines == (whole if isinstance(whole, list) else whole["rows"])


def test_metadata_and_site_come_from_the_command_and_the_page(client, scored, capsysbinary):
    names = ZipFile(io.BytesIO(run_export(capsysbinary, "metadata").out)).namelist()
    assert "tea/dublin_core.xml" in names
    site = ZipFile(io.BytesIO(client.get(reverse("site-zip", args=[scored.pk])).getvalue()))
    assert {"index.html", "summary.html", "static/css/charts.css"} <= set(site.namelist())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["summary", "--format=svg"], "does not suit summary"),
        (["metadata", "--format=csv"], "does not suit metadata"),
        (["site"], "give --output"),
    ],
)
def test_unsuitable_options_are_refused(scored, capsysbinary, arguments, message):
    with pytest.raises(KeymarkError, match=message):
        run_export(capsysbinary, *arguments)

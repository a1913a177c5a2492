import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

MANAGE = Path(__file__).parents[2] / "manage.py"
PAGE = (
    "<title>Tea</title><nav>Course home</nav><p>The Tea Act angered Boston. So did the Tea Act.</p>"
)


@pytest.fixture
def keywords(tmp_path):
    def run(*arguments):
        command = [sys.executable, MANAGE, "keywords", *arguments]
        environment = os.environ | {"DATABASE_URL": "postgres:///absent?host=/nonexistent"}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


def test_json_lines_for_html_text_and_benchmarks_with_no_database(tmp_path, keywords):
    (tmp_path / "tea.html").write_text(PAGE)
    (tmp_path / "lava.txt").write_text("It is basalt.")
    row = {"id": "7", "title": "Glacier retreat", "text": "It is so.", "keyphrases": [["leak"]]}
    (tmp_path / "set.jsonl.gz").write_bytes(gzip.compress(json.dumps(row).encode()))

    done = keywords(
        "tea.html",
        "lava.txt",
        "set.jsonl.gz",
        "--method=textrank",
        "--method=wikify",
        "--top=1",
        "--format=jsonl",
    )

    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["id"], row["kind"], row["keywords"]["textrank"][0]["text"]) for row in rows] == [
        ("tea.html", "page", "Tea Act"),
        ("lava.txt", "page", "basalt"),
        ("7", "page", "Glacier retreat"),
    ]
    assert rows[1]["keywords"]["wikify"][0]["article"] == "Basalt"
    assert "article" not in rows[1]["keywords"]["textrank"][0]


def test_the_default_is_a_table_of_learned_keywords(tmp_path, keywords):
    (tmp_path / "tea.html").write_text(PAGE)
    table = keywords("tea.html").stdout
    assert table.startswith("tea.html (learned)\n   1  ")
    assert "Tea Act" in table
    assert "Course home" not in table


def test_letters_that_the_terminal_lacks_are_escaped(tmp_path, keywords, monkeypatch):
    (tmp_path / "city.txt").write_text("It is in Zürich.", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert r"Z\xfcrich" in keywords("city.txt", "--method=textrank").stdout


def test_another_language_is_named_on_standard_error(tmp_path, keywords):
    (tmp_path / "sol.html").write_text(
        '<html lang="es"><p>La luz del sol calienta el agua de los mares.'
    )
    done = keywords("sol.html", "--format=jsonl")
    assert json.loads(done.stdout)["keywords"] == {"learned": []}
    assert "sol.html is not in English" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.html"], "absent.html"),
        (["absent.html", "--method=rake"], "no method “rake”"),
        (["absent.html", "--top=0"], "at least 1"),
    ],
)
def test_a_failure_is_one_message(keywords, arguments, message):
    done = keywords(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr

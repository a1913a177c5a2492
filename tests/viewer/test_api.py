import json

import lxml.html
import pytest
from django.test import Client

from viewer.views.api import MOST_BYTES
from viewer.views.try_it import MOST_CHARACTERS

pytestmark = pytest.mark.django_db
TEXT = "🌋🌍 Lava cools into basalt columns. Basalt columns have six sides."


def suggest(body):
    data = body if isinstance(body, bytes) else json.dumps(body)
    return Client(enforce_csrf_checks=True).post("/api/suggest", data, "application/json")


def test_spans_are_code_points_and_no_csrf_token_is_needed():
    (keyword,) = suggest({"text": TEXT, "method": "textrank", "top": 1}).json()["keywords"]
    assert (keyword["text"], keyword["spans"]) == ("basalt columns", [[19, 33], [35, 49]])
    assert keyword["score"] > 0


def test_html_comes_back_with_the_text_that_spans_point_into():
    answer = suggest({"html": f"<nav>Course home</nav><p>{TEXT}</p>", "top": None}).json()
    assert answer["text"] == TEXT
    assert (
        answer["keywords"] == suggest({"text": TEXT, "method": "learned"}).json()["keywords"] != []
    )


@pytest.mark.parametrize("field", ["text", "html"])
@pytest.mark.parametrize("text", ["", " ", "\ud800 lava", "lava\0flow"])
def test_odd_text_gets_an_answer_in_json(field, text):
    assert suggest({field: text}).json().keys() & {"keywords", "error"}


@pytest.mark.parametrize(
    ("body", "status", "complaint"),
    [
        (b"{", 400, "not JSON"),
        (b"\xff", 400, "not JSON"),
        pytest.param(b"[" * 100_000, 400, "not JSON", id="nested"),
        ([], 400, "JSON object"),
        ({}, 400, "either"),
        ({"text": "a", "html": "a"}, 400, "either"),
        ({"text": 3}, 400, "“text” must be a string"),
        ({"text": "a", "method": "guess"}, 400, "no method “guess”"),
        ({"text": "a", "top": 0}, 400, "whole number"),
        ({"text": "a", "top": True}, 400, "whole number"),
        ({"text": "a" * MOST_BYTES}, 413, "limit of 5 MB"),
    ],
)
def test_refusals_are_json(body, status, complaint):
    response = suggest(body)
    assert response.status_code == status
    assert complaint in response.json()["error"]


def test_only_post_is_answered(client):
    response = client.get("/api/suggest")
    assert (response.status_code, response.json()) == (405, {"error": "Send a POST."})


@pytest.mark.parametrize(
    "text",
    ["Lava is hot.\r\n\r\nIf a < b, ash falls.", "<p>Lava is hot.<p>If a &lt; b, ash falls."],
)
def test_try_it_reads_text_and_html_alike(client, text):
    tree = lxml.html.fromstring(client.post("/try/", {"text": text, "subjects": "lava; ice"}).text)
    paragraphs = [each.text_content() for each in tree.xpath("//article/p")]
    assert paragraphs == ["Lava is hot.", "If a < b, ash falls."]
    assert [mark.text_content() for mark in tree.xpath("//article//mark")] == ["Lava"]
    assert {"textrank", "wikify", "learned"} <= set(tree.xpath("//@data-method"))


def test_try_it_names_its_limit(client):
    assert (
        "over the limit of 200,000"
        in client.post("/try/", {"text": "a" * (MOST_CHARACTERS + 1)}).text
    )
    assert "Paste some text first" in client.post("/try/", {"text": " "}).text

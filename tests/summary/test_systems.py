"""Outside systems and benchmark collections."""

import gzip
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from extraction.errors import KeymarkError
from extraction.evaluation.outside import read_ranked
from tests.summary.conftest import exported, json_lines
from viewer.models import Result
from viewer.services import editing
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.intake.importing import import_path
from viewer.services.scores import systems
from viewer.services.scores.summary import summarise
from viewer.services.scores.switches import Switches

LINE = {"id": "tea", "kind": "object", "keywords": {"yake": [{"text": "Tea Act", "score": 0.1}]}}


def hits(collection, **switches):
    work_until_done()
    collection.refresh_from_db()
    return {m.id: m.counts.hits for m in summarise(collection, Switches(**switches)).methods}


def upload(client, collection, content, **fields):
    file = SimpleUploadedFile("yake.jsonl", content)
    return client.post(
        reverse("outside", args=[collection.pk]), {"file": file, **fields}, follow=True
    )


def test_a_system_is_loaded_shown_kept_and_removed(client, scored):
    content = b"\xef\xbb\xbf" + json_lines([LINE, LINE | {"id": "coffee"}]) + b"\r\n"
    assert "such as “coffee”" in upload(client, scored, content, name="<YAKE>").text
    assert hits(scored)["<YAKE>"] == 1
    tea = scored.documents.get(path="tea")
    assert "&lt;YAKE&gt;" in client.get(reverse("document", args=[tea.pk])).text

    editing.change_settings(scored, ["lcs"], 5)
    assert hits(scored)["<YAKE>"] == 1
    client.post(reverse("remove-system", args=[scored.pk]), {"system": "<YAKE>"})
    assert "<YAKE>" not in hits(scored)
    assert not Result.objects.filter(method="<YAKE>").exists()


def test_a_system_for_pages_alone_is_not_scored_on_pseudo_documents(client, scored):
    assert "given" not in hits(scored)
    page = client.get(reverse("summary", args=[scored.pk])).text
    assert "No results for pseudo-documents from given" in page


def test_our_own_export_loads_back_without_replacing_a_method(scored, tmp_path):
    path = tmp_path / "ours.jsonl.gz"
    path.write_bytes(gzip.compress(exported(scored, "keywords", "jsonl")))
    call_command("load_system", str(path), "--collection=course")
    found = hits(scored)
    assert found["textrank (outside)"] == found["textrank"] > 0
    with pytest.raises(KeymarkError, match="cannot share a name"):
        call_command("load_system", str(path), "--collection=course", "--name=one")
    with pytest.raises(KeymarkError, match="no outside system “textrank”"):
        call_command("remove_system", "textrank", "--collection=course")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json_lines([LINE]) + b"{oops", "line 2 is not JSON"),
        (json_lines([LINE, {"id": "tea", "keywords": ["Tea Act"]}]), "line 2: it should look like"),
        (json_lines([LINE | {"keywords": {"yake": [3]}}]), "keyword 1 has no “text”"),
        (json_lines([LINE | {"id": "/home/tea"}]), "No line names a document"),
        (b"\n", "holds no keywords"),
    ],
)
def test_a_faulty_file_changes_nothing(client, scored, content, message):
    before = Result.objects.count()
    response = upload(client, scored, content)
    assert (response.status_code, message in response.text) == (400, True)
    scored.refresh_from_db()
    assert (Result.objects.count(), list(scored.outside_methods)) == (before, ["given"])


scalars = st.none() | st.floats() | st.integers() | st.just(10**400) | st.text(st.characters())
entries = scalars | st.fixed_dictionaries({"text": scalars, "score": scalars, "article": scalars})


@given(scalars, st.dictionaries(st.text(), scalars | st.lists(entries)))
def test_any_line_gives_storable_keywords_or_a_named_error(document_id, keywords):
    stream = io.BytesIO(json_lines([{"id": document_id, "keywords": keywords}]))
    try:
        (ranked,) = read_ranked(stream, "x.jsonl")
    except KeymarkError as error:
        ranked, message = None, str(error)
    if ranked is None:
        assert message.startswith("x.jsonl: line 1")
        return
    for listed in ranked.keywords.values():
        rows = Result.of(1, "x", Result.OUTSIDE, listed).rows
        assert b"\\u0000" not in json.dumps(rows, ensure_ascii=False, allow_nan=False).encode()


def test_a_benchmark_scores_with_its_variants_and_stems(db, tmp_path):
    paper = {
        "id": "C-1",
        "title": "Sensor networks",
        "text": "The number of sensors limits real-time databases in the field.",
        "keyphrases": [["sensor number", "number of sensor"], ["real-time databas"], ["queri"]],
        "stemmed": True,
    }
    path = tmp_path / "papers.jsonl.gz"
    path.write_bytes(gzip.compress(json_lines([paper])))
    collection = import_path(path, "papers").collection
    editing.change_settings(collection, ["textrank"], 15)
    line = {"id": "C-1", "keywords": {"x": ["number of sensors", "real-time databases", "field"]}}
    systems.load(collection, io.BytesIO(json_lines([line])), "x.jsonl")
    assert hits(collection)["x"] == hits(collection, kind="page", match="exact")["x"] == 2

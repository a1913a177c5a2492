import io
import os
import zipfile

import pytest
from django.test import Client

from extraction.readers import limits
from viewer.models import Collection, Document, Import, LearningObject
from viewer.services.intake import uploads

RECORD = "<dc><title>Tides</title><subject>Moon</subject></dc>"


@pytest.fixture(autouse=True)
def waiting(db, settings, tmp_path):
    """What is left on disk."""
    settings.DATA_FOLDER = tmp_path
    return lambda: list(tmp_path.glob("uploads/*"))


def post(client, files, **fields):
    """As a browser sends it: Django's own encoder drops the folders from names."""
    parts = [(f'name="{name}"', value) for name, value in fields.items()]
    parts += [(f'name="files"; filename="{path}"', content) for path, content in files]
    body = b"".join(
        f"--x7\r\nContent-Disposition: form-data; {header}\r\n\r\n".encode()
        + (content if isinstance(content, bytes) else str(content).encode())
        + b"\r\n"
        for header, content in parts
    )
    content_type = "multipart/form-data; boundary=x7"
    return client.post("/upload/", body + b"--x7--\r\n", content_type=content_type, follow=True)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()


def stored():
    pages = Document.objects.filter(kind=Document.Kind.PAGE)
    return {page.path: (page.body.text, [s.text for s in page.subjects]) for page in pages}


def test_a_folder_keeps_its_paths_and_gets_a_report(client, waiting):
    files = {
        "sea/día 1/dublin_core.xml": RECORD,
        "sea/día 1/a.html": "<p>Ebb",
        "sea/<b>.png": "",
        "sea/bad.xml": "<",
    }
    response = post(client, [*files.items(), ("", "")])
    assert stored() == {"día 1/a.html": ("Ebb", ["Moon"])}
    assert Collection.objects.get().name == "sea"
    assert [[line.path, line.outcome] for line in response.context["page"]] == [
        ["bad.xml", "failed"],
        ["<b>.png", "skipped"],
        ["día 1/a.html", "page"],
        ["día 1/dublin_core.xml", "record"],
    ]
    assert "&lt;b&gt;.png" in response.text
    assert "All files 4" in response.text
    assert len(client.get(f"{response.request['PATH_INFO']}?outcome=page").context["page"]) == 1
    assert ">sea</a>" in client.get(f"/collections/{Collection.objects.get().pk}/imports/").text
    assert waiting() == []


def test_loose_pages_take_the_typed_title_and_subjects(client):
    files = [("a.html", "<p>Ebb"), ("b.html", "<p>Flow")]
    post(client, files, name="Sea", title="Tides", subjects="Moon; Bay, The\r\nebb")
    assert LearningObject.objects.get(collection__name="Sea").title == "Tides"
    assert stored()["b.html"] == ("Flow", ["Moon", "Bay, The", "ebb"])


@pytest.mark.parametrize(
    ("answer", "texts"), [("update", ["New"]), ("add", ["Old", "New"]), ("cancel", ["Old"])]
)
def test_it_asks_before_replacing(client, waiting, answer, texts):
    post(client, [("sea/a.html", "<p>Old")])
    into = Collection.objects.get().pk
    assert "nothing changed" in post(client, [("sea/a.html", "<p>Old")], collection=into).text

    question = post(client, [("sea.zip", zipped({"a.html": "<p>New"}))], collection=into)
    assert "Update or add?" in question.text
    assert stored() == {"a.html": ("Old", [])}
    client.post(question.request["PATH_INFO"], {"answer": answer})
    assert [text for text, _ in stored().values()] == texts
    assert waiting() == []
    assert "no longer waiting" in client.get(question.request["PATH_INFO"], follow=True).text


def test_a_new_collection_is_never_an_old_one(client):
    for _ in range(2):
        post(client, [("sea/a.html", "<p>Ebb")])
    assert "already a collection" in post(client, [("b.html", "<p>Flow")], name="sea").text
    assert [collection.name for collection in Collection.objects.all()] == ["sea", "sea (2)"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([], "Choose a zip"),
        ([("a.zip", zipped({}))], "empty archive"),
        ([("a.zip", zipped({"a.html": "<p>Ebb"})[:40])], "cut short"),
        ([("a.zip", zipped({"a.png": ""}))], "no HTML page or record"),
        ([("a.zip", zipped({"a.html": "", "../b.html": ""}))], "points outside"),
        ([("a.html", "<p>Ebb"), ("../b.html", "")], "points outside"),
        ([("a.html", "<p>Ebb"), ("a.html", "<p>Flow")], "Two files are called"),
        ([("a.xml", "<dc>")], "not well-formed"),
        ([("a.html", bytes(99))], "binary"),
        ([(f"{n}.html", "") for n in range(4)], "limit on files in one upload (3 files)"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_cause_and_changes_nothing(client, waiting, monkeypatch, files, cause):
    monkeypatch.setattr(uploads, "UPLOAD_FILES", limits.UPLOAD_FILES._replace(most=3))
    response = post(client, files)
    assert (response.status_code, cause in response.text) == (400, True)
    assert (Collection.objects.count(), Import.objects.count(), waiting()) == (0, 0, [])


def test_an_oversized_upload_is_refused_unread(client):
    too_many = str(limits.UPLOAD_SIZE.most + 1)
    assert "limit on upload size" in client.post("/upload/", {}, CONTENT_LENGTH=too_many).text


def test_an_upload_needs_the_csrf_token(waiting):
    assert post(Client(enforce_csrf_checks=True), [("a.html", "<p>Ebb")]).status_code == 403
    assert (stored(), waiting()) == ({}, [])


def test_abandoned_uploads_are_cleared(client, waiting, tmp_path):
    for name in ("old", "recent"):
        (tmp_path / "uploads" / name).mkdir(parents=True)
    os.utime(tmp_path / "uploads/old", (0, 0))
    post(client, [("a.html", "<p>Ebb")])
    assert [folder.name for folder in waiting()] == ["recent"]

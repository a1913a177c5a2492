from io import BytesIO
from urllib.parse import urlsplit
from zipfile import ZipFile

import lxml.html
import pytest
from django.core.management import call_command

from extraction.errors import KeymarkError
from viewer.services.editing import delete_object
from viewer.views.site import write_site


def test_every_link_leads_to_a_file_and_every_page_is_linked(make_collection, course, tmp_path):
    course["tea"]["3-long.html"] = '<p>The Tea Act is <code>href="/x"</code> once more.</p>' * 1200
    course["many"] = {f"{n}.html": f"<p>Ash {n}</p>" for n in range(51)}
    site = tmp_path / "site"
    write_site(make_collection(course, methods=["textrank"]), site)

    linked = set()
    for page in site.glob("*.html"):
        tree = lxml.html.fromstring(page.read_text())
        links = tree.xpath(
            "//@href | //@src | //@data-next | //@data-previous | //@action | //@hx-get"
        )
        linked |= {urlsplit(link).path for link in links if not link.startswith(("#", "https:"))}
    assert [name for name in linked if not (site / name).is_file()] == []
    assert {page.name for page in site.glob("*.html")} <= linked
    assert {"index-2.html", "summary.html"} <= linked
    assert len(list(site.glob("document-*-2.html"))) == 2  # the long page and its pseudo-document


@pytest.mark.django_db(transaction=True)
def test_several_processes_write_the_same_site(make_collection, course, tmp_path, monkeypatch):
    monkeypatch.setattr("viewer.views.site._AT_ONCE", 2)
    collection, sites = make_collection(course, methods=["textrank"]), []
    for processes in (1, 2):
        write_site(collection, site := tmp_path / str(processes), processes)
        sites.append({file.name: file.read_bytes() for file in site.rglob("*.*")})
    assert sites[0] == sites[1]


def test_the_download_runs_no_method(collection, client, monkeypatch):
    monkeypatch.delattr("extraction.analysis.Analysis.keywords")
    download = client.get(f"/collections/{collection.pk}/exports/site.zip").getvalue()
    page = f"document-{collection.documents.first().pk}.html"
    assert b'data-pick="1:learned"' in ZipFile(BytesIO(download)).read(page)


def test_writing_again_drops_deleted_pages_and_keeps_other_files(make_collection, course, tmp_path):
    collection, site = make_collection(course, methods=["textrank"]), tmp_path / "site"
    write_site(collection, site)
    (site / "notes.html").write_text("Mine")
    delete_object(collection.learning_objects.get(path="volcanoes"))
    collection.refresh_from_db()
    write_site(collection, site)
    assert len(list(site.glob("document-*"))) == 3
    assert (site / "notes.html").read_text() == "Mine"


def test_another_sites_index_is_never_overwritten(make_collection, course, tmp_path):
    (tmp_path / "index.html").write_text("Mine")
    with pytest.raises(KeymarkError, match="another site"):
        write_site(make_collection(course, extract=False), tmp_path)


def test_the_command_leaves_reasons_out_on_request(make_collection, course, tmp_path):
    page = make_collection(course, methods=["textrank"]).documents.last()
    for options in ([], ["--without-reasons"]):
        call_command("export", "site", "--collection", "course", "--output", tmp_path, *options)
        text = (tmp_path / f"document-{page.pk}.html").read_text()
        assert ("data-reasons" in text, "data-pick" in text) == (not options, True)

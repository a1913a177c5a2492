import lxml.html
import pytest

from viewer.models import Document
from viewer.services.analysis import queue
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.editing import delete_object
from viewer.services.lookup import search


@pytest.fixture
def titles(client):
    def listed(collection, **query):
        tree = lxml.html.fromstring(client.get(f"/collections/{collection.pk}/", query).text)
        return tree.xpath("//tbody/tr/th/a/text()")

    return listed


@pytest.fixture
def imported(make_collection, course):
    return make_collection(course, extract=False)


def test_no_collections_invites_an_upload(db, client):
    assert "No collections yet" in client.get("/").text


def test_lists_come_in_reading_order_or_sorted(imported, titles):
    assert titles(imported) == ["The Stamp Act", "The Tea Act", "Magma", "Basalt"]
    assert titles(imported, sort="-title") == ["The Tea Act", "The Stamp Act", "Magma", "Basalt"]
    assert titles(imported, list="objects", sort="subjects") == [
        "Volcanoes",
        "The road to revolution",
    ]
    assert titles(imported, list="object") == ["The road to revolution", "Volcanoes"]
    assert titles(imported, list="x", sort="--", only="x", page="x", q="\0") == titles(imported)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("parliament", ["The Stamp Act", "The Tea Act"]),
        ("NEWSPAPER", ["The Stamp Act"]),
        ("lava vent", ["Magma"]),
        ("magma-chambers", ["Magma"]),
        ('"chamber magma"', []),
        ('"magma chamber" lava', ["Magma"]),
        ("Basa", ["Basalt"]),
        ("Parliament closed", ["The Tea Act"]),
        ("lava Parliament", []),
        ("U.S. AND (NOT * ' %", []),
        ("_", []),
    ],
)
def test_search_finds_pages_that_hold_all_its_words(imported, titles, query, expected):
    assert titles(imported, q=query) == expected


def test_search_puts_titles_and_phrases_first(make_collection, titles):
    pages = {
        "1.html": "<h1>Apart</h1><p>An act about tea.</p>",
        "2.html": "<h1>Together</h1><p>The Tea Act.</p>",
        "3.html": "<h1>The Tea Act</h1>",
    }
    collection = make_collection({"acts": pages}, extract=False)
    assert titles(collection, q="tea act") == ["The Tea Act", "Together", "Apart"]


def test_search_shows_the_match_and_finds_objects_by_their_pages(imported, titles, client):
    assert "a narrow <mark>vent</mark>." in client.get(f"/collections/{imported.pk}/?q=vents").text
    assert titles(imported, q="vent", list="objects") == ["Volcanoes"]
    assert titles(imported, q="vent", list="object") == ["Volcanoes"]


def test_a_match_is_quoted_in_a_sentence_rather_than_in_the_title(imported, client):
    for query in ("stamp act", "act of stamp"):
        tree = lxml.html.fromstring(client.get(f"/collections/{imported.pk}/", {"q": query}).text)
        (snippet,) = tree.find_class("snippet")
        assert snippet.text_content() == "Parliament passed the Stamp Act in 1765."


def test_search_follows_changes_and_keeps_to_its_collection(
    imported, make_collection, course, titles
):
    make_collection(course, name="other", extract=False)
    course["volcanoes"]["1-magma.html"] = "<h1>Magma</h1><p>Pumice floats.</p>"
    make_collection(course, extract=False)
    assert (titles(imported, q="vent"), titles(imported, q="pumice")) == ([], ["Magma"])
    delete_object(imported.learning_objects.get(path="volcanoes"))
    assert titles(imported, q="pumice") == []


def test_filters(make_collection, course, titles):
    course["bare"] = {"a.html": "<h1>Stub</h1>", "b.html": '<html lang="fr"><h1>Le bonjour</h1>'}
    collection = make_collection(course, methods=["textrank"])
    Document.objects.filter(title="Magma").update(state="failed")
    assert titles(collection, only="failed") == ["Magma"]
    assert titles(collection, only="failed", list="objects") == ["Volcanoes"]
    assert titles(collection, only="no-subjects") == ["Stub", "Le bonjour"]
    assert titles(collection, only="little-text") == ["Stub"]
    assert titles(collection, only="other-language") == ["Le bonjour"]


def test_progress_polls_until_the_work_is_done(imported, client):
    address = f"/collections/{imported.pk}/progress/"
    assert "0 of 6 documents" in client.get(address).text
    work_until_done()
    finished = client.get(address)
    assert "hx-get" not in finished.text
    assert "finished" in finished["HX-Trigger"]

    Document.objects.filter(title="Magma").update(state="failed")
    assert "could not be extracted" in client.get(address).text
    client.post(f"/collections/{imported.pk}/retry/")
    assert "5 of 6 documents" in client.get(address).text


@pytest.mark.parametrize("tab", ["", "summary/"])
@pytest.mark.parametrize("ask", [queue.queue_training, queue.queue_refresh, queue.queue_wrap_up])
def test_work_on_the_whole_collection_does_not_look_finished(collection, client, ask, tab):
    ask(collection)
    page = client.get(f"/collections/{collection.pk}/{tab}").text
    assert "spinner" in page
    assert "6 of 6" not in page
    assert "<progress" not in page
    assert "Working" in client.get("/").text


@pytest.mark.parametrize("tab", ["", "summary/"])
@pytest.mark.parametrize(
    "failed", [{"Magma": "1 page"}, {"Magma": "1 page", "Volcanoes": "1 pseudo-document"}]
)
def test_the_count_of_failures_leads_to_their_causes(collection, client, failed, tab):
    for title in failed:
        Document.objects.filter(title=title).update(state="failed", error=f"{title} broke")
    tree = lxml.html.fromstring(client.get(f"/collections/{collection.pk}/{tab}").text)
    links = tree.xpath("//a[contains(@href, 'only=failed')]")
    assert [link.text for link in links] == list(failed.values())
    for link, title in zip(links, failed, strict=True):
        assert f"{title} broke" in client.get(link.get("href")).text


def test_the_object_page_says_where_subjects_came_from(imported, client):
    volcanoes = imported.learning_objects.get(path="volcanoes")
    tree = lxml.html.fromstring(client.get(f"/objects/{volcanoes.pk}/").text)
    assert tree.xpath("//li[@class='chip gold']/a/text()") == [
        "lava",
        "basalt columns",
        "magma chamber",
    ]
    assert tree.xpath("//code/text()") == ["dc:subject", "volcanoes/dublin_core.xml"]
    assert tree.xpath("//tbody/tr/th/a/text()") == ["Magma", "Basalt", "Volcanoes"]


def test_a_long_list_comes_in_pages(make_collection, titles):
    pages = {f"{n:02}.html": f"<h1>Lesson {n}</h1><p>Lava of kind {n}.</p>" for n in range(52)}
    collection = make_collection({"all": pages}, extract=False)
    assert titles(collection, page=2) == ["Lesson 50", "Lesson 51"]
    assert titles(collection, q="lava", sort="-title", page=2) == ["Lesson 1", "Lesson 0"]


def test_only_a_search_for_a_phrase_stops_early_and_it_says_so(
    imported, client, titles, monkeypatch
):
    monkeypatch.setattr(search, "MOST_READ", 1)
    assert titles(imported, q="parliament") == ["The Stamp Act", "The Tea Act"]
    assert titles(imported, q='"parliament"') == ["The Stamp Act"]
    for query, is_said in (("parliament", False), ('"parliament"', True), ('"tea act"', False)):
        text = client.get(f"/collections/{imported.pk}/", {"q": query}).text
        assert ("The search stopped at the first 1 " in text) == is_said

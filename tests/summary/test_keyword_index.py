from django.urls import reverse

from viewer.services import systems, term_indexing
from viewer.services.pipeline import work_until_done


def listed(client, collection, **query):
    terms = client.get(reverse("keywords", args=[collection.pk]), query).context["terms"]
    return [term.text for term in terms]


def term_page(client, collection, phrase):
    return client.get(reverse("term", args=[collection.pk]), {"phrase": phrase})


def test_every_subject_is_listed_even_if_absent(client, scored, course):
    subjects = [subject for parts in course.values() for subject in parts["subjects"]]
    assert listed(client, scored, show="subjects", sort="term") == sorted(subjects, key=str.lower)
    (use,) = term_page(client, scored, "colonial politics").context["uses"]
    assert (use.document.path, use.is_subject, use.occurrences) == ("tea", True, 0)


def test_a_term_is_quoted_from_each_document(client, scored):
    response = term_page(client, scored, "stamp acts")
    page, whole = response.context["uses"]
    assert (page.document.path, whole.document.path) == ("tea/1-stamps.html", "tea")
    assert (page.occurrences, page.ranks["given"]) == (3, 1)
    assert "".join(page.quotation) == "Parliament passed the Stamp Act in 1765."
    query = {"phrase": "stamp acts", "show": "mentions"}
    assert client.get(reverse("term", args=[scored.pk]), query).context["uses"] == [page]


def test_search_finds_parts_and_plurals_and_takes_no_wildcards(client, scored):
    assert "Boston Tea Party" in listed(client, scored, q="TEA PAR")
    assert listed(client, scored, q="Stamp Acts") == ["Stamp Act"]
    assert listed(client, scored, q="%") == listed(client, scored, q="\0_") == []
    for phrase in ("zeppelin", "", '"'):
        assert "No page mentions it" in term_page(client, scored, phrase).text


def test_a_keyword_far_down_a_list_can_be_looked_up(client, scored, give):
    give(scored, {"tea/2-tea.html": [*(f"word{n}" for n in range(40)), "threw the tea"]})
    assert listed(client, scored, q="threw the") == []
    (use,) = term_page(client, scored, "threw the tea").context["uses"]
    assert (use.document.path, use.ranks) == ("tea/2-tea.html", {"given": 41})


def test_the_index_follows_the_keywords(client, scored, give, monkeypatch):
    monkeypatch.setattr(term_indexing, "_AT_ONCE", 3)
    before = listed(client, scored)
    give(scored, {"tea/2-tea.html": ["<script>zeppelin", "Ireland"]}, name="other")
    assert listed(client, scored, q="zeppelin") == ["<script>zeppelin"]
    assert "<script>zeppelin" not in term_page(client, scored, "<script>zeppelin").text
    systems.remove(scored, "other")
    work_until_done()
    assert listed(client, scored) == before

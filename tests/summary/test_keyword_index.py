from dataclasses import replace
from itertools import permutations

import pytest
from django.urls import reverse

from extraction.keywords import Keyword
from extraction.methods import METHODS
from viewer.models import Decision, DocumentTerms
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.editing import delete_object
from viewer.services.lookup import term_indexing, term_search
from viewer.services.review.decisions import decide
from viewer.services.scores import systems
from viewer.views import keyword_index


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


@pytest.mark.parametrize("many", [0, 3000])
def test_search_begins_at_the_beginning_of_a_word(client, scored, give, monkeypatch, many):
    monkeypatch.setattr(term_search, "_MANY", many)
    give(scored, {"tea/2-tea.html": ["Edward", "cold war", "wars (WWI)", "Ångström unit"]})
    assert listed(client, scored, q="war", sort="term") == ["cold war", "wars (WWI)"]
    assert listed(client, scored, q="ww") == listed(client, scored, q="(wwi") == ["wars (WWI)"]
    assert listed(client, scored, q="cold w") == ["cold war"]
    assert listed(client, scored, q="ÅNGS") == listed(client, scored, q="å") == ["Ångström unit"]


@pytest.mark.parametrize("sort", ["-documents", "term"])
def test_pages_of_the_list_join_up(client, scored, monkeypatch, sort):
    whole = listed(client, scored, sort=sort)
    monkeypatch.setattr(keyword_index, "_TERMS", 7)
    pages = [listed(client, scored, sort=sort, page=n + 1) for n in range(-(-len(whole) // 7))]
    assert len(pages) > 2
    assert [term for page in pages for term in page] == whole


def test_changes_give_the_index_that_a_fresh_merge_gives(scored, give, monkeypatch):
    def index():
        return {term.text: (term.methods, term.document_ids) for term in scored.terms.all()}

    merge_all = term_indexing._merge_all
    monkeypatch.delattr(term_indexing, "_merge_all")
    changes = [
        lambda: give(scored, {"tea/2-tea.html": ["Ireland", "lava", "Tea Act"]}),
        lambda: delete_object(scored.learning_objects.get(path="volcanoes")),
    ]
    for change in changes:
        before = index()
        change()
        work_until_done()
        after, lists = index(), list(DocumentTerms.objects.values_list("pk", flat=True))
        assert len(lists) == scored.documents.count()
        scored.terms.all().delete()
        merge_all(scored, lists)
        assert before != after == index()


def test_a_decision_merges_only_its_own_term(client, scored, monkeypatch):
    merged, make = [], term_indexing._term
    monkeypatch.setattr(term_indexing, "_term", lambda *row: merged.append(row[1]) or make(*row))
    decide(scored.learning_objects.get(path="tea"), Decision.Kind.ADD, "Zeppelins")
    work_until_done()
    assert merged == ["Zeppelins"]
    assert [use.is_subject for use in term_page(client, scored, "zeppelin").context["uses"]] == [
        True
    ]


@pytest.mark.parametrize("subject", [False, True])
def test_a_term_is_spelled_the_same_in_whatever_order_its_documents_were_done(subject):
    postings = [
        term_indexing._Posting(1, "pyramids", 4, subject, "wikify", 1),
        term_indexing._Posting(1, "pyramid", 0, False, "wikify", 2),
        term_indexing._Posting(1, "Pyramids", 9, subject, "wikify", 3),
    ]
    for order in permutations(postings):
        (term,) = term_indexing._merged(order)
        assert (term.text, term.is_subject) == ("pyramids" if subject else "pyramid", subject)


def test_a_term_is_spelled_the_same_whichever_methods_were_redone(
    client, make_collection, course, monkeypatch
):
    def spell(method, text):
        changed = replace(METHODS[method], run=lambda *_: [Keyword(text, 1.0)], version=999)
        monkeypatch.setitem(METHODS, method, changed)

    spell("wikify", "Zeppelins")
    collection = make_collection(course, methods=["textrank", "wikify"])
    spell("textrank", "zeppelin")
    work_until_done()
    assert listed(client, collection, q="zeppelin") == ["zeppelin"]

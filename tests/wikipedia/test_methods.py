import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from extraction import extract
from extraction.analysis import Analysis, Context
from extraction.document import Document
from extraction.methods import get_method
from extraction.text.tokens import tokenise
from extraction.wikipedia import shipped_index
from extraction.wikipedia.spots import find_spots

METHODS = ("wikify", "wikify-tfidf", "wikify-chi2", "wikirank")
PAGES = {  # 14 words
    "A": "[[Spanish Civil War]] ruined [[olive]] groves",
    "B": "[[Civil War]] and [[olive]]s",
    "C": "olive [[grove]] olive tree",
}
TEXT = "Olives grew in groves, and olives outlived the Spanish Civil War."  # 11 words
BATTLES = """Grant took Vicksburg in the same week that Lee was beaten at Gettysburg. Sherman then
marched on Atlanta, and the Confederacy fell when Lee surrendered at Appomattox. Abraham Lincoln had
issued the Emancipation Proclamation after Antietam."""


def explained(text, method, top=None):
    return Analysis(Document.from_text(text), Context(explain=True)).keywords(
        get_method(method), top
    )


def scores(method):
    return {keyword.text: keyword.score for keyword in extract(TEXT, method, 9)}


def test_keyphraseness(own_index):
    own_index(PAGES)
    keywords = explained(TEXT, "wikify", 9)
    assert [(keyword.text, keyword.score, keyword.article) for keyword in keywords] == [
        ("olives", 2 / 4, "Olive"),
        ("Spanish Civil War", 1 / 2, "Spanish Civil War"),
        ("groves", 1 / 3, "Grove"),
    ]
    assert keywords[0].reasons == ("A link in 2 of 3 Wikipedia articles using it.",)


@pytest.mark.parametrize(("each", "wording"), [(1, "1 of its 2 links leads"), (2, "4 links lead ")])
def test_the_reason_for_a_sense_agrees_with_its_number(own_index, each, wording):
    links = ["[[Bat (club)|bat]]", "[[Bat (animal)|bat]]"] * each
    own_index({f"Page {number}": link for number, link in enumerate(links)})
    (keyword,) = explained("bat", "wikify")
    assert wording in keyword.reasons[-1]


def test_tfidf_and_chi_squared(own_index):
    own_index(PAGES)
    assert scores("wikify-tfidf") == pytest.approx(
        {"Spanish Civil War": math.log(4), "groves": math.log(2), "olives": 2 * math.log(4 / 3)}
    )
    chi2 = scores("wikify-chi2")
    assert chi2["Spanish Civil War"] == pytest.approx(
        chi2_contingency([[1, 10], [1, 13]], False)[0]
    )
    assert chi2["olives"] == pytest.approx(-chi2_contingency([[2, 9], [4, 10]], False)[0])


@pytest.mark.parametrize(("words", "count"), [(16, 1), (17, 2), (50, 3), (51, 4)])
def test_six_percent_of_the_words_rounded_up(words, count):
    text = "Boston, Paris, London, Berlin, Madrid" + " the" * (words - 5)
    assert len(extract(text, "wikify")) == count


@given(st.lists(st.sampled_from("New York City Hall Times Square the of Civil War . 14".split())))
def test_spots_never_overlap(words):
    runs = find_spots(tokenise(" ".join(words)), shipped_index()).candidates
    spans = list(zip(runs.run_starts.tolist(), runs.run_stops.tolist(), strict=True))
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(spans))
    assert bool(spans) or "York" not in words


@pytest.mark.parametrize(
    ("text", "article"),
    [
        ("Mercury is closest to the Sun. Its orbit lies inside that of Venus.", "Mercury (planet)"),
        ("Mercury is a liquid metal. Like zinc and cadmium, it is toxic.", "Mercury (element)"),
        ("Java is an island of Indonesia, near Sumatra.", "Java"),
        ("Java is compiled to bytecode, unlike C++.", "Java (programming language)"),
    ],
)
def test_context_chooses_the_article(text, article):
    articles = {keyword.text: keyword.article for keyword in extract(text, "wikify", 9)}
    assert articles[text.split()[0]] == article


def test_wikirank_finds_the_unnamed_war_and_says_how():
    (war,) = (k for k in explained(BATTLES, "wikirank", 3) if k.article == "American Civil War")
    route, anchors = war.reasons
    assert war.text == "American Civil War"
    assert all(seed in BATTLES for seed in route.replace("”", "“").split("“")[1::2])
    assert route.count("“") == 4
    assert "“Civil War”" in anchors


@pytest.mark.parametrize(
    "text", ["the flash cards", "Click Next to continue. Please contact your instructor."]
)
def test_wikirank_invents_no_topic_for_a_page_without_one(text):
    assert extract(text, "wikify")
    assert extract(text, "wikirank") == []


def test_wikirank_ignores_picture_credits_and_spells_as_the_text_does():
    credit = " (credit: Flickr, Wikimedia Commons, CC BY 2.0, Public Domain)"
    text = f"Mitosis divides cells.{credit} Each cell copies its chromosomes.{credit}"
    concepts = {keyword.article: keyword.text for keyword in extract(text, "wikirank")}
    assert concepts["Cell (biology)"] == "cells"
    assert not any("Commons" in article or "domain" in article for article in concepts)


@pytest.mark.parametrize("method", METHODS)
def test_text_without_spots_has_no_keywords(method):
    assert explained("It is what it is, and so it was. 14 2", method) == []
    assert explained("Zzyzzq", method) == []


@pytest.mark.parametrize("method", METHODS)
def test_the_smallest_index_works(own_index, method):
    own_index({"A": "[[olive]]"})
    assert len(explained(TEXT, method)) == (method != "wikirank")  # A concept needs three links.

import math

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction import extract
from extraction.analysis import Analysis, Context
from extraction.document import Document
from extraction.methods.textrank import TEXTRANK
from extraction.pagerank import pagerank

VERTEX = st.integers(0, 11)


@given(st.lists(st.tuples(VERTEX, VERTEX).filter(lambda edge: edge[0] != edge[1]), min_size=1))
def test_pagerank_agrees_with_networkx(edges):
    graph = networkx.MultiGraph(edges)
    expected = networkx.pagerank(graph, alpha=0.85, tol=1e-10, max_iter=1000)
    scores = pagerank(12, *np.array(edges).T)
    for vertex in range(12):
        # The talk's scores add up to the number of linked words; a lone word keeps 1 − d.
        wanted = expected[vertex] * len(graph) if vertex in graph else 0.15
        assert scores[vertex] == pytest.approx(wanted, rel=0.005)


def test_neighbouring_nouns_and_adjectives_merge_into_phrases():
    text = "We solve linear constraints over the natural numbers, and linear equations with them."
    found = {keyword.text for keyword in extract(text, "textrank", top=10)}
    assert found == {"linear constraints", "natural numbers", "linear equations"}


def test_the_natural_number_is_a_third_of_the_words_rounded_up():
    nouns = ["copper", "glass", "rubber", "steel", "cotton", "paper", "wool"]
    assert len(extract(", ".join(nouns), "textrank")) == math.ceil(7 / 3) == 3


def test_a_repeated_phrase_beats_a_long_run_seen_once():
    text = "It is so. " * 20 + "A big old red stone harbour wall fell. " + "The tea tax rose. " * 3
    assert extract(text, "textrank", top=1)[0].text == "tea tax"


def test_a_word_with_no_neighbours_is_still_a_keyword():
    assert [keyword.text for keyword in extract("Photosynthesis", "textrank")] == ["Photosynthesis"]


def test_spelling_avoids_a_capital_that_only_opens_a_sentence():
    (keyword,) = extract("Steam engines are loud. We like steam engines.", "textrank", top=1)
    assert (keyword.text, keyword.spans) == ("steam engines", ((0, 13), (32, 45)))


def test_reasons_give_each_words_rank_and_the_phrases_count():
    document = Document.from_text("the tea tax, the tea tax and the tea ship")
    best = Analysis(document, Context(explain=True)).keywords(TEXTRANK)[0]
    assert best.reasons == (
        "Of 3 words in the word graph, “tea” is no. 1, “tax” is no. 2.",
        "Used 2× as a whole phrase.",
    )


def test_a_name_keeps_its_capital_despite_one_stray_use():
    text = "It is not mercury. We saw Mercury, then Mercury, and then Mercury."
    assert extract(text, "textrank", top=1)[0].text == "Mercury"

import networkx
import numpy as np
import pytest

from extraction import extract
from extraction.analysis import Analysis, Context
from extraction.document import Document
from extraction.frequencies import CollectionFrequencies
from extraction.methods.boudin import length_costs, problem_for
from extraction.weighting import logistic_features, sentence_textrank_weights, tfidf_weights


def analysed(text, **context):
    return Analysis(Document.from_text(text), Context(**context))


def by_word(analysis, values):
    positions, words = analysis.vocabulary
    first = positions[words.first]
    return dict(zip(analysis.tokens.spell(first, first + 1), values, strict=True))


def test_tfidf_grows_with_count_and_with_rarity_in_wikipedia():
    once, twice = analysed("time, basalt"), analysed("time, basalt, basalt")
    weights = by_word(once, tfidf_weights(once))
    assert weights["basalt"] > 3 * weights["time"]
    assert by_word(twice, tfidf_weights(twice))["basalt"] == pytest.approx(2 * weights["basalt"])


def test_a_word_on_every_page_of_the_collection_weighs_little():
    pages = [[Document.from_text("basalt")] for _ in range(200)]
    analysis = analysed("time, basalt", frequencies=CollectionFrequencies.count(pages))
    weights = by_word(analysis, tfidf_weights(analysis))
    assert weights["basalt"] < weights["time"] / 10


def test_sentence_textrank_links_words_as_often_as_they_share_a_sentence():
    analysis = analysed("the tea in the ship at the port. the tea in the ship. the tax on tea.")
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        [("tea", "ship", 2), ("tea", "port", 1), ("ship", "port", 1), ("tax", "tea", 1)]
    )
    expected = {word: 4 * score for word, score in networkx.pagerank(graph).items()}
    assert by_word(analysis, sentence_textrank_weights(analysis)) == pytest.approx(
        expected, rel=0.005
    )


def test_logistic_features_mark_position_and_the_first_sentence():
    analysis = analysed("the tea is here. the ship is not.")
    features = by_word(analysis, logistic_features(analysis))
    assert features["tea"][[1, 3]] == pytest.approx([np.log(2), 1])
    assert features["ship"][[1, 3]] == pytest.approx([np.log(7), 0])


def test_length_costs_are_damped_for_phrases_inside_others():
    analysis = analysed("olympic games, modern olympic games, torch")
    mean_word_count = (2 + 2 + 1 + 1) / 4
    assert (length_costs(analysis) / mean_word_count).tolist() == [1 / 2, 2, 0]


def test_lambda_does_not_depend_on_the_scale_of_the_weights():
    analysis = analysed("olympic games, modern olympic games, torch")
    weights = tfidf_weights(analysis)
    scaled = problem_for(analysis, weights * 1000).weights
    assert problem_for(analysis, weights).weights == pytest.approx(scaled)


@pytest.mark.parametrize("method", ["tfidf-ilp", "textrank-ilp", "logistic-ilp"])
def test_a_short_text_keeps_its_phrases(method):
    found = extract("Copper wire. Glass lens. Rubber seal. Steel spring.", method, top=3)
    assert len(found) == 3

"""Boudin's three word weightings. Each gives a weight to every word of `Analysis.vocabulary`."""

from collections.abc import Sequence

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, ranges
from extraction.pagerank import pagerank
from extraction.wikipedia import load_index

# Frequencies from a handful of pages say little, so Wikipedia's count as this many pages more.
_WIKIPEDIA_PAGES = 20
# Text without full stops would make the sentence window quadratic.
_WIDEST_WINDOW = 30


def tfidf_weights(analysis: Analysis) -> Floats:
    words = analysis.vocabulary.words
    index, collection = load_index(), analysis.context.frequencies
    share = (index.word_counts(words.keys).articles + 1) / (index.articles + 2)
    if collection:
        pages = collection.pages_with(words.keys) + _WIKIPEDIA_PAGES * share
        share = pages / (collection.pages + _WIKIPEDIA_PAGES)
    return -np.log2(share) * words.counts


def sentence_textrank_weights(analysis: Analysis) -> Floats:
    """TextRank with an edge for every time that two words share a sentence."""
    positions, words = analysis.vocabulary
    sentences = analysis.tokens.sentences[positions]
    following = np.arange(1, len(positions) + 1)
    partners = np.minimum(sentences.searchsorted(sentences, "right") - following, _WIDEST_WINDOW)
    left, right = words.of.repeat(partners), words.of[ranges(following, partners)]
    return pagerank(len(words.keys), left[left != right], right[left != right])


def logistic_features(analysis: Analysis) -> Floats:
    """A row for each word: 1, first position, TF×IDF, presence in the first sentence."""
    positions, words = analysis.vocabulary
    first, tfidf = positions[words.first], analysis.shared(tfidf_weights)
    in_first_sentence = analysis.tokens.sentences[first] == analysis.tokens.sentences[positions[0]]
    relative_tfidf = np.log(tfidf / tfidf.max())
    return np.column_stack(
        (np.ones(len(first)), np.log1p(first), relative_tfidf, in_first_sentence)
    )


def logistic_weights(analysis: Analysis, coefficients: Sequence[float]) -> Floats:
    """The probability that each word is part of a keyphrase."""
    return 1 / (1 + np.exp(-logistic_features(analysis) @ coefficients))

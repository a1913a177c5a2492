"""What the document, its collection and Wikipedia say of each term and of its words."""

import numpy as np

from extraction.learning.features.parts import Rows, Study, features_of
from extraction.learning.layout import Place
from extraction.learning.network import Matrix
from extraction.learning.terms import LONGEST_TERM
from extraction.methods.textrank import word_graph

# Never the user's own index: the model was fitted to the shipped one's counts.
from extraction.wikipedia import shipped_index

FEWEST_OBJECTS = 4
"""A smaller collection says too little about what is ordinary in it."""

SUMMARIES = 5


@features_of(centrality=10, headings=5, rarity=10, wikipedia=5, form=5)
def word_use(study: Study) -> Rows:
    tokens, words = study.tokens, study.words
    known = shipped_index().word_counts(words.keys)
    values = np.empty((7, len(words.keys)), np.float32)
    values[0] = words.counts
    values[1] = words.first
    values[2] = np.bincount(words.of, study.layout.places == Place.TITLE.value)
    values[3] = known.articles
    values[4] = (tokens.ends - tokens.starts).take(words.first)
    values[5] = 20 * known.links / (known.articles + 5)
    values[6] = known.capitalised
    return [summarise(study, np.log1p(values))]


@features_of(centrality=SUMMARIES, headings=SUMMARIES)
def word_prominence(study: Study) -> Rows:
    words = study.words
    textrank = study.analysis.shared(word_graph).token_scores(len(study.tokens))
    values = [
        np.bincount(words.of, textrank) / words.counts,
        np.bincount(words.of, study.layout.places <= Place.HEADING.value),
    ]
    return [summarise(study, np.log1p(values, dtype=np.float32))]


@features_of(wikipedia=12)
def anchors(study: Study) -> Rows:
    """Links and keyphraseness, in any case and in lower case, which tells terms from names."""
    counts = np.array(shipped_index().phrase_counts(study.terms.keys), np.float32)
    keyphraseness = counts[0:4:2] / (counts[1:4:2] + 1)
    return [np.log1p(counts), keyphraseness, np.sqrt(keyphraseness), counts[:1] > 0]


@features_of(document=1, collection=9 + SUMMARIES)
def collection_use(study: Study) -> Rows:
    """All zero for a document on its own."""
    frequencies, counts = study.analysis.context.frequencies, study.terms.counts
    if frequencies is None or frequencies.sampled_objects < FEWEST_OBJECTS:
        return [np.zeros((len(collection_use.evidence), len(counts)), np.float32)]
    mentions, objects, peak = use = frequencies.use_of(study.terms.keys, counts)
    word_pages = frequencies.pages_with(study.words.keys)
    rarity = np.log((frequencies.pages + 1) / (word_pages + 1), dtype=np.float32)
    shares = [counts / mentions, counts / peak, peak / mentions, objects == 1, counts == peak]
    return [
        np.ones((1, len(counts))),
        np.log(use),
        np.array([*shares, objects / (frequencies.sampled_objects + 1)]),
        summarise(study, rarity[None]),
    ]


def summarise(study: Study, word_values: Matrix) -> Matrix:
    """Five rows for each given one: its first word's, last's, least, most and mean."""
    values = word_values.take(study.words.of.take(study.terms.positions), axis=1)
    summary = np.empty((len(values), SUMMARIES, len(study.terms)), np.float32)
    summary[:, :2] = values[:, :: LONGEST_TERM - 1]
    np.minimum.reduce(values, axis=1, out=summary[:, 2])
    np.maximum.reduce(values, axis=1, out=summary[:, 3])
    lengths = study.terms.stops - study.terms.starts
    padding = summary[:, 1] * (LONGEST_TERM - lengths)
    summary[:, 4] = (np.add.reduce(values, axis=1) - padding) / lengths
    return summary.reshape(-1, len(study.terms))

"""TextRank (Mihalcea and Tarau, 2004): rank words in their co-occurrence graph, then phrases.

The paper leaves open how merged phrases are ordered. A plain sum of word scores lets the longest
runs win on anything longer than an abstract, so the sum is damped and the phrase's count weighs in.
"""

import math
from dataclasses import dataclass

import numpy as np

from extraction.analysis import Analysis, Method
from extraction.arrays import Floats, Indices
from extraction.keywords import Keyword
from extraction.methods.word_ranks import with_word_ranks
from extraction.pagerank import pagerank
from extraction.text.vocabulary import Vocabulary

# Chosen on the Inspec and SemEval training sets and the training books.
_SINGLE_WORD_FACTOR = 0.25
_OPENING_TOKENS = 50  # about a title and a first sentence
_OPENING_FACTOR = 2


@dataclass(frozen=True, eq=False)
class WordGraph:
    vocabulary: Vocabulary
    """Its words are the vertices."""
    left: Indices
    right: Indices
    scores: Floats

    def token_scores(self, token_count: int) -> Floats:
        scores = np.zeros(token_count)
        scores[self.vocabulary.positions] = self.scores[self.vocabulary.words.of]
        return scores


def word_graph(analysis: Analysis) -> WordGraph:
    positions, words = analysis.vocabulary
    linked = (positions[1:] - positions[:-1] == 1) & (words.of[1:] != words.of[:-1])
    left, right = words.of[:-1][linked], words.of[1:][linked]
    return WordGraph(analysis.vocabulary, left, right, pagerank(len(words.keys), left, right))


def textrank(analysis: Analysis, top: int | None) -> list[Keyword]:
    graph, phrases = analysis.shared(word_graph), analysis.noun_phrases
    scores = np.sqrt(phrases.sums(graph.token_scores(len(analysis.tokens))))
    scores *= phrases.phrases.counts
    scores[phrases.lengths == 1] *= _SINGLE_WORD_FACTOR
    scores[phrases.starts < _OPENING_TOKENS] *= _OPENING_FACTOR
    chosen = phrases.ranked(scores)[: math.ceil(len(graph.scores) / 3) if top is None else top]
    keywords = list(map(Keyword, phrases.spell(chosen), scores[chosen].tolist()))
    if analysis.context.explain:
        return with_word_ranks(analysis, keywords, chosen, graph.scores, "in the word graph")
    return keywords


TEXTRANK = Method(
    id="textrank",
    label="TextRank",
    summary="Phrases whose words are central in the document's own word graph.",
    run=textrank,
    by_default=True,
    stores_natural_count=True,
)

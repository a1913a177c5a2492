"""A document's spots: the phrases in it that are anchors in Wikipedia."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, Indices, Mask, ranges
from extraction.text.candidates import Candidates
from extraction.text.chunks import CAPITALISED
from extraction.text.tags import SENTENCE_ENDS, Tag
from extraction.text.tokens import Tokens
from extraction.wikipedia.index import Index
from extraction.wikipedia.loading import load_index
from extraction.wikipedia.spotting import possible_anchors

_TIE_BREAK = 1e-13


@dataclass(frozen=True, eq=False)
class Spots:
    """Distinct phrases, found in runs that never overlap."""

    index: Index
    candidates: Candidates
    rows: Indices
    """Each spot's row among the index's phrases."""
    keyphraseness: Floats

    @property
    def counts(self) -> Indices:
        return self.candidates.phrases.counts

    @property
    def rarity(self) -> Floats:
        """Inverse document frequency in Wikipedia."""
        return np.log((self.index.articles + 1) / self.index.phrase_articles.take(self.rows))

    @cached_property
    def lower_case_share(self) -> Floats:
        """Of its runs. One that opens a sentence says nothing, and counts as a half."""
        runs, tokens = self.candidates, self.candidates.tokens
        opens_sentence = SENTENCE_ENDS.take(tokens.tags[runs.run_starts - 1]) | (
            runs.run_starts == 0
        )
        is_lower_case = ~tokens.has(CAPITALISED)[runs.run_stops - 1]
        is_unknown = opens_sentence & (runs.run_stops - runs.run_starts == 1)
        return np.bincount(runs.phrases.of, np.where(is_unknown, 0.5, is_lower_case)) / self.counts


def document_spots(analysis: Analysis) -> Spots:
    return find_spots(analysis.tokens, load_index())


def find_spots(tokens: Tokens, index: Index) -> Spots:
    starts, stops = possible_anchors(tokens.keys, index.reach)
    runs, rows = index.find_phrases(tokens.phrase_keys(starts, stops))
    starts, stops = starts[runs], stops[runs]
    lengths = stops - starts
    keyphraseness = index.keyphraseness(rows)
    # Length counts, or "Civil War" would split every "Spanish Civil War".
    unrivalled = _unrivalled(starts, lengths, keyphraseness * lengths**2, len(tokens))
    # "will" has the key of "wills", but alone a function word or a number is no keyword.
    kept = (unrivalled & ((tokens.tags[starts] < Tag.NUMBER.value) | (lengths > 1))).nonzero()[0]
    candidates = Candidates(tokens, starts[kept], stops[kept])
    firsts = kept[candidates.phrases.first]
    return Spots(index, candidates, rows[firsts], keyphraseness[firsts])


def _unrivalled(starts: Indices, lengths: Indices, strengths: Floats, token_count: int) -> Mask:
    """The runs that overlap no stronger run. Of two equals, the earlier is the stronger."""
    strengths = strengths * (1 - _TIE_BREAK * np.arange(len(starts)))
    covered = ranges(starts, lengths)
    strongest = np.zeros(token_count)
    np.maximum.at(strongest, covered, strengths.repeat(lengths))
    return np.maximum.reduceat(strongest[covered], lengths.cumsum() - lengths) == strengths

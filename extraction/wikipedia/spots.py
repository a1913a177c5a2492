"""A document's spots: the phrases in it that are anchors in Wikipedia."""

from dataclasses import dataclass

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, Indices, Mask, offsets, ranges
from extraction.lazy import lazy
from extraction.text.candidates import Candidates
from extraction.text.chunks import CAPITALISED
from extraction.text.tags import FUNCTION_WORDS, WORDS, Tag, tag_set
from extraction.text.tokens import Tokens
from extraction.wikipedia.index import Index
from extraction.wikipedia.loading import load_index
from extraction.wikipedia.spotting import possible_anchors

_TIE_BREAK = 1e-13
_PROPER, _NUMBER = Tag.PROPER.value, Tag.NUMBER.value
_OPENERS = WORDS & ~FUNCTION_WORDS | tag_set(Tag.PREPOSITION)  # "in vitro", but not "the war"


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

    @lazy
    def lower_case_share(self) -> Floats:
        """Of its runs. A capital that only opens a sentence, and so marks no name, counts half."""
        runs, tokens = self.candidates, self.candidates.tokens
        halves = (tokens.flags & CAPITALISED) + (tokens.tags == _PROPER)
        return 1 - np.bincount(runs.phrases.of, halves[runs.run_stops - 1]) / (2 * self.counts)


def document_spots(analysis: Analysis) -> Spots:
    return find_spots(analysis.tokens, load_index())


def find_spots(tokens: Tokens, index: Index) -> Spots:
    may_open, capitalised = _OPENERS.take(tokens.tags), tokens.has(CAPITALISED)
    may_open[:-1] |= capitalised[:-1] & capitalised[1:]  # "The Hague"
    starts, stops = possible_anchors(tokens.keys, may_open.nonzero()[0], index.reach)
    runs, rows = index.find_phrases(tokens.phrase_keys(starts, stops))
    starts, stops = starts[runs], stops[runs]
    lengths = stops - starts
    keyphraseness = index.keyphraseness(rows)
    # Length counts, or "Civil War" would split every "Spanish Civil War".
    unrivalled = _unrivalled(starts, lengths, keyphraseness * lengths**2, len(tokens))
    # "will" has the key of "wills", but alone a function word or a number is no keyword.
    kept = (unrivalled & ((tokens.tags[starts] < _NUMBER) | (lengths > 1))).nonzero()[0]
    candidates = Candidates(tokens, starts[kept], stops[kept])
    firsts = kept[candidates.phrases.first]
    return Spots(index, candidates, rows[firsts], keyphraseness[firsts])


def _unrivalled(starts: Indices, lengths: Indices, strengths: Floats, token_count: int) -> Mask:
    """The runs that overlap no stronger run. Of two equals, the earlier is the stronger."""
    strengths = strengths * (1 - _TIE_BREAK * np.arange(len(starts)))
    covered = ranges(starts, lengths)
    strongest = np.zeros(token_count)
    np.maximum.at(strongest, covered, strengths.repeat(lengths))
    return np.maximum.reduceat(strongest[covered], offsets(lengths)) == strengths

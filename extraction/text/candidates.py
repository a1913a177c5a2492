"""Phrases of a document that could be keywords, each with all the places where it was found."""

from dataclasses import dataclass

import numpy as np

from extraction.arrays import Floats, Groups, Indices, Mask, group
from extraction.lazy import lazy
from extraction.text.chunks import ALL_CAPITALS, CAPITALISED, POSSESSIVE
from extraction.text.tags import NOUNS, NOUNS_AND_ADJECTIVES, Tag
from extraction.text.tokens import Tokens

LONGEST_PHRASE = 8
_PROPER = Tag.PROPER.value


@dataclass(frozen=True, eq=False)
class Candidates:
    """Runs of tokens, in reading order, grouped into distinct phrases by the matcher's keys."""

    tokens: Tokens
    run_starts: Indices
    run_stops: Indices

    @lazy
    def phrases(self) -> Groups:
        return group(self.tokens.phrase_keys(self.run_starts, self.run_stops))

    def __len__(self) -> int:
        return len(self.phrases.keys)

    @lazy
    def starts(self) -> Indices:
        """Where each phrase is first found."""
        return self.run_starts[self.phrases.first]

    @lazy
    def lengths(self) -> Indices:
        return self.run_stops[self.phrases.first] - self.starts

    @lazy
    def reading_order(self) -> Indices:
        return self.phrases.first.argsort()

    def sums(self, token_values: Floats) -> Floats:
        """For each phrase, the sum of a value over its tokens."""
        running = np.zeros(len(token_values) + 1)
        token_values.cumsum(out=running[1:])
        return running[self.starts + self.lengths] - running[self.starts]

    def ranked(self, scores: Floats) -> Indices:
        """Phrase numbers from best to worst. Ties, up to rounding error, go to the earlier."""
        return np.lexsort((self.starts, -scores.astype(np.float32)))

    def spell(self, chosen: Indices) -> list[str]:
        """Each phrase as first written in lower case or, if it is mostly a name, with a capital.

        Headings in capitals come last.
        """
        runs = len(self.run_starts)
        capitals = self.tokens.flags[self.run_starts] & (CAPITALISED | ALL_CAPITALS)
        as_name = np.bincount(self.phrases.of, self.tokens.tags[self.run_starts] == _PROPER)
        capitals ^= (as_name > self.phrases.counts / 2)[self.phrases.of]
        preference = capitals * np.intp(runs) + np.arange(runs)
        best = preference[self.phrases.first]
        np.minimum.at(best, self.phrases.of, preference)
        run = best[chosen] % max(runs, 1)
        return self.tokens.spell(self.run_starts[run], self.run_stops[run])


def runs_of(included: Mask, breaks_after: Mask) -> tuple[Indices, Indices]:
    """Starts and stops of the longest runs of included tokens."""
    continues = np.zeros(len(included) + 1, bool)
    continues[1:-1] = included[1:] & included[:-1] & ~breaks_after[:-1]
    return (included & ~continues[:-1]).nonzero()[0], (included & ~continues[1:]).nonzero()[0] + 1


def noun_phrases(tokens: Tokens) -> Candidates:
    """The longest runs of nouns and adjectives that end in a noun."""
    starts, stops = runs_of(NOUNS_AND_ADJECTIVES.take(tokens.tags), tokens.has(POSSESSIVE))
    keep = NOUNS.take(tokens.tags[stops - 1]) & (stops - starts <= LONGEST_PHRASE)
    keep &= tokens.ends[stops - 1] - tokens.starts[starts] > 1  # a lone letter is a label
    return Candidates(tokens, starts[keep], stops[keep])

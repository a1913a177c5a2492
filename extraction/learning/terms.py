"""The phrases that the model ranks: a wide net, cut down by cheap rules."""

from dataclasses import dataclass

import numpy as np

from extraction.arrays import Indices, Keys, Mask, offsets, ranges
from extraction.lazy import lazy
from extraction.text.candidates import Candidates
from extraction.text.chunks import CAPITALISED, HYPHENATED, POSSESSIVE
from extraction.text.tags import NOUNS_AND_ADJECTIVES, Tag, tag_set
from extraction.text.tokens import Tokens

LONGEST_TERM = 6
_MOST_TERMS = 20_000

# A term is made of plain words, with at most one oddity: "law of demand", "stage 2 sleep".
_PLAIN = NOUNS_AND_ADJECTIVES | tag_set(Tag.PARTICIPLE, Tag.GERUND)
_ODD_WORDS = tag_set(Tag.VERB, Tag.VERB_S, Tag.ADVERB, Tag.NUMBER)
_LINKS = tag_set(Tag.OF, Tag.AND, Tag.PREPOSITION, Tag.TO)
_ODDITY = np.select([_PLAIN, _ODD_WORDS | _LINKS], [0, 1], 2)
_OPENERS = _PLAIN | tag_set(Tag.VERB, Tag.ADVERB, Tag.NUMBER)
_CLOSERS = _PLAIN | tag_set(Tag.VERB, Tag.VERB_S, Tag.NUMBER)
_NEVER_ALONE = tag_set(Tag.NUMBER, Tag.VERB_S)
_CLOSERS_OF_RARE_TERMS = NOUNS_AND_ADJECTIVES | tag_set(Tag.GERUND)
_DOUBTFUL = np.where(_PLAIN | tag_set(Tag.OF, Tag.ADVERB), 0, 1)
_LENGTHS = np.arange(1, LONGEST_TERM + 1)
_PLACES = np.arange(LONGEST_TERM)[:, None]


@dataclass(frozen=True, eq=False)
class Terms:
    """Distinct phrases by ascending key, and their mentions, term by term in reading order."""

    candidates: Candidates
    numbers: Indices
    """Each term's number among `candidates`."""
    keys: Keys
    counts: Indices
    starts: Indices
    """The first token of each term's first mention."""
    stops: Indices
    first_mentions: Indices
    mention_starts: Indices
    mention_stops: Indices

    def __len__(self) -> int:
        return len(self.keys)

    @lazy
    def positions(self) -> Indices:
        """A column of tokens for each term's first mention, padded with its last."""
        return np.minimum(self.starts + _PLACES, self.stops - 1)

    @lazy
    def mention_owners(self) -> Indices:
        """For each mention, its term."""
        return np.arange(len(self)).repeat(self.counts)

    def take(self, chosen: Indices) -> "Terms":
        """Some terms, given in ascending order."""
        numbers, keys, counts = self.numbers[chosen], self.keys[chosen], self.counts[chosen]
        starts, stops = self.starts[chosen], self.stops[chosen]
        mentions = ranges(self.first_mentions[chosen], counts)
        spans = self.mention_starts[mentions], self.mention_stops[mentions]
        return Terms(self.candidates, numbers, keys, counts, starts, stops, offsets(counts), *spans)

    def spell(self, chosen: Indices) -> list[str]:
        return self.candidates.spell(self.numbers[chosen])


def possible_terms(tokens: Tokens) -> Candidates:
    """Every run of tokens that has the grammar of a term and splits no hyphenated compound."""
    tags, size = tokens.tags, len(tokens)
    oddities = np.zeros(size + LONGEST_TERM + 1, np.intp)
    oddities[1 : size + 1] = _ODDITY.take(tags)
    oddities[2 : size + 1][(tags[1:] == Tag.DETERMINER.value) & (tags[:-1] == Tag.OF.value)] = 0
    oddities = oddities.cumsum()

    unhyphenated = ~tokens.has(HYPHENATED)
    can_stop = np.zeros(len(oddities), bool)
    can_stop[1 : size + 1] = _CLOSERS.take(tags)
    can_stop[:size] &= unhyphenated
    starts = (_OPENERS.take(tags) & unhyphenated).nonzero()[0]
    stops = starts[:, None] + _LENGTHS
    allowed = can_stop[stops] & (oddities[stops] <= oddities[starts][:, None] + 1)
    allowed[:, 0] &= ~_NEVER_ALONE.take(tags[starts])
    rows, columns = allowed.nonzero()
    starts = starts[rows]
    return Candidates(tokens, starts, starts + columns + 1)


def find_terms(tokens: Tokens) -> Terms:
    candidates = possible_terms(tokens)
    phrases, starts, stops = candidates.phrases, candidates.run_starts, candidates.run_stops
    kept = phrases.counts > 1
    kept |= _is_likely_alone(tokens, starts[phrases.first], stops[phrases.first])
    if len(kept) > _MOST_TERMS:
        kept[candidates.ranked(phrases.counts * kept * 1.0)[_MOST_TERMS:]] = False
    numbers = kept.nonzero()[0]
    mentions = kept[phrases.of].nonzero()[0]
    # Sorting both numbers as one is several times faster than a stable sort.
    mentions |= phrases.of[mentions] << 32
    mentions.sort()
    mentions &= 0xFFFFFFFF
    counts = phrases.counts[numbers]
    first = offsets(counts)
    starts, stops = starts[mentions], stops[mentions]
    keys = phrases.keys[numbers]
    return Terms(
        candidates, numbers, keys, counts, starts[first], stops[first], first, starts, stops
    )


def _is_likely_alone(tokens: Tokens, starts: Indices, stops: Indices) -> Mask:
    """Whether one mention is enough: an odd phrase must recur, or be written as a name."""
    lasts = stops - 1
    doubts = _DOUBTFUL.take(tokens.tags)
    doubts_so_far = doubts.cumsum()
    is_plain = doubts_so_far[lasts] == (doubts_so_far - doubts)[starts]
    # "Volcanoes release magma" is a clause whose verb passes for a noun.
    is_subject = (tokens.tags == Tag.PLURAL.value) & ~tokens.has(POSSESSIVE)
    is_subject[:-1] &= tokens.tags[1:] == Tag.NOUN.value
    subjects_before = is_subject.cumsum() - is_subject
    is_plain &= subjects_before[np.maximum(lasts - 1, starts)] == subjects_before[starts]
    is_name = tokens.flags[starts] & tokens.flags[lasts] & CAPITALISED > 0
    return is_plain & _CLOSERS_OF_RARE_TERMS.take(tokens.tags[lasts]) | is_name

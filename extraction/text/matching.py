"""The one matcher: where a phrase occurs, and when two phrases are the same.

It has two levels. The exact level folds case, hyphens, possessives and plurals, and serves
extraction, highlights and anomalies. The stemmed level adds Porter stems, for stemmed scores.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from extraction.arrays import Indices, Keys, group, look_up, ranges
from extraction.document import BLOCK_SEPARATOR, Span
from extraction.text.chunks import word_key
from extraction.text.folding import fold
from extraction.text.stems import porter_stem
from extraction.text.tags import Tag
from extraction.text.tokens import Tokens, tokenise

_BRACKETS = re.compile(r"\s*\([^()]*\)")
_BRACKETED_ACRONYM = re.compile(r"\(([A-Z][A-Za-z]*[A-Z]s?)\)")
_SUBDIVISION = re.compile(r"\s*--\s*|\s+[—–]\s+")
_LEADING_ARTICLE = re.compile(r"^the\s+", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class PhraseList:
    """Phrases to compare or to look for, tokenised together. Phrase `i` is `starts[i]:stops[i]`."""

    tokens: Tokens
    starts: Indices
    stops: Indices

    @property
    def keys(self) -> Keys:
        """Equal for two phrases exactly when they match."""
        return self.tokens.phrase_keys(self.starts, self.stops)

    def words(self) -> list[tuple[int, ...]]:
        """The keys of each phrase's words, without its punctuation."""
        is_word = self.tokens.is_word
        keys = self.tokens.keys[is_word].tolist()
        words_before = np.concatenate(([0], is_word.cumsum()))
        bounds = zip(
            words_before[self.starts].tolist(), words_before[self.stops].tolist(), strict=True
        )
        return [tuple(keys[start:stop]) for start, stop in bounds]

    def stemmed(self) -> "PhraseList":
        return replace(self, tokens=stemmed(self.tokens))


def phrase_list(phrases: Sequence[str]) -> PhraseList:
    # The spaces keep each phrase's chunks apart from the separator, so that they are cached.
    separator = f" {BLOCK_SEPARATOR} "
    tokens = tokenise("".join(" ".join(phrase.split()) + separator for phrase in phrases))
    stops = (tokens.tags == Tag.BLOCK_END.value).nonzero()[0]
    starts = np.zeros(len(stops), np.intp)
    starts[1:] = stops[:-1] + 1
    return PhraseList(tokens, starts, stops)


def phrase_keys(phrases: Sequence[str]) -> list[int]:
    """A number for each phrase, equal for two phrases exactly when they match."""
    return phrase_list(phrases).keys.tolist()


def occurrences(tokens: Tokens, phrases: PhraseList) -> tuple[Indices, Indices]:
    """Every occurrence, as the phrase's number and the first token, in the order of both."""
    # Runs of each length that a phrase has are tried wherever some phrase's first word stands.
    # The work does not grow with the number of phrases, however many start alike.
    first_words = phrases.tokens.keys[phrases.starts]
    first_words.sort()
    openers = look_up(first_words, tokens.keys)[1].nonzero()[0]
    lengths = np.bincount(phrases.stops - phrases.starts)[1:].nonzero()[0] + 1
    stops = openers[:, None] + lengths
    fits = (stops <= len(tokens)).nonzero()
    starts = openers[fits[0]]
    run_keys = tokens.phrase_keys(starts, stops[fits])

    order = run_keys.argsort(kind="stable")
    run_keys, wanted = run_keys[order], phrases.keys
    low = run_keys.searchsorted(wanted)
    counts = run_keys.searchsorted(wanted, "right") - low
    return np.arange(len(wanted)).repeat(counts), starts[order[ranges(low, counts)]]


def find(tokens: Tokens, phrases: Sequence[str]) -> list[tuple[Span, ...]]:
    """For each phrase, the spans of all its occurrences, in reading order."""
    listed = phrase_list(phrases)
    numbers, starts = occurrences(tokens, listed)
    lasts = starts + (listed.stops - listed.starts)[numbers] - 1
    spans = list(zip(tokens.starts[starts].tolist(), tokens.ends[lasts].tolist(), strict=True))
    bounds = numbers.searchsorted(np.arange(len(phrases) + 1)).tolist()
    return [tuple(spans[low:high]) for low, high in pairwise(bounds)]


def subject_variants(subject: str) -> list[str]:
    """The phrases that count as this subject, itself first.

    "the gross domestic product (GDP)" is also "gross domestic product" and "GDP", and the
    subdivided heading "United States -- History" is also its main heading, "United States".
    """
    main_heading = _SUBDIVISION.split(subject, maxsplit=1)[0]
    bare = _LEADING_ARTICLE.sub("", _BRACKETS.sub("", main_heading)).strip()
    variants = [subject, bare.rstrip(".,:"), bare, *_BRACKETED_ACRONYM.findall(main_heading)]
    return list(dict.fromkeys(filter(None, variants)))


def stemmed(tokens: Tokens) -> Tokens:
    """The same tokens, keyed by Porter stem."""
    positions = tokens.is_word.nonzero()[0]
    words = group(tokens.keys[positions])
    firsts, text = positions[words.first], tokens.text
    spans = map(slice, tokens.starts[firsts].tolist(), tokens.ends[firsts].tolist())
    spellings = map(text.__getitem__, spans)
    keys = tokens.keys.copy()
    keys[positions] = np.frombuffer(b"".join(map(_stem_key, spellings)), "<u8")[words.of]
    return replace(tokens, keys=keys)


@lru_cache(maxsize=50_000)
def _stem_key(word: str) -> bytes:
    # Stemming the folded form keeps this level coarser than the exact one.
    return word_key(porter_stem(fold(word)))

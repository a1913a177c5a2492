"""A document's subjects, and where its text holds them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.arrays import Indices, Keys, Mask, group
from extraction.document import Span
from extraction.text import matching
from extraction.text.matching import PhraseList, occurrences, phrase_list, subject_variants
from extraction.text.stems import reference_stemmer
from extraction.text.tags import FUNCTION_WORDS
from extraction.text.tokens import Tokens

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Subject:
    text: str
    variants: tuple[str, ...] = ()
    """Other phrases that count as this subject, as a benchmark lists them."""
    stemmed: bool = False
    """Its phrases are Porter stems already, so they can only be matched as stems."""


def is_content_word(tokens: Tokens) -> Mask:
    return tokens.is_word & ~FUNCTION_WORDS.take(tokens.tags)


class Gold:
    """The subjects of the document whose tokens are given."""

    def __init__(self, tokens: Tokens, subjects: Sequence[str | Subject]) -> None:
        self.tokens = tokens
        self.subjects = [Subject(each) if isinstance(each, str) else each for each in subjects]
        self._levels: dict[bool, GoldLevel] = {}

    def level(self, stemmed: bool) -> "GoldLevel":
        """The gold as the matcher sees it, at its exact or its stemmed level."""
        stemmed = stemmed or any(subject.stemmed for subject in self.subjects)
        if stemmed not in self._levels:
            self._levels[stemmed] = GoldLevel(self.tokens, self._phrases, stemmed)
        return self._levels[stemmed]

    @cached_property
    def _phrases(self) -> list[list[str]]:
        return [self._phrases_of(subject) for subject in self.subjects]

    def _phrases_of(self, subject: Subject) -> list[str]:
        given = [subject.text, *subject.variants]
        if not subject.stemmed:
            return [variant for phrase in given for variant in subject_variants(phrase)]
        # Stemming a stem may shorten it again, so each is put back to a word of the text first.
        words = self._words_by_stem
        return [_WORD.sub(lambda stem: words.get(stem[0], stem[0]), phrase) for phrase in given]

    @cached_property
    def _words_by_stem(self) -> dict[str, str]:
        words = dict.fromkeys(_WORD.findall(self.tokens.text))
        stem = reference_stemmer()
        return {stem(word): word for word in reversed(words)}


class GoldLevel:
    """Distinct subjects, numbered from 0, at one level of the matcher."""

    def __init__(self, tokens: Tokens, subjects: Sequence[Sequence[str]], stemmed: bool) -> None:
        self.stemmed = stemmed
        self.tokens = matching.stemmed(tokens) if stemmed else tokens
        listed = phrase_list([phrase for phrases in subjects for phrase in phrases])
        self.phrases: PhraseList = listed.stemmed() if stemmed else listed

        keys, words = self.phrases.keys.tolist(), self.phrases.words()
        numbers: dict[frozenset[int], int] = {}
        self.sources: list[int] = []
        """For each distinct subject, its first place among those given."""
        self.by_key: dict[int, list[int]] = {}
        """The subjects that a phrase with this key would match."""
        owners: list[int] = []
        for source, phrases in enumerate(subjects):
            places = range(len(owners), len(owners) + len(phrases))
            matched_by = frozenset(keys[place] for place in places if words[place])
            if matched_by and matched_by not in numbers:
                numbers[matched_by] = len(self.sources)
                self.sources.append(source)
                for key in matched_by:
                    self.by_key.setdefault(key, []).append(numbers[matched_by])
            owners += [numbers[matched_by] if words[place] else -1 for place in places]
        self.owners: Indices = np.array(owners, np.intp)
        """For each phrase, its subject; -1 for a phrase without a word, which matches nothing."""

    def __len__(self) -> int:
        return len(self.sources)

    def occurrences_in(self, tokens: Tokens) -> tuple[Indices, Indices, Indices]:
        """Every occurrence of a subject: its number, its first token and its last."""
        phrases, starts = occurrences(tokens, self.phrases)
        lasts = starts + (self.phrases.stops - self.phrases.starts)[phrases] - 1
        real = self.owners[phrases] >= 0
        return self.owners[phrases][real], starts[real], lasts[real]

    @cached_property
    def in_text(self) -> Mask:
        return np.bincount(self.occurrences_in(self.tokens)[0], minlength=len(self)) > 0

    @cached_property
    def text_words(self) -> Keys:
        """The text's distinct words, ascending, function words aside."""
        return group(self.tokens.keys[is_content_word(self.tokens)]).keys

    def owner_of_token(self) -> Indices:
        """For each token of `phrases`, its subject."""
        return self.owners.repeat(self.phrases.stops - self.phrases.starts + 1)

    def spans(self) -> list[tuple[Span, ...]]:
        """Each subject's occurrences in reading order, without those inside a longer variant."""
        subjects, starts, lasts = self.occurrences_in(self.tokens)
        starts, ends = self.tokens.starts[starts], self.tokens.ends[lasts]
        order = np.lexsort((-ends, starts))
        spans: list[list[Span]] = [[] for _ in self.sources]
        for subject, start, end in np.stack([subjects, starts, ends], axis=1)[order].tolist():
            if not spans[subject] or end > spans[subject][-1][1]:
                spans[subject].append((start, end))
        return list(map(tuple, spans))

"""What the rules need to know of a text, noted while it is extracted so that none is read twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from extraction.analysis import Analysis
from extraction.anomalies.sketches import sketch
from extraction.arrays import group
from extraction.readers.objects import Subject
from extraction.text.matching import find, phrase_keys, subject_variants
from extraction.text.tags import NOUNS
from extraction.text.tokens import Tokens

_TOPIC_WORDS = 16


class Profile(NamedTuple):
    words: int
    is_english: bool
    sketch: bytes = b""
    """A page's MinHash sketch."""
    topic: Sequence[int] = ()
    """The keys of an object's commonest nouns."""
    absent: Sequence[str] = ()
    """Those of an object's subjects that its text never names."""


class AuditedPage(NamedTuple):
    id: int
    profile: Profile
    own_subjects: Sequence[Subject] | None = None
    """None when its gold is its object's subjects."""


@dataclass(frozen=True)
class AuditedObject:
    id: int
    """The id of its pseudo-document."""
    profile: Profile
    subjects: Sequence[Subject]
    """As written, repeats included."""
    pages: Sequence[AuditedPage]

    @cached_property
    def keys(self) -> list[int]:
        """The matcher's key for each subject."""
        return phrase_keys([subject.text for subject in self.subjects])

    @property
    def sharing_gold(self) -> frozenset[int]:
        """The documents that are scored against its subjects."""
        return frozenset([self.id, *(page.id for page in self.pages if page.own_subjects is None)])


def profile_page(analysis: Analysis) -> Profile:
    return Profile(analysis.tokens.word_count, analysis.is_english, sketch(analysis.tokens))


def profile_object(analysis: Analysis, subjects: Sequence[str]) -> Profile:
    tokens = analysis.tokens
    return Profile(
        tokens.word_count,
        analysis.is_english,
        topic=_commonest_nouns(tokens),
        absent=_absent(tokens, subjects),
    )


def _commonest_nouns(tokens: Tokens) -> list[int]:
    nouns = group(tokens.keys[NOUNS.take(tokens.tags)])
    return nouns.keys[(-nouns.counts).argsort(kind="stable")[:_TOPIC_WORDS]].tolist()


def _absent(tokens: Tokens, subjects: Sequence[str]) -> list[str]:
    wordings = [(subject, variant) for subject in subjects for variant in subject_variants(subject)]
    spans = find(tokens, [variant for _, variant in wordings])
    present = {subject for (subject, _), found in zip(wordings, spans, strict=True) if found}
    return [subject for subject in subjects if subject not in present]

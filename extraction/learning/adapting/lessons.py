"""What there is to learn from one document, kept small so that many fit in memory."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, best_first
from extraction.evaluation import Gold
from extraction.learning.adaptation import traits
from extraction.learning.description import Length, describe
from extraction.learning.labels import label_terms
from extraction.learning.memory import Experience
from extraction.learning.model import WIDE_SHORTLIST, built_in_model
from extraction.learning.network import Matrix
from extraction.learning.ranking import Ranking
from extraction.text.matching import PhraseList, phrase_list

_MOST_TERMS = 30_000
_MOST_WORDS = 1_500_000
_TERMS_OF_A_PAGE = 50
_PAGE_WEIGHT = 0.1  # enough to keep the correction sane on pages, which add nothing to F
_REJECTION_WEIGHT = 3


class Example(NamedTuple):
    """A document with what people have said of it."""

    group: str
    """Documents that share a group, such as an object's pages, are held out together."""
    analysis: Analysis
    gold: Gold
    rejected: Sequence[str] = ()
    is_page: bool = False
    """Pages are learned from, but only whole objects are scored."""

    @property
    def is_scored(self) -> bool:
        return not self.is_page and bool(self.gold.subjects)


@dataclass(frozen=True, eq=False)
class Lesson:
    """A document's best terms by the built-in model."""

    group: str
    length: Length
    traits: Matrix
    log_odds: Floats
    weights: Floats
    experience: Experience
    subjects: PhraseList
    is_page: bool
    is_scored: bool


def prepare(examples: Iterable[Example]) -> list[Lesson]:
    """Lessons from the first examples, as many as keep time and memory bounded."""
    lessons: list[Lesson] = []
    terms = words = 0
    for example in examples:
        if not example.is_page and (terms >= _MOST_TERMS or words >= _MOST_WORDS):
            break
        if lesson := _lesson(example):
            lessons.append(lesson)
            terms += len(lesson.traits)
            words += 0 if example.is_page else example.analysis.tokens.word_count
    return lessons


def _lesson(example: Example) -> Lesson | None:
    analysis, gold = example.analysis, example.gold
    if not analysis.is_english or (quick := describe(analysis)) is None:
        return None
    ranking = Ranking(quick, built_in_model(), wide=not example.is_page)
    description, terms = ranking.description, ranking.terms
    most = _TERMS_OF_A_PAGE if example.is_page else WIDE_SHORTLIST
    best = best_first(ranking.log_odds, most)
    labels = label_terms(terms, gold)[best]
    is_rejected = np.isin(terms.keys[best], phrase_list(example.rejected).keys) & ~labels
    # Where an object has no subjects, nothing is known of the terms that nobody rejected.
    weights = np.where(is_rejected, _REJECTION_WEIGHT, float(bool(gold.subjects)))
    expected = np.where(is_rejected, 1, ranking.probabilities[best] * weights)
    return Lesson(
        example.group,
        description.length,
        traits(description, best, ranking.ranker, ranking.signals[best]),
        ranking.log_odds[best],
        weights * (_PAGE_WEIGHT if example.is_page else 1),
        Experience(description.memory_keys[:, best], labels, expected),
        gold.level(stemmed=False).phrases,
        example.is_page,
        example.is_scored,
    )

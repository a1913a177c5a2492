"""The measures of Coursey and Mihalcea's talk, each a ratio of counts that add up.

docs/scores.md gives the reading chosen wherever the slides allow more than one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from extraction.arrays import Floats


class Counts(NamedTuple):
    """One method on one document, or summed over many. A document without gold is all zeros."""

    documents: int
    keywords: int
    subjects: int
    hits: int
    subjects_in_text: int
    hits_in_text: int
    subjects_within_keywords: int
    keywords_within_subjects: int
    word_true_positives: int
    word_false_positives: int
    word_false_negatives: int
    word_true_negatives: int
    over_generation: int
    near_misses: int

    @property
    def unrelated(self) -> int:
        return self.keywords - self.hits - self.over_generation - self.near_misses

    @property
    def keywords_each(self) -> float:
        return self.keywords / self.documents

    @property
    def words(self) -> int:
        return self.words_right + self.words_wrong

    @property
    def words_right(self) -> int:
        return self.word_true_positives + self.word_true_negatives

    @property
    def words_wrong(self) -> int:
        return self.word_false_positives + self.word_false_negatives


@dataclass(frozen=True)
class Metric:
    id: str
    label: str
    explanation: str
    fraction: Callable[[Counts], tuple[Any, Any]]
    """Its numerator and denominator."""
    zero_when_empty: bool = False
    """With nothing to divide by, a scored document has earned 0, not "n/a"."""
    lower_is_better: bool = False

    def of(self, counts: Counts) -> float | None:
        """From 0 to 1, or None where it is undefined."""
        return defined(self.of_array(counts))

    def of_array(self, counts: ArrayLike) -> Floats:
        """The same for an array whose last axis is `Counts`, with NaN where it is undefined."""
        columns = Counts(*np.moveaxis(np.asarray(counts), -1, 0))
        numerator, denominator = self.fraction(columns)
        if self.zero_when_empty:
            denominator = np.maximum(denominator, columns.documents > 0)
        return ratio(numerator, denominator)


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """NaN wherever the denominator is zero."""
    return np.divide(numerator, np.where(denominator, denominator, np.nan), dtype=np.float64)


def defined(value: Any) -> float | None:
    return None if np.isnan(value) else float(value)


_METRICS = (
    Metric(
        "precision",
        "Precision",
        "The share of keywords that are subjects.",
        lambda c: (c.hits, c.keywords),
        zero_when_empty=True,
    ),
    Metric(
        "recall",
        "Recall",
        "The share of subjects that were found.",
        lambda c: (c.hits, c.subjects),
    ),
    Metric(
        "f",
        "F",
        "The balance of precision and recall: their harmonic mean.",
        lambda c: (2 * c.hits, c.keywords + c.subjects),
    ),
    Metric(
        "relative_recall",
        "Relative recall",
        "The share found of the subjects that occur in the text.",
        lambda c: (c.hits_in_text, c.subjects_in_text),
    ),
    Metric(
        "key_precision_1",
        "keyPrecision1",
        "Subjects found in a keyword, as all or part of it, for each keyword.",
        lambda c: (c.subjects_within_keywords, c.keywords),
        zero_when_empty=True,
    ),
    Metric(
        "key_precision_2",
        "keyPrecision2",
        "The share of keywords that are all or part of a subject.",
        lambda c: (c.keywords_within_subjects, c.keywords),
        zero_when_empty=True,
    ),
    Metric(
        "word_precision",
        "Word precision",
        "The share of the keywords’ words that are words of a subject.",
        lambda c: (c.word_true_positives, c.word_true_positives + c.word_false_positives),
        zero_when_empty=True,
    ),
    Metric(
        "word_recall",
        "Word recall",
        "The share of the subjects’ words in the text that some keyword holds.",
        lambda c: (c.word_true_positives, c.word_true_positives + c.word_false_negatives),
    ),
    Metric(
        "word_f",
        "Word F",
        "The balance of word precision and word recall.",
        lambda c: (2 * c.word_true_positives, 2 * c.word_true_positives + c.words_wrong),
        zero_when_empty=True,
    ),
    Metric(
        "word_accuracy",
        "Word accuracy",
        "The share of the text’s distinct words rightly chosen or rightly left.",
        lambda c: (c.words_right, c.words),
    ),
    Metric(
        "word_error",
        "Word error",
        "The share of the text’s distinct words wrongly chosen or wrongly left.",
        lambda c: (c.words_wrong, c.words),
        lower_is_better=True,
    ),
)
METRICS = {metric.id: metric for metric in _METRICS}


def all_metrics(counts: ArrayLike) -> Floats:
    """Turn a last axis of `Counts` into one of `METRICS`."""
    return np.stack([metric.of_array(counts) for metric in _METRICS], axis=-1)

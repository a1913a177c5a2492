"""Weigh the samples against each other, and train one model on them all."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from extraction.learning.building.corpus import Sample, View
from extraction.learning.building.fitting import Examples, Settings, fit
from extraction.learning.description import COLLECTION_COLUMNS
from extraction.learning.memory import Experience, Memory, memories_without
from extraction.learning.model import Model

_VIEW_WEIGHTS = {View.WHOLE: 1.0, View.PAGE: 0.4, View.OUTLINE: 0.5}
# A source's weight falls with its number of subjects, so that the longest glossary does not rule.
_BALANCE = 0.6
_BOOK_SCALE, _BENCHMARK_SCALE = 1000, 3000
_BENCHMARK_FOLDS = 5
# The share of terms shown without their collection. A benchmark's documents usually have none.
_ALONE_IN_BOOKS, _ALONE_IN_BENCHMARKS = 0.25, 0.7


def train(samples: Sequence[Sample], settings: Settings) -> Model:
    # A book's terms recur in all its chapters, so it is remembered only by the other sources.
    folds = [
        sample.source if sample.is_book else number % _BENCHMARK_FOLDS
        for number, sample in enumerate(samples)
    ]
    whole = [number for number, sample in enumerate(samples) if sample.view is View.WHOLE]
    experiences = [_experience(samples[number]) for number in whole]
    memories = memories_without(experiences, [folds[number] for number in whole])
    balance = _Balance([samples[number] for number in whole])
    random = np.random.default_rng(settings.seed)
    examples = Examples.joined(
        [
            _examples(sample, memories[fold], balance, random)
            for sample, fold in zip(samples, folds, strict=True)
        ]
    )
    return Model(fit(examples, settings), Memory.of(experiences))


def _experience(sample: Sample) -> Experience:
    """With no model yet, a term is expected to be a subject in proportion to its count."""
    counts = sample.description.terms.counts
    expected = sample.labels.sum() * counts / counts.sum()
    return Experience(sample.description.memory_keys, sample.labels, expected)


class _Balance:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self._subjects: Counter[str] = Counter()
        terms: Counter[str] = Counter()
        for sample in samples:
            self._subjects[sample.source] += int(sample.labels.sum())
            terms[sample.source] += len(sample.labels)
        books = sorted({sample.source for sample in samples if sample.is_book})
        rates = {book: math.log(self._subjects[book] / terms[book]) for book in books}
        self._offsets = {book: rates[book] - sum(rates.values()) / len(books) for book in books}

    def weight(self, sample: Sample) -> float:
        scale = _BOOK_SCALE if sample.is_book else _BENCHMARK_SCALE
        return _VIEW_WEIGHTS[sample.view] * (scale / self._subjects[sample.source]) ** _BALANCE

    def offset(self, sample: Sample) -> float:
        """How much denser its book's glossary is than the usual book's, which no text shows."""
        return self._offsets.get(sample.source, 0)


def _examples(
    sample: Sample, memory: Memory, balance: _Balance, random: np.random.Generator
) -> Examples:
    description, size = sample.description, len(sample.labels)
    inputs = description.inputs.with_features(memory.recall(description.memory_keys))
    alone = random.random(size) < (_ALONE_IN_BOOKS if sample.is_book else _ALONE_IN_BENCHMARKS)
    inputs.features[alone, COLLECTION_COLUMNS] = 0
    return Examples(
        inputs,
        sample.labels,
        np.full(size, balance.weight(sample), np.float32),
        np.full(size, balance.offset(sample), np.float32),
    )

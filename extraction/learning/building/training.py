"""Weigh the samples against each other, and train a ranker for each length of text."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from extraction.learning.building.corpus import Sample, View
from extraction.learning.building.fitting import Examples, Settings, fit
from extraction.learning.description import COLLECTION_COLUMNS, Length
from extraction.learning.memory import Experience, Memory, memories_without
from extraction.learning.model import Model, Ranker

SETTINGS = {
    Length.SHORT: Settings(cue_size=16, hidden_size=64, epochs=10, decay=2.5, noise=0.25),
    Length.LONG: Settings(
        cue_size=24, hidden_size=64, epochs=12, decay=2.2, noise=0.35, networks=3
    ),
}

_VIEW_WEIGHTS = {
    View.WHOLE: 1.0,
    View.PAGE: 0.4,
    View.PASSAGE: 0.5,
    View.OUTLINE: 0.3,
    View.SYLLABUS: 0.23,
}
# A source's weight falls with its number of subjects, so that the longest glossary does not rule.
_BALANCE = 0.6
_BOOK_SCALE, _BENCHMARK_SCALE = 1200, 5000
_BENCHMARK_FOLDS = 10
# The share of terms shown without their collection. A benchmark's documents usually have none.
_ALONE_IN_COURSES, _ALONE_IN_BENCHMARKS = 0.25, 0.85


def train(samples: Sequence[Sample]) -> Model:
    return {length: train_ranker(samples, length, SETTINGS[length]) for length in Length}


def train_ranker(samples: Sequence[Sample], length: Length, settings: Settings) -> Ranker:
    balance = _Balance(samples)
    samples = [sample for sample in samples if sample.description.length is length]
    # A book's terms recur in all its chapters, so it is remembered only by the other sources.
    folds: list[Hashable] = [
        sample.source if sample.is_book else number % _BENCHMARK_FOLDS
        for number, sample in enumerate(samples)
    ]
    whole = [number for number, sample in enumerate(samples) if sample.view is View.WHOLE]
    experiences = [_experience(samples[number]) for number in whole]
    memories = memories_without(experiences, [folds[number] for number in whole])
    memory = Memory.of(experiences)
    random = np.random.default_rng(0)
    examples = Examples.joined(
        [
            _examples(sample, memories.get(fold, memory), balance, random)
            for sample, fold in zip(samples, folds, strict=True)
        ]
    )
    return Ranker(fit(examples, settings), memory)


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
            if sample.view in (View.WHOLE, View.SYLLABUS):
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
    recalled = memory.recall(description.memory_keys)
    features = np.hstack((description.inputs.features, recalled), dtype=np.float16)
    is_benchmark = not sample.is_book and sample.view is View.WHOLE
    alone = random.random(size) < (_ALONE_IN_BENCHMARKS if is_benchmark else _ALONE_IN_COURSES)
    features[alone, COLLECTION_COLUMNS] = 0
    return Examples(
        replace(description.inputs, features=features),
        sample.labels,
        np.full(size, balance.weight(sample), np.float32),
        np.full(size, balance.offset(sample), np.float32),
    )

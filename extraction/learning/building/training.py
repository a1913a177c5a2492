"""Weigh the samples against each other, and train each part of the model."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from extraction.learning.building.corpus import Sample, View
from extraction.learning.building.fitting import Examples, Settings, fit
from extraction.learning.closer_cues import CLOSER_CUE_COUNT
from extraction.learning.description import COLLECTION_COLUMNS, Length
from extraction.learning.forest import grow
from extraction.learning.memory import Experience, Memory, memories_without
from extraction.learning.model import Model, Ranker, shortlist

SHORT = Settings(16, 64, epochs=10, decay=1.2, cue_decay=1.2, noise=0.2, cue_noise=0.1)
SIEVE = Settings(12, 24, epochs=5, decay=1.5, cue_decay=1.5, noise=0.2)
LONG = Settings(
    cue_count=CLOSER_CUE_COUNT,
    cue_size=24,
    hidden_size=64,
    epochs=12,
    decay=1.1,
    cue_decay=3,
    noise=0.25,
    cue_noise=0.25,
    networks=3,
)
TREES = 400
_TREE_RATE = 0.08
_SHARE_OF_FOREST = 0.4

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
_PAPER_WEIGHT = 1.5  # one source of papers stands against six books
_BENCHMARK_FOLDS = 10
# The share of terms shown without their collection. A benchmark's documents usually have none.
_ALONE_IN_COURSES, _ALONE_IN_BENCHMARKS = 0.25, 0.85


def train(samples: Sequence[Sample]) -> Model:
    short, long = ([one for one in samples if one.description.length is each] for each in Length)
    teacher = _Teacher(samples)
    sieve = Ranker(fit(teacher.examples(long), SIEVE))
    shortlisted = [
        one.looked_at_closer(shortlist(one.description, teacher.memory_for(one), sieve))
        for one in long
    ]
    return Model(
        teacher.memory,
        Ranker(fit(teacher.examples(short), SHORT)),
        sieve,
        _long_ranker(teacher.examples(shortlisted)),
    )


def _long_ranker(examples: Examples) -> Ranker:
    """A weighted mean of networks and a forest, which err in different ways."""
    network, share = fit(examples, LONG), 1 - _SHARE_OF_FOREST
    inputs, labels, weights, offsets = examples
    prior = math.log(labels.mean())
    forest = grow(inputs.features, labels, weights, offsets + prior, TREES, _TREE_RATE)
    network = network._replace(
        output_weights=network.output_weights * share,
        output_bias=network.output_bias * share + prior * _SHARE_OF_FOREST,
    )
    return Ranker(network, forest.scaled(_SHARE_OF_FOREST))


class _Teacher:
    """Turns samples into weighted examples, none of which recalls its own answer."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        wholes = [sample for sample in samples if sample.view is View.WHOLE]
        experiences = list(map(_experience, wholes))
        self.memory = Memory.of(experiences)
        self._memories = memories_without(experiences, list(map(_fold, wholes)))
        # Course sites are made of abstracts, so they must forget every abstract.
        self._memory_for_syllabi = Memory.of(
            [_experience(one) for one in wholes if one.description.length is Length.LONG]
        )
        self._balance = _Balance(samples)

    def memory_for(self, sample: Sample) -> Memory:
        if sample.view is View.SYLLABUS:
            return self._memory_for_syllabi
        return self._memories[_fold(sample)]

    def examples(self, samples: Sequence[Sample]) -> Examples:
        random = np.random.default_rng(0)
        return Examples.joined([self._examples(sample, random) for sample in samples])

    def _examples(self, sample: Sample, random: np.random.Generator) -> Examples:
        description, size = sample.description, len(sample.labels)
        recalled = self.memory_for(sample).recall(description.memory_keys)
        features = np.hstack((description.inputs.features, recalled), dtype=np.float16)
        share_alone = _ALONE_IN_BENCHMARKS if sample.is_benchmark else _ALONE_IN_COURSES
        alone = random.random(size) < share_alone
        features[alone, COLLECTION_COLUMNS] = 0
        return Examples(
            replace(description.inputs, features=features),
            sample.labels,
            np.full(size, self._balance.weight(sample), np.float32),
            np.full(size, self._balance.offset(sample), np.float32),
        )


def _fold(sample: Sample) -> Hashable:
    """A book's terms recur in all its chapters, so it is remembered only by the other sources."""
    return sample.source if sample.is_book else sample.number % _BENCHMARK_FOLDS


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
        is_paper = sample.is_benchmark and sample.description.length is Length.LONG
        of_kind = _PAPER_WEIGHT if is_paper else _VIEW_WEIGHTS[sample.view]
        return of_kind * (scale / self._subjects[sample.source]) ** _BALANCE

    def offset(self, sample: Sample) -> float:
        """How much denser its book's glossary is than the usual book's, which no text shows."""
        return self._offsets.get(sample.source, 0)

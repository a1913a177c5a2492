"""The training data: textbooks with their glossaries, abstracts and papers with their keywords."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

import numpy as np

from extraction.analysis import Analysis, Context
from extraction.arrays import Indices, Mask
from extraction.document import Document
from extraction.evaluation import Gold, Subject
from extraction.frequencies import CollectionFrequencies
from extraction.learning.building import derived
from extraction.learning.building.course_sites import course_sites
from extraction.learning.description import Description, describe, look_closer
from extraction.learning.labels import label_terms
from extraction.readers import read_source
from extraction.repeats import find_repeats, mark_repeats
from extraction.text.tags import NOUNS, NOUNS_AND_ADJECTIVES, Tag

CREDITS = (
    "Weights computed from: six OpenStax textbooks (Rice University, CC BY 4.0, free at "
    "openstax.org); the Inspec training set (Hulth 2003; data from the Inspec Database kindly "
    "supplied by The IET); the SemEval-2010 task 5 training set (Kim, Medelyan, Kan and Baldwin "
    "2010, as converted by Boudin, Mougard and Cram 2016); and counts from Wikipedia (CC BY-SA)."
)

_SYLLABI_IN_A_COLLECTION = 40


class View(StrEnum):
    WHOLE = "whole"
    PAGE = "page"
    PASSAGE = "passage"
    OUTLINE = "outline"
    SYLLABUS = "syllabus"


@dataclass(frozen=True, eq=False)
class Sample:
    source: str
    is_book: bool
    view: View
    number: int
    description: Description
    gold: Gold
    labels: Mask

    @property
    def is_benchmark(self) -> bool:
        return not self.is_book and self.view is View.WHOLE

    def looked_at_closer(self, shortlist: Indices) -> "Sample":
        description = look_closer(self.description, shortlist)
        return replace(self, description=description, labels=self.labels[shortlist])


Item = tuple[Sequence[Document], Sequence[Subject]]
"""An object's pages and its subjects."""


def read_books(data: Path) -> list[Sample]:
    samples: list[Sample] = []
    for folder in sorted((data / "courses" / "train").iterdir()):
        chapters = read_items(folder)
        # Every other page is enough, since the whole chapters hold the same words.
        pages = [([page], subjects) for pages, subjects in chapters for page in pages][::2]
        passages = [([derived.passage(page)], subjects) for (page,), subjects in pages]
        outlines = [(derived.outline(pages), subjects) for pages, subjects in chapters]
        context = _context(chapters)
        samples += _samples(folder.name, True, View.WHOLE, chapters, context)
        samples += _samples(folder.name, True, View.PAGE, pages, context)
        samples += _samples(folder.name, True, View.PASSAGE, passages, context)
        samples += _samples(folder.name, True, View.OUTLINE, outlines, _context(outlines))
        lines = [
            ([one], subjects) for pages, subjects in chapters for one in derived.sentences(pages)
        ]
        tiny = _samples(folder.name, True, View.PASSAGE, lines, Context())
        samples += map(_with_whole_subjects, tiny)
    return samples


def _with_whole_subjects(sample: Sample) -> Sample:
    """A chapter's subject "basalt" is none of a few lines that only have "basalt columns"."""
    terms = sample.description.terms
    tags = np.append(terms.candidates.tokens.tags, Tag.BLOCK_END.value)
    starts, stops = terms.mention_starts, terms.mention_stops
    runs_on = NOUNS[tags[stops]] & (tags[stops - 1] != Tag.PLURAL)
    is_whole = ~(NOUNS_AND_ADJECTIVES[tags[starts - 1]] | runs_on)
    stands_alone = np.logical_or.reduceat(is_whole, terms.first_mentions)
    return replace(sample, labels=sample.labels & stands_alone)


def read_benchmark(data: Path, name: str) -> list[Sample]:
    items = read_items(_benchmark(data, name))
    return list(_samples(name, False, View.WHOLE, items, _context(items)))


def make_syllabi(data: Path, abstracts: str, papers: str) -> list[Sample]:
    items = course_sites(_benchmark(data, abstracts), _benchmark(data, papers))
    samples: list[Sample] = []
    for start in range(0, len(items), _SYLLABI_IN_A_COLLECTION):
        some = items[start : start + _SYLLABI_IN_A_COLLECTION]
        samples += _samples("syllabi", False, View.SYLLABUS, some, _context(some))
    return samples


def read_items(path: Path) -> list[Item]:
    """Each object's pages, as a collection would give them to a method, and its subjects."""
    with read_source(path) as source:
        objects = list(source.objects())
    repeats = find_repeats(
        lambda: ((item.source, item.id, page.document) for item in objects for page in item.pages)
    )
    return [
        (
            [mark_repeats(page.document, repeats) for page in item.pages],
            [Subject(each.text, each.variants, each.stemmed) for each in item.subjects],
        )
        for item in objects
    ]


def _benchmark(data: Path, name: str) -> Path:
    return data / "benchmarks" / f"{name}.jsonl.gz"


def _context(items: Sequence[Item]) -> Context:
    return Context(CollectionFrequencies.count(pages for pages, _ in items))


def _samples(
    source: str, is_book: bool, view: View, items: Sequence[Item], context: Context
) -> Iterator[Sample]:
    for number, (pages, subjects) in enumerate(items):
        analysis = Analysis(Document.joined(pages), context)
        if subjects and (description := describe(analysis)):
            gold = Gold(analysis.tokens, subjects)
            labels = label_terms(description.terms, gold)
            # Half precision is ample under the noise of training, and saves gigabytes.
            features = description.inputs.features.astype(np.float16, order="C")
            compact = replace(description, inputs=replace(description.inputs, features=features))
            yield Sample(source, is_book, view, number, compact, gold, labels)

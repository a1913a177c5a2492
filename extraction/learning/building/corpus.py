"""The training data: textbooks with their glossaries, abstracts and papers with their keywords."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from extraction.analysis import Analysis, Context
from extraction.arrays import Mask
from extraction.document import BlockKind, Document
from extraction.evaluation import Gold, Subject
from extraction.frequencies import CollectionFrequencies
from extraction.learning.description import Description, describe
from extraction.learning.labels import label_terms
from extraction.readers import read_source
from extraction.readers.objects import LearningObject
from extraction.repeats import find_repeats, mark_repeats

CREDITS = (
    "Weights computed from: six OpenStax textbooks (Rice University, CC BY 4.0, free at "
    "openstax.org); the Inspec training set (Hulth 2003; data from the Inspec Database kindly "
    "supplied by The IET); the SemEval-2010 task 5 training set (Kim, Medelyan, Kan and Baldwin "
    "2010, as converted by Boudin, Mougard and Cram 2016); and counts from Wikipedia (CC BY-SA)."
)

_OUTLINE_KINDS = (BlockKind.HEADING, BlockKind.LIST_ITEM, BlockKind.TABLE_CELL)


class View(StrEnum):
    WHOLE = "whole"
    PAGE = "page"
    OUTLINE = "outline"
    """A chapter's introduction, then only its headings, lists and tables: much like a syllabus."""


@dataclass(frozen=True, eq=False)
class Sample:
    source: str
    is_book: bool
    view: View
    description: Description
    gold: Gold
    labels: Mask


def read_books(data: Path) -> list[Sample]:
    samples = []
    for folder in sorted((data / "courses" / "train").iterdir()):
        objects, chapters = _read(folder)
        outlines = [[pages[0], *map(_outline, pages[1:])] for pages in chapters]
        for view, texts in (
            (View.WHOLE, chapters),
            (View.PAGE, chapters),
            (View.OUTLINE, outlines),
        ):
            samples += _samples(folder.name, True, view, objects, texts)
    return samples


def read_benchmark(data: Path, name: str) -> list[Sample]:
    return list(_samples(name, False, View.WHOLE, *_read(data / "benchmarks" / f"{name}.jsonl.gz")))


def _read(path: Path) -> tuple[list[LearningObject], list[list[Document]]]:
    """The objects, and their pages as a collection would give them to a method."""
    with read_source(path) as source:
        objects = list(source.objects())
    repeats = find_repeats(
        lambda: ((item.source, item.id, page.document) for item in objects for page in item.pages)
    )
    return objects, [
        [mark_repeats(page.document, repeats) for page in item.pages] for item in objects
    ]


def _outline(page: Document) -> Document:
    return Document(tuple(block for block in page.blocks if block.kind in _OUTLINE_KINDS))


def _samples(
    source: str,
    is_book: bool,
    view: View,
    objects: Sequence[LearningObject],
    texts: Sequence[Sequence[Document]],
) -> Iterator[Sample]:
    context = Context(CollectionFrequencies.count(texts))
    for number, (item, pages) in enumerate(zip(objects, texts, strict=True)):
        subjects = [Subject(each.text, each.variants, each.stemmed) for each in item.subjects]
        # Every other page is enough, since the whole chapters hold the same words.
        for document in pages[number % 2 :: 2] if view is View.PAGE else [Document.joined(pages)]:
            analysis = Analysis(document, context)
            if subjects and (description := describe(analysis)):
                gold = Gold(analysis.tokens, subjects)
                yield Sample(
                    source, is_book, view, description, gold, label_terms(description.terms, gold)
                )

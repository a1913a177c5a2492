"""Courses of any size, made by shuffling the paragraphs of the training books' chapters."""

import random
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import DATA
from extraction.document import BlockKind
from extraction.readers import read_source

PAGE_WORDS = 1000
_SUBJECTS = 12
_RECORD = """<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/"
 xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{}</dc:title>{}</oai_dc:dc>"""
_PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8">
<title>{0}</title><h1>{0}</h1>{1}</html>"""


class _Chapter(NamedTuple):
    title: str
    subjects: list[str]
    paragraphs: list[str]


@cache
def _chapters() -> list[_Chapter]:
    with read_source(DATA / "courses" / "train") as source:
        return [
            _Chapter(
                escape(found.title),
                [escape(subject.text) for subject in found.subjects],
                [escape(b.text) for b in found.document.blocks if b.kind is BlockKind.PARAGRAPH],
            )
            for found in source.objects()
        ]


def write_course(
    folder: Path, objects: int, pages_each: int = 5, page_words: int = PAGE_WORDS
) -> Path:
    """The same arguments always give the same course. A long page draws on many chapters."""
    chance = random.Random(folder.name)
    for number in range(objects):
        chapter = chance.choice(_chapters())
        unit = folder / f"unit-{number}"
        unit.mkdir(parents=True)
        subjects = chance.sample(chapter.subjects, min(_SUBJECTS, len(chapter.subjects)))
        fields = "".join(
            f"<dc:subject>{subject}</dc:subject>" for subject in _faulty(subjects, number)
        )
        (unit / "dublin_core.xml").write_text(_RECORD.format(chapter.title, fields), "utf-8")
        for page in range(pages_each):
            is_long = page_words > PAGE_WORDS or pages_each > 20
            body = _body(chance, _chapters() if is_long else [chapter], page_words)
            title = f"{chapter.title} {number}.{page}"
            (unit / f"{page}.html").write_text(_PAGE.format(title, body), "utf-8")
    return folder


def _faulty(subjects: list[str], number: int) -> list[str]:
    """Three records in ten have a fault, so that the findings and left-out lists grow too."""
    faults = {7: [*subjects, *subjects[:1]], 8: [], 9: [f"Shelf mark {number}"]}
    return faults.get(number % 10, subjects)


def _body(chance: random.Random, chapters: list[_Chapter], words: int) -> str:
    paragraphs = []
    while words > 0:
        paragraph = chance.choice(chance.choice(chapters).paragraphs)
        paragraphs.append(f"<p>{paragraph}</p>")
        words -= len(paragraph.split())
    return "\n".join(paragraphs)

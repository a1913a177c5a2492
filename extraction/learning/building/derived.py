"""Kinds of text that learning objects have and the training data lacks, made from that data.

Every subject in them is still one that an author or an indexer gave.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from extraction.document import Block, BlockKind, Document, Emphasis, Style
from extraction.evaluation import Subject
from extraction.readers.benchmark import Line, read_lines

_OUTLINE_KINDS = (BlockKind.HEADING, BlockKind.LIST_ITEM, BlockKind.TABLE_CELL)
_PASSAGE_WORDS = 150
_SENTENCES_OF_A_CHAPTER = 40
_SENTENCE_WORDS = range(3, 21)
_SENTENCE_BREAK = re.compile(r"(?<=[a-z]\.) (?=[A-Z])")

_SYLLABI = 240
_LONGEST_SUBJECT = 3  # words: cataloguers write shorter subjects than these indexers did
_FEWEST_SESSIONS_OF_A_THEME = 3
_REFERENCE = re.compile(r"\[\d+\] ([^\[\]]{10,120}?\w\w\.) ([^\[\].]{20,120})(\.[^\[\]]{5,200})")


def outline(pages: Sequence[Document]) -> list[Document]:
    """A chapter's introduction, then only its headings, lists and tables."""
    return [
        pages[0],
        *(
            Document(tuple(block for block in page.blocks if block.kind in _OUTLINE_KINDS))
            for page in pages[1:]
        ),
    ]


def passage(page: Document) -> Document:
    """A very short lesson: the page's middle heading, and the text that follows it."""
    headings = [at for at, block in enumerate(page.blocks) if block.kind is BlockKind.HEADING]
    blocks, words = [], 0
    for block in page.blocks[headings[len(headings) // 2] if headings else 0 :]:
        blocks.append(block)
        if (words := words + len(block.text.split())) >= _PASSAGE_WORDS:
            break
    return Document(tuple(blocks))


def sentences(pages: Sequence[Document]) -> list[Document]:
    """Pages of one sentence. Without them, whatever opens a tiny text passes for its title."""
    found = [
        sentence
        for page in pages
        for block in page.blocks
        if block.kind is BlockKind.PARAGRAPH
        for sentence in _SENTENCE_BREAK.split(block.text)
        if sentence.endswith(".") and len(sentence.split()) in _SENTENCE_WORDS
    ]
    some = random.Random(0).sample(found, min(len(found), _SENTENCES_OF_A_CHAPTER))
    return list(map(Document.from_text, some))


def syllabi(abstracts: Path, papers: Path) -> list[tuple[list[Document], list[Subject]]]:
    """Course sites: a description, a calendar, notes and a reading list.

    One abstract is the description. Related ones give the sessions and notes, and papers give the
    references. The subjects are the description's, and those that several sessions share.
    """
    lines = _lines(abstracts)
    subjects = [_subjects(line) for line in lines]
    references = [found for line in _lines(papers) for found in _REFERENCE.findall(line.text)]
    chance = random.Random(0)
    courses = []
    for first in chance.sample(range(len(lines)), min(_SYLLABI, len(lines))):
        others = [number for number in range(len(lines)) if number != first]
        others.sort(key=lambda number: -len(subjects[number] & subjects[first]))
        related = others[: chance.randint(10, 35)]
        shared = Counter(subject for number in related for subject in subjects[number])
        themes = {each for each, count in shared.items() if count >= _FEWEST_SESSIONS_OF_A_THEME}

        sessions = [lines[number] for number in chance.sample(related, len(related))]
        cells = [text for at, line in enumerate(sessions, 1) for text in (str(at), line.title)]
        notes = [line.text + "." for line in sessions[: chance.randint(2, 12)]]
        start = chance.randrange(len(references))
        readings = map(_reference, references[start : start + chance.randint(0, 60)])
        pages = [
            _page("Calendar", (Block(BlockKind.TABLE_CELL, text) for text in cells)),
            _page("Notes", (Block(BlockKind.PARAGRAPH, text) for text in notes)),
            _page("Readings", readings),
        ]
        chance.shuffle(pages)
        home = _page(lines[first].title, [Block(BlockKind.PARAGRAPH, lines[first].text + ".")])
        courses.append(
            ([home, *pages], [Subject(text) for text in sorted(subjects[first] | themes)])
        )
    return courses


def _lines(path: Path) -> list[Line]:
    with path.open("rb") as stream:
        return list(read_lines(stream, path.name))


def _subjects(line: Line) -> set[str]:
    given = [variants[0] for variants in line.fields["keyphrases"]]
    given += line.fields.get("controlled", [])
    return {text.lower() for text in given if len(text.split()) <= _LONGEST_SUBJECT}


def _reference(parts: tuple[str, str, str]) -> Block:
    authors, title, rest = parts
    italics = Emphasis(len(authors) + 1, len(authors) + 1 + len(title), Style.ITALIC)
    return Block(BlockKind.LIST_ITEM, f"{authors} {title}{rest}".strip(), 1, (italics,))


def _page(title: str, blocks: Iterable[Block]) -> Document:
    return Document((Block(BlockKind.HEADING, title, level=1), *blocks))

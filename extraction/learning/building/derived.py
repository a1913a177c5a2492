"""Short lessons and outlines, which the training books lack, cut from their chapters."""

import random
import re
from collections.abc import Sequence

from extraction.document import BlockKind, Document

_OUTLINE_KINDS = (BlockKind.HEADING, BlockKind.LIST_ITEM, BlockKind.TABLE_CELL)
_PASSAGE_WORDS = 150
_SENTENCES_OF_A_CHAPTER = 40
_SENTENCE_WORDS = range(3, 21)
_SENTENCE_BREAK = re.compile(r"(?<=[a-z]\.) (?=[A-Z])")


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

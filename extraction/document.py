"""A document as Keymark keeps it: typed blocks of plain text, never markup."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple, Self

Span = tuple[int, int]
"""Start and end, in code points."""

BLOCK_SEPARATOR = "\n\n"
_BLANK_LINES = re.compile(r"\n\s*\n")


class BlockKind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list-item"
    TABLE_CELL = "table-cell"
    CODE = "code"
    CAPTION = "caption"


class Style(StrEnum):
    STRONG = "strong"  # b, strong and dfn: how authors mark key terms
    ITALIC = "italic"


class Emphasis(NamedTuple):
    """A styled stretch of one block's text."""

    start: int
    end: int
    style: Style


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    text: str
    level: int = 0
    """A heading's rank or a list item's depth, from 1; a table cell's column, from 0."""
    emphasis: tuple[Emphasis, ...] = ()
    repeated: bool = False
    """Furniture that the collection's pages share: shown dimmed."""

    @property
    def is_prose(self) -> bool:
        return self.kind is not BlockKind.CODE and not self.repeated


@dataclass(frozen=True)
class Document:
    """A page, or the pseudo-document that joins an object's pages."""

    blocks: tuple[Block, ...]
    declared_language: str = ""

    @classmethod
    def from_text(cls, text: str, title: str = "") -> Self:
        """Plain text as one block, so that offsets into an untitled document index `text`."""
        heading = (Block(BlockKind.HEADING, title, level=1),) if title else ()
        return cls((*heading, Block(BlockKind.PARAGRAPH, text)))

    @classmethod
    def joined(cls, pages: Iterable["Document"]) -> Self:
        return cls(tuple(chain.from_iterable(page.blocks for page in pages)))

    @cached_property
    def text(self) -> str:
        """Everything that a reader sees. All spans are offsets into this."""
        return BLOCK_SEPARATOR.join(block.text for block in self.blocks)

    @cached_property
    def block_starts(self) -> list[int]:
        widths = (len(block.text) + len(BLOCK_SEPARATOR) for block in self.blocks)
        return list(accumulate(widths, initial=0))[:-1]

    @property
    def prose(self) -> str:
        """What extractors see: `text` with code and repeated blocks blanked, offsets intact."""
        kept = (block.text if block.is_prose else "\n" * len(block.text) for block in self.blocks)
        return _BLANK_LINES.sub(lambda gap: "\n" * len(gap[0]), BLOCK_SEPARATOR.join(kept))

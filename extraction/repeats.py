"""Furniture: text that most of a collection's pages repeat, such as menus and licence footers."""

from collections import Counter
from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from hashlib import blake2b

from extraction.document import Document

Pages = Iterable[tuple[str, Document]]
"""Each page with the name of its source."""


def find_repeats(read_pages: Callable[[], Pages]) -> frozenset[int]:
    counts: Counter[int] = Counter()
    pages = 0
    for _, page in read_pages():
        pages += 1
        counts.update({_key(block.text) for block in page.blocks})
    return frozenset(key for key, count in counts.items() if count >= 4 and 2 * count > pages)


def mark_repeats(page: Document, repeats: Set[int]) -> Document:
    marks = [_key(block.text) in repeats for block in page.blocks]
    if all(marks) or not any(marks):
        return page
    blocks = (replace(block, repeated=mark) for block, mark in zip(page.blocks, marks, strict=True))
    return replace(page, blocks=tuple(blocks))


def _key(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())

"""Furniture: text that most pages repeat, such as menus, licence footers and picture credits.

A collection may hold several packages, each with its own furniture. So a block is also furniture
if most pages of one source have it or, unless it is a heading, nearly all pages of one object.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from hashlib import blake2b
from itertools import groupby

from extraction.document import Block, BlockKind, Document

Pages = Iterable[tuple[str, str, Document]]
"""Each page's source, object and text. The pages of a source, and of an object, come together."""

CREDIT = re.compile(
    r"\((?:(?:photo|image|picture) )?(?:credits?\b[^:()]{0,20}:|attribution:|source:|courtesy\b)"
    r"|\((?:photos?|photographs?|images?|pictures?|graphics?) (?:courtesy|by)\b",
    re.IGNORECASE,
)
"""How a picture credit opens. The names in it differ, but it is furniture all the same."""

_FEWEST_PAGES = 3
_FEWEST_OBJECT_PAGES = 4
_OBJECT_SHARE = 0.8
_MOST_COUNTERS = 50_000
_PAGES_BETWEEN_PRUNINGS = 16


def find_repeats(read_pages: Callable[[], Pages]) -> frozenset[int]:
    """The keys of the repeated blocks. A large collection is read twice, to keep memory bounded."""
    repeats, is_exact = _count(read_pages(), None)
    return frozenset(repeats if is_exact else _count(read_pages(), repeats)[0])


def mark_repeats(page: Document, repeats: Set[int]) -> Document:
    """The page with its furniture marked, unless that is all the text it has."""
    marked = tuple(
        replace(block, repeated=True) if _is_furniture(block, repeats) else block
        for block in page.blocks
    )
    return replace(page, blocks=marked) if any(block.is_prose for block in marked) else page


def _is_furniture(block: Block, repeats: Set[int]) -> bool:
    if block.kind is BlockKind.CAPTION and CREDIT.match(block.text):
        return True
    return bool(repeats) and _key(block) in repeats


def _key(block: Block) -> int:
    """Odd for a heading, so that a menu's entry is not taken for the heading that it leads to."""
    digest = blake2b(block.text.encode(errors="replace"), digest_size=6).digest()
    return int.from_bytes(digest) << 1 | (block.kind is BlockKind.HEADING)


class _Tally:
    """How many pages have each block, forgetting rare ones as it grows (lossy counting)."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        self.pages = 0
        self.undercount = 0

    def add(self, keys: set[int], *, may_forget: bool) -> None:
        self.counts.update(keys)
        self.pages += 1
        is_due = self.pages % _PAGES_BETWEEN_PRUNINGS == 0 and len(self.counts) > _MOST_COUNTERS
        if may_forget and is_due:
            self.counts = Counter({key: n - 1 for key, n in self.counts.items() if n > 1})
            self.undercount += 1

    def on_at_least(self, pages: float) -> set[int]:
        """Every block on so many pages and, if any was forgotten, perhaps a few on fewer."""
        return {key for key, count in self.counts.items() if count + self.undercount >= pages}

    def on_most(self) -> set[int]:
        return self.on_at_least(max(_FEWEST_PAGES, self.pages // 2 + 1))


def _count(pages: Pages, candidates: set[int] | None) -> tuple[set[int], bool]:
    """The repeats, and whether they are exact. Counting only `candidates` always is."""
    repeats: set[int] = set()
    collection, undercount = _Tally(), 0
    for _, source_pages in groupby(pages, key=lambda page: page[0]):
        source = _Tally()
        for _, object_pages in groupby(source_pages, key=lambda page: page[1]):
            one_object = _Tally()
            for *_, page in object_pages:
                keys = {_key(block) for block in page.blocks}
                keys = keys if candidates is None else keys & candidates
                for tally in (collection, source, one_object):
                    tally.add(keys, may_forget=candidates is None)
            needed = max(_FEWEST_OBJECT_PAGES, _OBJECT_SHARE * one_object.pages)
            repeats.update(key for key in one_object.on_at_least(needed) if key % 2 == 0)
            undercount += one_object.undercount
        repeats |= source.on_most()
        undercount += source.undercount
    return repeats | collection.on_most(), not (undercount or collection.undercount)

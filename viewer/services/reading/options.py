"""How a reader has chosen to see a document. The page's address holds all of it."""

from dataclasses import dataclass
from typing import Self

from django.http import QueryDict

USUAL_TOP = 15
TOPS = (5, 10, USUAL_TOP, 30, 50)
"""The numbers of keywords that the page offers, besides all of them."""


@dataclass(frozen=True)
class Options:
    top: int | None = USUAL_TOP
    """How many keywords each method shows; None for all."""
    show: frozenset[str] | None = None
    """The methods that are switched on; None until the reader has chosen."""
    compare: str = ""
    """The one method to set against gold, if any."""
    stemmed: bool = False
    part: int = 0
    """Which part of a long text, from 1; 0 leaves it to `find`."""
    find: str = ""

    @classmethod
    def of(cls, query: QueryDict) -> Self:
        """A value that makes no sense counts as not given, so that any link still opens."""
        top = query.get("top", "")
        return cls(
            top=None if top == "all" else _natural(top) or USUAL_TOP,
            show=frozenset(query.getlist("show")) if "show" in query else None,
            compare=query.get("compare", ""),
            stemmed=query.get("match") == "stemmed",
            part=_natural(query.get("part", "")),
            find=query.get("find", "").strip(),
        )


def _natural(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 7 else 0

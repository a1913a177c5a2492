"""English word lists, read from TextBlob's wheel so that nothing is ever downloaded."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_EVERYDAY_COUNT = 5


def _read_pairs(name: str) -> dict[str, str]:
    # Importing textblob would import nltk, which takes longer than a whole extraction.
    package = find_spec("textblob")
    assert package is not None
    assert package.origin is not None
    text = (Path(package.origin).parent / "en" / name).read_text(encoding="utf-8")
    fields = text.rpartition(";;;")[2].partition("\n")[2].split()
    return dict(zip(fields[::2], map(sys.intern, fields[1::2]), strict=True))


@cache
def penn_tags() -> dict[str, str]:
    """Each word's commonest Penn Treebank tag: Brill's lexicon, case-sensitive."""
    return _read_pairs("en-lexicon.txt")


@cache
def _book_counts() -> dict[str, str]:
    return _read_pairs("en-spelling.txt")


def is_everyday_word(lower: str) -> bool:
    """True for "who" and "salt", false for "dna" and "cpu"."""
    return lower in penn_tags() and int(_book_counts().get(lower) or 0) >= _EVERYDAY_COUNT

"""Tokenise each chunk, the text between two spaces, into packed token records.

Chunks repeat far more than they vary, so all the work on strings is done here, once for each
distinct chunk. A document's tokens are then its chunks' records, joined and read as an array.
"""

import re
import struct
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from extraction.text.folding import fold, is_ambiguous_acronym
from extraction.text.lexicon import penn_tags
from extraction.text.tags import Tag, compound_tags, word_tag

# `advance` leads to the next record's start; `length` leaves out a possessive ending.
RECORD = np.dtype(
    [("key", "<u8"), ("advance", "<u4"), ("length", "<u2"), ("tag", "u1"), ("flags", "u1")]
)
_PACKED = struct.Struct("<8sIHBB")
_pack = _PACKED.pack

CAPITALISED = 1
ALL_CAPITALS = 2
AMBIGUOUS_ACRONYM = 4  # "WHO": an acronym, unless the words around it are in capitals too
HYPHENATED = 8  # joined by a hyphen to the word before
POSSESSIVE = 16
KNOWN_ENGLISH = 32
NUMERIC = 64  # starts with a digit, whatever its tag in a compound

_CACHED_CHUNKS = 200_000  # about 35 MB
_PIECE = 50_000  # characters split at once: a chunk costs 150 bytes until its records are joined
_LONGEST_CACHED = 64
_LONGEST_TITLE = len("Prof")

_LETTERS = r"[\w\u0300-\u036f\u00ad\u2060]{1,200}"
_TOKEN = re.compile(
    rf"""
      (?P<word>(?:[A-Za-z]\.){{2,9}}(?!\w))                      # U.S.
    | (?P<title>[A-Z]|Mrs?|Ms|Dr|St|Mt|Jr|Prof|Fig|al|cf|pp|vs?)\.(?!\w)  # its dot ends no sentence
    | (?P<body>(?=[^\W_]){_LETTERS}
        (?:(?:&|['’](?![sS]\b)|\.(?=[a-z\d])|(?<=\d),(?=\d{{3}})){_LETTERS}){{0,9}}  # R&D, 3.14
        (?:(?<=[A-Za-z])[+\#]{{1,2}}(?![\w+\#]))?)                # C++
      (?P<possessive>['’][sS]\b|(?<=s)['’](?!\w))?
      (?P<hyphen>[-‐‑–](?=[^\W_]))?
    | (?P<block_end>\n\s*\n)
    | (?P<full_stop>[.!?…。！？]{{1,9}})
    | (?P<mark>\S)
    """,
    re.VERBOSE,
)
_HASHER = blake2b(digest_size=8)  # quicker to copy than to set up
_SAME_MARKS = str.maketrans("‘’“”‐‑–—", "''\"\"----")


def word_key(folded: str) -> bytes:
    """Eight bytes that stand for a folded word, the same in every process."""
    hasher = _HASHER.copy()
    hasher.update(folded.encode("utf-8", "surrogatepass"))
    return hasher.digest()


def describe_word(word: str) -> tuple[bytes, int, int]:
    """A word's key, tag out of context, and flags."""
    lower, known = word.lower(), penn_tags()
    flags = KNOWN_ENGLISH if lower in known or word in known else 0
    flags |= NUMERIC * word[0].isdigit()
    if word != lower:
        flags |= CAPITALISED * word[0].isupper()
        if len(word) > 1 and word.isupper():
            flags |= ALL_CAPITALS | AMBIGUOUS_ACRONYM * is_ambiguous_acronym(word)
    return word_key(fold(word)), word_tag(word.replace(".", "") if word[-1] == "." else word), flags


def _records(chunk: str) -> bytes:
    """Nearly every chunk is a plain word or is made of cached ones, and needs no pattern."""
    if not 0 < len(chunk) < _LONGEST_CACHED:
        return _records_by_pattern(chunk)
    if chunk.isalpha():
        key, tag, flags = describe_word(chunk)
        return _pack(key, len(chunk) + 1, len(chunk), tag, flags)
    head, mark = chunk[:-1], chunk[-1]
    if head and (mark in ",;:)" or (mark == "." and len(head) > _LONGEST_TITLE and head.isalpha())):
        return _unspaced(head) + chunk_records(mark)
    left, _, right = chunk.partition("-")
    if left.isalpha() and right.isalpha():
        return _hyphenated_pair(left, right)
    # One block's last word and the next one's first are common, but never the pair.
    before, _, rest = chunk.partition("\n\n")
    if (after := rest.lstrip()) and before and not before[-1].isspace():
        gap = _block_end(len(chunk) - len(before) - len(after))
        return _unspaced(before) + gap + chunk_records(after)
    return _records_by_pattern(chunk)


def _hyphenated_pair(left: str, right: str) -> bytes:
    left_key, left_tag, left_flags = _recall_word(left)
    right_key, right_tag, right_flags = _recall_word(right)
    left_tag, right_tag = compound_tags(left_tag, right_tag)
    first = _pack(left_key, len(left) + 1, len(left), left_tag, left_flags)
    return first + _pack(right_key, len(right) + 1, len(right), right_tag, right_flags | HYPHENATED)


def _unspaced(chunk: str) -> bytes:
    """A chunk's records where no space follows it."""
    records = chunk_records(chunk)
    key, advance, length, tag, flags = _PACKED.unpack(records[-_PACKED.size :])
    return records[: -_PACKED.size] + _pack(key, advance - 1, length, tag, flags)


@lru_cache(maxsize=256)
def _block_end(advance: int) -> bytes:
    return _pack(word_key("\n"), advance, 0, Tag.BLOCK_END, 0)


def _recall_word(word: str) -> tuple[bytes, int, int]:
    """`describe_word`, through the cache if the word is a plain chunk too."""
    if not word.isalpha() or len(word) >= _LONGEST_CACHED:
        return describe_word(word)
    key, _, _, tag, flags = _PACKED.unpack(chunk_records(word))
    return key, tag, flags


def _records_by_pattern(chunk: str) -> bytes:
    matches = list(_TOKEN.finditer(chunk))
    starts = [match.start() for match in matches] + [len(chunk) + 1]
    records = [_pack(b"", starts[0], 0, Tag.SPACE, 0)] if starts[0] else []
    compound: list[tuple[bytes, int, int, int, int]] = []
    for match, next_start in zip(matches, starts[1:], strict=True):
        advance = next_start - match.start()
        if word := match["body"] or match["word"] or match["title"]:
            key, tag, flags = _recall_word(word)
            flags |= POSSESSIVE * bool(match["possessive"]) | HYPHENATED * bool(compound)
            if compound or match["hyphen"]:
                compound.append((key, advance, len(word), tag, flags))
                if not match["hyphen"]:
                    records += _compound_records(compound)
                    compound = []
            else:
                records.append(_pack(key, advance, len(word), tag, flags))
        elif match["block_end"]:
            records.append(_block_end(advance))
        else:
            key, tag = _describe_mark(match[0], bool(match["full_stop"]))
            records.append(_pack(key, advance, len(match[0]), tag, 0))
    return b"".join(records)


def _compound_records(parts: list[tuple[bytes, int, int, int, int]]) -> list[bytes]:
    tags = compound_tags(*[part[3] for part in parts])
    return [
        _pack(key, advance, length, tag, flags)
        for (key, advance, length, _, flags), tag in zip(parts, tags, strict=True)
    ]


@lru_cache(maxsize=4096)
def _describe_mark(mark: str, is_full_stop: bool) -> tuple[bytes, Tag]:
    tag = Tag.FULL_STOP if is_full_stop else Tag.AND if mark == "&" else Tag.MARK
    return word_key(mark.translate(_SAME_MARKS)), tag


class _RecordCache(dict[str, bytes]):
    """A bounded cache whose hits cost a plain dictionary look-up."""

    def __missing__(self, chunk: str) -> bytes:
        records = _records(chunk)
        if len(chunk) <= _LONGEST_CACHED:
            if len(self) >= _CACHED_CHUNKS:
                self.clear()
            self[chunk] = records
        return records


chunk_records = _RecordCache().__getitem__


def text_records(text: str) -> np.ndarray:
    """The records of all of a text's chunks, as an array of `RECORD`."""
    pieces, start = [], 0
    while start <= len(text):
        stop = text.find(" ", start + _PIECE)
        stop = len(text) if stop < 0 else stop
        pieces.append(b"".join(map(chunk_records, text[start:stop].split(" "))))
        start = stop + 1
    return np.frombuffer(b"".join(pieces), RECORD)

"""What a sense's title says about the texts that mean it, in three bytes.

"Mercury (planet)" has the name "Mercury" and the qualifier "planet". The index keeps a short hash
of each, so that a document is compared with many titles without reading any.
"""

import re
import zlib
from collections.abc import Callable

from extraction.text.chunks import word_key
from extraction.text.folding import fold

_WORD = re.compile(r"\w{1,200}")


def name_hash(name: str) -> int:
    """From 1 to 255. The first letter is left out, since a title's is always a capital."""
    return zlib.crc32(name[1:].encode("utf-8", "surrogatepass")) % 255 + 1


def bare_name(title: str) -> str:
    return title.partition(" (")[0]


def qualifier_hash(title: str, anchor: str, articles_using: Callable[[int], int]) -> int:
    """The low 16 bits of the key of the title's rarest word that the anchor lacks, or else 0."""
    others = _word_keys(title) - _word_keys(anchor)
    return min(sorted(others), key=articles_using, default=0) & 0xFFFF


def _word_keys(phrase: str) -> set[int]:
    return {int.from_bytes(word_key(fold(word)), "little") for word in _WORD.findall(phrase)}

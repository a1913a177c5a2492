"""Gather runs of styled text into a block, with white space as a browser shows it."""

import re
import unicodedata
from itertools import groupby
from operator import itemgetter

from extraction.document import BLOCK_SEPARATOR, Block, BlockKind, Emphasis, Style
from extraction.repeats import CREDIT

STRONG, ITALIC, MONOSPACE, LINE_BREAK = 1, 2, 4, 8
Run = tuple[str, int]
"""Text and the sum of its styles."""

_STYLES = ((STRONG, Style.STRONG), (ITALIC, Style.ITALIC))
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]")
_ENCODED_DATA = re.compile(r"[!-~]{400,}")


def visible(text: str) -> str:
    """Without soft hyphens and control characters, and with accents composed."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def code_block(text: str) -> Block | None:
    code = visible(text).rstrip().lstrip("\n")
    return Block(BlockKind.CODE, code) if code else None


def credit_apart(block: Block) -> list[Block]:
    """A caption, then any picture credit that ends it, which is not about the subject."""
    credit = CREDIT.search(block.text) if block.kind is BlockKind.CAPTION else None
    if not credit or not credit.start() or not block.text.rstrip(".").endswith(")"):
        return [block]
    text = block.text[: credit.start()].rstrip()
    emphasis = tuple(span for span in block.emphasis if span.end <= len(text))
    return [Block(block.kind, text, 0, emphasis), Block(block.kind, block.text[credit.start() :])]


def text_block(runs: list[Run], kind: BlockKind, level: int) -> Block | None:
    """None when there is nothing to read."""
    pieces: list[str] = []
    spans: dict[Style, list[Emphasis]] = {}
    length, gap, shared_styles = 0, "", MONOSPACE
    for styles, same_style in groupby(runs, itemgetter(1)):
        raw = visible("".join(map(itemgetter(0), same_style)))
        if styles == LINE_BREAK:
            gap = BLOCK_SEPARATOR
        elif raw[:1].isspace():
            gap = gap or " "
        if not (words := " ".join(raw.split())):
            continue
        gap = gap if length else ""
        start = length + len(gap)
        for bit, style in _STYLES:
            if styles & bit:
                earlier = spans.setdefault(style, [])
                continues = earlier and earlier[-1].end == length and gap != BLOCK_SEPARATOR
                first = earlier.pop().start if continues else start
                earlier.append(Emphasis(first, start + len(words), style))
        pieces += gap, words
        length, gap = start + len(words), " " if raw[-1].isspace() else ""
        shared_styles &= styles

    text = "".join(pieces)
    if not text or _ENCODED_DATA.fullmatch(text):
        return None
    if shared_styles and kind is BlockKind.PARAGRAPH:
        return Block(BlockKind.CODE, text)
    return Block(kind, text, level, tuple(sorted(span for of in spans.values() for span in of)))

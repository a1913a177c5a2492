"""Old lessons are sometimes a text file inside <pre>. Their sentences are not code."""

import re

from extraction.document import Block, BlockKind

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_WORD = re.compile(r"""["'“‘(_*]{0,3}[^\W_]+(?:[-–—'’./,]{1,2}[^\W_]+)*[-"'”’)_*.,;:!?%]{0,4}""")
_CODE_SIGN = re.compile(
    r"""[{}]|[^=\n]=[^=\n]|\w\(|\);|</|^ *(?:#|//|/\*|\$ |>>>|")(?!"?\w)""", re.M
)
_SENTENCE_END = re.compile(r"""[^\W\d]{2}[.!?]["'”’)]?(?:\s|$)""")
_LETTER = re.compile(r"[^\W\d_]")
_LEAST_SHARE_OF_WORDS = 0.8
_WORDS_FOR_EACH_SIGN = 40


def with_prose_freed(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """If most of a page is sentences set as code, they become paragraphs. Code among them stays."""
    length = sum(len(block.text) for block in blocks)
    if 2 * sum(len(block.text) for block in blocks if block.kind is BlockKind.CODE) <= length:
        return blocks
    parts = [
        (part, block.kind is BlockKind.CODE and _is_words(part.text))
        for block in blocks
        for part in (_paragraphs(block) if block.kind is BlockKind.CODE else [block])
    ]
    sentences = (part for part, is_words in parts if is_words and _SENTENCE_END.search(part.text))
    if 2 * sum(len(part.text) for part in sentences) <= length:
        return blocks
    return tuple(
        Block(BlockKind.PARAGRAPH, " ".join(part.text.split())) if is_words else part
        for part, is_words in parts
    )


def _paragraphs(code: Block) -> list[Block]:
    texts = (text.strip("\n") for text in _BLANK_LINE.split(code.text) if text.strip())
    return [Block(BlockKind.CODE, text) for text in texts]


def _is_words(text: str) -> bool:
    chunks = list(filter(_LETTER.search, text.split()))
    words = sum(bool(_WORD.fullmatch(chunk)) for chunk in chunks)
    signs = len(_CODE_SIGN.findall(text))
    return words > max(_LEAST_SHARE_OF_WORDS * len(chunks), _WORDS_FOR_EACH_SIGN * signs)

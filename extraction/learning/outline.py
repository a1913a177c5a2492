"""A long text's pages and sections, and what each section is for."""

import re
from typing import NamedTuple

import numpy as np

from extraction.arrays import Indices
from extraction.document import BlockKind, Document
from extraction.learning.layout import Layout, Place
from extraction.text.tokens import Tokens

# A section's role is the number of the first pattern in its heading, from 1, or else 0.
_ROLE_HEADINGS = (
    "summary|conclusion|review",
    "objective|goal|outcome",
    "abstract|description|overview",
    "introduction",
    "reference|reading|bibliography",
    "question|exercise|problem",
    "related",
)
SECTION_ROLES = len(_ROLE_HEADINGS) + 1
_ROLE = re.compile("|".join(f"({words})" for words in _ROLE_HEADINGS), re.IGNORECASE)


class Division(NamedTuple):
    """The text cut into parts, as seen from each of some tokens."""

    numbers: Indices
    """The token's part."""
    progress: np.ndarray
    """How far into that part it is, from 0 to under 1."""


class Outline(NamedTuple):
    pages: Division
    sections: Division
    roles: Indices


def locate(document: Document, tokens: Tokens, layout: Layout, positions: Indices) -> Outline:
    """The page and the section of each position."""
    titles = layout.paragraph_starts[layout.paragraph_places == Place.TITLE.value]
    starts, headings = _headings(document, tokens, layout)
    sections = _divide(starts, len(tokens), positions)
    found = map(_ROLE.search, headings)
    roles = np.array([0, *((match and match.lastindex) or 0 for match in found)])
    return Outline(_divide(titles, len(tokens), positions), sections, roles[sections.numbers])


def _headings(document: Document, tokens: Tokens, layout: Layout) -> tuple[Indices, list[str]]:
    """First tokens and texts. A heading that every page repeats has no tokens, but tells most."""
    by_offset = {
        offset: block.text
        for offset, block in zip(document.block_starts, document.blocks, strict=True)
        if block.kind is BlockKind.HEADING
    }
    is_heading = layout.paragraph_places <= Place.HEADING.value
    firsts = layout.paragraph_starts[is_heading]
    texts = tokens.spell(firsts, firsts + layout.paragraph_lengths[is_heading])
    by_offset |= zip(tokens.starts[firsts].tolist(), texts, strict=True)
    offsets = sorted(by_offset)
    return tokens.starts.searchsorted(offsets), [by_offset[offset] for offset in offsets]


def _divide(starts: Indices, size: int, positions: Indices) -> Division:
    numbers = starts.searchsorted(positions, "right")
    bounds = np.concatenate(([0], starts, [size]))
    low, high = bounds[numbers], bounds[numbers + 1]
    return Division(numbers, (positions - low) / (high - low))

"""What surrounds each mention of a term, as small numbers that the network gives meaning to.

Words that announce or define a term ("called", "refers to", "we propose") fall into classes, and
any other word stands for its part of speech, so that nothing here is tied to one subject.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from extraction.arrays import Indices, Keys, Mask, look_up
from extraction.learning.layout import Layout, Place
from extraction.learning.terms import Terms
from extraction.text.chunks import ALL_CAPITALS, CAPITALISED, POSSESSIVE
from extraction.text.matching import phrase_keys
from extraction.text.tags import Tag
from extraction.text.tokens import Tokens, tokenise

Cues = NDArray[np.int16]

_CLASSES = (
    *', ( ) : " - / ? the as or by in for with on from that such so known'.split(),
    "; •",
    "a an",
    "this these",
    "its their his her our your my",
    "is are",
    "was were",
    "which who whom",
    "when where whereby",
    "we i",
    "called termed dubbed named call calling labeled labelled nicknamed",
    "referred refer referring",
    "term word phrase name label coined",
    "defined define definition",
    "means meaning meant denote literally",
    "describe explain discuss identify compare distinguish understand list differentiate",
    "occur happen involve consist state hold measure represent result",
    "concept idea notion principle theory doctrine philosophy belief view hypothesis",
    "process practice system policy phenomenon condition method technique approach strategy",
    "type kind form category class example",
    "include including like namely especially cover topic",
    "using use used via through based",
    "propose present introduce develop proposed presented introduced developed",
    "created established formed founded passed signed became launched",
    "new novel",
    "also often sometimes commonly collectively now",
    "other another second third first",
)
_OFFSETS_BEFORE = np.arange(-5, 0)[:, None]
_OFFSETS_AFTER = np.arange(4)[:, None]
_PADDING = 5

_FIRST_CLASS = len(Tag) + 1
_ACRONYM = len(Tag)
SYMBOLS = _FIRST_CLASS + len(_CLASSES)
SCALE_STEPS = 12
_SCALE = np.minimum(np.log2(np.arange(2**10) * 1.5 + 1), SCALE_STEPS - 1).astype(np.int16)
_SLOT_SIZES = (
    *[SYMBOLS] * (len(_OFFSETS_BEFORE) + len(_OFFSETS_AFTER)),
    len(Tag) * 4,  # the first word: its tag, capital and italics
    len(Tag) * 2,  # the last word: its tag and possessive
    len(Place) * SCALE_STEPS,  # the paragraph: its place and length
    len(Place) * SCALE_STEPS,  # the place of the paragraph before, and the way into this one
    SCALE_STEPS,  # which mention this is
    SCALE_STEPS,  # the distance from the mention before
)
_SLOT_STARTS = np.cumsum((0, *_SLOT_SIZES[:-1]), dtype=np.int16)[:, None]
CUE_COUNT = sum(_SLOT_SIZES)


def mention_cues(tokens: Tokens, layout: Layout, italic: Mask, terms: Terms) -> Cues:
    """A column for each mention, with a number below `CUE_COUNT` in each row."""
    starts, stops = terms.mention_starts, terms.mention_stops
    symbols = np.full(len(tokens) + 2 * _PADDING, Tag.BLOCK_END.value, np.int16)
    symbols[_PADDING:-_PADDING] = symbols_of(tokens)
    paragraphs = layout.paragraphs[starts]
    places = layout.paragraph_places * SCALE_STEPS
    ordinals = np.arange(len(starts)) - terms.first_mentions.repeat(terms.counts)
    gaps = np.zeros(len(starts), np.intp)
    gaps[1:] = (starts[1:] - starts[:-1] >> 3) + 1

    cues = np.empty((len(_SLOT_SIZES), len(starts)), np.int16)
    cues[:5] = symbols[starts + (_OFFSETS_BEFORE + _PADDING)]
    cues[5:9] = symbols[stops + (_OFFSETS_AFTER + _PADDING)]
    cues[9] = (tokens.tags * 4 + (tokens.flags & CAPITALISED) + italic * 2)[starts]
    cues[10] = (tokens.tags * 2 + tokens.has(POSSESSIVE))[stops - 1]
    cues[11] = (places + scaled(layout.paragraph_lengths))[paragraphs]
    cues[12] = places.take(paragraphs - 1, mode="clip") + scaled(
        starts - layout.paragraph_starts[paragraphs]
    )
    cues[13] = scaled(ordinals)
    cues[14] = scaled(gaps * (ordinals > 0))
    cues += _SLOT_STARTS
    return cues


def has_neighbour(cues: Cues, offset: int, words: str) -> Mask:
    """Whether the token that far before (−) or after each mention is of these words’ classes."""
    return _symbol_set(words).take(cues[len(_OFFSETS_BEFORE) + offset - (offset > 0)])


def neighbour_symbols(cues: Cues, counts: Indices) -> Mask:
    """Which symbols a term has in the two places on each side, and anywhere before and after."""
    before, after = len(_OFFSETS_BEFORE), len(_OFFSETS_AFTER)
    terms, symbols = np.arange(len(counts)).repeat(counts), cues[: before + after] % SYMBOLS
    found = np.zeros((len(counts), 6, SYMBOLS), bool)
    found[terms, np.arange(4)[:, None], symbols[before - 2 : before + 2]] = True
    found[terms, 4, symbols[:before]] = found[terms, 5, symbols[before:]] = True
    return found.reshape(len(counts), -1)


@cache
def _symbol_set(words: str) -> Mask:
    table = np.zeros(SYMBOLS, bool)
    table[symbols_of(tokenise(words))] = True
    return np.resize(table, CUE_COUNT)


def scaled(values: Indices) -> Cues:
    """Counts on a logarithmic scale of `SCALE_STEPS` steps."""
    return _SCALE.take(values, mode="clip")


def symbols_of(tokens: Tokens) -> Cues:
    """Each token's class, or else its part of speech."""
    keys, classes = _class_table()
    rows, found = look_up(keys, tokens.keys)
    symbols = np.where(found, classes[rows], tokens.tags)
    symbols[tokens.has(ALL_CAPITALS)] = _ACRONYM
    return symbols


@cache
def _class_table() -> tuple[Keys, Cues]:
    classes = {
        key: _FIRST_CLASS + number
        for number, words in enumerate(_CLASSES)
        for key in phrase_keys(words.split())
    }
    keys = sorted(classes)
    return np.array(keys, np.uint64), np.array([classes[key] for key in keys], np.int16)

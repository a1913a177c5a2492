"""Further cues for a long text's shortlist: each mention's clause, and its place on its page."""

from functools import cache

import numpy as np

from extraction.arrays import Indices, Mask
from extraction.learning.cues import CUE_COUNT, SCALE_STEPS, SYMBOLS, Cues, scaled, symbols_of
from extraction.learning.layout import Layout, Place
from extraction.learning.outline import SECTION_ROLES, Outline
from extraction.learning.terms import Terms
from extraction.text.chunks import HYPHENATED
from extraction.text.tags import NOUNS_AND_ADJECTIVES, SENTENCE_ENDS, Tag, tag_set
from extraction.text.tokens import Tokens, tokenise

_LONGEST_ASIDE = 12  # tokens in brackets between a term and its definition
_JOINTS = ", — is was ("
_ARTICLES = "a the its"
_IN_NOUN_PHRASE = NOUNS_AND_ADJECTIVES | tag_set(Tag.NUMBER, Tag.QUANTIFIER)
_FINITE_VERBS = tag_set(Tag.VERB, Tag.VERB_S, Tag.BE, Tag.HAVE, Tag.MODAL)
_VERBS = _FINITE_VERBS | tag_set(Tag.PARTICIPLE)
_BEFORE_A_NOUN = NOUNS_AND_ADJECTIVES | tag_set(Tag.DETERMINER)
_HEADS = Tag.ADJECTIVE + 2  # the three kinds of noun, any other word, and none
_ORDINALS = 4

_SLOT_SIZES = (
    *((len(_JOINTS.split()) + 1) * (len(_ARTICLES.split()) + 1) * _HEADS, 3 * SYMBOLS),
    2 * SCALE_STEPS,
    *(SYMBOLS, 2 * SYMBOLS, 2 * SCALE_STEPS, 2 * SCALE_STEPS),
    *(2 * _ORDINALS, SCALE_STEPS, SCALE_STEPS) * 2,
    *(2 * _ORDINALS, SCALE_STEPS, SECTION_ROLES),
)
_SLOT_STARTS = np.cumsum((CUE_COUNT, *_SLOT_SIZES[:-1]))[:, None]
CLOSER_CUE_COUNT = CUE_COUNT + sum(_SLOT_SIZES)


def closer_cues(tokens: Tokens, layout: Layout, outline: Outline, terms: Terms) -> Cues:
    """A column for each mention. The numbers go on from those of `mention_cues`."""
    symbols = symbols_of(tokens)
    rows = [
        *_explanation(tokens, symbols, terms.mention_stops),
        *_sentence(tokens, symbols, terms.mention_starts, terms.mention_stops),
        *_turn(layout, outline, terms),
    ]
    return (np.array(rows) + _SLOT_STARTS).astype(np.int16)


def _explanation(tokens: Tokens, symbols: Cues, stops: Indices) -> list[np.ndarray]:
    """What follows, taken as a joint, an article and a noun phrase: "clan, a small group of"."""

    def at(positions: Indices) -> Cues:
        return symbols.take(positions, mode="clip")

    def past_quote(positions: Indices) -> Indices:
        return positions + (at(positions) == _symbol('"'))

    joints = past_quote(stops)
    closings = _next(symbols == _symbol(")"), joints)
    has_aside = (at(joints) == _symbol("(")) & (closings - joints < _LONGEST_ASIDE)
    joints = np.where(has_aside, closings + 1, joints)
    joint = _numbering(_JOINTS).take(at(joints))

    articles = past_quote(joints + 1)
    article = _numbering(_ARTICLES).take(at(articles))
    starts = articles + (article > 0)
    ends = _next(~(_IN_NOUN_PHRASE.take(tokens.tags) | tokens.has(HYPHENATED)), starts)
    last_tags = tokens.tags.take(ends - 1, mode="clip")
    head = np.where(ends > starts, np.minimum(last_tags, _HEADS - 2), _HEADS - 1)

    pauses = _next(~tokens.is_word, joints + 1)
    has_verb = _next(_FINITE_VERBS.take(tokens.tags), joints + 1) < pauses
    return [
        (joint * (len(_ARTICLES.split()) + 1) + article) * _HEADS + head,
        (at(ends) + np.where(joint > 2, 2 * SYMBOLS, SYMBOLS)) * (joint > 0),
        (2 * scaled(pauses - joints) + has_verb) * (joint > 0),
    ]


def _sentence(tokens: Tokens, symbols: Cues, starts: Indices, stops: Indices) -> list[np.ndarray]:
    """What governs the mention, how its sentence opens and ends, and whether a verb came before."""
    is_end = SENTENCE_ENDS.take(tokens.tags)
    openings, ends = _previous(is_end, starts) + 1, _next(is_end, stops)
    follows_verb = _previous(_VERBS.take(tokens.tags), starts) >= openings
    governors = _previous(~_BEFORE_A_NOUN.take(tokens.tags) & (symbols != _symbol('"')), starts)
    is_question = symbols.take(ends, mode="clip") == _symbol("?")
    return [
        np.where(governors < 0, Tag.BLOCK_END.value, symbols[governors]),
        2 * symbols[openings] + follows_verb,
        2 * scaled(starts - openings) + follows_verb,
        2 * scaled(ends - stops) + is_question,
    ]


def _turn(layout: Layout, outline: Outline, terms: Terms) -> list[np.ndarray]:
    """The term's mentions before and after this one: on its page, in its section, and in all."""
    starts, owners = terms.mention_starts, terms.mention_owners
    in_prose = layout.places.take(starts) == Place.PARAGRAPH.value
    prose_before = in_prose.cumsum() - in_prose

    def ordinals(firsts: Indices) -> Indices:
        return 2 * np.minimum(prose_before - prose_before[firsts], _ORDINALS - 1) + in_prose

    rows: list[np.ndarray] = []
    for numbers, progress in (outline.pages, outline.sections):
        stays = owners << 32 | numbers
        still_to_come = stays.searchsorted(stays, "right") - np.arange(1, len(stays) + 1)
        steps = (progress * SCALE_STEPS).astype(np.intp)
        rows += [ordinals(stays.searchsorted(stays)), scaled(still_to_come), steps]
    gaps = np.append(np.diff(starts) * (owners[1:] == owners[:-1]), 0)
    return [*rows, ordinals(terms.first_mentions[owners]), scaled(gaps + 3 >> 2), outline.roles]


def _next(marks: Mask, positions: Indices) -> Indices:
    """The first marked token from each position on. The end of the text counts as marked."""
    found = np.append(marks.nonzero()[0], len(marks))
    return np.maximum(found.take(found.searchsorted(positions), mode="clip"), positions)


def _previous(marks: Mask, positions: Indices) -> Indices:
    """The last marked token before each position, or −1."""
    found = np.append(-1, marks.nonzero()[0])
    return found[found.searchsorted(positions) - 1]


@cache
def _symbol(word: str) -> int:
    return int(symbols_of(tokenise(word))[0])


@cache
def _numbering(words: str) -> Indices:
    """For each symbol, its place among these words from 1, or 0."""
    numbers = np.zeros(SYMBOLS, np.intp)
    for number, word in enumerate(words.split(), 1):
        numbers[_symbol(word)] = number
    return numbers

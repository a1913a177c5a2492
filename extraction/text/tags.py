"""Parts of speech: each word's commonest tag, corrected by its two neighbours."""

from enum import IntEnum, auto
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from extraction.arrays import Indices, Mask
from extraction.text.lexicon import is_everyday_word, penn_tags

Tags = NDArray[np.uint8]


class Tag(IntEnum):
    NOUN = 0
    PLURAL = auto()
    PROPER = auto()
    ADJECTIVE = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    VERB = auto()
    VERB_S = auto()
    ADVERB = auto()
    NUMBER = auto()
    # Function words
    DETERMINER = auto()
    QUANTIFIER = auto()
    PRONOUN = auto()
    RELATIVE = auto()
    PREPOSITION = auto()
    OF = auto()
    TO = auto()
    AND = auto()
    BE = auto()
    HAVE = auto()
    MODAL = auto()
    PARTICLE = auto()
    # Not words
    MARK = auto()
    FULL_STOP = auto()
    BLOCK_END = auto()
    SPACE = auto()


def tag_set(*tags: Tag) -> Mask:
    """A table to index with an array of tags: `NOUNS[tokens.tags]`."""
    table = np.zeros(len(Tag), bool)
    table[list(tags)] = True
    return table


NOUNS = tag_set(Tag.NOUN, Tag.PLURAL, Tag.PROPER)
NOUNS_AND_ADJECTIVES = NOUNS | tag_set(Tag.ADJECTIVE)
FUNCTION_WORDS = tag_set(*(tag for tag in Tag if Tag.DETERMINER <= tag < Tag.MARK))
WORDS = tag_set(*(tag for tag in Tag if tag < Tag.MARK))
SENTENCE_ENDS = tag_set(Tag.FULL_STOP, Tag.BLOCK_END)
_EDGE = np.array([Tag.BLOCK_END], np.intp)

_CLOSED_CLASSES = {
    Tag.DETERMINER: "a an the its their our his her my your every each no another whose",
    Tag.QUANTIFIER: """this these those some any all both either neither many much more most few
        fewer less least several other various same own certain""",
    Tag.PRONOUN: """i we you he she it they me us him them itself themselves himself herself
        ourselves yourself others something anything nothing everything someone anyone everyone
        none there ones""",
    Tag.RELATIVE: "that which who whom what whatever",
    Tag.PREPOSITION: """in on at by for with from into onto upon about above below under over
        between among amongst through throughout during before after against without within
        across along around behind beyond toward towards via per than as like unlike despite
        versus vs v until since beside besides beneath using including according regarding
        concerning""",
    Tag.OF: "of",
    Tag.TO: "to",
    Tag.AND: "and or &",
    Tag.BE: "be am is are was were been being isn't aren't wasn't weren't",
    Tag.HAVE: "have has had having haven't hasn't hadn't",
    Tag.MODAL: """can cannot could may might must shall should will would do does did can't won't
        don't doesn't didn't couldn't wouldn't shouldn't""",
    Tag.PARTICLE: """not nor but if whether because although though while whereas unless so yet
        when where why how then thus hence therefore however also only just even too very up out
        off down here such eg ie etc et al cf fig pp""",
}
_FUNCTION_WORD_TAGS = {
    word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()
}
_FROM_PENN = {
    "NN": Tag.NOUN, "NNS": Tag.PLURAL, "NNP": Tag.PROPER, "NNPS": Tag.PROPER, "FW": Tag.NOUN,
    "JJ": Tag.ADJECTIVE, "JJR": Tag.ADJECTIVE, "JJS": Tag.ADJECTIVE, "CD": Tag.NUMBER,
    "VB": Tag.VERB, "VBP": Tag.VERB, "VBZ": Tag.VERB_S, "VBG": Tag.GERUND,
    "VBN": Tag.PARTICIPLE, "VBD": Tag.PARTICIPLE,
}  # fmt: skip
_ADJECTIVE_ENDINGS = ("al", "ic", "ous", "ive", "able", "ible", "ful", "less", "ar")


def word_tag(word: str) -> Tag:
    """The likeliest tag of a word out of context. Unknown words are judged by their shape."""
    lower = word.lower()
    if word != lower and len(word) > 1 and not word[1:].islower():
        return Tag.PROPER  # "DNA", "pH", "CO2"
    if lower in _FUNCTION_WORD_TAGS:
        return _FUNCTION_WORD_TAGS[lower]
    if word[0].isdigit():
        return Tag.NUMBER
    if word == lower and (len(word) == 1 or (len(word) == 2 and not is_everyday_word(word))):
        return Tag.PARTICLE  # a variable, a unit or a list label
    if penn := penn_tags().get(lower) or penn_tags().get(word):
        return _from_penn(penn)
    if word != lower:
        return Tag.PROPER
    if lower.endswith(_ADJECTIVE_ENDINGS):
        return Tag.ADJECTIVE
    for ending, tag in (("ly", Tag.ADVERB), ("ing", Tag.GERUND), ("ed", Tag.PARTICIPLE)):
        if lower.endswith(ending):
            return tag
    return Tag.PLURAL if lower.endswith("s") else Tag.NOUN


@cache
def _from_penn(penn: str) -> Tag:
    return _FROM_PENN.get(penn.partition("|")[0], Tag.ADVERB)


@lru_cache(maxsize=4096)
def compound_tags(*parts: int) -> tuple[int, ...]:
    """Tags for the words of a hyphenated compound, which is a noun or an adjective as a whole."""
    if all(tag == Tag.NUMBER for tag in parts):
        return parts
    is_noun = NOUNS[parts[-1]] or parts[-1] in (Tag.NUMBER, Tag.VERB, Tag.VERB_S, Tag.GERUND)
    return (Tag.ADJECTIVE,) * (len(parts) - 1) + (Tag.NOUN if is_noun else Tag.ADJECTIVE,)


def tags_in_context(tags: Tags, capitalised: NDArray[np.uint8]) -> Tags:
    """Correct each tag by the tags on either side of it."""
    padded: Indices = np.concatenate((_EDGE, tags, _EDGE))
    return _corrections()[padded[:-2], padded[1:-1], padded[2:], capitalised]


@cache
def _corrections() -> Tags:
    """The corrected tag for every (before, tag, after, capitalised). Later rules win."""
    size = len(Tag)
    table = np.empty((size, size, size, 2), np.uint8)
    table[:] = np.arange(size)[:, None, None]
    anything = np.ones(size, bool)

    def retag(tags: Mask, to: Tag, before: Mask = anything, after: Mask = anything) -> None:
        table[np.ix_(before, tags, after)] = to

    opens_noun_phrase = tag_set(Tag.DETERMINER, Tag.OF, Tag.PREPOSITION, Tag.ADJECTIVE)
    opens_object = tag_set(Tag.DETERMINER, Tag.QUANTIFIER, Tag.PRONOUN)
    cannot_follow_verb = tag_set(Tag.OF, Tag.BE, Tag.HAVE, Tag.MODAL)
    ends_clause = SENTENCE_ENDS | tag_set(Tag.MARK)
    ends_noun_phrase = cannot_follow_verb | SENTENCE_ENDS | tag_set(Tag.PREPOSITION)
    noun, plural, adjective = tag_set(Tag.NOUN), tag_set(Tag.PLURAL), tag_set(Tag.ADJECTIVE)
    verb, verb_s = tag_set(Tag.VERB), tag_set(Tag.VERB_S)
    gerund, participle = tag_set(Tag.GERUND), tag_set(Tag.PARTICIPLE)

    retag(verb, Tag.NOUN, before=opens_noun_phrase)  # "the search"
    retag(verb_s, Tag.PLURAL, before=opens_noun_phrase)
    retag(verb, Tag.NOUN, before=noun, after=~opens_object)  # "tabu search"
    retag(verb_s, Tag.PLURAL, before=NOUNS, after=cannot_follow_verb | ends_clause)
    retag(noun, Tag.VERB, before=tag_set(Tag.MODAL, Tag.PRONOUN))  # "can model", "we study"
    retag(plural, Tag.VERB_S, before=tag_set(Tag.PRONOUN))
    retag(noun, Tag.VERB, before=tag_set(Tag.TO, Tag.RELATIVE, Tag.PLURAL), after=opens_object)
    retag(plural, Tag.VERB_S, before=NOUNS | tag_set(Tag.RELATIVE), after=opens_object)
    retag(gerund, Tag.NOUN, before=NOUNS_AND_ADJECTIVES, after=cannot_follow_verb | ends_clause)
    retag(gerund, Tag.NOUN, before=NOUNS, after=tag_set(Tag.AND))  # "data mining and"
    retag(gerund, Tag.NOUN, before=noun | SENTENCE_ENDS, after=NOUNS)  # "decision making schemes"
    retag(gerund, Tag.NOUN, before=tag_set(Tag.DETERMINER, Tag.ADJECTIVE), after=~opens_object)
    retag(participle, Tag.ADJECTIVE, before=opens_noun_phrase, after=NOUNS_AND_ADJECTIVES)
    # "a tutorial on", "the time constant is"
    retag(adjective, Tag.NOUN, before=tag_set(Tag.DETERMINER), after=ends_noun_phrase)
    retag(adjective, Tag.NOUN, before=noun | adjective, after=cannot_follow_verb)

    # A capital in mid-sentence marks a name, whatever the word usually is.
    open_class = np.arange(size) < Tag.NUMBER
    table[..., 1][np.ix_(~SENTENCE_ENDS, open_class, anything)] = Tag.PROPER
    return table

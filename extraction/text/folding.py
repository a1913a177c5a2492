"""When two spellings are the same word: case, possessives and plurals are folded, nothing else."""

import re
import unicodedata

from extraction.text.lexicon import is_everyday_word, penn_tags

_LONGEST_ACRONYM = 4
_TYPOGRAPHY = str.maketrans({"\u00ad": None, "\u2060": None, "’": "'"})
_VOWEL = re.compile("[aeiouy]")

_IRREGULAR_PLURALS = {
    "children": "child", "feet": "foot", "teeth": "tooth", "mice": "mouse", "geese": "goose",
    "criteria": "criterion", "phenomena": "phenomenon", "bacteria": "bacterium",
    "spectra": "spectrum", "nuclei": "nucleus", "stimuli": "stimulus", "fungi": "fungus",
    "matrices": "matrix", "vertices": "vertex", "indices": "index", "crises": "crisis",
    "men": "man", "women": "woman", "lives": "life", "leaves": "leaf", "menus": "menu",
}  # fmt: skip
# Without their "s" these would become other words.
_NOT_PLURALS = frozenset(
    """acoustics aesthetics does dynamics economics electronics ethics genetics linguistics
    mars means mechanics news optics physics politics semantics series species""".split()
)
# Endings and what they may have been, likeliest first. The lexicon picks among them.
_PLURAL_ENDINGS = (
    ("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"),
    ("oes", "o"), ("ves", "f"), ("ves", "fe"), ("ses", "sis"),
)  # fmt: skip


def fold(word: str) -> str:
    """The form under which `word` is compared. Its possessive ending is already gone."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_TYPOGRAPHY)
    if word[-1] == ".":
        word = word.replace(".", "")
    if not word.islower():
        if is_ambiguous_acronym(word):
            return word
        if word[-1] == "s" and len(word) > 2 and word[:-1].isupper():
            return fold(word[:-1])
    return _singular(word.casefold())


def is_ambiguous_acronym(word: str) -> bool:
    """Whether lower case would turn it into another word, as with "US", "WHO" and "AIDS"."""
    if not (1 < len(word) <= _LONGEST_ACRONYM and word.isupper()):
        return False
    return is_everyday_word(word.lower()) or is_everyday_word(_singular(word.lower()))


def _singular(word: str) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if word[-1] != "s":
        is_plural = word.endswith("men") and penn_tags().get(word, "NNS") == "NNS" and len(word) > 5
        return word[:-3] + "man" if is_plural else word
    if len(word) < 4 or word.endswith(("ss", "us", "is")) or word in _NOT_PLURALS:
        return word
    known = penn_tags()
    if word + "es" in known:  # "lens", "bias"
        return word
    for ending, replacement in _PLURAL_ENDINGS:
        if word.endswith(ending) and (singular := word[: -len(ending)] + replacement) in known:
            return singular
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1] if _VOWEL.search(word) else word

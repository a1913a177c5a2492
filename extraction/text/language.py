"""Whether a text is English, the one language that the methods are built for.

The words decide, since pages are often declared wrongly or not at all. A text is English unless
there is evidence of another language, so that tables, reading lists and jargon stay English.
"""

import re
from collections.abc import Sequence

import numpy as np

from extraction.document import Document
from extraction.text.chunks import KNOWN_ENGLISH
from extraction.text.tokens import Tokens, tokenise

# Neither list has a word that is common on the other side, such as "in", "is", "a" or "die".
_ENGLISH_WORDS = frozenset(
    """about after and are be been between but by can each from have how if into it its more not of
    or other our she should such than that the their there these they this through to what when
    where which who with would you your""".split()
)
_FOREIGN_WORDS = frozenset(
    """al como con cuando de del el en entre es esta este están está fue hay la las los más muy o
    para pero por puede que qué se ser sin sobre su sus también un una y
    au aux avec ce ces cette dans des du elle est et il ils le les leur mais ne nous ou où par pas
    peut pour qui sont sur une vous à été être
    auch auf aus bei das dass dem den der diese durch ein eine einem einen einer für ich im ist mit
    nach nicht oder sich sie sind und vom von werden wird zu zum zur über
    aan als bij dat deze dit een er het hun ik je kan naar niet om ook op te tot uit van voor wordt
    worden zijn
    alla che da dei della delle di gli nel nella non più questo si sono è
    ao com dos em foi mais na não os pela pelo são seu sua um uma é
    att av det ett från för har ikke inte jag och og på som til är
    ale być dla jak jest jsou na nie od po pro się że
    az bir bu dan dari dengan egy ei este hogy ile ini için ja nem pentru sau untuk ve yang în
    și""".split()
)

_PLAINLY_ENGLISH = 0.8  # of words in the lexicon; French, the nearest, stays under it
_WORDS_SAMPLED = 2000
_ACCENT = re.compile(r"[À-ÖØ-öø-ɏḀ-ỿ]")
_OTHER_ALPHABET = re.compile(r"[\u0370-\u1dff\u1f00-\u1fff]{2}")  # one Greek letter is a symbol
_EAST_ASIAN = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")
_CHARACTERS_IN_A_WORD = 2
_LEAST_ENGLISH_PART = 0.1  # less is a licence or a title page in a foreign course


def is_english(tokens: Tokens, declared: str = "") -> bool:
    """The declared language only settles a text whose words could be either."""
    is_known = tokens.has(KNOWN_ENGLISH)
    declared_other = bool(declared) and _names_another_language(declared)
    if not declared_other and np.count_nonzero(is_known) >= _PLAINLY_ENGLISH * tokens.word_count:
        return True

    positions = tokens.is_word.nonzero()[0]
    positions = positions[:: 1 + len(positions) // _WORDS_SAMPLED]
    spelled = zip(tokens.spell(positions, positions + 1), is_known[positions].tolist(), strict=True)
    words = [(word, known) for word, known in spelled if not word[0].isdigit()]
    return not words or _judge(words, declared_other, bool(declared) and not declared_other)


def english_pages(pages: Sequence[tuple[Document, bool | None]]) -> list[Document]:
    """The pages that make an object's pseudo-document: all of them, if it has next to no English.

    Each page comes with whether it is English, or None if that has not been judged yet.
    """
    everything = [page for page, _ in pages]
    if len(pages) == 1:
        return everything
    english = [
        page
        for page, verdict in pages
        if verdict or (verdict is None and is_english(tokenise(page.prose), page.declared_language))
    ]
    part, whole = (
        sum(len(block.text) for page in each for block in page.blocks if block.is_prose)
        for each in (english, everything)
    )
    return english if part >= _LEAST_ENGLISH_PART * whole else everything


def _names_another_language(declared: str) -> bool:
    code = re.split("[-_]", declared.lower())[0]
    return len(code) in (2, 3) and code.isalpha() and code not in ("en", "eng", "und", "mul", "zxx")


def _judge(words: list[tuple[str, bool]], declared_other: bool, declared_english: bool) -> bool:
    """Each word comes with whether the lexicon knows it."""
    count = len(words)
    unknown = [word for word, known in words if not known]
    known_count = count - len(unknown)
    other_script = sum(bool(_OTHER_ALPHABET.search(word)) for word in unknown)
    other_script += len(_EAST_ASIAN.findall("".join(unknown))) // _CHARACTERS_IN_A_WORD
    if other_script > known_count:
        return False

    english = sum(word.lower() in _ENGLISH_WORDS for word, _ in words)
    # In capitals these are names and symbols; single letters are often variables.
    foreign = [w.lower() for w, _ in words if w.lower() in _FOREIGN_WORDS and not w.isupper()]
    accented = sum(bool(_ACCENT.search(word)) for word in unknown)
    if declared_other:
        return english > len(foreign) or (not foreign and count >= 8 and len(unknown) <= count / 4)
    if english > len(foreign) and english >= count / 20:
        return True
    # Names bring "de" and "van" into English lists, but not lower-case words that English lacks.
    lower_case = [known for word, known in words if len(word) > 3 and word.islower()]
    strange_share = lower_case.count(False) / len(lower_case) if lower_case else 0
    has_foreign_grammar = len(set(foreign)) >= 2 and len(foreign) >= max(count / 12, 2 * english)
    if has_foreign_grammar and strange_share >= 0.25:
        return False
    if len(lower_case) >= 20 and strange_share > 0.85 and not english:
        return False
    if declared_english and count < 8:
        return True
    has_signs = accented >= count / 12 or len(foreign) >= count / 12
    return not (has_signs and len(unknown) > 0.6 * count and (strange_share > 0.6 or accented > 1))

"""Judge a subject by its wording alone: whether it is junk, and whether two are spelled alike."""

import re
import unicodedata
from functools import lru_cache

from extraction.text.folding import fold

_PLACEHOLDERS = frozenset(
    "keyword keywords misc miscellaneous n/a none null other subject tba tbd todo undefined "
    "unknown untitled xxx".split()
)
_COURSE_NUMBER = re.compile(
    r"""
      \d{1,2}[A-Z]?\.S?\d{2,4}[A-Z]{0,2}                    # 6.001, 21H.101J
    | [A-Z]{2,4}\.S?\d{2,4}[A-Z]?                           # ESD.10
    | (?!IEC|IEEE|ISO|RFC|NGC|IBM|AD\b)                     # not a standard, a galaxy or a date
      [A-Z]{2,5}[ ]?(?!(?:19|20)\d\d)\d{3,4}[A-Z]?          # HIST 101, but not NATO 1949
    | (?!Article|Highway|Proposition|Psalm|Resolution|Route|Section|Sonnet)
      [A-Z][A-Za-z]{2,11}[ ][1-4]0\d                        # Math 101, but not Lead-206
    | [A-Z]{3,5}-[1-4]0\d                                   # HIST-101
    """,
    re.VERBOSE,
)
_DATES = re.compile(r"\d{1,4}(s|\s*(BCE?|CE|AD))|\d{4}(\s*[-–]\s*\d{2,4})?|\d\d?/\d\d|AD \d+")
_WORD = re.compile(r"[^\W\d_]{3}")
_FILE_NAME = re.compile(r"[\w-]+\.(html?|pdf|docx?|pptx?|swf|jpe?g|png|gif)", re.IGNORECASE)
_SENTENCE_SIGN = re.compile(r" [a-z]+[.!?]$| (is|are|was|were|will) [a-z]")
_FEWEST_SENTENCE_WORDS = 5
_MOST_HEADING_WORDS = 12
_MOST_COMMAS = 3

# British spellings, and the American ones that they are compared as.
_SPELLINGS = [
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w{3})our", "or"),
        (r"(?<=\w{3}[iy])s(?=e$|ed$|er$|ing$|ation)", "z"),
        (r"(?<=\w\w[tb])re$", "er"),
        (r"(?<=\w)[ao]e(?=[md]\w|ol)", "e"),
        (r"(?<=\w{3}e)ll(?=ing|ed|er)", "l"),
        (r"(?<=log)ue$|(?<=gram)me$", ""),
        (r"(?<=[fc]en)ce$", "se"),
    )
]
_WORDS = re.compile(r"[^\W_]+[+#]*|(?<=\d)[.\-](?=\d)")
_POSSESSIVE_OR_ACCENT = re.compile(r"['’]s\b|[\u0300-\u036f]")


def junk_fault(subject: str, in_text: bool) -> str:
    """Why this value is no subject, or "" if it may be one."""
    if subject.casefold() in _PLACEHOLDERS or not any(map(str.isalnum, subject)):
        return "a placeholder"
    if _COURSE_NUMBER.fullmatch(subject):
        return "a course or class number"
    if _FILE_NAME.fullmatch(subject):
        return "a file name"
    # "C13" may be a class mark or an isotope: the text settles it.
    is_code = any(map(str.isdigit, subject)) and not _WORD.search(subject)
    if is_code and not in_text and not _DATES.fullmatch(subject):
        return "a code"
    if "--" in subject:  # subdivided headings are long, and end in a full stop
        return ""
    if subject.count(",") > _MOST_COMMAS:
        return "a list in one value"
    words = len(subject.split())
    reads_as_sentence = words >= _FEWEST_SENTENCE_WORDS and _SENTENCE_SIGN.search(subject)
    return "a sentence" if reads_as_sentence or words > _MOST_HEADING_WORDS else ""


def skeleton(subject: str) -> str:
    """The same for spellings that differ in accents, spaces, punctuation or national habit."""
    plain = _POSSESSIVE_OR_ACCENT.sub("", unicodedata.normalize("NFKD", subject))
    plain = plain.replace("&", " and ")
    return "".join(_american(word if word == "." else fold(word)) for word in _WORDS.findall(plain))


@lru_cache(maxsize=50_000)
def _american(word: str) -> str:
    for british, american in _SPELLINGS:
        word = british.sub(american, word)
    return word

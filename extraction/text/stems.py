"""Porter stems, as his own program gives them: SemEval's answers were stemmed that way.

NLTK has that program, and decides wherever a stem must equal one that a benchmark published.
Importing it costs half a second and 60 MB, so a worker's everyday stems come from Snowball, which
has the published algorithm, with the program's three departures from it added here.
"""

import re
from collections.abc import Callable
from functools import cache

from Stemmer import Stemmer

_LONGEST_UNSTEMMED = 2
# Where Snowball stops short: "analogies" is "analog", and "possibly" is stemmed as "possible".
_UNFINISHED = re.compile(r".*(?:[aeiou]|[^aeiou]y).*[^aeiou].*(?:log|bl)(?:is?|y|ie[sd]|ying)")
_DOUBLED = re.compile(r".*([chjkqvwx])\1(?:ed|ings?)")  # "trekking" is "trek"

_snowball = Stemmer("porter", 0).stemWord


@cache
def reference_stemmer() -> Callable[[str], str]:
    from nltk.stem import PorterStemmer

    return PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem


def porter_stem(word: str) -> str:
    word = word.lower()
    if len(word) <= _LONGEST_UNSTEMMED:
        return word
    stem: str = _snowball(word)
    if stem.endswith(("logi", "bli")) and _UNFINISHED.fullmatch(word):
        return _snowball(stem[:-1] + "e")
    return stem[:-1] if stem != word and _DOUBLED.fullmatch(word) else stem

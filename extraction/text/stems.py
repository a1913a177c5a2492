"""Porter stems, as his reference program gives them: SemEval's answers were stemmed that way.

Snowball has his published algorithm, from which that program departs in three small ways. NLTK has
the program itself, but importing it would cost each worker half a second and 60 MB.
"""

import re

from Stemmer import Stemmer

_LONGEST_UNSTEMMED = 2
# Where Snowball stops short: "analogies" is "analog", and "possibly" is stemmed as "possible".
_UNFINISHED = re.compile(r".*(?:[aeiou]|[^aeiou]y).*[^aeiou].*(?:log|bl)(?:is?|y|ie[sd]|ying)")
_DOUBLED = re.compile(r".*([chjkqvwx])\1(?:ed|ings?)")  # "trekking" is "trek"

_snowball = Stemmer("porter", 0).stemWord


def porter_stem(word: str) -> str:
    word = word.lower()
    if len(word) <= _LONGEST_UNSTEMMED:
        return word
    stem: str = _snowball(word)
    if stem.endswith(("logi", "bli")) and _UNFINISHED.fullmatch(word):
        return _snowball(stem[:-1] + "e")
    return stem[:-1] if stem != word and _DOUBLED.fullmatch(word) else stem

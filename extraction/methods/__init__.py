"""The registry of methods, in the order in which they are shown."""

from extraction.analysis import Method
from extraction.errors import UnknownMethodError
from extraction.methods.boudin import BOUDIN_METHODS
from extraction.methods.combinations import INTERSECTION, UNION
from extraction.methods.lcs import LCS
from extraction.methods.learned import LEARNED
from extraction.methods.textrank import TEXTRANK
from extraction.methods.wikify import WIKIFY, WIKIFY_CHI2, WIKIFY_TFIDF
from extraction.methods.wikirank import WIKIRANK

_ALL = (
    TEXTRANK,
    WIKIFY,
    INTERSECTION,
    UNION,
    LCS,
    *BOUDIN_METHODS,
    WIKIFY_TFIDF,
    WIKIFY_CHI2,
    WIKIRANK,
    LEARNED,
)
METHODS = {method.id: method for method in _ALL}
DEFAULT_METHOD = "learned"


def get_method(method_id: str) -> Method:
    if method_id not in METHODS:
        raise UnknownMethodError(
            f"There is no method “{method_id}”. Choose from: {', '.join(METHODS)}."
        )
    return METHODS[method_id]

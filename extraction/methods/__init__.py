"""The registry of methods, in the order in which they are shown."""

from extraction.analysis import Method
from extraction.errors import UnknownMethodError
from extraction.methods.learned import LEARNED
from extraction.methods.textrank import TEXTRANK
from extraction.methods.wikify import WIKIFY

METHODS = {method.id: method for method in (TEXTRANK, WIKIFY, LEARNED)}
DEFAULT_METHOD = "learned"


def get_method(method_id: str) -> Method:
    if method_id not in METHODS:
        raise UnknownMethodError(
            f"There is no method “{method_id}”. Choose from: {', '.join(METHODS)}."
        )
    return METHODS[method_id]

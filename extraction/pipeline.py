"""Text in, keywords with their occurrences out."""

from dataclasses import dataclass
from functools import cached_property

from extraction.analysis import Analysis
from extraction.document import Document, Span
from extraction.keywords import Keyword
from extraction.methods import DEFAULT_METHOD, get_method
from extraction.text.matching import find
from extraction.text.tokens import tokenise


def extract(
    text: str | Document, method: str = DEFAULT_METHOD, top: int | None = None
) -> list[Keyword]:
    """The keywords of `text`, best first: `top` of them, or the method's own natural number.

    Each keyword's `spans` are code-point offsets into `text`. Text in a language other than
    English has no keywords.
    """
    if top is not None and top < 1:
        raise ValueError(f"top must be at least 1, not {top}.")
    document = Document.from_text(text) if isinstance(text, str) else text
    found = Analysis(document).keywords(get_method(method), top)
    locate = _Locator(document, [keyword.text for keyword in found])
    for keyword in found:
        keyword.locate = locate
    return found


@dataclass
class _Locator:
    """Finds a whole list's spans when the first is asked for, since many callers never ask.

    It keeps the document and not its tokens, which are several times as large.
    """

    document: Document
    phrases: list[str]

    def __call__(self, phrase: str) -> tuple[Span, ...]:
        return self._spans[phrase]

    @cached_property
    def _spans(self) -> dict[str, tuple[Span, ...]]:
        spans = find(tokenise(self.document.prose), self.phrases)
        return dict(zip(self.phrases, spans, strict=True))

"""Text in, keywords with their occurrences out."""

from collections.abc import Sequence

from extraction.analysis import Analysis
from extraction.document import Document
from extraction.keywords import Keyword
from extraction.methods import DEFAULT_METHOD, get_method
from extraction.text.matching import find


def extract(
    text: str | Document, method: str = DEFAULT_METHOD, top: int | None = None
) -> list[Keyword]:
    """The keywords of `text`, best first: `top` of them, or the method's own natural number.

    Each keyword's `spans` are code-point offsets into `text`. Text in a language other than
    English has no keywords.
    """
    if top is not None and top < 1:
        raise ValueError(f"top must be at least 1, not {top}.")
    analysis = Analysis(Document.from_text(text) if isinstance(text, str) else text)
    return with_spans(analysis, analysis.keywords(get_method(method), top))


def with_spans(analysis: Analysis, keywords: Sequence[Keyword]) -> list[Keyword]:
    found = find(analysis.tokens, [keyword.text for keyword in keywords])
    return [
        Keyword(keyword.text, keyword.score, keyword.article, keyword.reasons, spans)
        for keyword, spans in zip(keywords, found, strict=True)
    ]

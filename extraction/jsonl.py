"""The JSON Lines shape that `keywords` and `export keywords` share."""

from collections.abc import Mapping, Sequence
from typing import Any

from extraction.keywords import Keyword

_SCORE_DIGITS = 6


def keywords_row(
    document_id: str, kind: str, keywords: Mapping[str, Sequence[Keyword]]
) -> dict[str, Any]:
    by_method = {method: list(map(_keyword, ranked)) for method, ranked in keywords.items()}
    return {"id": document_id, "kind": kind, "keywords": by_method}


def _keyword(keyword: Keyword) -> dict[str, Any]:
    article = {"article": keyword.article} if keyword.article else {}
    return {"text": keyword.text, "score": round(keyword.score, _SCORE_DIGITS), **article}

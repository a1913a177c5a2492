"""The JSON Lines shape that `keywords` and `export keywords` share."""

from collections.abc import Iterable, Mapping
from typing import Any

from extraction.keywords import Keyword

Row = list[Any]
"""A keyword's text and score and, if it has one, its article. Collections store it like this."""


def row_of(keyword: Keyword) -> Row:
    row = [keyword.text, float(f"{keyword.score:.6g}")]
    return [*row, keyword.article] if keyword.article else row


def keywords_line(
    document_id: str, kind: str, lists: Mapping[str, Iterable[Row]]
) -> dict[str, Any]:
    by_method = {
        method: [
            {"text": row[0], "score": row[1]}
            if len(row) == 2
            else {"text": row[0], "score": row[1], "article": row[2]}
            for row in rows
        ]
        for method, rows in lists.items()
    }
    return {"id": document_id, "kind": kind, "keywords": by_method}

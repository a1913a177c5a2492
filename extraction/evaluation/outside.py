"""Another extractor's ranked keywords, in the JSON Lines shape that `keywords` writes."""

import sys
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from extraction.errors import UnreadableError
from extraction.keywords import Keyword
from extraction.readers.benchmark import json_values
from extraction.readers.blocks import one_line
from extraction.readers.faults import named_faults, naming
from extraction.readers.limits import Limit

KEYWORD_LENGTH = Limit("the length of a keyword", 1000, "characters")
LIST_LENGTH = Limit("keywords for one document", 100_000, "keywords")

_SHAPE = '{"id": "…", "kind": "page", "keywords": {"name": [{"text": "…", "score": 1}]}}'


class Ranked(NamedTuple):
    document_id: str
    kind: str | None
    keywords: dict[str, list[Keyword]]
    """By system, in the order of the file: systems differ on whether high scores are good."""


def read_ranked(stream: IO[bytes], name: str) -> Iterator[Ranked]:
    with naming(name), named_faults():
        for number, fields in json_values(stream, name):
            with naming(f"line {number}"):
                ranked = _ranked(fields)
            yield ranked


def _ranked(fields: Any) -> Ranked:
    match fields:
        case {"id": str() | int() as document_id, "keywords": dict() as lists}:
            if fields.get("kind") not in ("page", "object", None):
                raise UnreadableError("its “kind” is neither “page” nor “object”")
            keywords = {system: _keywords(listed) for system, listed in lists.items()}
            return Ranked(str(document_id), fields.get("kind"), keywords)
    raise UnreadableError(f"it should look like {_SHAPE}")


def _keywords(listed: Any) -> list[Keyword]:
    if not isinstance(listed, list):
        raise UnreadableError(f"its keywords are not a list, as in {_SHAPE}")
    LIST_LENGTH.check(len(listed))
    keywords = (_keyword(entry, rank) for rank, entry in enumerate(listed, 1))
    return [keyword for keyword in keywords if keyword.text]


def _keyword(entry: Any, rank: int) -> Keyword:
    fields = {"text": entry} if isinstance(entry, str) else entry
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise UnreadableError(f"keyword {rank} has no “text”")
    KEYWORD_LENGTH.check(len(fields["text"]))
    score, article = fields.get("score"), fields.get("article")
    if not (isinstance(score, int | float) and abs(score) <= sys.float_info.max):  # or NaN
        score = 1 / rank
    return Keyword(
        one_line(fields["text"]),
        score,
        one_line(article) if isinstance(article, str) else None,
    )

"""Everything that leaves a collection as one file, for `export` and the downloads alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from extraction.errors import KeymarkError
from viewer.models import Collection
from viewer.services.exports import contents, data_formats, print_formats, scores
from viewer.services.exports.table import Table

_CHUNK_SIZE = 2**16


class Format(NamedTuple):
    label: str
    extension: str
    media_type: str
    write: Callable[[Table], Iterable[str | bytes]]


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "csv": Format("CSV", "csv", "text/csv; charset=utf-8", data_formats.as_csv),
    "xlsx": Format("Excel", "xlsx", _XLSX, data_formats.as_xlsx),
    "latex": Format("LaTeX", "tex", "application/x-tex", print_formats.as_latex),
    "markdown": Format("Markdown", "md", "text/markdown; charset=utf-8", print_formats.as_markdown),
    "json": Format("JSON", "json", "application/json", data_formats.as_json),
    "jsonl": Format("JSON Lines", "jsonl", "application/jsonl", data_formats.as_json_lines),
}
_RECORD_WRITERS = {"json": data_formats.json_array, "jsonl": data_formats.json_lines}


@dataclass(frozen=True)
class Export:
    table: Callable[[Collection, Mapping[str, Any]], Table]
    default_format: str
    records: Callable[[Collection, Mapping[str, Any]], Iterable[object]] | None = None
    """Its nested shape for JSON, where it has one."""


EXPORTS = {
    "objects": Export(contents.object_table, "jsonl", contents.object_records),
    "keywords": Export(contents.keyword_table, "jsonl", contents.keyword_records),
    "summary": Export(scores.summary_table, "markdown"),
    "documents": Export(scores.document_table, "csv"),
    "anomalies": Export(contents.finding_table, "jsonl", contents.finding_records),
}


def export(
    collection: Collection, what: str, format_id: str, query: Mapping[str, Any]
) -> Iterator[bytes]:
    """One of `EXPORTS` under the switches in `query`, produced as it is read."""
    if format_id not in FORMATS:
        raise KeymarkError(
            f"“{format_id}” does not suit {what}. Choose from: {', '.join(FORMATS)}."
        )
    records = EXPORTS[what].records
    if records and format_id in _RECORD_WRITERS:
        return _in_chunks(_RECORD_WRITERS[format_id](records(collection, query)))
    return _in_chunks(FORMATS[format_id].write(EXPORTS[what].table(collection, query)))


def _in_chunks(pieces: Iterable[str | bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode() if isinstance(piece, str) else piece
        if len(chunk) >= _CHUNK_SIZE:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)

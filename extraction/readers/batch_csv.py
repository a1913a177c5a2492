"""DSpace's batch CSV: a row for each item, a column for each field and language."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from extraction.errors import UnreadableError
from extraction.readers.blocks import one_line
from extraction.readers.fields import Value, is_subject, unique_keys
from extraction.readers.html import decode_text
from extraction.readers.limits import RECORD_SIZE

NEW_ITEM = "+"
_FIELD = re.compile(r"(?:dc|dcterms)[.:]\s*([a-z][\w.]*)\s*(\[[^\]]*\])?", re.IGNORECASE)
_IDENTIFIERS = ("id", "handle", "identifier.uri", "identifier", "title")
_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True)
class Batch:
    header: list[str]
    """A name may be there twice."""
    rows: dict[str, list[str]]
    """By key, each as wide as the header."""


@lru_cache(maxsize=1024)
def field_name(column: str) -> str:
    """The Dublin Core name of a column such as "dc.subject[en]"; for others, the column's own."""
    match = _FIELD.fullmatch(column)
    return match[1].lower() if match else column.lower()


def is_subject_column(column: str) -> bool:
    return bool(_FIELD.fullmatch(column)) and is_subject(field_name(column))


def read_batch(content: bytes) -> Batch | None:
    """None for a table that has no Dublin Core column."""
    text = decode_text(content)
    csv.field_size_limit(RECORD_SIZE.most)
    headers = {delimiter: _find_header(text, delimiter) for delimiter in ",;\t|"}
    delimiter = max(headers, key=lambda each: len(headers[each]))
    if not (header := headers[delimiter]):
        return None
    rows = list(_rows_below(header, text, delimiter))
    keys = unique_keys(row_identifier(header, row) for row in rows)
    return Batch(header, dict(zip(keys, rows, strict=True)))


def row_identifier(header: list[str], row: list[str]) -> str:
    """Never the row's number, so that rows can be sorted or left out and still be recognised."""
    cells = {field_name(name): cell for name, cell in zip(header, row, strict=True) if cell.strip()}
    identifiers = (one_line(cells.get(name, "")) for name in _IDENTIFIERS)
    return next((each for each in identifiers if each not in ("", NEW_ITEM)), "")


def values(header: list[str], row: list[str]) -> Iterator[Value]:
    for column, cell in zip(header, row, strict=True):
        name = field_name(column)
        if is_subject(name) and not is_subject_column(column):
            name = f"local.{name}"
        for value in cell.split("||"):
            yield Value(name, without_authority(value), column)


def without_authority(value: str) -> str:
    """DSpace writes a controlled value as "text::authority::confidence"."""
    return re.sub(r"::[^|]*?::-?\d{1,3}\s*$", "", value) if value.count("::") == 2 else value


def _find_header(text: str, delimiter: str) -> list[str]:
    rows = csv.reader(io.StringIO(text[:200_000], newline=""), delimiter=delimiter)
    for row in islice(rows, _ROWS_ABOVE_HEADER):
        header = [cell.strip() for cell in row]
        if any(map(_FIELD.fullmatch, header)):
            return header
    return []


def _rows_below(header: list[str], text: str, delimiter: str) -> Iterator[list[str]]:
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    is_below = False
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if cells == header:
                is_below = True
            elif is_below and any(cells[len(header) :]):
                raise UnreadableError(
                    f"line {reader.line_num} has more cells than the header: put quotes around "
                    f"a value that holds “{delimiter}”"
                )
            elif is_below and any(cells):
                yield (row + [""] * len(header))[: len(header)]
    except csv.Error as error:
        raise UnreadableError(f"line {reader.line_num} has a stray quote ({error})") from error

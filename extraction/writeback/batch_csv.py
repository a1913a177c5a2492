"""The changed rows of a DSpace batch CSV.

DSpace replaces all of a field's values with those in its cell, and deletes them if the cell is
empty. So every cell that is written holds all that the original held, less what was removed.
"""

import csv
import io
import re
from collections.abc import Mapping

from extraction.readers.batch_csv import (
    NEW_ITEM,
    field_name,
    is_subject_column,
    read_batch,
    row_identifier,
    without_authority,
)
from extraction.writeback.revisions import Change, surviving

Row = dict[str, list[str]]
"""Each column's values."""

_ANY_LANGUAGE = "[*]"
_ENGLISH = re.compile(r"\[en([_-]\w+)?\]$", re.IGNORECASE)
_FORMULA_STARTS = ("=", "+", "-", "@")


def changed_rows(content: bytes, changes: Mapping[str, Change]) -> bytes:
    batch = read_batch(content)
    assert batch is not None
    rows = []
    filled = {"id"}
    for key, cells in batch.rows.items():
        if change := changes.get(key):
            row = _by_column(batch.header, cells)
            filled.update(column for column, values in row.items() if values)
            filled.update(_apply(change, row))
            if key != row_identifier(batch.header, cells):
                row["id"] = [key]  # nothing else tells it from another row
            elif not row["id"]:
                row["id"] = row.get("handle") or [NEW_ITEM]
            rows.append(row)

    header = [
        name for name in dict.fromkeys(name for row in rows for name in row) if name in filled
    ]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, header))
    writer.writerows([_as_text("||".join(row.get(name, []))) for name in header] for row in rows)
    return text.getvalue().encode()


def _by_column(header: list[str], cells: list[str]) -> Row:
    """With `id` first and repeated columns joined, as DSpace needs them."""
    row: Row = {"id": []}
    for column, cell in zip(header, cells, strict=True):
        # DSpace refuses "[*]". Only the subjects cannot be left out instead.
        if column and (_ANY_LANGUAGE not in column or is_subject_column(column)):
            name = "id" if column.lower() == "id" else column.replace(_ANY_LANGUAGE, "")
            row.setdefault(name, []).extend(filter(str.strip, cell.split("||")))
    return row


def _apply(change: Change, row: Row) -> list[str]:
    """Change the row, and return the column that new subjects went into, if any."""
    columns = list(filter(is_subject_column, row))
    target = _column_for_new_subjects(columns, row)
    kept = change.wordings()
    for column in columns:
        texts = [without_authority(value) for value in row[column]]
        left = zip(row[column], texts, [surviving(text, kept) for text in texts], strict=True)
        row[column] = [value if new == text else new for value, text, new in left if new]
    if not change.added:
        return []
    row.setdefault(target, []).extend(change.added)
    return [target]


def _column_for_new_subjects(columns: list[str], row: Row) -> str:
    """An unqualified column that is English or has no language, at best one the row uses."""
    suitable = [
        column
        for column in columns
        if field_name(column) == "subject"
        and (_ENGLISH.search(column) or "[" not in column.removesuffix("[]"))
    ]
    return max(suitable, key=lambda name: (bool(row[name]), "[" in name), default="dc.subject")


def _as_text(cell: str) -> str:
    """A leading space stops a spreadsheet from running a formula, and DSpace trims it."""
    return f" {cell}" if cell.lstrip().startswith(_FORMULA_STARTS) and cell != NEW_ITEM else cell

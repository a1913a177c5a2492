"""Tables for programs and spreadsheets. A user's text never becomes a formula."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import orjson

from viewer.services.exports.table import UNDEFINED, Cell, Table

_FORMULA_OPENERS = ("=", "+", "-", "@")
_ROWS_IN_A_SHEET = 1_048_575  # Excel's limit, less the header
_READ_SIZE = 2**16
_CSV_ROWS_AT_ONCE = 2000


def _dump(value: object) -> str:
    return orjson.dumps(value).decode()


def json_lines(records: Iterable[object]) -> Iterator[str]:
    for record in records:
        # These three end a line for `str.splitlines`, yet JSON leaves them bare.
        line = _dump(record).replace("\x85", r"\u0085")
        yield line.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n"


def json_array(records: Iterable[object]) -> Iterator[str]:
    yield "["
    for number, record in enumerate(records):
        yield f"{',' if number else ''}\n{_dump(record)}"
    yield "\n]\n"


def as_json(table: Table) -> Iterator[str]:
    yield f'{{"settings": {_dump(table.settings)},\n"rows": '
    yield from json_array(_records(table))
    yield "}\n"


def as_json_lines(table: Table) -> Iterator[str]:
    return json_lines(_records(table))


def _records(table: Table) -> Iterator[dict[str, Cell]]:
    keys = [column.key for column in table.columns]
    return (dict(zip(keys, row, strict=True)) for row in table.rows)


def as_csv(table: Table) -> Iterator[str]:
    yield ",".join(column.key for column in table.columns) + "\r\n"
    rows = iter(table.rows)
    while batch := list(islice(rows, _CSV_ROWS_AT_ONCE)):
        lines = io.StringIO()
        columns = map(_csv_column, zip(*batch, strict=True))
        # Quoting all text keeps it whole for spreadsheets that split on semicolons or tabs as well.
        csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC).writerows(zip(*columns, strict=True))
        yield lines.getvalue()


def _csv_column(cells: Sequence[Cell]) -> Iterable[Cell]:
    """Cells repeat down a column, and each distinct one is looked at once."""
    changed: dict[Cell, Cell] = {
        cell: UNDEFINED if cell is None else f"'{cell}"
        for cell in set(cells)
        if cell is None or (isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_OPENERS))
    }
    return map(changed.get, cells, cells) if changed else cells


def as_xlsx(table: Table) -> Iterator[bytes]:
    import xlsxwriter  # slow to import

    with TemporaryDirectory() as folder, TemporaryFile() as file:
        with xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder}) as book:
            keys, name = [column.key for column in table.columns], table.name.capitalize()
            widths = [max(len(c.key) + 2, 10 if c.numeric else 26) for c in table.columns]
            sheet = _Sheet(book, name, keys, widths)
            for row in table.rows:
                if sheet.length > _ROWS_IN_A_SHEET:
                    sheet = _Sheet(book, f"{name} {len(book.worksheets()) + 1}", keys, widths)
                sheet.append(row)
            sheet = _Sheet(book, "Settings", ["setting", "value"], [32, 60])
            for setting in chain(table.settings.items(), [("note", table.caption)]):
                sheet.append(setting)
        file.seek(0)
        yield from iter(partial(file.read, _READ_SIZE), b"")


class _Sheet:
    def __init__(self, book: Any, name: str, header: Sequence[str], widths: Sequence[int]) -> None:
        self._sheet = book.add_worksheet(name)
        self._sheet.freeze_panes(1, 0)
        for column, width in enumerate(widths):
            self._sheet.set_column(column, column, width)
        self._sheet.write_row(0, 0, header, book.add_format({"bold": True, "bottom": 1}))
        self.length = 1

    def append(self, row: Sequence[Cell]) -> None:
        # XlsxWriter's own `write` would turn text into formulas and links.
        for column, cell in enumerate(row):
            if isinstance(cell, int | float):
                self._sheet.write_number(self.length, column, cell)
            elif cell != "":
                self._sheet.write_string(self.length, column, UNDEFINED if cell is None else cell)
        self.length += 1

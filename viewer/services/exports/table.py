"""What every tabular export is before it has a format."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

Cell = str | int | float | None
"""None is an undefined ratio."""

UNDEFINED = "n/a"


@dataclass(frozen=True)
class Column:
    key: str
    heading: str = ""
    """Its heading in print. LaTeX and Markdown leave out the columns that have none."""
    numeric: bool = False


@dataclass(frozen=True)
class Table:
    name: str
    columns: Sequence[Column]
    rows: Iterable[Sequence[Cell]]
    """Read once, a row at a time."""
    settings: Mapping[str, Cell] = field(default_factory=dict)
    """What produced the numbers: switches and versions."""
    caption: str = ""

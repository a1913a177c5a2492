"""Array types, and the grouping that most methods start from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Indices = NDArray[np.intp]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]


class Groups(NamedTuple):
    keys: Keys
    """The distinct keys, ascending."""
    counts: Indices
    first: Indices
    """For each group, the position of its first member."""
    of: Indices
    """For each position, its group."""


def group(keys: Keys) -> Groups:
    """`np.unique` with every optional result, at half its cost: no stable sort is needed."""
    order = keys.argsort()
    ordered = keys[order]
    opens_group = np.empty(len(keys), bool)
    opens_group[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=opens_group[1:])
    starts = opens_group.nonzero()[0]
    opens_group[:1] = False  # so that the first group is number 0
    of = np.empty(len(keys), np.intp)
    of[order] = np.add.accumulate(opens_group, dtype=np.intp)
    return Groups(ordered[starts], np.bincount(of), np.minimum.reduceat(order, starts), of)


def look_up(table: Keys, keys: Keys) -> tuple[Indices, Mask]:
    """Each key's row in the ascending `table`, and whether it really is there."""
    if not len(table):
        return np.zeros(len(keys), np.intp), np.zeros(len(keys), bool)
    rows = table[:-1].searchsorted(keys)  # a key past the end lands on the last row
    return rows, table[rows] == keys


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """`range(start, start + length)` for each pair, end to end."""
    values = (starts - offsets(lengths)).repeat(lengths)
    values += np.arange(len(values))
    return values


def offsets(lengths: Indices) -> Indices:
    """Where each of some lists starts when they stand end to end."""
    return np.add.accumulate(lengths) - lengths  # half the fixed cost of `cumsum`


def best_first(scores: Floats, most: int | None = None) -> Indices:
    """Positions from the highest score down. Ties, up to rounding error, keep their order."""
    costs = (-scores).astype(np.float32)
    if most is None or most >= len(costs):
        return costs.argsort(kind="stable")
    contenders = (costs <= np.partition(costs, most)[most]).nonzero()[0]
    return contenders[costs[contenders].argsort(kind="stable")[:most]]


def subruns(starts: Indices, stops: Indices) -> tuple[Indices, Indices, Indices]:
    """Every non-empty part of each run, itself included: the run's number, a start and a stop."""
    firsts = ranges(starts, stops - starts)
    runs = np.arange(len(starts)).repeat(stops - starts)
    choices = stops[runs] - firsts
    return runs.repeat(choices), firsts.repeat(choices), ranges(firsts + 1, choices)

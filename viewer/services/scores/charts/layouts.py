"""Where everything in each chart goes. The templates only draw what is placed here."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from extraction.evaluation.metrics import defined
from viewer.services.scores.rollups import ABSENT_BANDS
from viewer.services.scores.summary import MethodScores, Summary

Layout = dict[str, Any]

WIDTH = 480
_LABEL_WIDTH = 124
_TICKS = (0, 1, 5, 10, 20, 30, 40, 60, 80, 100)
_LEAST_LABELLED_WIDTH = 20


class _Axis(NamedTuple):
    """From zero at `start` to a round figure at `end`, in square roots.

    Most methods crowd together below 15%, where an even scale would hide their order.
    """

    start: float
    end: float
    highest: int

    @classmethod
    def holding(cls, values: Sequence[float], start: float, end: float) -> "_Axis":
        return cls(start, end, next(tick for tick in _TICKS[3:] if tick / 100 >= max(values)))

    def place(self, value: float) -> float:
        return round(self.start + (self.end - self.start) * (100 * value / self.highest) ** 0.5, 1)

    def ticks(self) -> list[tuple[float, int]]:
        return [(self.place(tick / 100), tick) for tick in _TICKS if tick <= self.highest]


def curve(summary: Summary) -> Layout:
    left, right, top, bottom = 46, WIDTH - 12, 8, 268
    points = [metrics for method in summary.methods for metrics in method.by_cut.values()]
    across = _Axis.holding([point["recall"] or 0 for point in points], left, right)
    up = _Axis.holding([point["precision"] or 0 for point in points], bottom, top)

    def line(place: int, method: MethodScores) -> Layout:
        dots = [
            metrics
            | {
                "cut": cut,
                "x": across.place(metrics["recall"] or 0),
                "y": up.place(metrics["precision"] or 0),
            }
            for cut, metrics in method.by_cut.items()
        ]
        current = next((dot for dot in dots if dot["cut"] == summary.switches.cut), dots[-1])
        row, column = divmod(place, 3)
        key = {"key_x": left + 144 * column, "key_y": bottom + 58 + 19 * row}
        return {"method": method, "dots": dots, "current": current, **key}

    lines = [line(place, method) for place, method in enumerate(summary.methods)]
    frame = {"left": left, "right": right, "top": top, "bottom": bottom}
    ticks = {"x_ticks": across.ticks(), "y_ticks": up.ticks()}
    return {"lines": lines, "height": lines[-1]["key_y"] + 12, **frame, **ticks}


def overlap(summary: Summary) -> Layout:
    methods, top = summary.methods, 78
    cell_width = round(min(64, (WIDTH - _LABEL_WIDTH - 36) / len(methods)), 1)
    cell_height = 34 if len(methods) <= 8 else 26

    def cell(row: int, column: int) -> Layout:
        share = defined(summary.overlap[row, column])
        return {
            "x": round(_LABEL_WIDTH + column * cell_width, 1),
            "other": methods[column],
            "is_self": row == column,
            "share": share,
            # Never so dark that the figure on it is hard to read.
            "opacity": round(0.03 + 0.5 * math.sqrt(share or 0), 2),
        }

    rows = [
        {
            "method": method,
            "y": top + row * cell_height,
            "cells": [cell(row, column) for column in range(len(methods))],
        }
        for row, method in enumerate(methods)
    ]
    return {
        "rows": rows,
        "top": top,
        "cell_width": cell_width,
        "cell_height": cell_height,
        "centre": cell_width / 2,
        "middle": cell_height / 2,
        "has_figures": cell_width >= _LEAST_LABELLED_WIDTH,
        "height": top + len(methods) * cell_height + 4,
    }


def errors(summary: Summary) -> Layout:
    def bar(place: int, method: MethodScores) -> Layout:
        counts = method.counts
        parts = {
            "hit": counts.hits,
            "over-generation": counts.over_generation,
            "near miss": counts.near_misses,
            "unrelated": counts.unrelated,
        }
        return {"method": method, "y": 34 + 30 * place, "parts": _stack(parts, _LABEL_WIDTH)}

    bars = [bar(place, method) for place, method in enumerate(summary.methods)]
    key = zip(bars[0]["parts"], (_LABEL_WIDTH, 176, 300, 392), strict=True)
    return {"bars": bars, "key": list(key), "height": bars[-1]["y"] + 28}


def absent(summary: Summary) -> Layout:
    tally, floor, tallest = summary.tally, 226, 104
    missing = tally["absent subjects"]
    parts = {"in the text": tally["subjects"] - missing, "absent": missing}
    most = max(tally[band] for band in ABSENT_BANDS)
    width = WIDTH // len(ABSENT_BANDS)
    columns = [
        {
            "label": band,
            "count": tally[band],
            "x": width * place + width // 2,
            "height": (height := math.ceil(tallest * tally[band] / most)),
            "y": floor - height,
        }
        for place, band in enumerate(ABSENT_BANDS)
    ]
    return {"parts": _stack(parts, 0), "columns": columns, "floor": floor, "height": floor + 24}


def _stack(parts: dict[str, int], start: float) -> list[Layout]:
    """One bar from `start` to the right edge, divided in proportion."""
    total, room = sum(parts.values()), WIDTH - start
    stacked = []
    for name, count in parts.items():
        share = count / total if total else 0
        stacked.append(
            {
                "name": name,
                "count": count,
                "share": share,
                "x": round(start, 1),
                "width": round(share * room, 1),
                "centre": round(start + share * room / 2, 1),
                "has_figure": share * room >= _LEAST_LABELLED_WIDTH,
            }
        )
        start += share * room
    return stacked

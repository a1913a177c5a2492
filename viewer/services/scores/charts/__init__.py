"""The summary's charts, as SVG for the page and as files that need nothing else."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from extraction.errors import KeymarkError
from viewer.models import Collection
from viewer.services.scores.charts import layouts
from viewer.services.scores.summary import Summary

_VARIABLE = re.compile(r"(--[\w-]+): (?:light-dark\()?(#\w+|\"[^;]+)")
_HUE = re.compile(r"(\.hue-\d+) \{ --lane: light-dark\((#\w+)")
_STROKE = re.compile(r"(\.stroke-\d+) \{([^}]+)")
_LANE_DECLARATION = re.compile(r"[\w-]+: var\(--(?:lane|dasharray)\);")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Chart(NamedTuple):
    title: str
    note: str
    layout: Callable[[Summary], layouts.Layout]


CHARTS = {
    "curve": Chart(
        "Precision against recall",
        "Each line follows a method from its first keyword to all of them. The large dot is the"
        " number chosen above. Higher and further right is better.",
        layouts.curve,
    ),
    "overlap": Chart(
        "Overlap between methods",
        "Of the keywords that either of two methods chose, the percentage that both chose."
        " Methods that overlap little have most to add to each other.",
        layouts.overlap,
    ),
    "errors": Chart(
        "Kinds of error",
        "The percentage of each method’s keywords. Over-generation shares a word with one of its"
        " hits; a near miss shares a word with a subject.",
        layouts.errors,
    ),
    "absent": Chart(
        "Gold that is absent from the text",
        "A method that picks phrases from the text cannot find these subjects, so they set a"
        " ceiling on its recall.",
        layouts.absent,
    ),
}


def drawn(name: str, summary: Summary, **extra: str) -> str:
    chart = CHARTS[name]
    context = {"name": name, "chart": chart, "summary": summary, "width": layouts.WIDTH, **extra}
    return render_to_string(f"summary/charts/{name}.svg", context | chart.layout(summary))


def standalone(name: str, collection: Collection, summary: Summary) -> str:
    if not summary.methods:
        raise KeymarkError(f"“{collection}” has nothing to score, so there is no chart.")
    source = f"{collection}: {summary.switches}."
    return _NOT_XML.sub("", drawn(name, summary, styles=_light_styles(), source=source)).lstrip()


@cache
def _light_styles() -> str:
    """The charts' rules with the light theme's values, since drawing programs lack variables."""
    tokens, rules = (
        Path(str(finders.find(f"css/{name}.css"))).read_text(encoding="utf-8")
        for name in ("tokens", "charts")
    )
    values = dict(_VARIABLE.findall(tokens))
    rules = re.sub(r"var\((.+?)\)", lambda use: values[use[1]], _LANE_DECLARATION.sub("", rules))
    hues = [f"{hue} {{ color: {colour}; }}" for hue, colour in _HUE.findall(tokens)]
    strokes = [
        f"{stroke} .line {{ stroke-dasharray: {' '.join(re.findall('[0-9]+', lengths))}; }}"
        for stroke, lengths in _STROKE.findall(tokens)
    ]
    return "\n".join([rules, *hues, *strokes])

"""The summary and the per-document scores as tables, in percent, rounded as the page rounds."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from extraction.evaluation import METRICS, Counts
from extraction.evaluation.bootstrap import RESAMPLES, SEED
from extraction.evaluation.metrics import all_metrics, defined
from viewer.models import Collection
from viewer.services.exports.contents import provenance
from viewer.services.exports.table import Cell, Column, Table
from viewer.services.scores.score_details import all_counts
from viewer.services.scores.summary import summarise
from viewer.services.scores.switches import Switches
from viewer.services.scores.verdict import leads

_SHORT_HEADINGS = dict(zip(METRICS, "P R F RR kP1 kP2 wP wR wF Acc Err".split(), strict=True))
_LEGEND = "; ".join(
    f"{short}: {METRICS[metric].label}" for metric, short in _SHORT_HEADINGS.items() if short != "F"
)
_METRIC_COLUMNS = [Column(metric, short, numeric=True) for metric, short in _SHORT_HEADINGS.items()]
_COUNT_KEYS = [*Counts._fields, "unrelated"]


def _percent(value: float | None) -> float | None:
    return None if value is None else round(100 * value, 1)


def _numeric(*keys: str) -> list[Column]:
    return [Column(key, numeric=True) for key in keys]


def _caption(collection: Collection, switches: Switches) -> str:
    return f"Scores on {collection} in percent: {switches}. {_LEGEND}."


def summary_table(collection: Collection, query: Mapping[str, Any]) -> Table:
    switches = Switches.chosen_in(query)
    summary = summarise(collection, switches)
    columns = [
        Column("method"),
        Column("label", "Method"),
        *_METRIC_COLUMNS,
        *_numeric(*(f"{metric}_{end}" for metric in METRICS for end in ("low", "high"))),
        *_numeric(*_COUNT_KEYS, "accepted", "decided", "acceptance"),
    ]
    rows: list[list[Cell]] = [
        [
            method.id,
            method.label,
            *(_percent(estimate.value) for estimate in method.estimates.values()),
            *(_percent(end) for estimate in method.estimates.values() for end in estimate[1:]),
            *method.counts,
            method.counts.unrelated,
            method.accepted,
            method.decided,
            _percent(method.acceptance),
        ]
        for method in summary.methods
    ]
    settings: dict[str, Cell] = {
        **asdict(switches),
        "documents_scored": summary.scored,
        **{f"left_out_{why.replace('-', '_')}": count for why, count in summary.left_out.items()},
        "bootstrap_resamples": RESAMPLES,
        "bootstrap_seed": SEED,
    }
    for lead in leads(summary):
        settings |= {f"best_{lead.goal}": lead.leader.id, f"{lead.goal}_lead": lead.standing.value}
    caption = _caption(collection, switches)
    return Table("summary", columns, rows, settings | provenance(collection), caption)


def document_table(collection: Collection, query: Mapping[str, Any]) -> Table:
    switches = Switches.chosen_in(query)
    methods = collection.method_labels
    columns = [
        Column("id", "Document"),
        Column("title"),
        Column("object"),
        Column("method", "Method"),
        *_METRIC_COLUMNS,
        *_numeric(*_COUNT_KEYS[1:]),
    ]

    def rows() -> Iterator[list[Cell]]:
        for document, by_method in all_counts(collection, switches):
            names = document.path, document.title, document.learning_object.path
            scored = {m: by_method[m] for m in methods if m in by_method and by_method[m].documents}
            metrics = all_metrics(list(scored.values())).tolist() if scored else []
            for (method, counts), values in zip(scored.items(), metrics, strict=True):
                percents = (_percent(defined(value)) for value in values)
                yield [*names, method, *percents, *counts[1:], counts.unrelated]

    settings = asdict(switches) | provenance(collection)
    return Table("documents", columns, rows(), settings, _caption(collection, switches))

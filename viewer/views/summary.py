"""The summary page, and the documents behind its figures."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from extraction.evaluation import METRICS, Metric
from viewer.models import Collection, Document
from viewer.services.analysis.queue import progress_of
from viewer.services.exports import FORMATS
from viewer.services.lookup.paging import in_order, page_of
from viewer.services.scores import charts, score_details
from viewer.services.scores.rollups import MOST_GROUPS
from viewer.services.scores.summary import (
    ABSENT,
    EXCLUDED,
    REASONS,
    MethodScores,
    Summary,
    summarise,
)
from viewer.services.scores.switches import SWITCHES, Switches
from viewer.services.scores.verdict import leads

_ROWS = 50
_HEADLINE_METRICS = ("precision", "recall", "f")


def switch_context(switches: Switches, hidden: tuple[str, ...] = ()) -> dict[str, Any]:
    """What summary/switches.html needs. `state` carries the choices on to other addresses."""
    chosen = asdict(switches)
    shown = [(switch, chosen[switch.name]) for switch in SWITCHES if switch.name not in hidden]
    return {"switches": switches, "controls": shown, "state": urlencode(chosen)}


def summary_context(collection: Collection, query: Mapping[str, Any]) -> dict[str, Any]:
    switches = Switches.chosen_in(query)
    summary = summarise(collection, switches)
    sort = query.get("sort", "")
    if sort.removeprefix("-") not in (*METRICS, "method", "keywords", "acceptance"):
        sort = "-f"
    methods = sorted(
        summary.methods,
        key=lambda method: _sort_key(method, sort.removeprefix("-")),
        reverse=sort.startswith("-"),
    )
    of_words = [metric for metric in METRICS.values() if metric.id.startswith("word_")]
    of_keywords = [metric for metric in METRICS.values() if metric not in of_words]
    scored = {method.id for method in methods}
    return switch_context(switches, _idle_switches(summary)) | {
        "collection": collection,
        "tab": "summary",
        "progress": progress_of(collection),
        "summary": summary,
        "leads": leads(summary),
        "sort": sort,
        "keyword_table": _table(methods, of_keywords),
        "word_table": _table(methods, of_words),
        "has_acceptance": any(method.decided for method in methods),
        "unscored": [label for id_, label in collection.method_labels.items() if id_ not in scored],
        "charts": [
            (name, chart, charts.drawn(name, summary))
            for name, chart in charts.CHARTS.items()
            if methods
        ],
        "left_out": [(why, REASONS[why], count) for why, count in summary.left_out.items()],
        "excluded_pages": _excluded_pages(collection, switches),
        "groups": MOST_GROUPS if collection.object_count > MOST_GROUPS else None,
        "formats": FORMATS,
    }


def _excluded_pages(collection: Collection, switches: Switches) -> int:
    """Scores of pseudo-documents would otherwise give no sign that pages were excluded."""
    if switches.kind == "page":
        return 0
    return len(score_details.left_out(collection, Switches(kind="page"), EXCLUDED))


def _idle_switches(summary: Summary) -> tuple[str, ...]:
    """Those that would change nothing until somebody reviews or excludes something."""
    matters = {"subjects": summary.has_reviews, "excluded": summary.has_exclusions}
    return tuple(name for name in matters if not matters[name])


def _sort_key(method: MethodScores, key: str) -> Any:
    if key == "method":
        return method.label.casefold()
    others = {"keywords": method.keywords_each, "acceptance": method.acceptance}
    value = others[key] if key in others else method.estimates[key].value
    return -1 if value is None else value


def _table(methods: list[MethodScores], metrics: list[Metric]) -> dict[str, Any]:
    def best(metric: Metric) -> float | None:
        values = {method.estimates[metric.id].value for method in methods}
        known = [value for value in values if value is not None]
        return (min if metric.lower_is_better else max)(known) if len(known) > 1 else None

    bests = [(metric, best(metric)) for metric in metrics]
    rows = [
        (method, [(metric, method.estimates[metric.id], value) for metric, value in bests])
        for method in methods
    ]
    return {"metrics": metrics, "rows": rows}


@require_safe
def summary(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    return render(request, "summary/summary.html", summary_context(collection, request.GET))


@require_safe
def documents_behind(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    switches = Switches.chosen_in(request.GET)
    method = request.GET.get("method", next(iter(collection.method_labels), ""))
    metric = METRICS.get(request.GET.get("metric", "f"))
    if metric is None or method not in collection.method_labels:
        raise Http404("This collection has no such method or metric.")

    ids = score_details.worst_first(collection, switches, method, metric)
    page = page_of(ids, _ROWS, request.GET.get("page"))
    metrics = [METRICS[name] for name in dict.fromkeys([metric.id, *_HEADLINE_METRICS])]
    rows = [
        (document, counts[method], [each.of(counts[method]) for each in metrics])
        for document, counts in score_details.counts_of(list(page), switches)
        if method in counts
    ]
    context = {"collection": collection, "tab": "summary", "page": page, "rows": rows}
    context |= {"method": method, "metric": metric, "metrics": metrics}
    return render(request, "summary/documents.html", context | switch_context(switches))


@require_safe
def left_out(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    switches, reason = Switches.chosen_in(request.GET), request.GET.get("reason", ABSENT)
    if reason not in REASONS:
        raise Http404("No document is left out for that reason.")
    ids = score_details.left_out(collection, switches, reason)
    page = page_of(ids, _ROWS, request.GET.get("page"))
    documents = in_order(Document.objects.select_related("learning_object"), page)
    context = {"collection": collection, "tab": "summary", "page": page, "documents": documents}
    context |= {"reason": reason, "heading": REASONS[reason]}
    return render(request, "summary/left_out.html", context | switch_context(switches))


urlpatterns = [
    path("collections/<int:pk>/summary/", summary, name="summary"),
    path("collections/<int:pk>/summary/documents/", documents_behind, name="documents-behind"),
    path("collections/<int:pk>/summary/left-out/", left_out, name="left-out"),
]

"""The documents behind a summary's figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from extraction.evaluation import METRICS, Counts, Metric
from viewer.models import Collection, Document, DocumentScore, Ranking
from viewer.models.scores import unpacked, unpacked_row
from viewer.services.review.exclusions import excluded_documents
from viewer.services.scores.rollups import UNGRADED
from viewer.services.scores.scoring import scores_of
from viewer.services.scores.summary import ABSENT, EXCLUDED, rollups_for
from viewer.services.scores.switches import TOPS, Switches

_AT_ONCE = 200


class DocumentCounts(NamedTuple):
    document: Document
    counts: dict[str, Counts]
    """For each method that has results for it."""


def _grades(
    collection: Collection, switches: Switches, method: str, metric: Metric
) -> tuple[np.ndarray, np.ndarray]:
    """Every scored document's id, and its grade."""
    rollups = rollups_for(collection, switches).filter(against__in=switches.against)
    if not switches.counts_excluded:
        rollups = rollups.filter(excluded=False)
    rankings = Ranking.objects.filter(rollup__in=rollups, method=method)
    row = TOPS.index(switches.cut) * len(METRICS) + list(METRICS).index(metric.id)
    ids, grades = [np.zeros(0, np.int64)], [np.zeros(0, np.uint16)]
    for packed_ids, packed_grades in rankings.values_list("rollup__document_ids", "grades"):
        ids.append(unpacked(packed_ids, "<i8"))
        grades.append(unpacked_row(packed_grades, "<u2", row, len(ids[-1])))
    return np.concatenate(ids), np.concatenate(grades)


def worst_first(
    collection: Collection, switches: Switches, method: str, metric: Metric
) -> list[int]:
    """The ids of the documents for which the metric is defined."""
    ids, grades = _grades(collection, switches, method, metric)
    ids, grades = ids[grades != UNGRADED], grades[grades != UNGRADED].astype(np.int64)
    if metric.lower_is_better:
        grades = UNGRADED - grades
    span = ids.max(initial=0) + 1
    return (np.sort(grades * span + ids) % span).tolist()


def left_out(collection: Collection, switches: Switches, reason: str) -> QuerySet | list[int]:
    """The ids of the documents that one of the summary's `REASONS` applies to."""
    if reason == ABSENT:
        method = next(iter(collection.method_labels), "")
        # This metric is undefined at every cut or at none, and the first is the quickest to read.
        at_first = replace(switches, top=str(TOPS[0]))
        ids, grades = _grades(collection, at_first, method, METRICS["relative_recall"])
        return np.sort(ids[grades == UNGRADED]).tolist()
    if reason == EXCLUDED:
        excluded = Document.objects.filter(pk__in=excluded_documents(collection))
        return excluded.filter(kind=switches.kind).order_by("pk").values_list("pk", flat=True)
    return _score_rows(collection, switches, reason).values_list("document", flat=True)


def _score_rows(collection: Collection, switches: Switches, reason: str) -> QuerySet[DocumentScore]:
    rows = DocumentScore.objects.filter(
        collection=collection, kind=switches.kind, left_out=reason, against__in=switches.against
    ).order_by("document_id")
    if switches.counts_excluded:
        return rows
    return rows.exclude(document__in=excluded_documents(collection))


def counts_of(document_ids: Sequence[int], switches: Switches) -> list[DocumentCounts]:
    """In the order given, without any that have been deleted meanwhile."""
    rows = DocumentScore.objects.filter(document__among=document_ids, against__in=switches.against)
    found = {}
    for row in rows.select_related("document__learning_object"):
        counts = {}
        if not row.left_out:
            scores = scores_of(row, row.methods)
            cell = switches.cut, switches.stemmed, switches.in_text
            counts = {method: scores.at(method, *cell) for method in row.methods}
        found[row.document_id] = DocumentCounts(row.document, counts)
    return [found[pk] for pk in document_ids if pk in found]


def all_counts(collection: Collection, switches: Switches) -> Iterator[DocumentCounts]:
    """Of every document that has scores, a few in memory at a time."""
    rows = _score_rows(collection, switches, "")
    in_order = rows.order_by("document__learning_object__path", "document__position")
    ids = list(in_order.values_list("document", flat=True))
    for start in range(0, len(ids), _AT_ONCE):
        yield from counts_of(ids[start : start + _AT_ONCE], switches)

"""Summing documents' scores by group, so that the summary costs the same for any collection.

A group is summed again only when its documents' scores or exclusions have changed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from extraction.arrays import Floats, Indices
from extraction.evaluation import CUTS, Counts
from extraction.evaluation.metrics import all_metrics
from viewer.models import Collection, DocumentScore, Ranking, Rollup
from viewer.models.scores import packed
from viewer.services.digests import digest_of
from viewer.services.review.exclusions import excluded_documents
from viewer.services.scores.scoring import scores_of
from viewer.services.scores.switches import TOPS

MOST_GROUPS = 200
UNGRADED = 2**16 - 1
ABSENT_BANDS = ("None", "To ¼", "To ½", "To ¾", "Over ¾", "All")
"""How much of a document's gold is absent from its text."""

_ROUNDS = 3
_DOCUMENTS_AT_ONCE = 32
_TOP_PLACES = [CUTS.index(top) for top in TOPS]


class _Member(NamedTuple):
    document: int
    score: int
    kind: str
    against: str
    excluded: bool


def refresh(collection: Collection, object_ids: Iterable[int] | None = None) -> None:
    """Bring the sums up to date: all of them, or only those that hold these objects."""
    only = None if object_ids is None else set(object_ids)
    methods = list(collection.method_labels)
    # Looking again after writing catches an exclusion that another process made meanwhile.
    for _ in range(_ROUNDS):
        stale = _stale_groups(collection, methods, only)
        if not stale:
            return
        for number, members in stale.items():
            _write_group(collection, number, methods, members)


def _group_numbers(collection: Collection) -> dict[int, int]:
    """By object. They follow from its id alone, so the order of imports changes no interval."""
    paths = dict(collection.learning_objects.values_list("pk", "path"))
    limit = MOST_GROUPS if len(paths) > MOST_GROUPS else 2**63
    return {pk: int(digest_of(path), 16) % limit for pk, path in paths.items()}


def _stale_groups(
    collection: Collection, methods: Sequence[str], only: set[int] | None
) -> dict[int, list[_Member]]:
    numbers = _group_numbers(collection)
    digests = dict(collection.score_groups.values_list("number", "digest"))
    if gone := digests.keys() - numbers.values():
        collection.score_groups.filter(number__in=gone).delete()

    wanted = set(numbers.values())
    scores = DocumentScore.objects.filter(collection=collection)
    if only is not None and not gone:
        wanted = {numbers[pk] for pk in only if pk in numbers}
        objects = [pk for pk, number in numbers.items() if number in wanted]
        scores = DocumentScore.objects.filter(document__learning_object__in=objects)

    excluded = set(excluded_documents(collection))
    groups: dict[int, list[_Member]] = {number: [] for number in wanted}
    columns = ("document__learning_object", "document", "pk", "kind", "against")
    for owner, document, pk, kind, against in scores.values_list(*columns).iterator():
        if owner in numbers:
            groups[numbers[owner]].append(
                _Member(document, pk, kind, against, document in excluded)
            )
    return {
        number: sorted(members)
        for number, members in groups.items()
        if digests.get(number) != digest_of(methods, sorted(members))
    }


def _write_group(
    collection: Collection, number: int, methods: Sequence[str], members: Sequence[_Member]
) -> None:
    parts = defaultdict(list)
    for member in members:
        parts[member.kind, member.against, member.excluded].append(member.score)
    rollups, rankings = [], []
    for (kind, against, excluded), score_ids in parts.items():
        sums = _Sums(methods)
        for start in range(0, len(score_ids), _DOCUMENTS_AT_ONCE):
            chosen = DocumentScore.objects.filter(pk__in=score_ids[start:][:_DOCUMENTS_AT_ONCE])
            sums.add(list(chosen.order_by("document_id")))
        for rollup, grades in sums.rows():
            rollup.kind, rollup.against, rollup.excluded = kind, against, excluded
            rollups.append(rollup)
            rankings += [Ranking(rollup=rollup, method=m, grades=g) for m, g in grades.items()]

    with transaction.atomic():
        group, _ = collection.score_groups.update_or_create(
            number=number, defaults={"digest": digest_of(methods, members)}
        )
        group.rollups.only("pk").delete()
        for rollup in rollups:
            rollup.group = group
        Rollup.objects.bulk_create(rollups)
        Ranking.objects.bulk_create(rankings)


class _Sums:
    """Running sums. Every array keeps the axes of `Scores` for the two switches."""

    def __init__(self, methods: Sequence[str]) -> None:
        self.methods = methods
        self.counts: Indices = np.zeros((2, 2, len(methods), len(CUTS), len(Counts._fields)), int)
        self.overlap: Indices = np.zeros((2, len(CUTS), len(methods), len(methods)), int)
        self.ratios: Floats = np.zeros((*all_metrics(self.counts).shape, 2))
        self.tallies: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self.document_ids: list[int] = []
        self.grades: list[NDArray[np.uint16]] = []

    def add(self, rows: Sequence[DocumentScore]) -> None:
        for tally in self.tallies:
            tally.update(row.left_out or "scored" for row in rows)
        scored = [row for row in rows if not row.left_out]
        if not scored:
            return
        scores = [scores_of(row, self.methods) for row in scored]
        counts = np.array([each.counts for each in scores])
        ratios = all_metrics(counts)
        self.counts += counts.sum(axis=0)
        self.overlap += np.sum([each.overlap for each in scores], axis=0)
        self.ratios += np.stack([np.nansum(ratios, axis=0), np.isfinite(ratios).sum(axis=0)], -1)

        self.document_ids += [row.document_id for row in scored]
        grades = np.nan_to_num(ratios[..., _TOP_PLACES, :] * (UNGRADED - 1), nan=UNGRADED)
        self.grades.append(np.moveaxis(grades, 0, -1).round().astype(np.uint16))

        # What the gold is like is the same for every method that has results.
        of_gold = counts[:, :, 0, :, 0].max(axis=2, initial=0)
        for stemmed, tally in enumerate(self.tallies):
            for row in of_gold[:, stemmed].tolist():
                tally.update(_gold_tally(Counts(*row)))

    def rows(self) -> Iterator[tuple[Rollup, dict[str, bytes]]]:
        """An unsaved rollup for each pair of switches, with each method's grades."""
        grades = np.concatenate(self.grades, axis=-1) if self.grades else None
        for stemmed, in_text in product((0, 1), (0, 1)):
            rollup = Rollup(
                stemmed=bool(stemmed),
                in_text=bool(in_text),
                methods=self.methods,
                tally=self.tallies[stemmed],
                counts=packed(self.counts[stemmed, in_text], "<i4"),
                overlap=packed(self.overlap[stemmed], "<i4"),
                ratios=packed(self.ratios[stemmed, in_text], "<f8"),
                document_ids=packed(self.document_ids, "<i8"),
            )
            by_method = () if grades is None else grades[stemmed, in_text]
            blobs = (packed(each, "<u2") for each in by_method)
            yield rollup, dict(zip(self.methods, blobs, strict=False))


def _gold_tally(counts: Counts) -> dict[str, int]:
    if not counts.subjects:
        return {}
    absent = counts.subjects - counts.subjects_in_text
    quarters = -(-4 * absent // counts.subjects)
    band = ABSENT_BANDS[quarters if counts.subjects_in_text else -1]
    return {"subjects": counts.subjects, "absent subjects": absent, band: 1}

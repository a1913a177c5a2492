"""Asking for background work, and seeing how far it has come.

Asking only marks rows, in the caller's transaction, so a request can neither be lost nor be seen
too early. Workers find the marks. A queued document reruns only the methods whose results are out
of date, and is always scored again.
"""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, QuerySet

from viewer.models import Collection, Document

# Clearing the claim makes a worker that has the old input in hand throw its work away.
UNCLAIMED = {"claimed_by": "", "attempts": 0, "error": ""}


@transaction.atomic
def queue_extraction(collection: Collection, documents: QuerySet[Document] | None = None) -> None:
    """Bring the documents' keywords and scores up to date; all of them, if none are given."""
    queue_wrap_up(collection)
    chosen = collection.documents.all() if documents is None else documents
    chosen.update(state=Document.State.PENDING, **UNCLAIMED)


def queue_wrap_up(collection: Collection) -> None:
    """Find the collection's anomalies and add up its scores again."""
    Collection.objects.filter(pk=collection.pk).update(needs_wrap_up=True, attempts=0, error="")


def queue_refresh(collection: Collection) -> None:
    """Survey the collection again, and redo the results that the new survey changes."""
    Collection.objects.filter(pk=collection.pk).update(
        needs_survey=True, needs_wrap_up=True, attempts=0, error=""
    )


def retry_failed(collection: Collection) -> None:
    queue_extraction(collection, collection.documents.filter(state=Document.State.FAILED))


@dataclass(frozen=True)
class Progress:
    total: int
    pending: int
    failed: int
    stage: str
    """What is being done or waited for, in words; empty when nothing is."""

    @property
    def done(self) -> int:
        return self.total - self.pending

    @property
    def percent(self) -> int:
        return 100 * self.done // self.total if self.total else 100

    @property
    def is_busy(self) -> bool:
        return bool(self.stage)


def progress_of(collection: Collection) -> Progress:
    """As of when `collection` was read. One query, which skips the finished documents."""
    unfinished = collection.documents.filter(
        state__in=[Document.State.PENDING, Document.State.FAILED]
    )
    counts = dict(unfinished.order_by().values_list("state").annotate(Count("state")))
    pending = counts.get(Document.State.PENDING, 0)
    total = max(collection.object_count + collection.page_count, pending)
    return Progress(
        total, pending, counts.get(Document.State.FAILED, 0), _stage(collection, pending)
    )


def _stage(collection: Collection, pending: int) -> str:
    if collection.error:
        return ""
    if collection.importing:
        return "Importing"
    if collection.needs_survey:
        return "Looking for repeated text"
    if pending:
        return "Extracting keywords"
    return "Finding anomalies" if collection.needs_wrap_up else ""

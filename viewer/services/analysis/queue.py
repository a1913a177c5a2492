"""Asking for background work, and seeing how far it has come.

Asking only marks rows, in the caller's transaction, so a request can neither be lost nor be seen
too early. Workers find the marks. A queued document reruns only the methods whose results are out
of date, and is always scored again.
"""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, F, QuerySet

from viewer.models import Collection, Document

ALWAYS_REFRESHED_PAGES = 50
MATERIAL_SHARE = 0.1
TRAINING = "Training"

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
    Collection.objects.filter(pk=collection.pk).update(wrap_ups_wanted=F("wrap_ups_wanted") + 1)


def queue_refresh(collection: Collection) -> None:
    """Survey the collection again, and redo the results that the new survey changes."""
    Collection.objects.filter(pk=collection.pk).update(
        surveys_wanted=F("surveys_wanted") + 1, wrap_ups_wanted=F("wrap_ups_wanted") + 1, error=""
    )


def queue_training(collection: Collection) -> None:
    """Fit `learned` to the collection's own subjects, and redo that method's results."""
    Collection.objects.filter(pk=collection.pk).update(
        trainings_wanted=F("trainings_wanted") + 1, error=""
    )


def retry_failed(collection: Collection) -> None:
    """Try again all that was given up on."""
    if collection.error.startswith(TRAINING):
        queue_training(collection)
    elif collection.error:
        queue_refresh(collection)
    queue_extraction(collection, collection.documents.filter(state=Document.State.FAILED))


def note_changed_pages(collection: Collection, count: int) -> None:
    """Count pages that were added, replaced or removed, and refresh once they add up.

    Until then new pages are extracted with the old survey, and no other page is touched.
    """
    row = Collection.objects.filter(pk=collection.pk)
    row.update(changed_pages=F("changed_pages") + count)
    changed, pages = row.values_list("changed_pages", "page_count").get()
    if pages <= ALWAYS_REFRESHED_PAGES or changed >= MATERIAL_SHARE * pages:
        queue_refresh(collection)
    else:
        queue_wrap_up(collection)


@dataclass(frozen=True)
class Progress:
    total: int
    pending: int
    failed_pages: int
    failed_wholes: int
    """Pseudo-documents."""
    stage: str
    """What is being done or waited for, in words; empty when nothing is."""

    @property
    def failed(self) -> int:
        return self.failed_pages + self.failed_wholes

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
    """As of when `collection` was read. One query, and a second if any document has failed."""
    unfinished = collection.documents.filter(
        state__in=[Document.State.PENDING, Document.State.FAILED]
    )
    counts = dict(unfinished.order_by().values_list("state").annotate(Count("state")))
    pending, failed = counts.get(Document.State.PENDING, 0), counts.get(Document.State.FAILED, 0)
    # Asking for kinds in the first query would make SQLite read every document.
    failed_wholes = collection.documents.filter(
        state=Document.State.FAILED, kind=Document.Kind.OBJECT
    )
    wholes = failed_wholes.count() if failed else 0
    return Progress(
        total=max(collection.object_count + collection.page_count, pending),
        pending=pending,
        failed_pages=failed - wholes,
        failed_wholes=wholes,
        stage=_stage(collection, pending),
    )


def _stage(collection: Collection, pending: int) -> str:
    if collection.importer:
        return "Importing"
    if collection.surveys_wanted:
        return "Looking for repeated text"
    if collection.trainings_wanted:
        return TRAINING
    if pending:
        return "Extracting keywords"
    return "Finding anomalies" if collection.wrap_ups_wanted else ""

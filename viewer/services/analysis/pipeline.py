"""A collection's background work, one step at a time: survey, documents in batches, wrap-up.

The tables say what is left to do, and any number of processes may take steps at once.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.db import OperationalError
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from viewer.models import Collection, Document
from viewer.services.analysis import claims, queue, training
from viewer.services.analysis.contexts import engine_version
from viewer.services.analysis.extracting import cause_of, extract_documents
from viewer.services.analysis.surveying import survey
from viewer.services.batching import by_size
from viewer.services.lookup import term_indexing
from viewer.services.review import findings
from viewer.services.scores import rollups

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 4
# Every restart begins with the same survey or wrap-up, so those are cut short more often by chance.
MOST_COLLECTION_ATTEMPTS = 10
_KILLED = "Its worker stopped {} times while on it, perhaps for want of memory."

_BATCH_WORDS = 30_000
_BATCH_DOCUMENTS = 60

_PENDING = Document.objects.filter(state=Document.State.PENDING).order_by()
_HAS_PENDING = Exists(_PENDING.filter(collection=OuterRef("pk")))
_HAS_UNCLAIMED = Exists(_PENDING.filter(collection=OuterRef("pk"), claimed_by=""))


@dataclass(frozen=True)
class _CollectionStep:
    label: str
    requests: str
    """The collection's field that counts the requests for it."""
    run: Callable[[Collection], None]


def _wrap_up(collection: Collection) -> None:
    findings.refresh(collection)  # first: it can change what the scores leave out
    rollups.refresh(collection)
    term_indexing.refresh(collection)


_SURVEY = _CollectionStep("The search for repeated text", "surveys_wanted", survey)
_TRAINING = _CollectionStep(queue.TRAINING, "trainings_wanted", training.train)
_WRAP_UP = _CollectionStep("Finding anomalies and adding up scores", "wrap_ups_wanted", _wrap_up)

_PREPARATIONS = (_SURVEY, _TRAINING)
"""The steps that documents wait for, in their order."""
_IS_PREPARED = Q(**{step.requests: 0 for step in _PREPARATIONS})


def unfinished() -> QuerySet[Collection]:
    """The collections with work left, whether or not it can be taken now."""
    return Collection.objects.filter(
        ~_IS_PREPARED | Q(wrap_ups_wanted__gt=0) | ~Q(importer="") | _HAS_PENDING
    )


def ready() -> QuerySet[Collection]:
    """The collections with a step that can be taken now."""
    whole = ~_IS_PREPARED | (Q(wrap_ups_wanted__gt=0) & ~_HAS_PENDING)
    return Collection.objects.filter(
        (Q(claimed_by="") & whole) | (_IS_PREPARED & _HAS_UNCLAIMED), importer=""
    )


def recover() -> None:
    """Put back the work of dead processes."""
    for collection in unfinished():
        claims.take_over_from_the_dead(collection)


def queue_outdated() -> None:
    """Queue the collections that were extracted by other methods or with another index."""
    version = engine_version()
    for collection in Collection.objects.exclude(engine_version__in=["", version]):
        with claims.locked(collection.pk):
            Collection.objects.filter(pk=collection.pk).update(engine_version=version)
            queue.queue_extraction(collection)


def work_until_done() -> None:
    """Take every step that can be taken, in this process."""
    recover()
    queue_outdated()
    while collection := ready().first():
        take_step(collection.pk)


def take_step(collection_id: int) -> bool:
    """Claim and do the collection's next piece of work. False if there was none to take."""
    holder = claims.own_name()
    with claims.locked(collection_id) as collection:
        if collection is None or not ready().filter(pk=collection_id).exists():
            return False
        if not collection.engine_version:
            collection.engine_version = engine_version()
            collection.save(update_fields=["engine_version"])
        wanted = (step for step in _PREPARATIONS if getattr(collection, step.requests))
        step = next(wanted, None)
        documents: list[Document] = []
        if step is None and _PENDING.filter(collection=collection).exists():
            documents = _claim_documents(collection, holder)
        else:
            step = _claim_step(step or _WRAP_UP, collection, holder)
    try:
        if documents:
            extract_documents(collection, documents, holder)
        elif step:
            _run(step, collection)
    except Exception:
        claims.release(collection_id, holder)
        raise
    return True


def _claim_documents(collection: Collection, holder: str) -> list[Document]:
    waiting = _PENDING.filter(collection=collection, claimed_by="")
    waiting.filter(attempts__gte=MOST_ATTEMPTS).update(
        state=Document.State.FAILED, error=_KILLED.format(MOST_ATTEMPTS)
    )
    # Those whose worker died come last and alone, so that the culprit takes no other with it.
    first = list(waiting.order_by("attempts", "id")[:_BATCH_DOCUMENTS])
    untried = [document for document in first if not document.attempts]
    batch = next(by_size(untried, lambda one: one.word_count, _BATCH_WORDS), first[:1])
    Document.objects.filter(pk__in=[document.pk for document in batch]).update(
        claimed_by=holder, attempts=F("attempts") + 1
    )
    return batch


def _claim_step(
    step: _CollectionStep, collection: Collection, holder: str
) -> _CollectionStep | None:
    if collection.attempts >= MOST_COLLECTION_ATTEMPTS:
        _end(step, collection, _KILLED.format(collection.attempts))
        return None
    collection.claimed_by, collection.attempts = holder, collection.attempts + 1
    collection.save(update_fields=["claimed_by", "attempts"])
    return step


def _run(step: _CollectionStep, collection: Collection) -> None:
    try:
        step.run(collection)
    except OperationalError:
        raise  # the database's trouble, not the collection's
    except Exception as error:
        # It is no fault if the collection was changed or deleted under the step: that is redone.
        unchanged = Collection.objects.filter(_requests(step, collection), importer="")
        is_fault = unchanged.filter(wrap_ups_wanted=collection.wrap_ups_wanted).exists()
        if is_fault:
            logger.exception("%s failed for %s.", step.label, collection)
            _end(step, collection, cause_of(error))
        else:
            claims.release(collection.pk, collection.claimed_by)
    else:
        _end(step, collection)


def _end(step: _CollectionStep, collection: Collection, cause: str = "") -> None:
    with claims.locked(collection.pk):
        row = Collection.objects.filter(pk=collection.pk)
        row.update(claimed_by="", attempts=0)
        row.filter(_requests(step, collection)).update(**{step.requests: 0})
        if cause:
            row.update(error=f"{step.label} failed. {cause}")
        else:
            row.filter(error__startswith=step.label).update(error="")


def _requests(step: _CollectionStep, collection: Collection) -> Q:
    """Matches the collection while no new request for the step has arrived."""
    return Q(pk=collection.pk, **{step.requests: getattr(collection, step.requests)})

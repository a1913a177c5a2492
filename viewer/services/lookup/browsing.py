"""Listing a collection's objects and documents, and moving from one document to the next."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from extraction.anomalies.object_rules import FEWEST_WORDS
from extraction.methods import DEFAULT_METHOD
from viewer.models import Collection, Document, Finding, Flag, LearningObject, Result
from viewer.models.documents import HAS_NO_SUBJECTS
from viewer.models.objects import TITLE_ORDER

_LEADING_KEYWORDS = 4


class Filter(NamedTuple):
    label: str
    documents: Q


FILTERS = {
    "failed": Filter("Failed", Q(state=Document.State.FAILED)),
    "queued": Filter("Queued", Q(state=Document.State.PENDING)),
    "no-subjects": Filter("No subjects", HAS_NO_SUBJECTS),
    "little-text": Filter(
        "Little or no text",
        Q(prose_word_count=0) | Q(prose_word_count__lt=FEWEST_WORDS, is_english=True),
    ),
    "other-language": Filter("Not in English", Q(is_english=False, prose_word_count__gt=0)),
}
DOCUMENT_ORDERS = {"title": TITLE_ORDER, "words": F("word_count")}
OBJECT_ORDERS = DOCUMENT_ORDERS | {"pages": F("page_count"), "subjects": F("subject_count")}


def documents_of(
    collection: Collection, kind: str, sought: Q | None, only: str, sort: str
) -> QuerySet[Document]:
    """A pseudo-document is `sought` when any of its pages is."""
    documents = collection.documents.filter(kind=kind)
    if sought and kind != Document.Kind.PAGE:
        documents = documents.filter(learning_object__in=_owners(collection, sought))
    elif sought:
        documents = documents.filter(sought)
    if only:
        documents = documents.filter(FILTERS[only].documents)
    if sort and (sought or only):
        # The indexes that hold an order do not hold what is searched and filtered on.
        documents = collection.documents.filter(kind=kind, pk__in=documents.values("pk"))
    return _sorted(documents, sort, DOCUMENT_ORDERS)


def objects_of(
    collection: Collection, sought: Q | None, only: str, sort: str
) -> QuerySet[LearningObject]:
    """An object is `sought`, or passes a filter, when any of its documents does."""
    objects = collection.learning_objects.all()
    if sought:
        objects = objects.filter(pk__in=_owners(collection, sought))
    if only:
        objects = objects.filter(pk__in=_owners(collection, FILTERS[only].documents))
    return _sorted(objects, sort, OBJECT_ORDERS)


def _owners(collection: Collection, documents: Q) -> QuerySet[Document, Any]:
    # Naming both kinds lets the database use the indexes that lists of one kind use.
    found = collection.documents.filter(documents, kind__in=Document.Kind.values)
    return found.values("learning_object")


def _sorted(rows: QuerySet, sort: str, orders: dict[str, Any]) -> QuerySet:
    if (order := orders.get(sort.removeprefix("-"))) is None:
        return rows
    return rows.alias(order=order).order_by(
        *(("-order", "-pk") if sort[0] == "-" else ("order", "pk"))
    )


def leading_keywords(collection: Collection, documents: Sequence[Document]) -> dict[int, list[str]]:
    """A taste of each document, by primary key, from the best method that is switched on."""
    methods = [method.id for method in collection.methods]
    method = DEFAULT_METHOD if DEFAULT_METHOD in methods else methods[0]
    results = Result.objects.filter(document__among=[each.pk for each in documents], method=method)
    return {
        result.document_id: [keyword.text for keyword in result.keywords[:_LEADING_KEYWORDS]]
        for result in results
    }


def neighbours(document: Document) -> tuple[Document | None, Document | None]:
    """The documents of its kind before and after it in reading order, across objects."""
    peers = Document.objects.filter(collection=document.collection_id, kind=document.kind)
    peers, own = peers.only("title"), document.learning_object_id
    before = Q(learning_object__lte=own) & ~Q(learning_object=own, position__gte=document.position)
    after = Q(learning_object__gte=own) & ~Q(learning_object=own, position__lte=document.position)
    return peers.filter(before).last(), peers.filter(after).first()


def findings_about(documents: QuerySet[Document]) -> QuerySet[Finding]:
    """The current findings on any of the documents, but for those that a reviewer dismissed."""
    flags = Flag.objects.filter(Q(is_named=True) | Q(is_excluded=True), document__in=documents)
    findings = Finding.objects.filter(pk__in=flags.values("finding"), is_current=True)
    return findings.exclude(state=Finding.State.DISMISSED).only("rule_id", "state", "collection")

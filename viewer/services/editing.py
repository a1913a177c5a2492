"""Renaming, deleting and configuring collections and objects."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.db.models import Count, Sum

from extraction.errors import KeymarkError
from extraction.methods import get_method
from extraction.readers.blocks import one_line
from viewer.models import Collection, LearningObject
from viewer.models.collections import LONGEST_NAME, MOST_KEYWORDS
from viewer.services.analysis import claims, queue
from viewer.services.batching import by_size
from viewer.services.intake.edits import Edits

_DOCUMENTS_DELETED_AT_ONCE = 200


def collection_name(name: str) -> str:
    """`name` on one line, or a refusal."""
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise KeymarkError(f"A collection's name must have 1 to {LONGEST_NAME} characters.")
    return name


def rename_collection(collection: Collection, name: str) -> None:
    name = collection_name(name)
    try:
        with transaction.atomic():
            Collection.objects.filter(pk=collection.pk).update(name=name)
    except IntegrityError:
        raise KeymarkError(f"There is already a collection called “{name}”.") from None
    collection.name = name


def rename_object(stored: LearningObject, title: str) -> None:
    """Give it a title that later imports leave alone."""
    if not one_line(title):
        raise KeymarkError("An object needs a title.")
    with claims.locked(stored.collection_id):
        stored.refresh_from_db()
        stored.title, stored.renamed = one_line(title), True
        edits = Edits(stored)
        edits.save(edits.old_pages)
        queue.queue_wrap_up(stored.collection)


def change_settings(collection: Collection, method_ids: Sequence[str], keyword_count: int) -> None:
    """Choose the methods and the number of keywords. Results that still hold are kept."""
    if not method_ids:
        raise KeymarkError("Choose at least one method.")
    if not 1 <= keyword_count <= MOST_KEYWORDS:
        raise KeymarkError(f"The number of keywords must be between 1 and {MOST_KEYWORDS}.")
    before = (collection.methods, collection.keyword_count)
    collection.method_ids = [get_method(method_id).id for method_id in method_ids]
    collection.keyword_count = keyword_count
    if (collection.methods, keyword_count) != before:
        with transaction.atomic():
            collection.save(update_fields=["method_ids", "keyword_count"])
            queue.queue_extraction(collection)


def delete_object(stored: LearningObject) -> None:
    with claims.locked(stored.collection_id) as collection:
        if collection:
            stored.delete()
            collection.record_files.filter(records=None).delete()
            recount(collection)
            queue.note_changed_pages(collection, stored.page_count)


def delete_collection(collection: Collection) -> None:
    """Delete a few whole objects at a time, so that other writers get their turns."""
    with claims.importing_into(collection):
        sizes = list(collection.learning_objects.values_list("pk", "page_count"))
        for batch in by_size(sizes, lambda row: 1 + row[1], _DOCUMENTS_DELETED_AT_ONCE):
            with claims.locked(collection.pk):
                LearningObject.objects.filter(pk__in=[pk for pk, _ in batch]).delete()
                recount(collection)
        with claims.locked(collection.pk):
            Collection.objects.filter(pk=collection.pk).delete()


def recount(collection: Collection) -> None:
    """Store the totals that lists show, so that no page has to add them up."""
    totals = collection.learning_objects.aggregate(
        object_count=Count("pk"),
        page_count=Sum("page_count", default=0),
        subject_count=Sum("subject_count", default=0),
    )
    Collection.objects.filter(pk=collection.pk).update(**totals)

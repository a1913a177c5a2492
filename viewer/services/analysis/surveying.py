"""The survey: a collection's repeated text, then how many of its pages use each word."""

from collections.abc import Iterator, Set
from itertools import groupby

from django.db.models import QuerySet

from extraction.document import Document as Content
from extraction.frequencies import CollectionFrequencies
from extraction.repeats import find_repeats
from viewer.models import Collection, Document, LearningObject, Survey
from viewer.services.analysis import claims, queue
from viewer.services.digests import digest_of
from viewer.services.stored import repeats_of, with_contents


def survey(collection: Collection) -> None:
    """Store a new survey and, if it differs from the old one, queue every document."""
    repeats = _repeats_in(collection.learning_objects.all())
    counted = CollectionFrequencies.count(_pages_by_object(collection, repeats))
    frequencies = counted.to_bytes() if counted.pages else b""
    found = {"repeats": sorted(repeats), "digest": digest_of(frequencies)}

    with claims.locked(collection.pk) as current:
        if current is None:
            return
        current.changed_pages = max(0, current.changed_pages - collection.changed_pages)
        current.save(update_fields=["changed_pages"])
        if Survey.objects.filter(pk=collection.pk).values(*found).first() != found:
            Survey(collection=collection, frequencies=frequencies, **found).save()
            queue.queue_extraction(collection)


def survey_new_sources(collection: Collection, sources: Set[str]) -> None:
    """Add the menus and footers of sources that are too small to call for a whole survey."""
    found = _repeats_in(collection.learning_objects.filter(source__in=sources))
    with claims.locked(collection.pk):
        repeats = sorted(repeats_of(collection.pk) | found)
        Survey.objects.filter(pk=collection.pk).update(repeats=repeats)


def _repeats_in(objects: QuerySet[LearningObject]) -> frozenset[int]:
    names = {pk: name for pk, *name in objects.values_list("pk", "source", "source_path")}
    pages = Document.objects.filter(learning_object__in=objects, kind=Document.Kind.PAGE)
    ordered = pages.order_by("learning_object__source", "learning_object__source_path", "position")

    def read_pages() -> Iterator[tuple[str, str, Content]]:
        for page, content in with_contents(ordered, frozenset()):
            if page.learning_object_id in names:  # unless it was imported just now
                source, name = names[page.learning_object_id]
                yield source, name, content

    return find_repeats(read_pages)


def _pages_by_object(collection: Collection, repeats: Set[int]) -> Iterator[Iterator[Content]]:
    """The title and description of an object that has no pages count as its one page."""
    texts = with_contents(collection.documents.filter(body__isnull=False), repeats)
    for _, pages in groupby(texts, key=lambda page: page[0].learning_object_id):
        yield (content for _, content in pages)

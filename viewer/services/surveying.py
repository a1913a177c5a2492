"""The survey: a collection's repeated text, then how many of its pages use each word."""

from collections.abc import Iterator, Set
from itertools import groupby

from extraction.document import Document as Content
from extraction.frequencies import CollectionFrequencies
from extraction.repeats import find_repeats
from viewer.models import Collection, Document, Survey
from viewer.services import claims, queue
from viewer.services.digests import digest_of
from viewer.services.stored import with_contents


def survey(collection: Collection) -> None:
    """Store a new survey and, if it differs from the old one, queue every document."""
    objects = collection.learning_objects.values_list("pk", "source", "source_path")
    identities = {pk: (source, name) for pk, source, name in objects}
    pages = collection.documents.filter(kind=Document.Kind.PAGE)

    def pages_by_source() -> Iterator[tuple[str, str, Content]]:
        ordered = pages.order_by("learning_object__source", "learning_object_id", "position")
        for page, content in with_contents(ordered, frozenset()):
            source, name = identities.get(page.learning_object_id, ("", ""))
            yield source, name, content

    repeats = find_repeats(pages_by_source)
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


def _pages_by_object(collection: Collection, repeats: Set[int]) -> Iterator[Iterator[Content]]:
    """The title and description of an object that has no pages count as its one page."""
    texts = with_contents(collection.documents.filter(body__isnull=False), repeats)
    for _, pages in groupby(texts, key=lambda page: page[0].learning_object_id):
        yield (content for _, content in pages)

"""Reading back what is stored, in the engine's own types."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from django.db.models import Q, QuerySet

from extraction.document import Document as Content
from extraction.errors import KeymarkError
from extraction.keywords import Keyword
from extraction.methods import METHODS
from extraction.readers.blocks import one_line
from extraction.repeats import mark_repeats
from extraction.text.language import english_pages
from viewer.models import Collection, Document, DocumentText, Result, Survey
from viewer.services.batching import by_size

_WORDS_AT_ONCE = 300_000
_LEAST_WORDS = 2_000  # what a shorter document counts as, which bounds their number too


def collection_named(name: str) -> Collection:
    if collection := Collection.objects.filter(name=one_line(name)).first():
        return collection
    names = ", ".join(f"“{other}”" for other in Collection.objects.all())
    choices = f"Choose from: {names}." if names else "Nothing has been imported yet."
    raise KeymarkError(f"There is no collection “{name}”. {choices}")


def repeats_of(collection_id: int) -> frozenset[int]:
    survey = Survey.objects.filter(pk=collection_id).values_list("repeats", flat=True)
    return frozenset(survey.first() or ())


def content_of(document: Document) -> Content:
    """A page's text with its repeats marked, or a pseudo-document's English pages joined."""
    return contents_of([document], repeats_of(document.collection_id))[0]


def contents_of(documents: Sequence[Document], repeats: Set[int]) -> list[Content]:
    """`content_of` each document, in one query."""
    whole_objects = [document.learning_object_id for document in documents if not document.is_page]
    wanted = Q(pk__in=[document.pk for document in documents])
    parts = Document.objects.filter(wanted | Q(learning_object__in=whole_objects))
    by_id: dict[int, Content] = {}
    by_object = defaultdict(list)
    for part in parts.select_related("body").only(
        "learning_object", "declared_language", "state", "is_english", "body__text", "body__layout"
    ):
        try:
            by_id[part.pk] = mark_repeats(
                Content(part.body.blocks, part.declared_language), repeats
            )
        except DocumentText.DoesNotExist:
            continue
        is_judged = part.state == Document.State.DONE
        by_object[part.learning_object_id].append(
            (by_id[part.pk], part.is_english if is_judged else None)
        )
    return [
        by_id.get(document.pk, Content(()))
        if document.is_page
        else Content(
            Content.joined(english_pages(by_object[document.learning_object_id])).blocks,
            document.declared_language,
        )
        for document in documents
    ]


def with_contents(
    documents: QuerySet[Document], repeats: Set[int] | None = None
) -> Iterator[tuple[Document, Content]]:
    """Any number of one collection's documents with their content, a few in memory at a time."""
    for batch in batches(documents):
        if repeats is None:
            repeats = repeats_of(batch[0].collection_id)
        yield from zip(batch, contents_of(batch, repeats), strict=True)


def batches(documents: QuerySet[Document]) -> Iterator[list[Document]]:
    """The documents in their order, in lists that hold a bounded amount of text.

    No cursor stays open between lists: on SQLite that would make the caller's next write fail
    whenever another process had written meanwhile.
    """
    sizes = list(documents.values_list("pk", "word_count"))
    for rows in by_size(sizes, lambda row: max(row[1], _LEAST_WORDS), _WORDS_AT_ONCE):
        found = Document.objects.order_by().in_bulk([pk for pk, _ in rows])
        if found:  # they may have been deleted meanwhile
            yield [found[pk] for pk, _ in rows if pk in found]


def keywords_of(document: Document) -> dict[str, list[Keyword]]:
    """Its stored keywords by method id, best first, outside systems included."""
    return keywords_by_document([document])[document.pk]


def keywords_by_document(documents: Sequence[Document]) -> dict[int, dict[str, list[Keyword]]]:
    """`keywords_of` each document, by its primary key, in one query."""
    keywords: dict[int, dict[str, list[Keyword]]] = {document.pk: {} for document in documents}
    order = {method: place for place, method in enumerate(METHODS)}
    results = Result.objects.filter(document__in=list(keywords))
    for result in sorted(results, key=lambda r: (order.get(r.method, len(order)), r.method)):
        keywords[result.document_id][result.method] = result.keywords
    return keywords

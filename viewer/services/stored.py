"""Reading back what is stored, in the engine's own types."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import starmap
from typing import NamedTuple

import orjson
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from extraction.document import Document as Content
from extraction.errors import KeymarkError
from extraction.jsonl import Row
from extraction.keywords import Keyword
from extraction.methods import METHODS
from extraction.readers.blocks import one_line
from extraction.repeats import mark_repeats
from extraction.text.language import english_pages
from viewer.models import Collection, Document, DocumentText, Result, Survey
from viewer.services.batching import by_size

_WORDS_AT_ONCE = 300_000
_LEAST_WORDS = 2_000  # what a shorter document counts as, which bounds their number too
_METHOD_PLACES = {method_id: place for place, method_id in enumerate(METHODS)}


class Text(NamedTuple):
    content: Content
    pages_left_out: int = 0
    """Of a pseudo-document, for being in another language."""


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
    return [text.content for text in texts_of(documents, repeats)]


def texts_of(documents: Sequence[Document], repeats: Set[int]) -> list[Text]:
    whole_objects = [document.learning_object_id for document in documents if not document.is_page]
    wanted = Q(pk__among=[document.pk for document in documents])
    parts = Document.objects.filter(wanted | Q(learning_object__among=whole_objects))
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
        Text(by_id.get(document.pk, Content(())))
        if document.is_page
        else _joined(by_object[document.learning_object_id], document.declared_language)
        for document in documents
    ]


def _joined(pages: Sequence[tuple[Content, bool | None]], declared_language: str) -> Text:
    english = english_pages(pages)
    content = Content(Content.joined(english).blocks, declared_language)
    return Text(content, len(pages) - len(english))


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
    return {
        pk: {method: list(starmap(Keyword, rows)) for method, rows in lists.items()}
        for pk, lists in keyword_rows([document.pk for document in documents])
    }


def method_order(method_id: str) -> tuple[int, str]:
    """Sorts as the registry does, with outside systems last."""
    return _METHOD_PLACES.get(method_id, len(_METHOD_PLACES)), method_id


def keyword_rows(document_ids: Sequence[int]) -> Iterator[tuple[int, dict[str, list[Row]]]]:
    """Each document's `Result.rows` by method, for callers that read too many to make objects."""
    results = Result.objects.filter(document__among=document_ids)
    stored = results.values_list("method", "document", Cast("rows", TextField()))
    lists: dict[int, dict[str, str]] = {pk: {} for pk in document_ids}
    for method, pk, rows in sorted(stored, key=lambda row: method_order(row[0])):
        lists[pk][method] = rows
    for pk, own in lists.items():
        yield pk, {method: orjson.loads(rows) for method, rows in own.items()}

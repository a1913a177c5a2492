"""Exports of what a collection holds: its objects, keywords and findings."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import distributions
from itertools import starmap
from typing import Any

from extraction.jsonl import Row, keywords_line
from extraction.wikipedia import load_index
from viewer.models import Collection, Document, LearningObject
from viewer.services.exports.table import Cell, Column, Table
from viewer.services.review.blocking import blocked_phrases
from viewer.services.review.exclusions import finding_rows
from viewer.services.scores.switches import Switches
from viewer.services.stored import batches, keyword_rows

_LIST_SEPARATOR = " || "
_FINDING_KEYS = """rule documents subjects evidence proposed_action state reviewer decided
    notes""".split()


def provenance(collection: Collection) -> dict[str, Cell]:
    """The settings and versions that the collection's keywords depend on."""
    return {
        "collection": collection.name,
        "keymark_version": next((each.version for each in distributions(name="keymark")), ""),
        "wikipedia_index": load_index().fingerprint,
        "keywords_stored": collection.keyword_count,
        "blocked_phrases": _LIST_SEPARATOR.join(blocked_phrases(collection)),
        **{f"{method.id}_version": method.version for method in collection.methods},
        **{f"{method}_version": "outside system" for method in collection.outside_methods},
    }


def object_records(collection: Collection, _: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for item in collection.learning_objects.iterator():
        pages = item.documents.filter(kind=Document.Kind.PAGE).select_related("body")
        yield _described(item) | {
            "pages": [
                _described(page) | {"text": page.body.text} for page in pages.defer("body__layout")
            ]
        }


def _described(item: LearningObject | Document) -> dict[str, Any]:
    subjects = [subject.text for subject in item.subjects]
    return {"id": item.path, "title": item.title, "subjects": subjects}


def object_table(collection: Collection, _: Mapping[str, Any]) -> Table:
    columns = [
        Column("id", "Object"),
        Column("title", "Title"),
        Column("subjects"),
        Column("pages", "Pages", numeric=True),
        Column("words", "Words", numeric=True),
    ]
    rows = (
        [*map(_cell, _described(item).values()), item.page_count, item.word_count]
        for item in collection.learning_objects.iterator()
    )
    return Table("objects", columns, rows, provenance(collection), f"Objects of {collection}.")


def _keyword_lists(
    collection: Collection, query: Mapping[str, Any]
) -> Iterator[tuple[str, str, dict[str, list[Row]]]]:
    """Every document's id, kind and whole lists, unless the query itself names a kind or a cut."""
    switches = Switches.chosen_in(query)
    top = switches.cut if query.get("top") else None
    documents = collection.documents.all()
    if query.get("kind"):
        documents = documents.filter(kind=switches.kind)
    methods = collection.method_labels
    for batch in batches(documents):
        stored = keyword_rows([document.pk for document in batch])
        for document, (_, lists) in zip(batch, stored, strict=True):
            kept = {method: lists[method][:top] for method in methods if method in lists}
            yield document.path, document.kind, kept


def keyword_records(collection: Collection, query: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    return starmap(keywords_line, _keyword_lists(collection, query))


def keyword_table(collection: Collection, query: Mapping[str, Any]) -> Table:
    columns = [
        Column("id", "Document"),
        Column("kind", "Kind"),
        Column("method", "Method"),
        Column("rank", "Rank", numeric=True),
        Column("keyword", "Keyword"),
        Column("score", "Score", numeric=True),
        Column("article"),
    ]
    rows = (
        (path, kind, method, rank, row[0], row[1], row[2] if len(row) > 2 else "")
        for path, kind, lists in _keyword_lists(collection, query)
        for method, ranked in lists.items()
        for rank, row in enumerate(ranked, 1)
    )
    chosen = {name: query[name] for name in ("kind", "top") if query.get(name)}
    settings = chosen | provenance(collection)
    return Table("keywords", columns, rows, settings, f"Keywords of {collection}.")


def finding_records(collection: Collection, _: Mapping[str, Any]) -> Iterable[dict[str, Any]]:
    return finding_rows(collection)


def finding_table(collection: Collection, _: Mapping[str, Any]) -> Table:
    printed = {"rule": "Rule", "documents": "Documents", "state": "State"}
    columns = [Column(key, printed.get(key, "")) for key in _FINDING_KEYS]
    rows = ([_cell(row[key]) for key in _FINDING_KEYS] for row in finding_rows(collection))
    return Table("anomalies", columns, rows, provenance(collection), f"Anomalies of {collection}.")


def _cell(value: Cell | list[str]) -> Cell:
    return _LIST_SEPARATOR.join(value) if isinstance(value, list) else value

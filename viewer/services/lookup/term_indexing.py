"""Building the keyword index: each document lists its terms, and wrap-up merges the lists.

When few lists have changed, only the terms in which they differ are merged again.
"""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import starmap
from typing import NamedTuple, TypeVar

import numpy as np
from django.db import connection, transaction
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from extraction.evaluation import Gold
from extraction.text.matching import phrase_list
from viewer.models import Collection, Document, DocumentTerms
from viewer.services.batching import by_count

INDEXED_KEYWORDS = 15
"""Of each method's list: those that a document's page shows at first."""

_SUBJECT = ""
"""Stands where a method's id would, for a term that is one of the document's subjects."""
_AT_ONCE = 500
_MOST_COMPARED = 2000  # changed lists; with more, merging every term is quicker
_IS_GONE = Q(is_replaced=True) | Q(document=None)

# SQLite takes the bare columns from the row that holds the minimum, provided that the query has no
# other `min` or `max`. Subjects name their terms.
_MERGE = """
    SELECT key, text, min(printf('%d%03d%s', NOT is_subject, rank, text)), is_subject,
           group_concat(DISTINCT methods), group_concat(place)
    FROM posting GROUP BY key ORDER BY key
"""
_DOCUMENT_BITS = 48

T = TypeVar("T")


class _Posting(NamedTuple):
    key: int
    text: str
    rank: int
    is_subject: bool
    choosers: str
    place: int
    """Sorts a term's documents, and ends in the document's id."""


class _TermRow(NamedTuple):
    """A `Term`'s columns. Going through the model would nearly double the time of a merge."""

    key: int
    text: str
    folded: str
    is_subject: bool
    methods: str
    """As JSON."""
    document_count: int
    postings: bytes


def term_keys(phrases: Sequence[str]) -> list[int]:
    """The matcher's keys, signed, as databases store them."""
    return phrase_list(phrases).keys.view(np.int64).tolist()


def terms_of(
    document: Document, gold: Gold, keywords: Mapping[str, Sequence[str]]
) -> DocumentTerms:
    level = gold.level(stemmed=False)
    # An object's subject is listed under the pages that name it, and always under the object.
    is_own = document.has_own_subjects or not document.is_page
    chosen = [
        (gold.subjects[source].text, INDEXED_KEYWORDS, _SUBJECT)
        for source, in_text in zip(level.sources, level.in_text, strict=True)
        if in_text or is_own
    ]
    for method, texts in keywords.items():
        chosen += [(text, rank, method) for rank, text in enumerate(texts[:INDEXED_KEYWORDS])]

    uses = defaultdict(list)
    for key, use in zip(term_keys([text for text, _, _ in chosen]), chosen, strict=True):
        uses[key].append(use)
    after = 0 if document.is_page else INDEXED_KEYWORDS + 1
    postings = []
    for key, own in uses.items():
        texts, ranks, choosers = zip(*own, strict=True)
        place = (after + min(ranks)) << _DOCUMENT_BITS | document.pk
        postings.append(
            _Posting(key, texts[0], min(ranks), _SUBJECT in choosers, ",".join(choosers), place)
        )
    return DocumentTerms(
        collection_id=document.collection_id,
        document_id=document.pk,
        postings=zlib.compress(json.dumps(postings).encode(), level=1),
    )


def refresh(collection: Collection) -> None:
    """Bring the index up to date. Lists are ticked off last, so a run cut short is redone."""
    lists = DocumentTerms.objects.filter(collection=collection)
    due = lists.filter(_IS_GONE | Q(is_indexed=False)).order_by("pk")
    changed = dict(due.values_list("pk", ExpressionWrapper(_IS_GONE, BooleanField())))
    if len(changed) > _MOST_COMPARED or not collection.terms.exists():
        _merge_all(collection, _ids(lists.exclude(_IS_GONE)))
    else:
        _merge_changes(collection, list(DocumentTerms.objects.filter(pk__in=list(changed))))
    Collection.objects.filter(pk=collection.pk).update(term_count=collection.terms.count())
    for ids in _in_batches(changed):
        with transaction.atomic():
            DocumentTerms.objects.filter(pk__in=[pk for pk in ids if changed[pk]]).delete()
            DocumentTerms.objects.filter(pk__in=ids).update(is_indexed=True)


def _merge_all(collection: Collection, list_ids: Sequence[int]) -> None:
    lowest = -(2**63)
    for terms in _in_batches(_merged(_postings(list_ids))):
        _replace(collection, Q(key__range=(lowest, terms[-1].key)), terms)
        lowest = terms[-1].key + 1
    collection.terms.filter(key__gte=lowest).delete()


def _merge_changes(collection: Collection, changed: Sequence[DocumentTerms]) -> None:
    keys = _differing_keys(changed)
    documents = {each.document_id for each in changed}
    for batch in _in_batches(keys):
        for term in collection.terms.filter(key__in=batch).only("collection", "postings"):
            documents.update(term.document_ids)
    current = DocumentTerms.objects.filter(is_replaced=False)
    list_ids = [
        pk for batch in _in_batches(documents) for pk in _ids(current.filter(document__in=batch))
    ]
    postings = (posting for posting in _postings(list_ids) if posting.key in keys)
    terms = {term.key: term for term in _merged(postings)}
    for batch in _in_batches(keys):
        _replace(collection, Q(key__in=batch), [terms[k] for k in batch if k in terms])


def _differing_keys(changed: Iterable[DocumentTerms]) -> set[int]:
    """Of the postings that are not the same in every version of their document's list."""
    by_document = defaultdict(list)
    for each in changed:
        by_document[each.document_id].append(each)
    keys = set()
    for document, lists in by_document.items():
        versions = [set(_unpacked(each.postings)) for each in lists]
        if document is None or not any(each.is_indexed for each in lists):
            versions.append(set())  # it has been deleted, or it is new
        keys |= {posting.key for posting in set.union(*versions) - set.intersection(*versions)}
    return keys


def _ids(rows: QuerySet[DocumentTerms]) -> list[int]:
    return list(rows.values_list("pk", flat=True))


def _in_batches(items: Iterable[T]) -> Iterator[list[T]]:
    return by_count(items, _AT_ONCE)


def _unpacked(blob: bytes | memoryview) -> Iterator[_Posting]:
    return map(_Posting._make, json.loads(zlib.decompress(blob)))


def _postings(list_ids: Sequence[int]) -> Iterator[_Posting]:
    for ids in _in_batches(list_ids):
        for blob in DocumentTerms.objects.filter(pk__in=ids).values_list("postings", flat=True):
            yield from _unpacked(blob)


def _merged(postings: Iterable[_Posting]) -> Iterator[_TermRow]:
    """Terms in the order of their keys."""
    # A nameless database is a temporary file: it sorts any number of postings in little memory.
    with closing(sqlite3.connect("")) as sorter:
        sorter.execute("CREATE TABLE posting (key, text, rank, is_subject, methods, place)")
        sorter.executemany("INSERT INTO posting VALUES (?, ?, ?, ?, ?, ?)", postings)
        yield from starmap(_term, sorter.execute(_MERGE))


def _term(key: int, text: str, _: str, is_subject: int, methods: str, places: str) -> _TermRow:
    documents = [place % 2**_DOCUMENT_BITS for place in sorted(map(int, places.split(",")))]
    return _TermRow(
        key=key,
        text=text,
        folded=folded(text),
        is_subject=bool(is_subject),
        methods=json.dumps(sorted(set(methods.split(",")) - {_SUBJECT})),
        document_count=len(documents),
        postings=np.array(documents, "<i8").tobytes(),
    )


def folded(text: str) -> str:
    # Short enough for any database's index.
    return " ".join(text.casefold().replace("’", "'").replace("-", " ").split())[:200]


def _replace(collection: Collection, which: Q, terms: Sequence[_TermRow]) -> None:
    """Put `terms` in the place of some stored ones, writing only the rows that differ."""
    stored = collection.terms.filter(which)
    old = {
        key: (key, *plain, json.dumps(methods), count, bytes(postings))
        for key, *plain, methods, count, postings in stored.values_list(*_TermRow._fields)
    }
    changed = [term for term in terms if old.pop(term.key, None) != term]
    if old:
        stored.filter(key__in=old).delete()
    if changed:
        _write(collection, changed)


def _write(collection: Collection, terms: Sequence[_TermRow]) -> None:
    columns = ("collection_id", *_TermRow._fields)
    places = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        cursor.execute(
            f"""INSERT INTO viewer_term ({", ".join(columns)})
            VALUES {", ".join([places] * len(terms))} ON CONFLICT (collection_id, key)
            DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in columns[2:])}""",
            [value for term in terms for value in (collection.pk, *term)],
        )

"""Building the keyword index: each document lists its terms, and wrap-up merges the lists."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

import numpy as np
from django.db import transaction

from extraction.evaluation import Gold
from extraction.text.matching import phrase_list
from viewer.models import Collection, Document, DocumentScore, Term
from viewer.models.scores import Against

INDEXED_KEYWORDS = 15
"""Of each method's list: those that a document's page shows at first."""

_SUBJECT = ""
"""Stands where a method's id would, for a term that is one of the document's subjects."""
_AT_ONCE = 500
_FIELDS = ("text", "folded", "is_subject", "methods", "document_count", "postings")

# SQLite takes the bare `text` from the row that holds the minimum. Subjects name their terms.
_MERGE = """
    SELECT key, text, min(printf('%d%03d%s', NOT is_subject, rank, text)), max(is_subject),
           group_concat(DISTINCT methods), group_concat(place)
    FROM posting GROUP BY key ORDER BY key
"""
_DOCUMENT_BITS = 48


def term_keys(phrases: Sequence[str]) -> list[int]:
    """The matcher's keys, signed, as databases store them."""
    return phrase_list(phrases).keys.view(np.int64).tolist()


def terms_of(document: Document, gold: Gold, keywords: Mapping[str, Sequence[str]]) -> bytes:
    """A document's terms: for each, its key, spelling, best rank and who chose it."""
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

    terms: dict[int, list[Any]] = {}
    keys = term_keys([text for text, _, _ in chosen])
    for key, (text, rank, chooser) in zip(keys, chosen, strict=True):
        term = terms.setdefault(key, [key, text, rank, []])
        term[2] = min(term[2], rank)
        term[3].append(chooser)
    return zlib.compress(json.dumps(list(terms.values())).encode(), level=1)


def refresh(collection: Collection) -> None:
    """Merge the documents' terms, and write only the rows that have changed."""
    # A nameless database is a temporary file: it sorts any number of postings in little memory.
    with closing(sqlite3.connect("")) as sorter:
        sorter.execute("CREATE TABLE posting (key, text, rank, is_subject, methods, place)")
        sorter.executemany("INSERT INTO posting VALUES (?, ?, ?, ?, ?, ?)", _postings(collection))
        terms = (_term(collection, *row) for row in sorter.execute(_MERGE))
        lowest = -(2**63)
        while batch := list(islice(terms, _AT_ONCE)):
            _replace_range(collection, lowest, batch)
            lowest = batch[-1].key + 1
    collection.terms.filter(key__gte=lowest).delete()


def _postings(collection: Collection) -> Iterator[tuple[int, str, int, bool, str, int]]:
    scores = DocumentScore.objects.filter(collection=collection).exclude(against=Against.IMPORTED)
    ids = list(scores.values_list("pk", flat=True))
    for start in range(0, len(ids), _AT_ONCE):
        batch = DocumentScore.objects.filter(pk__in=ids[start : start + _AT_ONCE])
        for document, kind, blob in batch.values_list("document", "kind", "terms"):
            after = 0 if kind == Document.Kind.PAGE else INDEXED_KEYWORDS + 1
            for key, text, rank, choosers in json.loads(zlib.decompress(blob)):
                place = (after + rank) << _DOCUMENT_BITS | document
                yield key, text, rank, _SUBJECT in choosers, ",".join(choosers), place


def _term(
    collection: Collection, key: int, text: str, _: str, is_subject: int, methods: str, places: str
) -> Term:
    documents = [place % 2**_DOCUMENT_BITS for place in sorted(map(int, places.split(",")))]
    return Term(
        collection_id=collection.pk,
        key=key,
        text=text,
        folded=folded(text),
        is_subject=bool(is_subject),
        methods=sorted(set(methods.split(",")) - {_SUBJECT}),
        document_count=len(documents),
        postings=np.array(documents, "<i8").tobytes(),
    )


def folded(text: str) -> str:
    # Short enough for any database's index.
    return " ".join(text.casefold().replace("’", "'").replace("-", " ").split())[:200]


def _replace_range(collection: Collection, lowest: int, terms: Sequence[Term]) -> None:
    """Make `terms` all that the index holds from the key `lowest` up to their last."""
    stored = collection.terms.filter(key__range=(lowest, terms[-1].key))
    old = {row[0]: (*row[1:-1], bytes(row[-1])) for row in stored.values_list("key", *_FIELDS)}
    changed = [
        term
        for term in terms
        if old.pop(term.key, None) != tuple(getattr(term, field) for field in _FIELDS)
    ]
    if old or changed:
        with transaction.atomic():
            stored.filter(key__in=old).delete()
            Term.objects.bulk_create(
                changed,
                update_conflicts=True,
                unique_fields=["collection", "key"],
                update_fields=_FIELDS,
            )

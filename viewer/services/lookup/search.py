"""Full-text search over pages, and over the keyword index.

Each page stores its words as the matcher folds them. SQLite and PostgreSQL only index those
terms, so both give the same answers, and what is found is what the document page highlights.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import connection, connections
from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.expressions import RawSQL

from extraction.document import Span
from extraction.search_terms import search_terms
from extraction.text.matching import find
from extraction.text.tokens import Tokens, tokenise
from viewer.models import Collection, Document, DocumentText, Term

_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_CONTEXT = 90  # characters on each side of a match
_MOST_RANKED = 500

_LETTERS = "0-9a-z\x80-\U0010ffff"  # of a folded word, as SQLite's index has it
_FTS_WORD = re.compile(f"[{_LETTERS}]{{3,}}")  # shorter beginnings are too common to help


def _fts(name: str, table: str, key: str, column: str) -> list[str]:
    """SQLite's index of one column's words, and the triggers that keep it up to date."""
    add = f"INSERT INTO {name}(rowid, {column}) VALUES (new.{key}, new.{column});"
    remove = (
        f"INSERT INTO {name}({name}, rowid, {column}) VALUES ('delete', old.{key}, old.{column});"
    )
    actions = {"insert": add, "delete": remove, "update": remove + add}
    return [
        f"""CREATE VIRTUAL TABLE IF NOT EXISTS {name} USING fts5({column}, content={table},
            content_rowid={key}, tokenize=ascii, detail=none, columnsize=0)""",
        *(
            f"CREATE TRIGGER IF NOT EXISTS {name}_{event} AFTER {event} ON {table} BEGIN {sql} END"
            for event, sql in actions.items()
        ),
    ]


_INDEX = {
    "sqlite": [
        *_fts("viewer_search", "viewer_documenttext", "document_id", "terms"),
        *_fts("viewer_term_search", "viewer_term", "id", "folded"),
        # PostgreSQL would refuse a very long title here.
        """CREATE INDEX IF NOT EXISTS viewer_search_names
            ON viewer_document (collection_id, kind, learning_object_id, position, title, path)""",
    ],
    "postgresql": [
        """CREATE INDEX IF NOT EXISTS viewer_search
            ON viewer_documenttext USING gin (string_to_array(terms, ' '))"""
    ],
}
_HOLDING_ALL = {
    "sqlite": "SELECT rowid FROM viewer_search WHERE viewer_search MATCH %s",
    "postgresql": """SELECT document_id FROM viewer_documenttext
        WHERE string_to_array(terms, ' ') @> string_to_array(%s, ' ')""",
}


class Snippet(NamedTuple):
    before: str
    match: str
    after: str


def create_index(using: str, **signal: Any) -> None:
    """Run after every migration. From then on the database keeps the index up to date itself."""
    with connections[using].cursor() as cursor:
        for statement in _INDEX[connections[using].vendor]:
            cursor.execute(statement)


def matching(query: str) -> Q:
    """Documents with the query in their title or id, or with all its words in their text.

    Words in quotation marks must also stand together as they were typed.
    """
    named = Q(title__icontains=query) | Q(path__icontains=query)
    if not (terms := search_terms(query)):
        return named
    holding = Q(pk__in=RawSQL(_HOLDING_ALL[connection.vendor], [terms]))
    if phrases := [Q(text__icontains=phrase.strip()) for phrase in _QUOTED.findall(query)]:
        holding = Q(pk__in=DocumentText.objects.filter(holding, *phrases).values("pk"))
    return named | holding


def terms_holding(collection: Collection, folded: str) -> QuerySet[Term]:
    """Terms of the keyword index that hold the text, from the beginning of one of their words."""
    at_a_beginning = f"(^|[^{_LETTERS}]){re.escape(folded)}"
    holding = Q(folded__contains=folded) & Q(folded__regex=at_a_beginning)  # the quick test first
    words = _FTS_WORD.findall(folded)
    if connection.vendor != "sqlite" or not words:
        return collection.terms.filter(holding)
    sql = "SELECT rowid FROM viewer_term_search WHERE viewer_term_search MATCH %s"
    found = Term.objects.filter(pk__in=RawSQL(sql, [" ".join(f'"{word}"*' for word in words)]))
    # Adding 0 keeps SQLite from walking through all the collection's terms instead.
    found = found.alias(owner=F("collection_id") + 0).filter(owner=collection.pk)
    return found if words == [folded] else found.filter(holding)


def best_first(keys: list[int], query: str) -> list[int]:
    """The pages with the query in their title, then those with it as a phrase, then the rest.

    That means reading every page found, so very many of them stay in their own order.
    """
    if len(keys) > _MOST_RANKED:
        return keys
    phrase = _QUOTED.sub(r"\1", query)
    rank = Case(
        When(title__icontains=phrase, then=0), When(body__text__icontains=phrase, then=1), default=2
    )
    ranks = dict(Document.objects.filter(pk__in=keys).order_by().values_list("pk", rank))
    return sorted(keys, key=lambda key: ranks.get(key, 2))


def spans_of(query: str, tokens: Tokens) -> list[Span]:
    """Where the query stands as a phrase or, if it never does, where its words are."""
    query = _QUOTED.sub(r"\1", query)
    phrase, *words = find(tokens, [query, *query.split()])
    return sorted(phrase or {span for spans in words for span in spans})


def snippets(documents: Sequence[Document], query: str) -> dict[int, Snippet]:
    """The first match in each document that has one, by primary key."""
    found = {}
    for pk, text in DocumentText.objects.filter(document__in=documents).values_list("pk", "text"):
        if spans := spans_of(query, tokenise(text)):
            start, end = spans[0]
            before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
            found[pk] = Snippet(
                "…" + before.partition(" ")[2] if len(before) == _CONTEXT else before,
                text[start:end],
                after.rpartition(" ")[0] + "…" if len(after) == _CONTEXT else after,
            )
    return found

"""Full-text search over pages.

Each page stores its words as the matcher folds them. SQLite and PostgreSQL only index those
terms, so both give the same answers, and what is found is what the document page highlights.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection
from django.db.models import Case, Exists, OuterRef, Q, When
from django.db.models.expressions import RawSQL

from extraction.document import Span
from extraction.search_terms import search_terms
from extraction.text.matching import find
from extraction.text.quotations import Quotation, quotations
from extraction.text.tokens import Tokens, tokenise
from viewer.models import Collection, Document, DocumentText

_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
MOST_READ = 500
"""Finding a phrase, or ranking by one, means reading the pages, so both stop at this many."""

_HOLDING_ALL = {
    "sqlite": "SELECT rowid FROM viewer_search WHERE viewer_search MATCH %s",
    "postgresql": """SELECT document_id FROM viewer_documenttext
        WHERE string_to_array(terms, ' ') @> string_to_array(%s, ' ')""",
}


class Found(NamedTuple):
    documents: Q
    is_cut_short: bool = False


def matching(collection: Collection, query: str) -> Found:
    """Documents that are `holding` the query, or that have it in their title or id."""
    in_text, is_cut_short = holding(collection, query)
    return Found(in_text | Q(title__icontains=query) | Q(path__icontains=query), is_cut_short)


def with_words(text: str) -> Q:
    """Documents with all the words of the text, anywhere."""
    terms = search_terms(text)
    return Q(pk__in=RawSQL(_HOLDING_ALL[connection.vendor], [terms])) if terms else Q(pk__among=[])


def holding(collection: Collection, query: str) -> Found:
    """Documents with all the query's words. Those in quotation marks must also stand as typed."""
    has_words = with_words(query)
    phrases = [Q(text__icontains=phrase.strip()) for phrase in _QUOTED.findall(query)]
    if not phrases:
        return Found(has_words)
    has_phrases = Exists(DocumentText.objects.filter(*phrases, pk=OuterRef("pk")))
    found = collection.documents.filter(has_words, has_phrases)
    keys = list(found.values_list("pk", flat=True)[: MOST_READ + 1])
    return Found(Q(pk__among=keys[:MOST_READ]), len(keys) > MOST_READ)


def best_first(keys: list[int], query: str) -> list[int]:
    """The pages with the query in their title, then those with it as a phrase, then the rest.

    Only the first `MOST_READ` change places.
    """
    phrase, first = _QUOTED.sub(r"\1", query), keys[:MOST_READ]
    rank = Case(
        When(title__icontains=phrase, then=0), When(body__text__icontains=phrase, then=1), default=2
    )
    ranks = dict(Document.objects.filter(pk__among=first).order_by().values_list("pk", rank))
    return sorted(first, key=lambda key: ranks.get(key, 2)) + keys[MOST_READ:]


def spans_of(query: str, tokens: Tokens) -> list[Span]:
    """Where the query stands as a phrase or, if it never does, where its words are."""
    query = _QUOTED.sub(r"\1", query)
    phrase, *words = find(tokens, [query, *query.split()])
    return sorted(phrase or {span for spans in words for span in spans})


def snippets(documents: Sequence[Document], query: str) -> dict[int, Quotation | None]:
    """By primary key, a sentence with the query as a phrase, or else with its longest word."""
    query = _QUOTED.sub(r"\1", query)
    wanted = [query, *sorted(query.split(), key=len, reverse=True)]
    texts = DocumentText.objects.filter(pk__among=[document.pk for document in documents])
    return {
        pk: next(filter(None, quotations(tokenise(text), wanted)), None)
        for pk, text in texts.values_list("pk", "text")
    }

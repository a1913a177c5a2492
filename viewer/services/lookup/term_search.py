"""Finding the terms of the keyword index by the beginnings of their words."""

import re

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.db.models.expressions import RawSQL

from viewer.models import Collection, Term

_LETTERS = "0-9a-z\x80-\U0010ffff"  # of a folded word, as SQLite's index has it
_WORD = re.compile(f"[{_LETTERS}]+")
_MATCHING = "SELECT rowid FROM viewer_term_search WHERE viewer_term_search MATCH %s"
_MANY = 2000


def terms_holding(collection: Collection, folded: str) -> QuerySet[Term]:
    """Terms that hold the text from the beginning of one of their words. It must have a letter."""
    if not (words := _WORD.findall(folded)):
        return Term.objects.none()
    at_a_beginning = f"(^|[^{_LETTERS}]){re.escape(folded)}"
    holding = Q(folded__contains=folded) & Q(folded__regex=at_a_beginning)  # the quick test first
    if connection.vendor != "sqlite":
        return collection.terms.filter(holding)
    found = _indexed_under(collection, words)
    return found if words == [folded] else found.filter(holding)


def _indexed_under(collection: Collection, beginnings: list[str]) -> QuerySet[Term]:
    """Few matches are fetched and sorted. Among many, the first are soon met by reading in order.

    SQLite cannot tell which it will be. Adding 0 to a column keeps it from using that index.
    """
    expression = " ".join(f'"{beginning}"*' for beginning in beginnings)
    with connection.cursor() as cursor:
        cursor.execute(f"{_MATCHING} LIMIT 1 OFFSET {_MANY}", [expression])
        are_many = cursor.fetchone()
    matches = RawSQL(_MATCHING, [expression])
    if are_many:
        return collection.terms.alias(row=F("pk") + 0).filter(row__in=matches)
    return Term.objects.alias(owner=F("collection") + 0).filter(owner=collection.pk, pk__in=matches)

"""Pages of long lists. Each helper makes the same queries however many rows there are, or none."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def page_of(
    items: QuerySet | Sequence[Any], size: int, number: str | None, count: int | None = None
) -> Page:
    """The page nearest to `number`, already read. `count` saves counting the items."""
    paginator = Paginator(items, size)
    if count is not None:
        paginator.count = count
    page = paginator.get_page(number)
    before = (page.number - 1) * size
    after = paginator.count - before - size
    if isinstance(items, QuerySet) and before > max(after, 0):
        # A database skips rows one by one, so later pages are counted from the end.
        page.object_list = list(items.reverse()[max(after, 0) : after + size])[::-1]
    else:
        page.object_list = list(items[before : before + size])
    return page


def in_order(rows: QuerySet[M], keys: Sequence[int]) -> list[M]:
    """The rows with these primary keys, but for any that have been deleted meanwhile."""
    found = {row.pk: row for row in rows.filter(pk__among=keys).order_by()}
    return [found[key] for key in keys if key in found]


def by_owner(rows: QuerySet[M], owner: str, keys: Sequence[int]) -> defaultdict[int, list[M]]:
    """The rows whose foreign key `owner` is one of the keys, by that key."""
    found = defaultdict(list)
    for row in rows.filter(**{f"{owner}__among": keys}):
        found[row.serializable_value(owner)].append(row)
    return found

"""Cutting work into pieces small enough for one transaction, or for memory."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def by_size(items: Iterable[T], size_of: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Consecutive lists whose sizes add up to at most `limit`; a larger item comes alone."""
    batch: list[T] = []
    room = limit
    for item in items:
        size = size_of(item)
        if batch and size > room:
            yield batch
            batch, room = [], limit
        batch.append(item)
        room -= size
    if batch:
        yield batch


def by_count(items: Iterable[T], most: int) -> Iterator[list[T]]:
    """The items in their order, in lists of up to `most`."""
    return by_size(items, lambda _: 1, most)

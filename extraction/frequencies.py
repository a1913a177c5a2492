"""How many of a collection's pages use each word."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from extraction.arrays import Indices, Keys, look_up
from extraction.document import Document
from extraction.text.tokens import tokenise


@dataclass(frozen=True, eq=False)
class CollectionFrequencies:
    pages: int
    keys: Keys
    counts: Indices

    @classmethod
    def count(cls, objects: Iterable[Iterable[Document]]) -> Self:
        """Count over each object's pages. The order of objects and pages does not matter."""
        seen = [np.unique(tokenise(page.prose).keys) for pages in objects for page in pages]
        keys, counts = np.unique(
            np.concatenate([np.empty(0, np.uint64), *seen]), return_counts=True
        )
        return cls(len(seen), keys, counts)

    def pages_with(self, keys: Keys) -> Indices:
        rows, found = look_up(self.keys, keys)
        counts = np.zeros(len(keys), np.intp)
        counts[found] = self.counts[rows[found]]
        return counts

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        np.savez_compressed(stream, pages=self.pages, keys=self.keys, counts=self.counts)
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        stored = np.load(io.BytesIO(data))
        return cls(int(stored["pages"]), stored["keys"], stored["counts"])

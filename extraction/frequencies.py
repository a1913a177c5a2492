"""How a collection uses each word and phrase: what is ordinary in it, and what is special."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np

from extraction.arrays import Indices, Keys, group, look_up
from extraction.document import Document
from extraction.learning.terms import possible_terms
from extraction.text.tokens import tokenise

# Words are counted on every page. Phrases are too many, so they are counted in a sample of the
# objects, about as large as a long textbook.
_SAMPLE_CHARACTERS = 4_000_000
_SAMPLE_OBJECTS = 100
_LARGEST_SAMPLED_OBJECT = _SAMPLE_CHARACTERS // 8
_PAGES_BETWEEN_MERGES = 500
_LEAST_SHARE_IN_SAMPLE = 0.95


class PhraseUse(NamedTuple):
    """For each phrase of one document, its use in the collection, that document included."""

    mentions: Indices
    objects: Indices
    peak: Indices
    """The most mentions in any one object."""


@dataclass(frozen=True, eq=False)
class CollectionFrequencies:
    pages: int
    word_keys: Keys
    word_pages: Indices
    sampled_objects: int
    phrase_keys: Keys
    phrase_use: Indices
    """A row for each field of `PhraseUse`."""

    @classmethod
    def count(cls, objects: Iterable[Iterable[Document]]) -> Self:
        """Count over each object's pages. The order of objects and pages does not matter."""
        words, sample = _WordCounter(), _Sample()
        for pages in objects:
            texts = [page.prose for page in pages]
            for text in texts:
                words.add(text)
            sample.offer(texts)
        words.merge()
        phrases = _count_phrases(sample.objects.values())
        return cls(words.pages, words.keys, words.counts, len(sample.objects), *phrases)

    def pages_with(self, keys: Keys) -> Indices:
        rows, found = look_up(self.word_keys, keys)
        counts = np.zeros(len(keys), np.intp)
        counts[found] = self.word_pages[rows[found]]
        return counts

    def use_of(self, keys: Keys, own_counts: Indices) -> PhraseUse:
        """The use of a document's phrases, whether or not the document was among those counted."""
        rows, found = look_up(self.phrase_keys, keys)
        use = np.zeros((3, len(keys)), np.intp)
        use[:, found] = self.phrase_use[:, rows[found]]
        mentions, objects, peak = use
        if np.count_nonzero(mentions >= own_counts) < _LEAST_SHARE_IN_SAMPLE * len(keys):
            mentions, objects = mentions + own_counts, objects + 1
        return PhraseUse(
            np.maximum(mentions, own_counts), np.maximum(objects, 1), np.maximum(peak, own_counts)
        )

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        np.savez(stream, **{field.name: getattr(self, field.name) for field in fields(self)})
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        stored = np.load(io.BytesIO(data))
        # Indexing by () turns a stored number back into a scalar, and leaves an array as it is.
        return cls(*(stored[field.name][()] for field in fields(cls)))


class _WordCounter:
    def __init__(self) -> None:
        self.pages = 0
        self.keys: Keys = np.empty(0, np.uint64)
        self.counts: Indices = np.empty(0, np.intp)
        self._unmerged: list[Keys] = []

    def add(self, text: str) -> None:
        self.pages += 1
        self._unmerged.append(group(tokenise(text).keys).keys)
        if len(self._unmerged) >= _PAGES_BETWEEN_MERGES:
            self.merge()

    def merge(self) -> None:
        words = group(np.concatenate([self.keys, *self._unmerged]))
        counts = words.counts
        counts[words.of[: len(self.keys)]] += self.counts - 1
        self.keys, self.counts, self._unmerged = words.keys, counts, []


class _Sample:
    """The objects with the lowest hashes, as many as fit: the same in whatever order they come."""

    def __init__(self) -> None:
        self.objects: dict[bytes, Sequence[str]] = {}
        self._size = 0
        self._lowest_dropped: bytes | None = None

    def offer(self, texts: Sequence[str]) -> None:
        size = sum(map(len, texts))
        if not 0 < size <= _LARGEST_SAMPLED_OBJECT:
            return
        digest = blake2b("\0".join(sorted(texts)).encode("utf-8", "surrogatepass")).digest()
        if digest in self.objects or (self._lowest_dropped and digest >= self._lowest_dropped):
            return
        self.objects[digest] = texts
        self._size += size
        while self._size > _SAMPLE_CHARACTERS or len(self.objects) > _SAMPLE_OBJECTS:
            self._lowest_dropped = max(self.objects)
            self._size -= sum(map(len, self.objects.pop(self._lowest_dropped)))


def _count_phrases(objects: Iterable[Sequence[str]]) -> tuple[Keys, Indices]:
    found = [possible_terms(tokenise("\n\n".join(texts))).phrases[:2] for texts in objects]
    phrases = group(np.concatenate([np.empty(0, np.uint64), *(keys for keys, _ in found)]))
    counts = np.concatenate([np.empty(0, np.intp), *(counts for _, counts in found)])
    peak = np.zeros(len(phrases.keys), np.intp)
    np.maximum.at(peak, phrases.of, counts)
    use = np.array([np.bincount(phrases.of, counts), phrases.counts, peak])
    return phrases.keys, np.minimum(use, np.iinfo(np.uint16).max).astype(np.uint16)

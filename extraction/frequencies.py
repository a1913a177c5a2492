"""How a collection uses each word and phrase: what is ordinary in it, and what is special."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np

from extraction.arrays import Indices, Keys, group, look_up, ranges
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
    shared_keys: Keys
    """The phrases that several sampled objects use, ascending, once for each such object."""
    shared_use: Indices
    """For each of those, that object's place in the collection's order, and its mentions."""

    @classmethod
    def count(cls, objects: Iterable[Iterable[Document]]) -> Self:
        """Count over each object's pages. Only `before_and_after` depends on their order."""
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

    def before_and_after(self, keys: Keys, own_counts: Indices) -> Indices:
        """A row of each phrase's mentions in earlier objects, and one of those in later objects.

        The document's own object is known by having all its mentions. One that was not counted
        comes after all that were.
        """
        firsts = self.shared_keys.searchsorted(keys)
        users = self.shared_keys.searchsorted(keys, "right") - firsts
        places, counts = self.shared_use[:, ranges(firsts, users)]
        by_object = np.zeros((self.sampled_objects + 1, len(keys)), np.intp)
        by_object[places, np.arange(len(keys)).repeat(users)] = counts
        fits = np.count_nonzero(by_object >= own_counts, axis=1)
        is_counted = fits.max() >= _LEAST_SHARE_IN_SAMPLE * np.count_nonzero(users)
        own = fits.argmax() if is_counted else self.sampled_objects
        return np.array([by_object[:own].sum(axis=0), by_object[own + 1 :].sum(axis=0)])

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


def _count_phrases(objects: Iterable[Sequence[str]]) -> tuple[Keys, Indices, Keys, Indices]:
    found = [possible_terms(tokenise("\n\n".join(texts))).phrases[:2] for texts in objects]
    phrases = group(np.concatenate([np.empty(0, np.uint64), *(keys for keys, _ in found)]))
    counts = np.concatenate([np.empty(0, np.intp), *(counts for _, counts in found)])
    peak = np.zeros(len(phrases.keys), np.intp)
    np.maximum.at(peak, phrases.of, counts)
    use = np.array([np.bincount(phrases.of, counts), phrases.counts, peak])

    places = np.arange(len(found)).repeat([len(keys) for keys, _ in found])
    shared = (phrases.counts[phrases.of] > 1).nonzero()[0]
    shared = shared[phrases.of[shared].argsort(kind="stable")]
    shared_use = np.array([places[shared], counts[shared]])
    return phrases.keys, _small(use), phrases.keys[phrases.of[shared]], _small(shared_use)


def _small(counts: Indices) -> Indices:
    return np.minimum(counts, np.iinfo(np.uint16).max).astype(np.uint16)

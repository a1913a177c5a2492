"""Each document's counts, and their sums, from which the summary is read."""

import zlib

import numpy as np
from django.db import models
from numpy.typing import ArrayLike, DTypeLike, NDArray

from viewer.models.collections import Collection
from viewer.models.documents import Document


def packed(values: ArrayLike, dtype: DTypeLike) -> bytes:
    return zlib.compress(np.ascontiguousarray(values, dtype).tobytes(), level=1)


def unpacked(blob: bytes | memoryview, dtype: DTypeLike, *shape: int) -> NDArray:
    return np.frombuffer(zlib.decompress(blob), dtype).reshape(shape or -1)


def unpacked_row(blob: bytes | memoryview, dtype: DTypeLike, row: int, length: int) -> NDArray:
    """One row of a packed table, without decompressing those after it."""
    size = length * np.dtype(dtype).itemsize
    start = zlib.decompressobj().decompress(blob, (row + 1) * size)
    return np.frombuffer(start, dtype, length, row * size)


class Against(models.TextChoices):
    """Which gold a score is for. Until a decision changes a document's gold, one serves both."""

    BOTH = "both"
    IMPORTED = "imported"
    REVIEWED = "reviewed"


class LeftOut(models.TextChoices):
    NO_TEXT = "no-text", "No extractable text"
    OTHER_LANGUAGE = "other-language", "Not in English"
    NO_SUBJECTS = "no-subjects", "No subjects"


class DocumentScore(models.Model):
    """One document's `Scores`, for every method and switch."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="scores")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=10, choices=Document.Kind)
    against = models.CharField(max_length=10, choices=Against)
    left_out = models.CharField(max_length=20, choices=LeftOut, default="")
    methods = models.JSONField(default=list)
    counts = models.BinaryField()
    overlap = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(
                fields=["collection", "kind", "left_out", "against", "document"],
                name="score_by_reason",
            )
        ]

    def __str__(self) -> str:
        return f"Scores of document {self.document_id}"


class ScoreGroup(models.Model):
    """The unit that the bootstrap resamples: one object or, in a large collection, several."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="score_groups")
    number = models.BigIntegerField()
    digest = models.CharField(max_length=32, default="")
    """Of all that its rollups were made from."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "number"], name="one_group")]

    def __str__(self) -> str:
        return f"Group {self.number}"


class Rollup(models.Model):
    """The sums over those of a group's documents that every switch treats alike."""

    group = models.ForeignKey(ScoreGroup, models.CASCADE, related_name="rollups", db_index=False)
    kind = models.CharField(max_length=10, choices=Document.Kind)
    stemmed = models.BooleanField()
    in_text = models.BooleanField()
    against = models.CharField(max_length=10, choices=Against)
    excluded = models.BooleanField()

    methods = models.JSONField()
    tally = models.JSONField()
    """Numbers of documents and subjects, by name."""
    counts = models.BinaryField()
    overlap = models.BinaryField()
    ratios = models.BinaryField()
    """For macro averages: each metric's sum over documents, and for how many it is defined."""
    document_ids = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(
                fields=["group", "kind", "stemmed", "in_text", "against", "excluded"],
                name="rollup_by_switch",
            )
        ]

    def __str__(self) -> str:
        return f"Rollup {self.pk}"


class Ranking(models.Model):
    """One method's metrics on each of a rollup's documents, just precise enough to sort by."""

    rollup = models.ForeignKey(Rollup, models.CASCADE, related_name="rankings", db_index=False)
    method = models.CharField(max_length=100)
    grades = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["rollup", "method"], name="ranking_by_method")]

    def __str__(self) -> str:
        return self.method

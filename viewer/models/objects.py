"""Learning objects and the metadata records that describe them."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db import models

from extraction.readers.objects import Subject
from viewer.models.collections import Collection

# Short enough for any database's index, and with no parameter, which would hide that from SQLite.
TITLE_ORDER = models.Func("title", template="LOWER(SUBSTR(%(expressions)s, 1, 200))")


def subject_rows(subjects: Iterable[Subject]) -> list[dict[str, Any]]:
    return [asdict(subject) | {"variants": list(subject.variants)} for subject in subjects]


class HasSubjects(models.Model):
    subject_rows = models.JSONField(default=list)

    class Meta:
        abstract = True

    @property
    def subjects(self) -> list[Subject]:
        """The imported gold as written, repeats included, each with its origin."""
        return [Subject(**row | {"variants": tuple(row["variants"])}) for row in self.subject_rows]


class LearningObject(HasSubjects):
    """Its row, like its documents' rows, outlives a re-import, so decisions can point to it."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="learning_objects")
    source = models.TextField()
    source_path = models.TextField()
    """Its id inside its source. With the source's name, its identity across imports."""
    prefix = models.TextField(default="")
    """Put before its id and its pages' ids if another source came first with the same ids."""
    path = models.TextField()
    """Its id in the collection."""
    title = models.TextField()
    renamed = models.BooleanField(default=False)
    """A user gave it its title, which an import therefore leaves alone."""
    description = models.TextField(default="")
    digest = models.CharField(max_length=32, default="")
    """Of its metadata as last imported."""
    pages_digest = models.CharField(max_length=32, default="")
    page_count = models.PositiveIntegerField(default=0)
    subject_count = models.PositiveIntegerField(default=0)
    word_count = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "path"], name="object_id"),
            models.UniqueConstraint(
                fields=["collection", "source", "source_path"], name="object_identity"
            ),
        ]
        indexes = [
            models.Index(fields=["collection", "id"], name="object_order"),
            models.Index("collection", TITLE_ORDER, "id", name="object_by_title"),
            models.Index(fields=["collection", "word_count", "id"], name="object_by_size"),
            models.Index(fields=["collection", "page_count", "id"], name="object_by_pages"),
            models.Index(fields=["collection", "subject_count", "id"], name="object_by_subjects"),
        ]

    def __str__(self) -> str:
        return self.title


class RecordFile(models.Model):
    """A metadata file, byte for byte. The records of a list share one."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="record_files")
    source = models.TextField()
    path = models.TextField()
    """Inside its source."""
    content = models.BinaryField()
    digest = models.CharField(max_length=32)

    class Meta:
        indexes = [models.Index(fields=["collection", "digest"], name="record_file_digest")]

    def __str__(self) -> str:
        return self.path


class Record(models.Model):
    learning_object = models.ForeignKey(LearningObject, models.CASCADE, related_name="records")
    file = models.ForeignKey(RecordFile, models.CASCADE, related_name="records")
    dialect = models.CharField(max_length=30)
    key = models.TextField(default="")
    """Which record of a list this is; empty when the file describes one item."""
    fields = models.JSONField(default=list)
    """The name and value of every field but the title, description and subjects."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.key or self.file.path

"""The keyword index: one row for each distinct keyword or subject of a collection."""

import numpy as np
from django.db import models

from viewer.models.collections import Collection
from viewer.models.documents import Document


class DocumentTerms(models.Model):
    """What one document adds to the index. A row is never rewritten, and outlives its document or
    its replacement until the index has caught up, so that the index can tell what has changed."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="+")
    is_replaced = models.BooleanField(default=False)
    is_indexed = models.BooleanField(default=False)
    postings = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(
                fields=["collection", "is_indexed", "is_replaced", "document"],
                name="terms_by_state",
            )
        ]

    def __str__(self) -> str:
        return f"Terms of document {self.document_id}"


class Term(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="terms", db_index=False)
    key = models.BigIntegerField()
    """The matcher's key for it, as a signed number."""
    text = models.TextField()
    folded = models.TextField()
    """What a search looks in, and the list is sorted by."""
    is_subject = models.BooleanField()
    methods = models.JSONField()
    """The ids of those that chose it."""
    document_count = models.PositiveIntegerField()
    postings = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "key"], name="one_term")]
        indexes = [
            models.Index(
                fields=["collection", "-document_count", "folded", "is_subject"],
                name="term_by_documents",
            ),
            models.Index(fields=["collection", "folded", "is_subject"], name="term_by_name"),
            models.Index(
                fields=["collection", "-document_count", "folded", "is_subject"],
                condition=models.Q(is_subject=True),
                name="subject_by_documents",
            ),
            models.Index(
                fields=["collection", "folded", "is_subject"],
                condition=models.Q(is_subject=True),
                name="subject_by_name",
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def document_ids(self) -> list[int]:
        """Its documents: pages before pseudo-documents, and then where it ranks highest."""
        return np.frombuffer(self.postings, "<i8").tolist()

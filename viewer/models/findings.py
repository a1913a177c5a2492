"""Findings, the documents that they flag, and what reviewers made of them."""

from django.db import models

from extraction.anomalies.findings import RULES, Remark, Rule
from viewer.models.collections import Collection
from viewer.models.documents import Document
from viewer.models.signed import Signed


class Profile(models.Model):
    """What review needs of a document's text. See `extraction.anomalies.profiles`."""

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True)
    sketch = models.BinaryField()
    topic = models.JSONField()
    absent = models.JSONField()
    evidence = models.JSONField(default=dict)
    """For a pseudo-document's suggestions."""

    def __str__(self) -> str:
        return f"Profile of {self.document}"


class Finding(Signed):
    """One anomaly. It is signed by whoever excluded or dismissed it."""

    class State(models.TextChoices):
        OPEN = "open"
        EXCLUDED = "excluded"
        DISMISSED = "dismissed"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="findings")
    rule_id = models.CharField(max_length=30)
    rank = models.PositiveSmallIntegerField()
    """Its rule's place in the queue."""
    evidence = models.TextField()
    remark_rows = models.JSONField()
    document_count = models.PositiveIntegerField()
    names = models.TextField()
    """What a search looks in: its subjects, and its documents' titles and ids, in lower case."""
    facts = models.JSONField()
    """What it is about, by which the next audit recognises it."""
    digest = models.CharField(max_length=32)
    """Of all that the audit said, so that an unchanged finding is not written again."""
    is_current = models.BooleanField(default=True)
    """False once the anomaly has gone. Its decision and notes are kept in case it comes back."""
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["rank", "id"]
        indexes = [
            models.Index(
                fields=["collection", "state", "rank", "id", "is_current"], name="finding_queue"
            )
        ]

    def __str__(self) -> str:
        return self.rule.label

    @property
    def rule(self) -> Rule:
        return RULES[self.rule_id]

    @property
    def remarks(self) -> list[Remark]:
        return [Remark(*row) for row in self.remark_rows]

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN


class Flag(models.Model):
    """A document's part in a finding."""

    finding = models.ForeignKey(Finding, models.CASCADE, related_name="flags")
    document = models.ForeignKey(Document, models.CASCADE, related_name="flags")
    is_named = models.BooleanField()
    """The finding is about it; otherwise it only shares the fate of one that is named."""
    seen = models.TextField()
    is_excludable = models.BooleanField()
    is_excluded = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["finding", "document"],
                condition=models.Q(is_excluded=True),
                name="flag_excluded",
            )
        ]

    def __str__(self) -> str:
        return str(self.document)


class Note(Signed):
    finding = models.ForeignKey(Finding, models.CASCADE, related_name="notes")
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

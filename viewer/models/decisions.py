"""Reviewers' decisions about subjects. They lie over the imported gold and never change it."""

from django.db import models

from viewer.models.collections import Collection
from viewer.models.objects import LearningObject
from viewer.models.signed import Signed


class Decision(Signed):
    """Each is a row of its own, so that two reviewers never write the same one."""

    class Kind(models.TextChoices):
        ACCEPT = "accept", "Accepted"
        REJECT = "reject", "Rejected"
        ADD = "add", "Added"
        EDIT = "edit", "Edited"
        REMOVE = "remove", "Removed"

    learning_object = models.ForeignKey(LearningObject, models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=10, choices=Kind)
    phrase = models.TextField()
    """The suggestion or subject that was decided on."""
    wording = models.TextField(default="")
    """The subject that results; empty for a rejection or a removal."""
    methods = models.JSONField(default=list)
    """The ids of the methods that agreed on an accepted or rejected suggestion."""

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.wording in ("", self.phrase):
            verb = "Kept one" if self.kind == self.Kind.EDIT else self.get_kind_display()
            return f"{verb} “{self.phrase}”"
        link = "to" if self.kind == self.Kind.EDIT else "as"
        return f"{self.get_kind_display()} “{self.phrase}” {link} “{self.wording}”"


class BlockedPhrase(Signed):
    """No method may return it anywhere in the collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="blocked_phrases")
    phrase = models.TextField()
    learning_object = models.ForeignKey(
        LearningObject, models.SET_NULL, null=True, related_name="blocked_phrases"
    )
    """The object under review when it was blocked, whose history therefore shows it."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Blocked “{self.phrase}” in the whole collection"

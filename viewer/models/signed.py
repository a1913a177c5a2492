"""The columns that say who did something, and when."""

from django.db import models
from django.utils import timezone


class Signed(models.Model):
    reviewer = models.CharField(max_length=150, default="")
    """An account's name, which outlives the account; empty where no login is asked."""
    signed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def who(self) -> str:
        return self.reviewer or "the local user"

"""The columns with which a process takes a piece of background work for itself."""

from django.db import models


class Claimable(models.Model):
    claimed_by = models.CharField(max_length=100, default="")
    """The process that is working on it, if any."""
    attempts = models.PositiveSmallIntegerField(default=0)
    """Counted before the work starts, so that an attempt which kills its process counts too."""
    error = models.TextField(default="")
    """Why it was given up on."""

    class Meta:
        abstract = True

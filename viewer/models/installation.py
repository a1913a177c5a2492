"""What belongs to the whole database: the facts that its hosts share, tokens and logins."""

from django.conf import settings
from django.db import models
from django.db.models.functions import Now


class Installation(models.Model):
    """A single row."""

    sample_offered = models.BooleanField(default=False)
    key_digest = models.CharField(max_length=64, default="")
    index_fingerprint = models.CharField(max_length=200, default="")

    def __str__(self) -> str:
        return "This installation"


class Token(models.Model):
    """Only its digest is kept, so a copy of the database lets nobody in."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Token of {self.user}"


class LoginAttempt(models.Model):
    """A recent login that failed, or whose password is still being checked."""

    origin = models.TextField()
    made = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return f"Login from {self.origin}"

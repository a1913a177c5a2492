"""When a login is needed, how often one may fail, and API tokens."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models.functions import Now

from extraction.errors import KeymarkError
from viewer.models import LoginAttempt, Token

LOCAL_ADDRESSES = ("127.0.0.1", "::1", "localhost")
MOST_FAILED_LOGINS, LOGIN_PERIOD = 10, timedelta(minutes=1)


def login_applies(client_address: str) -> bool:
    """Always, but for a viewer with no account that only this machine can reach."""
    is_local = not settings.OTHER_HOSTS and client_address in LOCAL_ADDRESSES
    return not is_local or User.objects.exists()


def begin_login(origin: str) -> LoginAttempt | None:
    """A row to delete if the password proves right; None if the origin has failed too often.

    Writing before counting holds simultaneous guesses to the limit too. A refusal leaves no row,
    so it never prolongs the wait.
    """
    LoginAttempt.objects.filter(made__lt=Now() - LOGIN_PERIOD).delete()
    attempt = LoginAttempt.objects.create(origin=origin)
    if LoginAttempt.objects.filter(origin=origin).count() <= MOST_FAILED_LOGINS:
        return attempt
    attempt.delete()
    return None


def create_token(username: str) -> str:
    """A new token for the account. Its earlier one stops working."""
    user = User.objects.filter(username=username).first()
    if user is None:
        raise KeymarkError(
            f"There is no account “{username}”. Create one with “keymark createsuperuser”."
        )
    token = secrets.token_urlsafe(32)
    Token.objects.update_or_create(user=user, defaults={"digest": _digest(token)})
    return token


def user_with_token(token: str) -> User | None:
    return User.objects.filter(token__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()

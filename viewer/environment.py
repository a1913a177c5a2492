"""The settings that take more than a look at the environment: the secret key and the database."""

import os
import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from filelock import FileLock

from extraction.errors import KeymarkError


def secret_key(folder: Path) -> str:
    """KEYMARK_SECRET_KEY, or a key that is generated once and that only this user can read."""
    if shared := os.environ.get("KEYMARK_SECRET_KEY"):
        return shared
    path = folder / "secret-key"
    # Two commands that start together must end up with the same key.
    with FileLock(folder / "secret-key.lock"):
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    """PostgreSQL at DATABASE_URL, or else SQLite in the data folder."""
    if url := os.environ.get("DATABASE_URL"):
        return _postgresql(url)
    path = folder / "keymark.sqlite3"
    if not path.exists():
        path.touch(mode=0o600)  # it holds logins, and the folder may be one that others can read
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        # Readers never wait for a writer, and writers queue for the lock instead of failing on it.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 120,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    parsed: dict[str, Any] = {}
    with suppress(ValueError):
        parsed = dict(dj_database_url.parse(url))
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed["NAME"]:
        raise KeymarkError(
            "DATABASE_URL must look like postgres://user:password@host/name. Unset it for SQLite."
        )
    if not find_spec("psycopg"):
        raise KeymarkError("PostgreSQL needs its driver. Run: pip install 'psycopg[binary]'")
    return parsed

"""The secret key, which signs sessions and queued tasks."""

import os
import secrets
from pathlib import Path

from filelock import FileLock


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

"""Where Keymark keeps what it stores between runs."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The folder named by KEYMARK_DATA, or the user's own. It may not exist yet."""
    if chosen := os.environ.get("KEYMARK_DATA"):
        return Path(chosen).expanduser().absolute()
    return user_data_path("keymark", appauthor=False)

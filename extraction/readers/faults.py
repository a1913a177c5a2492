"""Turn the ways in which reading a file can fail into errors that name the file and the cause."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile

from extraction.errors import LimitError, UnreadableError

_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OverflowError)


@contextmanager
def named_faults() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UnreadableError(f"is damaged, cut short or not an archive ({error})") from error
    except OSError as error:
        raise UnreadableError(f"cannot be read ({error.strerror or error})") from error


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Readers give only the cause; this says which file it is about."""
    try:
        yield
    except (LimitError, UnreadableError) as error:
        raise type(error)(f"{path}: {error}") from error

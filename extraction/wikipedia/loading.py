"""Find the index: the user's own if there is one, or else the one that ships with Keymark."""

from functools import cache
from pathlib import Path

from extraction.errors import UnreadableError
from extraction.paths import data_folder
from extraction.wikipedia import storage
from extraction.wikipedia.index import Index, tokeniser_signature

SHIPPED_INDEX = Path(__file__).resolve().parents[1] / "data" / "wikipedia.zip"


def own_index_path() -> Path:
    return data_folder() / "wikipedia.index"


@cache
def load_index() -> Index:
    """Opened once for each process, and mapped so that processes share its memory."""
    own = own_index_path()
    return open_index(own) if own.exists() else shipped_index()


def open_index(path: Path) -> Index:
    try:
        return _checked(*storage.read(path))
    except (OSError, ValueError) as error:
        raise UnreadableError(
            f"The Wikipedia index {path} cannot be used: {error}. Build it again with "
            "“keymark build_wikipedia”, or delete it to use the one that comes with Keymark."
        ) from error


def _checked(header: storage.Header, arrays: storage.Arrays) -> Index:
    if header["tokeniser"] != tokeniser_signature():
        raise ValueError("it was built by a version of Keymark that splits words differently")
    return Index(header, arrays)


@cache
def shipped_index() -> Index:
    header = storage.packed_header(SHIPPED_INDEX)
    unpacked = data_folder() / f"wikipedia-{header['fingerprint']}.cache"
    try:
        return open_index(unpacked)
    except UnreadableError:  # Not unpacked yet, or damaged since.
        arrays = storage.unpack(SHIPPED_INDEX)
    try:
        unpacked.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        storage.write(unpacked, header, arrays)
    except OSError:  # With nowhere to keep it, each process holds its own copy.
        return _checked(header, arrays)
    return open_index(unpacked)

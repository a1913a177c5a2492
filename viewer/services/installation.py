"""Making sure that all who share a database also share its secret key and Wikipedia index."""

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from extraction.errors import KeymarkError
from extraction.wikipedia import load_index
from viewer.models import Installation

_ADOPT = "To change it for every host, stop the others and start this one once with --adopt."


def _key_digest() -> str:
    return salted_hmac(
        "keymark.installation", "", settings.SECRET_KEY, algorithm="sha256"
    ).hexdigest()


def _is_shared() -> bool:
    return connection.vendor != "sqlite"


def found() -> None:
    """The first command to use a database settles its key and, if hosts can share it, its index."""
    if not Installation.objects.exists():
        index = load_index().fingerprint if _is_shared() else ""
        Installation.objects.get_or_create(
            pk=1, defaults={"key_digest": _key_digest(), "index_fingerprint": index}
        )


def adopt() -> None:
    """Make this host's key and index the ones that all others must have."""
    Installation.objects.update(
        key_digest=_key_digest(), index_fingerprint=load_index().fingerprint
    )


def check_key() -> None:
    if Installation.objects.get().key_digest != _key_digest():
        raise KeymarkError(
            "This secret key is not the one that the database was set up with. Set"
            f" KEYMARK_SECRET_KEY to that key, which all hosts must share. {_ADOPT}"
        )


def has_current_index() -> bool:
    return Installation.objects.get().index_fingerprint == load_index().fingerprint


def check_index() -> None:
    """Refuse an index other than the shared one. On SQLite, one machine's, a new index is taken."""
    if has_current_index():
        return
    own = load_index().fingerprint
    if _is_shared():
        raise KeymarkError(
            f"This host's Wikipedia index ({own}) is not the one that the database's keywords are"
            f" made with ({Installation.objects.get().index_fingerprint}). Give every host the same"
            f" version of Keymark and the same wikipedia.index file, or none. {_ADOPT}"
        )
    Installation.objects.update(index_fingerprint=own)

"""The web server of `serve`."""

import socket

import waitress
from django.conf import settings

from extraction.errors import KeymarkError
from extraction.readers.limits import UPLOAD_SIZE
from viewer.services.access import LOCAL_ADDRESSES

_EVERY_ADDRESS = ("0.0.0.0", "::", "")
_THREADS = 8


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise KeymarkError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another with --host or --port."
        ) from None


def address_of(host: str, port: int) -> str:
    name = socket.gethostname() if host in _EVERY_ADDRESS else _as_host_name(host)
    return f"http://{name}:{port}/"


def other_hosts(host: str) -> list[str]:
    """The names besides this machine's own to which a server that listens on `host` answers."""
    if host in LOCAL_ADDRESSES:
        return settings.OTHER_HOSTS
    if host in _EVERY_ADDRESS:
        # Any name will do where none was given: each of them leads to the login page.
        return settings.OTHER_HOSTS or ["*"]
    return [*settings.OTHER_HOSTS, _as_host_name(host)]


def _as_host_name(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def serve(listener: socket.socket, host: str) -> None:
    from viewer.wsgi import application  # loads the middleware, which only this process needs

    settings.OTHER_HOSTS = other_hosts(host)
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *settings.OTHER_HOSTS]
    waitress.serve(
        application,
        sockets=[listener],
        threads=_THREADS,
        ident="Keymark",
        # Well above the upload limit, whose own refusal explains itself better than waitress's.
        max_request_body_size=2 * UPLOAD_SIZE.most,
    )

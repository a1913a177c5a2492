"""Who is working on what, and taking over from processes that have died.

A claim names its holder in a way that lets any other process see whether it still lives, so no
work waits for a lease to run out.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
from django.db import connection, transaction

from viewer.models import Collection, Document
from viewer.services.analysis.queue import queue_refresh

_SECONDS_BETWEEN_TRIES = 0.2
# By default the session of a host that has lost power lingers for two hours.
_NOTICE_LOST_HOST = (
    "SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6"
)
_SESSIONS = "SELECT pid || ':' || extract(epoch FROM backend_start) FROM pg_stat_activity"


def own_name() -> str:
    """On SQLite, this process. On PostgreSQL, which several hosts share, its session there."""
    if connection.vendor == "sqlite":
        return _name_of(psutil.Process())
    with connection.cursor() as cursor:
        cursor.execute(_NOTICE_LOST_HOST)
        cursor.execute(f"{_SESSIONS} WHERE pid = pg_backend_pid()")
        return cursor.fetchone()[0]


def _name_of(process: psutil.Process) -> str:
    # Process ids are reused, as after a reboot; an id with its start time is not.
    return f"{process.pid}:{process.create_time():.2f}"


def is_alive(name: str) -> bool:
    pid = int(name.partition(":")[0])
    if connection.vendor == "sqlite":
        try:
            process = psutil.Process(pid)
            return _name_of(process) == name and process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False
    with connection.cursor() as cursor:
        cursor.execute(f"{_SESSIONS} WHERE pid = %s", [pid])
        session = cursor.fetchone()
    # The start of another role's session is hidden, so its id alone has to do.
    return session is not None and session[0] in (name, None)


@contextmanager
def locked(collection_id: int) -> Iterator[Collection | None]:
    """A transaction with the collection as it is now, or None if it has been deleted.

    Every writer of its documents locks it first, so PostgreSQL has no deadlock to break.
    """
    with transaction.atomic():
        yield Collection.objects.select_for_update(no_key=True).filter(pk=collection_id).first()


def release(collection_id: int, name: str) -> None:
    """Put back whatever `name` holds. The attempt stays counted."""
    with locked(collection_id):
        Collection.objects.filter(pk=collection_id, claimed_by=name).update(claimed_by="")
        Document.objects.filter(
            collection=collection_id, state=Document.State.PENDING, claimed_by=name
        ).update(claimed_by="")


def take_over_from_the_dead(collection: Collection) -> None:
    holders = collection.documents.filter(state=Document.State.PENDING, claimed_by__gt="")
    for name in {collection.claimed_by, *holders.order_by().values_list("claimed_by", flat=True)}:
        if name and not is_alive(name):
            release(collection.pk, name)
    if collection.importer and not is_alive(collection.importer):
        end_import(collection.pk, collection.importer)


def end_import(collection_id: int, name: str) -> None:
    """Let background work resume. What an import stored before it was cut short gets its turn."""
    with locked(collection_id) as collection:
        if collection and collection.importer == name:
            Collection.objects.filter(pk=collection_id).update(importer="")
            if collection.import_unfinished:
                queue_refresh(collection)


@contextmanager
def importing_into(collection: Collection) -> Iterator[bool]:
    """Wait to be the only one that adds or removes its objects over several transactions.

    Gives whether the one before was cut short.
    """
    name = own_name()
    while True:
        with locked(collection.pk) as current:
            if current is None or not (current.importer and is_alive(current.importer)):
                row = Collection.objects.filter(pk=collection.pk)
                row.update(importer=name, import_unfinished=True)
                break
        time.sleep(_SECONDS_BETWEEN_TRIES)
    try:
        yield current is not None and current.import_unfinished
    finally:
        end_import(collection.pk, name)

"""Creating and migrating the database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_ADVISORY_LOCK = int.from_bytes(b"keymark")


def prepare_database() -> None:
    """Bring the tables up to date. Any number of processes may do so at once."""
    if _is_current():
        return
    with _only_migrator():
        if connection.vendor == "sqlite":
            # Readers then never wait for a writer. The file remembers this.
            connection.cursor().execute("PRAGMA journal_mode=WAL")
        call_command("migrate", verbosity=0, skip_checks=True)


def _is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@contextmanager
def _only_migrator() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])

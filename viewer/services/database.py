"""Creating and migrating the database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from viewer.services import installation

_ADVISORY_LOCK = int.from_bytes(b"keymark")


def prepare_database() -> None:
    """Bring the tables up to date. Any number of processes may do so at once."""
    with _only_migrator():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # Django records a migration after committing it, and a kill in between would leave
            # tables that it then tries to create again. SQLite needs its checks off beforehand.
            with connection.constraint_checks_disabled(), transaction.atomic():
                call_command("migrate", verbosity=0, skip_checks=True)
        installation.found()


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

"""Creating and migrating the database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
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
                if not connection.introspection.table_names():
                    _create_tables(executor)
                call_command("migrate", verbosity=0, skip_checks=True)
        installation.found()


def _create_tables(executor: MigrationExecutor) -> None:
    """Today's tables in one go. Replaying their history would be a quarter of a first import."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
    for app, name in executor.loader.disk_migrations:
        executor.recorder.record_applied(app, name)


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

"""The base of every command that uses the database."""

from typing import Any

from django.core.management import BaseCommand

from viewer.services.database import prepare_database


class DatabaseCommand(BaseCommand):
    """Creates and migrates the database before it runs."""

    requires_system_checks = []  # they import every view, which only slows a command's start

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_database()
        return super().execute(*args, **options)

"""The base of every command that uses the database."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand

from extraction.processes import usable_cores
from viewer.services import installation
from viewer.services.database import prepare_database

_MOST_STANDING_WORKERS = 4  # each holds its memory even while it is idle


class DatabaseCommand(BaseCommand):
    """Creates and migrates the database before it runs."""

    requires_system_checks = []  # they import every view, which only slows a command's start

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_database()
        return super().execute(*args, **options)


class WorkerCommand(DatabaseCommand):
    """Runs workers until it is stopped."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_worker_arguments(parser, min(usable_cores(), _MOST_STANDING_WORKERS))

    def join_installation(self, options: dict[str, Any]) -> None:
        if options["adopt"]:
            installation.adopt()
        installation.check_key()
        installation.check_index()


def add_worker_arguments(parser: ArgumentParser, processes: int) -> None:
    parser.add_argument(
        "--processes",
        type=_at_least_one,
        default=processes,
        metavar="N",
        help="how many documents to work on at once; default: %(default)s",
    )
    parser.add_argument(
        "--adopt",
        action="store_true",
        help="make this host's secret key and Wikipedia index the ones that all hosts must have",
    )


def _at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)

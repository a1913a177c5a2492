from argparse import ArgumentParser
from typing import Any

from viewer.management.base import DatabaseCommand
from viewer.services.scores import systems
from viewer.services.stored import collection_named


class Command(DatabaseCommand):
    help = "Remove an outside system's keywords from a collection."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("system")
        parser.add_argument("--collection", required=True, metavar="NAME")

    def handle(self, system: str, collection: str, **options: Any) -> None:
        systems.remove(collection_named(collection), system)
        self.stdout.write(f"Removed “{system}”.")

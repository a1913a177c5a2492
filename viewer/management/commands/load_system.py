from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from viewer.management.base import DatabaseCommand
from viewer.services.scores import systems
from viewer.services.stored import collection_named


class Command(DatabaseCommand):
    help = "Load another extractor's ranked keywords, to be shown and scored beside Keymark's."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="JSON Lines, as `keywords` writes them.")
        parser.add_argument("--collection", required=True, metavar="NAME")
        parser.add_argument("--name", default="", help="Default: the name that the file gives it.")

    def handle(self, file: Path, collection: str, name: str, **options: Any) -> None:
        with file.open("rb") as stream:
            loaded = systems.load(collection_named(collection), stream, file.name, name)
        self.stdout.write(str(loaded))
        self.stderr.write("Scoring is queued: run `keymark extract`, unless a worker is running.")

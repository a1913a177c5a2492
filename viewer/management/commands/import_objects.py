from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tqdm import tqdm

from extraction.errors import KeymarkError
from extraction.plurals import counted
from extraction.processes import give_way
from extraction.readers import read_source
from extraction.readers.objects import Outcome
from extraction.wikipedia import load_index
from viewer.management.base import DatabaseCommand
from viewer.models import Import
from viewer.services.editing import collection_name
from viewer.services.intake.catalogue import first_unused
from viewer.services.intake.importing import stage


class Command(DatabaseCommand):
    help = "Import folders, archives or files, and queue their extraction."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--collection", metavar="NAME", help="created if new; default: the first path's name"
        )
        parser.add_argument(
            "--add",
            action="store_true",
            help="keep an earlier source of the same name, instead of updating it",
        )

    def execute(self, *args: Any, **options: Any) -> str | None:
        # An import keeps one core busy, so a new installation unpacks its index on another.
        # If that fails, extraction tries again and says why.
        with ThreadPoolExecutor(1, initializer=give_way) as background:
            background.submit(load_index)
            return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["collection"] and collection_name(options["collection"])
        paths = list(dict.fromkeys(Path(path).resolve() for path in options["paths"]))
        if missing := [str(path) for path in paths if not path.exists()]:
            raise KeymarkError(f"There is no file or folder {', '.join(missing)}.")
        source_names: set[str] = set()
        refusals = []
        for path in paths:
            try:
                with read_source(path) as source:
                    # The second of two folders with one name is no new edition of the first.
                    source.name = first_unused(source.name, source_names)
                    source_names.add(source.name)
                    name = name or source.name
                    bar = tqdm(total=source.page_count, unit="page", leave=False, disable=None)
                    updating = "" if options["add"] else name
                    with bar, stage(source, on_pages=bar.update, updating=updating) as staged:
                        done = staged.store(name, add=options["add"])
            except KeymarkError as error:
                refusals.append(str(error))
            else:
                self._report(done)
        if refusals:
            raise KeymarkError("\n".join(refusals))

    def _report(self, done: Import) -> None:
        for line in done.lines.filter(outcome=Outcome.FAILED):
            self.stderr.write(f"{done.source}: {line.path}: {line.detail}")
        collection = done.collection
        self.stdout.write(
            f"{done.source}: objects {done.objects_added:,} added,"
            f" {done.objects_updated:,} updated, {done.objects_unchanged:,} unchanged;"
            f" pages {done.pages_added:,} added, {done.pages_replaced:,} replaced,"
            f" {done.pages_removed:,} removed.\n"
            f"“{collection}” now has {counted(collection.object_count, 'object')},"
            f" {counted(collection.page_count, 'page')}"
            f" and {counted(collection.subject_count, 'subject')}."
        )

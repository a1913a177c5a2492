import signal
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from extraction.errors import KeymarkError
from extraction.wikipedia import storage
from extraction.wikipedia.building.build import build_index
from extraction.wikipedia.loading import own_index_path


class Command(BaseCommand):
    help = "Build a Wikipedia index from MediaWiki XML dumps. It replaces the one that is shipped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "dumps", nargs="+", type=Path, metavar="DUMP", help="XML, plain or as .bz2 or .gz."
        )
        parser.add_argument(
            "--pack",
            type=Path,
            metavar="ZIP",
            help="Also write the compressed form in which an index ships with Keymark.",
        )

    def handle(self, dumps: list[Path], pack: Path | None, verbosity: int, **options: Any) -> None:
        if pack and (pack.is_dir() or not pack.parent.is_dir()):  # Said now, not hours later.
            raise KeymarkError(f"--pack must name a file in a folder that exists, not {pack}.")
        # Stopping by either signal then removes the scratch files, which can be many gigabytes.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        destination = own_index_path()
        build_index(dumps, destination, show_progress=verbosity > 0)
        header, arrays = storage.read(destination)
        if pack:
            storage.pack(pack, header, arrays)
        self.stdout.write(
            f"Indexed {header['articles']:,} articles and {len(arrays['phrase_keys']):,} anchors "
            f"in {destination}.\nRestart any running server or worker to use it."
        )

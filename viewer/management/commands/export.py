import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from extraction.errors import KeymarkError
from extraction.processes import usable_cores
from viewer.management.base import DatabaseCommand
from viewer.models import Collection
from viewer.services.analysis.queue import progress_of
from viewer.services.exports import EXPORTS, FORMATS, export
from viewer.services.scores import charts
from viewer.services.scores.summary import summarise
from viewer.services.scores.switches import SWITCHES, Switches
from viewer.services.stored import collection_named

_OWN_FORMATS = {"chart": "svg", "metadata": "zip", "site": "html"}


class Command(DatabaseCommand):
    help = "Write a collection's objects, keywords, scores, charts, anomalies, metadata or site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=[*EXPORTS, *_OWN_FORMATS])
        parser.add_argument("--collection", required=True, metavar="NAME")
        parser.add_argument(
            "--format",
            choices=[*FORMATS, *_OWN_FORMATS.values()],
            help="Default: the one that --output ends in, or else the usual one for WHAT.",
        )
        parser.add_argument("--output", type=Path, metavar="PATH", help="Default: standard output.")
        parser.add_argument("--chart", choices=charts.CHARTS, default=next(iter(charts.CHARTS)))
        parser.add_argument(
            "--without-reasons",
            action="store_true",
            help="Write a site in half the time, by not saying why each keyword was chosen.",
        )
        for switch in SWITCHES:
            parser.add_argument(f"--{switch.name}", choices=switch.choices, help=switch.help)

    def handle(self, what: str, output: Path | None, **options: Any) -> None:
        collection = collection_named(options["collection"])
        format_id = _format_for(what, options["format"], output)
        if what not in ("objects", "metadata"):
            self._warn_if_unfinished(collection)
        if what == "site":
            self._write_site(collection, output, explain=not options["without_reasons"])
            return
        if format_id in ("xlsx", "zip") and output is None and sys.stdout.isatty():
            raise KeymarkError(f"A {format_id} file is not for the terminal: give --output.")

        with _opened(output) as stream:
            if what == "metadata":
                from viewer.services.review.writeback import write_metadata  # imports lxml

                for warning in write_metadata(collection, stream):
                    self.stderr.write(warning)
            elif what == "chart":
                summary = summarise(collection, Switches.chosen_in(options))
                stream.write(charts.standalone(options["chart"], collection, summary).encode())
            else:
                stream.writelines(export(collection, what, format_id, options))

    def _warn_if_unfinished(self, collection: Collection) -> None:
        progress = progress_of(collection)
        if progress.is_busy:
            self.stderr.write(
                f"“{collection}” has work pending, so this export is incomplete or out of date."
                " Run `keymark extract` first."
            )
        if progress.failed:
            self.stderr.write(f"Documents that could not be extracted: {progress.failed}.")

    def _write_site(self, collection: Collection, folder: Path | None, explain: bool) -> None:
        from viewer.views.site import write_site  # imports every view

        if folder is None:
            raise KeymarkError("A site is a folder of files: give --output.")
        write_site(collection, folder, usable_cores(), explain)
        self.stderr.write(f"Open {folder / 'index.html'}")


def _format_for(what: str, asked: str | None, output: Path | None) -> str:
    if own := _OWN_FORMATS.get(what):
        if asked not in (None, own):
            raise KeymarkError(f"“{asked}” does not suit {what}, which is always {own}.")
        return own
    by_ending = {f".{each.extension}": format_id for format_id, each in FORMATS.items()}
    return asked or by_ending.get(
        output.suffix.lower() if output else "", EXPORTS[what].default_format
    )


@contextmanager
def _opened(path: Path | None) -> Iterator[IO[bytes]]:
    """A failed export leaves any earlier file as it was."""
    if path is None:
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as stream:
            yield stream
    else:
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        try:
            with partial.open("wb") as stream:
                yield stream
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

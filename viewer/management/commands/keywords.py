import json
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from extraction.analysis import Analysis
from extraction.errors import KeymarkError
from extraction.jsonl import keywords_line, row_of
from extraction.keywords import Keyword
from extraction.methods import DEFAULT_METHOD, METHODS, get_method
from extraction.readers.documents import read_documents


class Command(BaseCommand):
    help = "Print the keywords of HTML, text or JSON Lines files. It needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--method",
            action="append",
            dest="methods",
            metavar="M",
            help=f"May be repeated. One of {', '.join(METHODS)}. Default: {DEFAULT_METHOD}.",
        )
        parser.add_argument(
            "--top", type=int, metavar="N", help="Default: each method's own natural number."
        )
        parser.add_argument("--format", choices=("table", "jsonl"), default="table")

    def handle(
        self, files: list[Path], methods: list[str] | None, top: int | None, **options: Any
    ) -> None:
        if top is not None and top < 1:
            raise KeymarkError(f"--top must be at least 1, not {top}.")
        chosen = [get_method(method_id) for method_id in methods or [DEFAULT_METHOD]]
        for path in files:
            for name, document in read_documents(path):
                analysis = Analysis(document)
                if not analysis.tokens.word_count:
                    self.stderr.write(f"{name} has no text to extract from.")
                elif not analysis.is_english:
                    self.stderr.write(f"{name} is not in English, so it gets no keywords.")
                keywords = {method.id: analysis.keywords(method, top) for method in chosen}
                if options["format"] == "jsonl":
                    rows = {method: map(row_of, ranked) for method, ranked in keywords.items()}
                    self.stdout.write(json.dumps(keywords_line(name, "page", rows)))
                else:
                    self.stdout.write("\n".join(_table(name, keywords)) + "\n")


def _table(name: str, keywords: Mapping[str, Sequence[Keyword]]) -> Iterator[str]:
    for method_id, ranked in keywords.items():
        yield f"{name} ({method_id})"
        width = max((len(keyword.text) for keyword in ranked), default=0)
        for rank, keyword in enumerate(ranked, 1):
            row = f"{rank:4}  {keyword.text:{width}}  {keyword.score:7.3f}  {keyword.article or ''}"
            yield row.rstrip()
        yield ""

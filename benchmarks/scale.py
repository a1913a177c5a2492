"""Every command, page and export on a small and a large collection, and on very long documents.

`python -m benchmarks.scale SMALL LARGE` chooses other numbers of pages. The large collection's
site takes many minutes and gigabytes of disk, so it is written only with `--large-site`.
"""

import argparse
import json
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.common import Table
from benchmarks.generated import PAGE_WORDS, write_course
from benchmarks.hosts import Host, Usage, scratch_host

_SMALL, _LARGE = 2000, 20_000
_PAGES_IN_AN_OBJECT = 5
_WORDS_IN_2M_CHARACTERS = 320_000
_EXPORTS = (
    ("objects", "jsonl"),
    ("keywords", "jsonl"),
    ("keywords", "csv"),
    ("summary", "xlsx"),
    ("documents", "csv"),
    ("anomalies", "jsonl"),
    ("metadata", "zip"),
)


class _Figures(NamedTuple):
    commands: dict[str, Usage]
    pages: dict[str, tuple[float, int, int]]
    """Milliseconds, queries and bytes."""


def report(small: int = _SMALL, large: int = _LARGE, large_site: bool = False) -> Iterator[Table]:
    before, after = _collection(small, with_site=True), _collection(large, large_site)
    sizes = (f"{small:,} pages", f"{large:,} pages")
    note = f"Generated pages of about {PAGE_WORDS:,} words, {_PAGES_IN_AN_OBJECT} to an object."
    yield _commands_table("Commands by collection size", sizes, before, after, large / small, note)
    yield _pages_table("Pages by collection size", sizes, before, after)

    for title, sizes, shapes in (
        (
            "One long page",
            ("0.5M characters", "2M characters"),
            [(1, _WORDS_IN_2M_CHARACTERS // 4), (1, _WORDS_IN_2M_CHARACTERS)],
        ),
        ("One large object", ("125 pages", "500 pages"), [(125, PAGE_WORDS), (500, PAGE_WORDS)]),
    ):
        before, after = (_one_object(*shape) for shape in shapes)
        yield _commands_table(f"{title}: commands", sizes, before, after, 4)
        yield _pages_table(f"{title}: pages", sizes, before, after)


def _collection(pages: int, with_site: bool) -> _Figures:
    with scratch_host() as host:
        course = write_course(host.folder / "course", pages // _PAGES_IN_AN_OBJECT)
        commands = _import_and_extract(host)
        times = _page_times(host)
        for what, format_id in [*_EXPORTS, *[("site", "html")] * with_site]:
            output = host.folder / f"{what}.{format_id}"
            commands[f"export {what} ({format_id})"] = host.measure(
                "export", what, "--collection", "course", "--output", output
            )
        commands["import_objects, unchanged"] = host.measure("import_objects", course)
        extra = write_course(host.folder / "extra", 1)
        commands["import_objects, one more object"] = host.measure(
            "import_objects", extra, "--collection", "course"
        )
        commands["extract, one more object"] = host.measure("extract")
        commands["train"] = host.measure("train", "--collection", "course")
        return _Figures(commands, times)


def _one_object(pages: int, page_words: int) -> _Figures:
    with scratch_host() as host:
        write_course(host.folder / "course", 1, pages, page_words)
        commands = _import_and_extract(host)
        times = _page_times(host, "object", "document", "pseudo-document", "review-object")
        return _Figures(commands, times)


def _import_and_extract(host: Host) -> dict[str, Usage]:
    host.run("extract")  # creates the database and unpacks the index, which is done only once
    return {
        "import_objects": host.measure("import_objects", host.folder / "course"),
        "extract": host.measure("extract"),
    }


def _page_times(host: Host, *names: str) -> dict[str, tuple[float, int, int]]:
    script = f"from benchmarks.page_times import main; main({names})"
    return json.loads(host.run("shell", "--no-imports", "--command", script))


def _commands_table(
    title: str,
    sizes: tuple[str, str],
    before: _Figures,
    after: _Figures,
    growth: float,
    note: str = "",
) -> Table:
    header = [
        "Command",
        *(f"s, {size}" for size in sizes),
        "Ratio for equal text",
        *(f"Peak MB, {size}" for size in sizes),
        "Ratio",
    ]
    rows = []
    for name, small in before.commands.items():
        if name not in after.commands:
            rows.append([name, small.seconds, "not run", "", round(small.megabytes), "", ""])
            continue
        large = after.commands[name]
        time = [small.seconds, large.seconds, f"{large.seconds / small.seconds / growth:.2f}"]
        memory = [round(small.megabytes), round(large.megabytes)]
        rows.append([name, *time, *memory, f"{large.megabytes / small.megabytes:.2f}"])
    return Table(title, header, rows, note)


def _pages_table(title: str, sizes: tuple[str, str], before: _Figures, after: _Figures) -> Table:
    header = ["Page", *(f"ms, {size}" for size in sizes), "Ratio", "Queries", "kB"]
    rows = []
    for name, (small, small_queries, small_size) in before.pages.items():
        large, large_queries, large_size = after.pages[name]
        queries = f"{small_queries} / {large_queries}"
        kilobytes = f"{round(small_size / 1000)} / {round(large_size / 1000)}"
        rows.append([name, small, large, f"{large / small:.2f}", queries, kilobytes])
    return Table(title, header, rows, "The best of nine requests, without the network.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks.scale")
    parser.add_argument("small", nargs="?", type=int, default=_SMALL)
    parser.add_argument("large", nargs="?", type=int, default=_LARGE)
    parser.add_argument("--large-site", action="store_true")
    for table in report(**vars(parser.parse_args())):
        print(table.markdown(), end="\n\n", flush=True)

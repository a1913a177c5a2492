"""`kill -9` at random moments, and many readers beside an upload and an extraction.

`python -m benchmarks.faults ROUNDS SECONDS` chooses the number of rounds and the readers' time.
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import postgres
from benchmarks.common import Table
from benchmarks.crowd import crowd_table
from benchmarks.generated import write_course
from benchmarks.hosts import Host, children_of, kill_and_count_orphans, scratch_host

_OBJECTS = 24
_PATIENCE_SECONDS = 300
_COLUMNS = ("Servers killed", "Workers killed", "Imports killed", "Orphans", "Stuck", "Different")


def report(rounds: int = 20, seconds: int = 60) -> Iterator[Table]:
    with scratch_host() as host:
        rows = [["SQLite", *_kill_rounds(host, rounds)]]
    with postgres.cluster() as url, scratch_host(DATABASE_URL=url) as host:
        rows.append(["PostgreSQL", *_kill_rounds(host, rounds)])
    yield Table(
        "kill -9 at random moments",
        ["Database", *_COLUMNS],
        rows,
        f"Each round imports {5 * _OBJECTS} pages beside `serve` and a second `worker`, kills a"
        " worker's process at one moment and everything at another, restarts, and repeats the"
        " import. Its objects, keywords, anomalies and summary are compared with an undisturbed"
        " run's.",
    )
    yield crowd_table(seconds)


def _kill_rounds(host: Host, rounds: int) -> list[int]:
    course = write_course(host.folder / "course", _OBJECTS)
    host.run("import_objects", course, "--collection", "first")  # keeps the sample course out
    host.run("extract")
    start = time.monotonic()
    host.run("import_objects", course, "--collection", "undisturbed")
    importing = time.monotonic() - start
    host.run("extract")
    duration = time.monotonic() - start
    expected = host.results("undisturbed")

    chance = random.Random(0)
    tally: Counter[str] = Counter()
    for number in range(rounds):
        name = f"round {number}"
        # The import is a small part of the whole, so every other round aims at it alone.
        span = duration if number % 2 else importing
        moments = sorted(chance.uniform(0, span) for _ in range(2))
        tally += _disturb(host, course, name, moments, chance)
        host.serve("--processes", 1)
        host.start("worker", "--processes", 1)
        host.run("import_objects", course, "--collection", name)
        tally["Stuck"] += not host.settles(_PATIENCE_SECONDS)
        host.stop()
        tally["Different"] += host.results(name) != expected
    return [tally[column] for column in _COLUMNS]


def _disturb(
    host: Host, course: Path, name: str, moments: Sequence[float], chance: random.Random
) -> Counter[str]:
    """Begin an import. Kill a worker at the first moment, and everything at the second."""
    server, _ = host.serve("--processes", 1)
    worker = host.start("worker", "--processes", 1)
    importer = host.start("import_objects", course, "--collection", name)
    start = time.monotonic()
    tally: Counter[str] = Counter()

    time.sleep(moments[0])
    # A server's first child is its web process.
    while not (workers := children_of(server)[1:] + children_of(worker)):
        time.sleep(0.05)
    with suppress(psutil.NoSuchProcess):
        chance.choice(workers).kill()
        tally["Workers killed"] += 1

    time.sleep(max(0, start + moments[1] - time.monotonic()))
    tally["Imports killed"] += importer.poll() is None
    tally["Servers killed"] += server.poll() is None
    tally["Orphans"] += sum(map(kill_and_count_orphans, (importer, server, worker)))
    return tally


if __name__ == "__main__":
    for table in report(*map(int, sys.argv[1:])):
        print(table.markdown(), end="\n\n", flush=True)

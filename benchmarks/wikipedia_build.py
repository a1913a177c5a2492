"""The time and memory that `build_wikipedia` takes, and what they predict for a full dump."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import DATA, Table
from benchmarks.hosts import Host
from extraction.processes import usable_cores
from extraction.wikipedia.loading import open_index

_FULL_DUMP_WORDS = 5_000_000_000


def report() -> Iterator[Table]:
    samples = sorted((DATA / "wikipedia").glob("enwiki-sample-*"))
    inputs = {
        "Raw excerpt": [DATA / "wikipedia" / "raw-dump-excerpt.xml.bz2"],
        "One sample file": samples[:1],
        "Seven sample files": samples,
    }
    rows = []
    for name, dumps in inputs.items():
        with TemporaryDirectory() as folder:
            usage = Host(Path(folder)).measure("build_wikipedia", *dumps)
            path = Path(folder, "data", "wikipedia.index")
            words, size = open_index(path).words, path.stat().st_size / 2**20
        rows.append((name, words / 1e6, usage.seconds / 60, round(usage.megabytes), round(size)))
    scale = _FULL_DUMP_WORDS / words
    minutes, peak = usage.seconds / 60 * scale, round(usage.megabytes + size * scale)
    rows.append(
        ("Full dump, predicted", _FULL_DUMP_WORDS / 1e6, minutes, peak, round(size * scale))
    )
    yield Table(
        "Building a Wikipedia index",
        ("Input", "Million words", "Minutes", "Largest process, MB", "Index, MB"),
        rows,
        f"On {usable_cores()} cores. The prediction scales the seven files by words. Its sizes are "
        "upper bounds, since anchors repeat, and all the memory that it adds is mapped files, "
        "which the system can reclaim.",
    )

"""Build an index: read the articles, tally their links, then count where each anchor is used."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np
from tqdm import tqdm

from extraction.errors import KeymarkError, UnreadableError
from extraction.processes import follow_parent, usable_cores
from extraction.wikipedia import storage
from extraction.wikipedia.building.batches import PHRASE_COUNTS, count_phrases, read_batch
from extraction.wikipedia.building.columns import Columns
from extraction.wikipedia.building.dump import Page, read_pages
from extraction.wikipedia.building.tables import STEPS
from extraction.wikipedia.building.tallies import Tallies
from extraction.wikipedia.index import tokeniser_signature

T = TypeVar("T")

_BATCH_CHARACTERS = 4_000_000


def build_index(dumps: Sequence[Path], destination: Path, show_progress: bool = False) -> None:
    """The order of the dumps does not matter. A failure leaves `destination` as it was."""
    for dump in dumps:
        if not dump.is_file():
            raise UnreadableError(f"{dump} is not a file.")
    dumps = sorted({dump.resolve() for dump in dumps}, key=lambda dump: (dump.name, dump))
    progress = partial(tqdm, disable=not show_progress, mininterval=1)
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with (
            TemporaryDirectory(prefix="building-", dir=destination.parent) as scratch,
            closing(Tallies(Path(scratch, "tallies.sqlite3"))) as tallies,
            Columns(Path(scratch)) as columns,
            ProcessPoolExecutor(usable_cores(), initializer=follow_parent) as pool,
        ):
            size = sum(dump.stat().st_size for dump in dumps)
            with progress(desc="Reading articles", total=size, unit="B", unit_scale=True) as bar:
                pages = chain.from_iterable(read_pages(dump, bar.update) for dump in dumps)
                articles, words = _read(pages, tallies, columns.folder, pool)
                bar.update(size - bar.n)
            _tally(tallies, columns, progress)
            _count_uses(columns, pool, progress)
            _finish(destination, columns, articles, words)
    except (OSError, sqlite3.OperationalError, BrokenProcessPool) as error:
        raise KeymarkError(
            f"The index could not be built in {destination.parent}: {error}"
        ) from error


def _read(
    pages: Iterable[Page], tallies: Tallies, scratch: Path, pool: Executor
) -> tuple[int, int]:
    """Returns the number of articles and of their words."""
    articles = words = 0

    def jobs() -> Iterator[tuple[list[Page], int, Path]]:
        nonlocal articles
        for batch in _batches(pages, tallies):
            yield batch, articles, scratch / f"{articles}.npz"
            articles += len(batch)

    for batch in _in_parallel(pool, read_batch, jobs()):
        tallies.add_batch(batch)
        words += batch.word_count
    return articles, words


def _batches(pages: Iterable[Page], tallies: Tallies) -> Iterator[list[Page]]:
    """Articles, a few megabytes at a time. Redirects go straight to `tallies`."""
    batch, characters = [], 0
    for page in pages:
        if page.redirect is not None:
            tallies.add_redirect(page.title, page.site.article(page.redirect))
        elif page.wikitext:
            batch.append(page)
            characters += len(page.wikitext)
            if characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    if batch:
        yield batch


def _tally(tallies: Tallies, columns: Columns, progress: Callable[..., Any]) -> None:
    with progress(desc="Sorting links", total=1 + len(STEPS), unit="step") as bar:
        tallies.number_nodes()
        if not tallies.count("nodes"):
            raise UnreadableError("The dumps hold no article with a link, so nothing to index.")
        bar.update()
        for step in STEPS:
            step(tallies, columns)
            bar.update()


def _count_uses(columns: Columns, pool: Executor, progress: Callable[..., Any]) -> None:
    totals = [columns.filled(name, len(columns.read("phrase_keys")), 0) for name in PHRASE_COUNTS]
    tables = columns.path("phrase_keys"), columns.path("reach")
    jobs = [(token_file, *tables) for token_file in columns.folder.glob("*.npz")]
    counted = _in_parallel(pool, count_phrases, jobs)
    for rows, counts in progress(counted, desc="Counting phrases", total=len(jobs), unit="batch"):
        for total, count in zip(totals, counts, strict=True):
            total[rows] += count
    # An anchor that is only part of a word, as in "un[[fair]]", is linked but never seen.
    for total, least in zip(totals, PHRASE_COUNTS.values(), strict=True):
        np.maximum(total, columns.read(least), out=total)


def _finish(destination: Path, columns: Columns, articles: int, words: int) -> None:
    arrays = {name: columns.read(name) for name in storage.ARRAYS}
    digest = blake2b(f"{articles} {words}".encode(), digest_size=8)
    for values in arrays.values():
        digest.update(values.data)
    header = {
        "format": storage.FORMAT,
        "tokeniser": tokeniser_signature(),
        "fingerprint": digest.hexdigest(),
        "articles": articles,
        "words": words,
    }
    storage.write(destination, header, arrays)


def _in_parallel(pool: Executor, work: Callable[..., T], jobs: Iterable[tuple]) -> Iterator[T]:
    """Results in order. Unlike `Executor.map`, it reads only a few jobs ahead."""
    running: deque[Future[T]] = deque()
    for job in jobs:
        running.append(pool.submit(work, *job))
        if len(running) > usable_cores():
            yield running.popleft().result()
    while running:
        yield running.popleft().result()

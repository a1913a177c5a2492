"""Build an index: read the articles, tally their links, then count where each anchor is used."""

import os
import signal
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
from extraction.wikipedia import storage
from extraction.wikipedia.building.batches import count_phrases, read_batch
from extraction.wikipedia.building.columns import Columns
from extraction.wikipedia.building.dump import Page, read_pages
from extraction.wikipedia.building.tallies import Tallies
from extraction.wikipedia.index import tokeniser_signature

T = TypeVar("T")

_BATCH_CHARACTERS = 4_000_000
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def build_index(dumps: Sequence[Path], destination: Path, show_progress: bool = False) -> None:
    """Index the dumps, in whatever order they are given. A failure leaves `destination` as it is."""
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
            # Ctrl-C is the parent's to handle.
            ProcessPoolExecutor(
                _CORES, None, signal.signal, (signal.SIGINT, signal.SIG_IGN)
            ) as pool,
        ):
            size = sum(dump.stat().st_size for dump in dumps)
            with progress(desc="Reading articles", total=size, unit="B", unit_scale=True) as bar:
                pages = chain.from_iterable(read_pages(dump, bar.update) for dump in dumps)
                articles, words = _read(pages, tallies, columns.folder, pool)
                bar.update(size - bar.n)
            _tally(tallies, columns, articles, progress)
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


def _tally(tallies: Tallies, columns: Columns, articles: int, progress: Callable[..., Any]) -> None:
    steps = (
        tallies.write_words,
        tallies.write_phrases,
        tallies.write_senses,
        partial(tallies.write_graph, articles=articles),
        tallies.write_labels,
    )
    with progress(desc="Sorting links", total=len(steps) + 1, unit="step") as bar:
        if not tallies.number_nodes():
            raise UnreadableError(
                "The dumps hold no article with a link: there is nothing to index."
            )
        bar.update()
        for step in steps:
            step(columns)
            bar.update()


def _count_uses(columns: Columns, pool: Executor, progress: Callable[..., Any]) -> None:
    links = columns.read("phrase_links").reshape(-1, 3)
    uses = columns.filled("phrase_articles", links.size, 0).reshape(links.shape)
    tables = columns.path("phrase_keys"), columns.path("reach")
    jobs = [(token_file, *tables) for token_file in columns.folder.glob("*.npz")]
    counted = _in_parallel(pool, count_phrases, jobs)
    for rows, counts in progress(counted, desc="Counting phrases", total=len(jobs), unit="batch"):
        uses[rows] += counts
    # An anchor that is only part of a word, as in "un[[fair]]", is linked but never seen.
    np.maximum(uses, links, out=uses)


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
        if len(running) > _CORES:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()

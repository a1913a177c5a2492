"""Gather the batches in a scratch SQLite database, which sorts on disk in bounded memory."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

import numpy as np

from extraction.wikipedia.building.batches import Batch

_LONGEST_REDIRECT_CHAIN = 4
_ROWS_AT_ONCE = 50_000

# Position 0 in `links` is an article's own title, which joins it to its node in the graph.
_SCHEMA = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;
    CREATE TABLE links (article, position, target, anchor, is_title, phrase, pair, length, lower);
    CREATE TABLE words (key, articles, linked, uses, capitalised);
    CREATE TABLE redirects (title PRIMARY KEY, target) WITHOUT ROWID;
"""
_FOLLOW_REDIRECTS = """
    UPDATE {table} SET target = (SELECT target FROM redirects AS next WHERE title = {table}.target)
    WHERE target IN (SELECT title FROM redirects)
"""
_NUMBER_NODES = """
    DELETE FROM links WHERE target = '';
    CREATE TABLE nodes (title PRIMARY KEY, node) WITHOUT ROWID;
    INSERT INTO nodes SELECT target, row_number() OVER (ORDER BY target) - 1
        FROM (SELECT target FROM links WHERE position GROUP BY target);
    CREATE TABLE edges AS SELECT node, article, min(position) AS position
        FROM links CROSS JOIN nodes ON title = target GROUP BY article, node;
    CREATE TABLE degrees (node INTEGER PRIMARY KEY, in_links);
    INSERT INTO degrees SELECT node, count() FROM edges GROUP BY node;
"""


class Tallies:
    def __init__(self, path: Path) -> None:
        self.database = sqlite3.connect(path)
        self.database.executescript(_SCHEMA)

    def close(self) -> None:
        self.database.close()

    def add_batch(self, batch: Batch) -> None:
        self.database.executemany("INSERT INTO links VALUES (?,?,?,?,?,?,?,?,?)", batch.links)
        self.database.executemany("INSERT INTO words VALUES (?,?,?,?,?)", batch.words.tolist())

    def add_redirect(self, title: str, target: str) -> None:
        """An empty `target` is no article, so links to `title` are dropped."""
        self.database.execute("INSERT OR IGNORE INTO redirects VALUES (?,?)", (title, target))

    def number_nodes(self) -> None:
        """Follow redirects, and make a node of every link target, in alphabetical order."""
        for table in [*["redirects"] * (_LONGEST_REDIRECT_CHAIN - 1), "links"]:
            self.database.execute(_FOLLOW_REDIRECTS.format(table=table))
        self.database.executescript(_NUMBER_NODES)

    def count(self, table: str) -> int:
        return self.database.execute(f"SELECT count() FROM {table}").fetchone()[0]

    def arrays(self, query: str) -> Iterator[np.ndarray]:
        """Rows of whole numbers, many at a time."""
        cursor = self.database.execute(query)
        while rows := cursor.fetchmany(_ROWS_AT_ONCE):
            yield np.array(rows, np.int64)

    def lists(self, query: str, longest: int) -> Iterator[list[tuple]]:
        """The first rows for each value of the first column."""
        for _, rows in groupby(self.database.execute(query), itemgetter(0)):
            yield list(islice(rows, longest))

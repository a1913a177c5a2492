"""Add up the batches in a scratch SQLite database, which sorts on disk in a fixed amount of memory."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

import numpy as np

from extraction.wikipedia.building.batches import Batch, sortable
from extraction.wikipedia.building.columns import Columns
from extraction.wikipedia.spotting import slots
from extraction.wikipedia.storage import LABEL_SEPARATOR

_FEWEST_ARTICLES_FOR_WORD = 3
_FEWEST_LINKS_FOR_CONCEPT = 3
_MOST_SENSES = 30
_MOST_IN_LINKS = 100000
_MOST_OUT_LINKS = 100000
_ANCHORS_SHOWN = 3
_LONGEST_REDIRECT_CHAIN = 4
_SLOTS_PER_PHRASE = 4
_ROWS_AT_ONCE = 50_000

# Position 0 in `links` is an article's own title, which joins it to its node in the graph.
_SCHEMA = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;
    CREATE TABLE links (article, position, target, anchor, is_title, phrase, pair, length, lower);
    CREATE TABLE words (key, articles, linked, uses, capitalised);
    CREATE TABLE redirects (title PRIMARY KEY, target) WITHOUT ROWID;
"""
_NUMBER_NODES = """
    UPDATE links SET target = redirects.target FROM redirects
        WHERE links.target = redirects.title AND position;
    DELETE FROM links WHERE target = '';
    CREATE TABLE nodes (title PRIMARY KEY, node) WITHOUT ROWID;
    INSERT INTO nodes SELECT target, row_number() OVER (ORDER BY target) - 1
        FROM (SELECT target FROM links WHERE position GROUP BY target);
    CREATE TABLE edges AS SELECT node, article, min(position) AS position
        FROM links CROSS JOIN nodes ON title = target GROUP BY article, node;
    CREATE TABLE degrees (node INTEGER PRIMARY KEY, links);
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

    def number_nodes(self) -> int:
        """Follow redirects, and make a node of every link target. Returns how many there are."""
        for _ in range(_LONGEST_REDIRECT_CHAIN - 1):
            self.database.execute(
                """UPDATE redirects SET target = next.target FROM redirects AS next
                   WHERE redirects.target = next.title"""
            )
        self.database.executescript(_NUMBER_NODES)
        return self.database.execute("SELECT count() FROM nodes").fetchone()[0]

    def write_words(self, columns: Columns) -> None:
        query = f"""
            SELECT key, sum(articles), sum(linked), 100 * sum(capitalised) / max(sum(uses), 1)
            FROM words GROUP BY key HAVING sum(articles) >= {_FEWEST_ARTICLES_FOR_WORD} ORDER BY key"""
        for rows in _arrays(self.database.execute(query)):
            columns.extend("word_keys", sortable(rows[:, 0]))
            columns.extend("word_articles", rows[:, 1])
            columns.extend("word_links", rows[:, 2])
            columns.extend("word_capitalised", rows[:, 3])

    def write_phrases(self, columns: Columns) -> None:
        self.database.execute(
            """CREATE TABLE phrases AS SELECT phrase, count(), sum(lower), sum(capitalised),
                   max(is_title), max(pair) AS pair, max(length) AS length
               FROM (SELECT phrase, max(lower) AS lower, 1 - min(lower) AS capitalised,
                         max(is_title) AS is_title, pair, length
                     FROM links WHERE position GROUP BY phrase, article)
               GROUP BY phrase ORDER BY phrase"""
        )
        (count,) = self.database.execute("SELECT count() FROM phrases").fetchone()
        reach = columns.filled("reach", 1 << (count * _SLOTS_PER_PHRASE).bit_length(), 1)
        for rows in _arrays(self.database.execute("SELECT * FROM phrases ORDER BY rowid")):
            columns.extend("phrase_keys", sortable(rows[:, 0]))
            columns.extend("phrase_links", rows[:, 1:4])
            columns.extend("phrase_is_title", rows[:, 4])
            np.maximum.at(reach, slots(rows[:, 5], len(reach)), rows[:, 6].astype(np.uint8))

    def write_senses(self, columns: Columns) -> None:
        query = """
            SELECT phrase, node, uses, lower FROM (
                SELECT phrase, target, count() AS uses, sum(lower) AS lower
                FROM links WHERE position GROUP BY phrase, target
            ) CROSS JOIN nodes ON title = target CROSS JOIN degrees USING (node)
            ORDER BY phrase, uses DESC, links DESC, node"""
        for senses in self._lists(query, _MOST_SENSES):
            columns.append_list("sense_bounds", len(senses))
            for _, node, links, lower in senses:
                columns.append("sense_nodes", node)
                columns.append("sense_links", links)
                columns.append("sense_lower_links", lower)

    def write_graph(self, columns: Columns, articles: int) -> None:
        for rows in _arrays(self.database.execute("SELECT links FROM degrees ORDER BY node")):
            columns.extend("node_in_links", rows)
        query = "SELECT node, article FROM edges ORDER BY node, position, article"
        for sources in self._lists(query, _MOST_IN_LINKS):
            columns.append_list("source_bounds", len(sources))
            for _, article in sources:
                columns.append("sources", article)

        counts = columns.filled("article_out_links", articles, 0)
        bounds = columns.filled("target_bounds", articles + 1, 0)
        query = "SELECT article, count() FROM edges GROUP BY article"
        for rows in _arrays(self.database.execute(query)):
            counts[rows[:, 0]] = rows[:, 1]
        query = f"""SELECT article, node FROM edges CROSS JOIN degrees USING (node)
                    WHERE links >= {_FEWEST_LINKS_FOR_CONCEPT} ORDER BY article, position"""
        for targets in self._lists(query, _MOST_OUT_LINKS):
            bounds[targets[0][0] + 1] = len(targets)
            for _, node in targets:
                columns.append("targets", node)
        bounds.cumsum(out=bounds)

    def write_labels(self, columns: Columns) -> None:
        query = f"""
            SELECT title, iif(links >= {_FEWEST_LINKS_FOR_CONCEPT}, anchor, NULL) FROM (
                SELECT target, anchor, count() AS uses FROM links WHERE position
                GROUP BY target, anchor
            ) CROSS JOIN nodes ON title = target CROSS JOIN degrees USING (node)
            ORDER BY title, uses DESC, anchor"""
        for rows in self._lists(query, _ANCHORS_SHOWN):
            anchors = (anchor for _, anchor in rows if anchor and LABEL_SEPARATOR not in anchor)
            label = LABEL_SEPARATOR.join((rows[0][0], *anchors)).encode()
            columns.append_list("label_bounds", len(label))
            columns.append_bytes("labels", label)

    def _lists(self, query: str, longest: int) -> Iterator[list[tuple]]:
        """The first rows for each value of the first column."""
        for _, rows in groupby(self.database.execute(query), itemgetter(0)):
            yield list(islice(rows, longest))


def _arrays(rows: Iterable[tuple[int, ...]]) -> Iterator[np.ndarray]:
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        yield np.array(some, np.int64)

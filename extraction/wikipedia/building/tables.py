"""From the tallies to the index's arrays, and what is left out to keep it small."""

from functools import lru_cache

import numpy as np

from extraction.arrays import look_up
from extraction.wikipedia.building.batches import sortable
from extraction.wikipedia.building.columns import Columns
from extraction.wikipedia.building.tallies import Tallies
from extraction.wikipedia.graph import MOST_SENSES, MOST_SOURCES, MOST_TARGETS
from extraction.wikipedia.index import buckets
from extraction.wikipedia.spotting import slots
from extraction.wikipedia.storage import LABEL_SEPARATOR
from extraction.wikipedia.titles import bare_name, name_hash, qualifier_hash

_FEWEST_ARTICLES_FOR_WORD = 3
_FEWEST_LINKS_FOR_CONCEPT = 3
_ANCHORS_SHOWN = 3
_SLOTS_PER_PHRASE = 4


def write_words(tallies: Tallies, columns: Columns) -> None:
    query = f"""
        SELECT key, sum(articles), sum(linked), 100 * sum(capitalised) / max(sum(uses), 1)
        FROM words GROUP BY key HAVING sum(articles) >= {_FEWEST_ARTICLES_FOR_WORD} ORDER BY key"""
    for rows in tallies.arrays(query):
        columns.extend("word_keys", sortable(rows[:, 0]))
        columns.extend("word_articles", rows[:, 1])
        columns.extend("word_links", rows[:, 2])
        columns.extend("word_capitalised", rows[:, 3])


def write_phrases(tallies: Tallies, columns: Columns) -> None:
    tallies.database.execute(
        """CREATE TABLE phrases AS
           SELECT phrase, count(), sum(lower), max(is_title), max(pair), max(length) FROM (
               SELECT phrase, max(lower) AS lower, max(is_title) AS is_title, pair, length
               FROM links WHERE position GROUP BY phrase, article
           ) GROUP BY phrase ORDER BY phrase"""
    )
    size = 1 << tallies.count("phrases").bit_length()
    reach = columns.filled("reach", size * _SLOTS_PER_PHRASE, 1)
    bounds = columns.filled("bucket_bounds", size + 1, 0)
    for rows in tallies.arrays("SELECT * FROM phrases ORDER BY rowid"):
        keys = sortable(rows[:, 0]).view(np.uint64)
        columns.extend("phrase_keys", keys)
        columns.extend("phrase_links", rows[:, 1])
        columns.extend("phrase_lower_links", rows[:, 2])
        columns.extend("phrase_is_title", rows[:, 3])
        np.maximum.at(reach, slots(rows[:, 4], len(reach)), rows[:, 5].astype(np.uint8))
        np.add.at(bounds[1:], buckets(keys, size), 1)
    columns.append("widest_bucket", int(bounds.max()))
    bounds.cumsum(out=bounds)


def write_senses(tallies: Tallies, columns: Columns) -> None:
    word_keys, word_articles = columns.read("word_keys"), columns.read("word_articles")

    @lru_cache(maxsize=100_000)
    def articles_using(key: int) -> int:
        rows, found = look_up(word_keys, np.array([key], np.uint64))
        return int(word_articles[rows[found]].sum())

    query = """
        SELECT phrase, node, uses, lower, title, anchor, is_title FROM (
            SELECT phrase, target, count() AS uses, sum(lower) AS lower, min(anchor) AS anchor,
                max(is_title) AS is_title
            FROM links WHERE position GROUP BY phrase, target
        ) CROSS JOIN nodes ON title = target CROSS JOIN degrees USING (node)
        ORDER BY phrase, uses DESC, in_links DESC, node"""
    for senses in tallies.lists(query, MOST_SENSES):
        columns.append_list("sense_bounds", len(senses))
        for _, node, links, lower_links, title, anchor, is_title in senses:
            name = qualifier = 0
            if len(senses) > 1:
                name = name_hash(bare_name(title)) * is_title
                qualifier = qualifier_hash(title, anchor, articles_using)
            columns.append("sense_nodes", node)
            columns.append("sense_links", links)
            columns.append("sense_lower_links", lower_links)
            columns.append("sense_names", name)
            columns.append("sense_qualifiers", qualifier)


def write_sources(tallies: Tallies, columns: Columns) -> None:
    for rows in tallies.arrays("SELECT in_links FROM degrees ORDER BY node"):
        columns.extend("node_in_links", rows)
    query = "SELECT node, article FROM edges ORDER BY node, position, article"
    for sources in tallies.lists(query, MOST_SOURCES):
        columns.append_list("source_bounds", len(sources))
        for _, article in sources:
            columns.append("sources", article)


def write_targets(tallies: Tallies, columns: Columns) -> None:
    (last_article,) = tallies.database.execute("SELECT max(article) FROM edges").fetchone()
    counts = columns.filled("article_out_links", last_article + 1, 0)
    for rows in tallies.arrays("SELECT article, count() FROM edges GROUP BY article"):
        counts[rows[:, 0]] = rows[:, 1]
    bounds = columns.filled("target_bounds", len(counts) + 1, 0)
    query = f"""SELECT article, node FROM edges CROSS JOIN degrees USING (node)
                WHERE in_links >= {_FEWEST_LINKS_FOR_CONCEPT} ORDER BY article, position"""
    for targets in tallies.lists(query, MOST_TARGETS):
        bounds[targets[0][0] + 1] = len(targets)
        for _, node in targets:
            columns.append("targets", node)
    bounds.cumsum(out=bounds)


def write_labels(tallies: Tallies, columns: Columns) -> None:
    query = f"""
        SELECT title, CASE WHEN in_links >= {_FEWEST_LINKS_FOR_CONCEPT} THEN anchor END FROM (
            SELECT target, anchor, count() AS uses FROM links WHERE position GROUP BY target, anchor
        ) CROSS JOIN nodes ON title = target CROSS JOIN degrees USING (node)
        ORDER BY title, uses DESC, anchor"""
    for rows in tallies.lists(query, _ANCHORS_SHOWN):
        anchors = (anchor for _, anchor in rows if anchor and LABEL_SEPARATOR not in anchor)
        label = LABEL_SEPARATOR.join((rows[0][0], *anchors)).encode()
        columns.append_list("label_bounds", len(label))
        columns.extend("labels", np.frombuffer(label, np.uint8))


STEPS = (write_words, write_phrases, write_senses, write_sources, write_targets, write_labels)

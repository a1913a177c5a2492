"""The work that is spread over the cores: reading a batch of pages, and later counting in it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.arrays import Indices, Keys, group, look_up
from extraction.text.chunks import CAPITALISED
from extraction.text.matching import phrase_list
from extraction.text.tags import SENTENCE_ENDS, Tag
from extraction.text.tokens import Tokens, tokenise
from extraction.wikipedia.building.dump import Page
from extraction.wikipedia.building.wikitext import Link, read_article
from extraction.wikipedia.spotting import (
    LONGEST_ANCHOR,
    capitals_before,
    pair_hashes,
    possible_anchors,
)
from extraction.wikipedia.titles import bare_name

PHRASE_COUNTS = {
    "phrase_articles": "phrase_links",
    "phrase_lower_articles": "phrase_lower_links",
    "phrase_uses": "phrase_links",
}
"""The arrays that `count_phrases` fills, each with the array that it cannot be less than."""

_SURROUNDING_MARKS = " \"'“”‘’,;:!?"


class Anchor(NamedTuple):
    phrase: int
    opening_pair: int
    length: int
    is_lower_case: bool


class Batch(NamedTuple):
    """Rows for the tables of the same names in `tallies`."""

    links: list[tuple[object, ...]]
    words: np.ndarray
    word_count: int


def sortable(keys: Keys) -> np.ndarray:
    """Keys as SQLite's signed integers, in the same order. Applied twice, it restores the bits."""
    return keys.view(np.int64) ^ np.int64(-(2**63))


def read_batch(pages: Sequence[Page], first_number: int, token_file: Path) -> Batch:
    """Read articles, and save their tokens for `count_phrases`, which needs all anchors first."""
    articles = [read_article(page.wikitext, page.site) for page in pages]
    anchors = describe_anchors({link.anchor for article in articles for link in article.links})
    rows: list[tuple[object, ...]] = []
    for number, (page, article) in enumerate(zip(pages, articles, strict=True), first_number):
        rows.append((number, 0, page.title, *[None] * 6))
        rows += _link_rows(number, article.links, anchors)

    tokens, article_of = _tokenise_all(article.text for article in articles)
    words = group(tokens.keys)
    np.savez(
        token_file,
        vocabulary=words.keys,
        tokens=words.of.astype(np.min_scalar_type(len(words.keys))),
        capitals=np.packbits(tokens.has(CAPITALISED)),
        lengths=np.bincount(article_of),
    )

    size = len(words.keys)
    linked, linked_in = _tokenise_all(
        " ".join(link.anchor for link in article.links) for article in articles
    )
    linked_words, seen = look_up(words.keys, linked.keys)
    mid_sentence = np.zeros(len(tokens), bool)
    mid_sentence[1:] = ~SENTENCE_ENDS.take(tokens.tags[:-1])
    columns = (
        sortable(words.keys),
        _articles_with(words.of, article_of, size),
        _articles_with(linked_words[seen], linked_in[seen], size),
        np.bincount(words.of[mid_sentence], minlength=size),
        np.bincount(words.of[mid_sentence & tokens.has(CAPITALISED)], minlength=size),
    )
    return Batch(rows, np.column_stack(columns)[tokens.is_word[words.first]], tokens.word_count)


def _tokenise_all(texts: Iterable[str]) -> tuple[Tokens, Indices]:
    """The tokens of all the texts, and for each token the number of its text."""
    blocks = [f"{text} \n\n " for text in texts]
    tokens = tokenise("".join(blocks))
    return tokens, np.cumsum([len(block) for block in blocks]).searchsorted(tokens.starts, "right")


def describe_anchors(anchors: set[str]) -> dict[str, Anchor]:
    """Those anchors that could be keywords: not numbers, function words or whole clauses."""
    texts = sorted(text for text in anchors if "(" not in text and ")" not in text)
    phrases = phrase_list([text.strip(_SURROUNDING_MARKS) for text in texts])
    tokens, starts, stops = phrases.tokens, phrases.starts, phrases.stops
    content_before = np.concatenate(([0], (tokens.tags < Tag.NUMBER.value).cumsum()))
    usable = (content_before[stops] > content_before[starts]) & (stops - starts <= LONGEST_ANCHOR)
    usable &= tokens.is_word[starts] & tokens.is_word[stops - 1]
    starts, stops = starts[usable], stops[usable]
    capitals = capitals_before(tokens)
    described = map(
        Anchor,
        sortable(phrases.keys[usable]).tolist(),
        pair_hashes(tokens.keys[starts], tokens.keys[starts + 1]).view(np.int64).tolist(),
        (stops - starts).tolist(),
        (capitals[starts] == capitals[stops]).tolist(),
    )
    return dict(zip((texts[i] for i in usable.nonzero()[0].tolist()), described, strict=True))


def _link_rows(
    article: int, links: list[Link], anchors: dict[str, Anchor]
) -> Iterator[tuple[object, ...]]:
    usable = (link for link in dict.fromkeys(links) if link.anchor in anchors)
    for position, (text, target) in enumerate(usable, 1):
        name = bare_name(target).lower()
        is_title = text.lower() in (name, name + "s", name + "es")
        yield (article, position, target, text, is_title, *anchors[text])


def count_phrases(token_file: Path, key_file: Path, reach_file: Path) -> tuple[Indices, np.ndarray]:
    """The rows of the anchors that a batch uses, and for each the counts in `PHRASE_COUNTS`."""
    with np.load(token_file) as saved:
        keys = saved["vocabulary"][saved["tokens"]]
        flags = np.unpackbits(saved["capitals"], count=len(keys)) * np.uint8(CAPITALISED)
        article_of = np.arange(len(saved["lengths"])).repeat(saved["lengths"])
    nowhere = np.empty(0, np.intp)
    tokens = Tokens("", keys, nowhere, nowhere, np.empty(0, np.uint8), flags)
    starts, stops = possible_anchors(
        keys, np.arange(len(keys)), np.memmap(reach_file, np.uint8, "r")
    )
    runs = group(tokens.phrase_keys(starts, stops))
    rows, known = look_up(np.memmap(key_file, np.uint64, "r"), runs.keys)
    capitals = capitals_before(tokens)
    is_anchor = known[runs.of]
    counts = [
        _articles_with(runs.of[chosen], article_of[starts[chosen]], len(rows))
        for chosen in (is_anchor, is_anchor & (capitals[starts] == capitals[stops]))
    ]
    return rows[known], np.array([*counts, runs.counts], np.uint32)[:, known]


def _articles_with(items: Indices, articles: Indices, size: int) -> Indices:
    """For each item, the number of distinct articles that it is listed with."""
    pairs = np.sort(articles * size + items)
    return np.bincount(pairs[np.diff(pairs, prepend=-1) != 0] % size, minlength=size)

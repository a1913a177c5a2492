"""Everything that the engine knows about each term, as numbers, grouped by kind of evidence."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Groups, Indices, Keys, group, look_up
from extraction.learning.acronyms import acronym_pairs
from extraction.learning.cues import mention_cues
from extraction.learning.grammar import grammar_features
from extraction.learning.layout import Layout, Place, find_layout, in_italics
from extraction.learning.memory import memory_keys
from extraction.learning.network import Inputs, Matrix
from extraction.learning.terms import LONGEST_TERM, Terms, find_terms
from extraction.methods.textrank import word_graph
from extraction.text.chunks import CAPITALISED
from extraction.text.tags import NOUNS, NOUNS_AND_ADJECTIVES, SENTENCE_ENDS, Tag
from extraction.text.tokens import Tokens
from extraction.wikipedia.loading import shipped_index

FEWEST_OBJECTS = 4
"""A smaller collection says too little about what is ordinary in it."""

_OPENING_TOKENS = 250
_PARTS = 12
_POSITIONS = np.arange(LONGEST_TERM)[:, None]


class Evidence(Enum):
    DOCUMENT = auto()
    FREQUENCY = auto()
    POSITION = auto()
    HEADINGS = auto()
    SPELLING = auto()
    ACRONYM = auto()
    WHOLENESS = auto()
    GRAMMAR = auto()
    CENTRALITY = auto()
    RARITY = auto()
    WIKIPEDIA = auto()
    COLLECTION = auto()


@dataclass(frozen=True, eq=False)
class Description:
    """A document as any `learned` model sees it."""

    terms: Terms
    layout: Layout
    inputs: Inputs
    columns: dict[Evidence, slice]
    memory_keys: Keys
    acronyms: tuple[Indices, Indices]


def describe(analysis: Analysis) -> Description | None:
    """None when the document has no phrase that could be a keyword."""
    tokens = analysis.tokens
    if not tokens.word_count or not len(terms := find_terms(tokens)):
        return None
    layout = find_layout(analysis.document, tokens)
    acronyms = acronym_pairs(tokens, terms)
    words = _Words(analysis, layout, terms)
    mentions = _mention_features(tokens, layout, terms)
    evidence = {
        Evidence.DOCUMENT: _document_features(tokens, layout, terms),
        Evidence.FREQUENCY: _frequency_features(terms) + mentions[Evidence.FREQUENCY],
        Evidence.POSITION: _position_features(tokens, terms) + mentions[Evidence.POSITION],
        Evidence.HEADINGS: mentions[Evidence.HEADINGS] + words.rows[Evidence.HEADINGS],
        Evidence.SPELLING: mentions[Evidence.SPELLING] + words.rows[Evidence.SPELLING],
        Evidence.ACRONYM: _acronym_features(terms, *acronyms),
        Evidence.WHOLENESS: _nesting_features(tokens, terms) + mentions[Evidence.WHOLENESS],
        Evidence.GRAMMAR: grammar_features(tokens, terms, words.positions),
        Evidence.CENTRALITY: words.rows[Evidence.CENTRALITY],
        Evidence.RARITY: words.rows[Evidence.RARITY],
        Evidence.WIKIPEDIA: _wikipedia_features(terms) + words.rows[Evidence.WIKIPEDIA],
        Evidence.COLLECTION: _collection_features(analysis, terms, words),
    }
    blocks, columns, width = [], {}, 0
    for kind, rows in evidence.items():
        start = width
        for row in rows:
            blocks.append(row if row.ndim == 2 else row[None])
            width += len(blocks[-1])
        columns[kind] = slice(start, width)
    features: Matrix = np.concatenate(blocks, dtype=np.float32).T
    cues = mention_cues(tokens, layout, in_italics(analysis.document, tokens), terms)
    inputs = Inputs(features, cues, terms.first_mentions, terms.counts)
    return Description(terms, layout, inputs, columns, memory_keys(tokens, terms), acronyms)


Rows = list[np.ndarray]
"""Arrays with a column for each term."""


def _document_features(tokens: Tokens, layout: Layout, terms: Terms) -> Rows:
    values = np.log([[tokens.word_count], [terms.counts.max()]])
    return [values.repeat(len(terms), axis=1)]


def _frequency_features(terms: Terms) -> Rows:
    return [np.log(terms.counts), 1 / terms.counts]


def _position_features(tokens: Tokens, terms: Terms) -> Rows:
    mentions, first = terms.mention_starts, terms.first_mentions
    second = mentions.take(first + (terms.counts > 1))
    last = mentions.take(first + terms.counts - 1)
    middle = mentions.take(first + terms.counts // 2)
    places = np.array(
        [terms.starts, last - terms.starts, second - terms.starts, middle - terms.starts]
    )
    return [places / len(tokens), np.log1p(places)]


def _mention_features(tokens: Tokens, layout: Layout, terms: Terms) -> dict[Evidence, Rows]:
    """How many mentions, and what share of them, are of each kind."""
    starts, stops = terms.mention_starts, terms.mention_stops
    tags = np.full(len(tokens) + 2, Tag.BLOCK_END.value, np.uint8)
    tags[1:-1] = tokens.tags
    before, after = tags.take(starts), tags.take(stops + 1)
    places, capitalised = layout.places.take(starts), tokens.has(CAPITALISED)
    in_heading = places <= Place.HEADING.value
    in_sentence = ~(SENTENCE_ENDS.take(before) | in_heading)
    opens, closes = ~NOUNS_AND_ADJECTIVES.take(before), ~NOUNS.take(after)
    parts = starts * _PARTS // len(tokens)
    enters_part = np.ones(len(starts), bool)
    enters_part[1:] = parts[1:] != parts[:-1]
    enters_part[terms.first_mentions] = True
    kinds = np.array(
        [
            enters_part,
            starts < _OPENING_TOKENS,
            places == Place.TITLE.value,
            in_heading,
            places == Place.ITEM.value,
            (before == Tag.BLOCK_END.value) & (after == Tag.BLOCK_END.value),
            in_sentence & capitalised.take(starts),
            in_sentence & capitalised.take(stops - 1),
            in_sentence & ~capitalised.take(starts),
            tokens.tags.take(stops - 1) == Tag.PLURAL.value,
            opens,
            closes,
            opens & closes,
            after == Tag.OF.value,
        ]
    )
    running = np.zeros((len(kinds), len(starts) + 1), np.int32)
    kinds.cumsum(axis=1, out=running[:, 1:])
    ends = running.take(terms.first_mentions + terms.counts, axis=1)
    counts = (ends - running.take(terms.first_mentions, axis=1)).astype(np.float32)
    logs, shares = np.log1p(counts), counts / terms.counts.astype(np.float32)
    return {
        Evidence.FREQUENCY: [logs[:1], shares[:1]],
        Evidence.POSITION: [logs[1:2]],
        Evidence.HEADINGS: [logs[2:6], shares[2:6]],
        Evidence.SPELLING: [shares[6:9]],
        Evidence.WHOLENESS: [logs[10:13], shares[9:]],
    }


def _nesting_features(tokens: Tokens, terms: Terms) -> Rows:
    """How much of a term's use is inside terms one word longer, and of theirs inside it."""
    size = len(terms)
    starts = np.concatenate((terms.starts + 1, terms.starts))
    stops = np.concatenate((terms.stops, terms.stops - 1))
    parts, found = look_up(terms.keys, tokens.phrase_keys(starts, stops))
    counts = np.concatenate((terms.counts, terms.counts))
    within = found * counts / terms.counts.take(parts)
    parts[size:] += size
    longer = np.zeros(2 * size, np.intp)
    np.maximum.at(longer, parts, counts * found)
    variety = np.log1p(np.bincount(parts, found, 2 * size))
    return [np.concatenate((within, longer / counts, variety)).reshape(6, size)]


def _acronym_features(terms: Terms, acronyms: Indices, expansions: Indices) -> Rows:
    rows = np.zeros((4, len(terms)), np.float32)
    if len(acronyms):
        rows[0, acronyms] = rows[1, expansions] = 1
        rows[2, acronyms] = np.log(terms.counts[expansions])
        rows[3, expansions] = np.log(terms.counts[acronyms])
    return [rows]


def _wikipedia_features(terms: Terms) -> Rows:
    known = shipped_index().phrase_counts(terms.keys)
    counts = np.array(known, np.float32)
    keyphraseness = counts[0:4:2] / (counts[1:4:2] + 1)
    return [np.log1p(counts), keyphraseness, np.sqrt(keyphraseness), known.links > 0]


class _Words:
    """Values of single words, summarised over each term's words."""

    def __init__(self, analysis: Analysis, layout: Layout, terms: Terms) -> None:
        tokens = analysis.tokens
        self.words: Groups = group(tokens.keys)
        words = self.words
        self.positions = np.minimum(terms.starts + _POSITIONS, terms.stops - 1)
        self._of = words.of.take(self.positions)
        self._lengths = (terms.stops - terms.starts).astype(np.float32)

        known = shipped_index().word_counts(words.keys)
        centrality = analysis.shared(word_graph).token_scores(len(tokens))
        size = len(words.keys)
        in_title = layout.places == Place.TITLE.value
        values = np.array(
            [
                words.counts,
                np.bincount(words.of, centrality, size) / words.counts,
                words.first,
                np.bincount(words.of, in_title, size),
                np.bincount(words.of, layout.places <= Place.HEADING.value, size),
                known.articles,
                (tokens.ends - tokens.starts).take(words.first),
                known.links / (known.articles + 5) * 20,
                known.capitalised,
            ],
            np.float32,
        )
        summary = self.summarise(np.log1p(values))
        self.rows: dict[Evidence, Rows] = {
            Evidence.CENTRALITY: [summary[:15]],
            Evidence.HEADINGS: [summary[15:25]],
            Evidence.RARITY: [summary[25:35]],
            Evidence.WIKIPEDIA: [summary[35:40]],
            Evidence.SPELLING: [summary[40:]],
        }

    def summarise(self, values: Matrix) -> Matrix:
        """For each row of word values: the first word's, the last's, the least, most and mean."""
        spread = values.take(self._of, axis=1)
        summary = np.empty((len(values), 5, len(self._lengths)), np.float32)
        summary[:, :2] = spread[:, :: LONGEST_TERM - 1]
        spread.min(axis=1, out=summary[:, 2])
        spread.max(axis=1, out=summary[:, 3])
        # Short terms are padded with their last word.
        padding = spread[:, -1] * (LONGEST_TERM - self._lengths)
        summary[:, 4] = (spread.sum(axis=1) - padding) / self._lengths
        return summary.reshape(-1, len(self._lengths))


def _collection_features(analysis: Analysis, terms: Terms, words: _Words) -> Rows:
    """All zero for a document on its own."""
    frequencies = analysis.context.frequencies
    if frequencies is None or frequencies.sampled_objects < FEWEST_OBJECTS:
        return [np.zeros((15, len(terms)), np.float32)]
    mentions, objects, peak = frequencies.use_of(terms.keys, terms.counts)
    word_pages = frequencies.pages_with(words.words.keys)
    rarity = np.log((frequencies.pages + 1) / (word_pages + 1), dtype=np.float32)
    return [
        np.ones(len(terms)),
        np.log([mentions, objects, peak]),
        terms.counts / mentions,
        terms.counts / peak,
        peak / mentions,
        objects == 1,
        terms.counts == peak,
        objects / (frequencies.sampled_objects + 1),
        words.summarise(rarity[None]),
    ]

"""What Wikipedia knows of words, phrases and articles, looked up by the matcher's keys."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from extraction.arrays import Floats, Indices, Keys, Mask, look_up
from extraction.text.tokens import tokenise
from extraction.wikipedia.storage import LABEL_SEPARATOR, Arrays, Header

_TOKENISER_PROBE = """The U.S. Navy's anti-aircraft batteries, children and buses: C++, R&D, CO2,
Dr. Niño’s 3.14 or 1,000 DVDs (WHO, who) - physics, analyses, wolves, don't. NEW WHO RULES"""
_KEYS_AT_ONCE = 20_000  # each takes about 150 bytes while it is looked up


def tokeniser_signature() -> str:
    """Changes when the keys or boundaries of words do, which makes an index useless."""
    tokens = tokenise(_TOKENISER_PROBE)
    return f"{tokens.phrase_keys(np.array([0]), np.array([len(tokens)]))[0]:016x}"


def buckets(keys: Keys, count: int) -> Indices:
    """The keys' top bits. `count` is a power of two."""
    return (keys >> (65 - count.bit_length())).view(np.intp)


class WordCounts(NamedTuple):
    """All are 0 for a word that fewer than three articles use."""

    articles: Indices
    links: Indices
    """Articles in which it is part of an anchor."""
    capitalised: Floats
    """The share of its uses in mid-sentence that have a capital."""


class PhraseCounts(NamedTuple):
    """All are 0 for a phrase that is never a link's anchor."""

    links: Indices
    """Articles in which it is an anchor."""
    articles: Indices
    """Articles that use it, linked or not."""
    lower_case_links: Indices
    lower_case_articles: Indices
    senses: Indices
    in_links: Indices
    """Articles that link to its commonest sense, by any anchor."""
    is_title: Mask
    """Whether it is the name of an article that it links to."""


class Index:
    """Nodes are link targets, whether or not the dumps held them. Articles are what they held."""

    def __init__(self, header: Header, arrays: Arrays) -> None:
        self.fingerprint: str = header["fingerprint"]
        self.articles: int = header["articles"]
        self.words: int = header["words"]
        self._word_keys = arrays["word_keys"]
        self._word_articles = arrays["word_articles"]
        self._word_links = arrays["word_links"]
        self._word_capitalised = arrays["word_capitalised"]
        self.phrase_keys = arrays["phrase_keys"]
        self._bucket_bounds = arrays["bucket_bounds"]
        self._bucket_width = int(arrays["widest_bucket"][0])
        self._bucket_windows = (  # As single items, which NumPy gathers faster than rows.
            sliding_window_view(self.phrase_keys, self._bucket_width).view(
                f"V{self._bucket_width * self.phrase_keys.itemsize}"
            )[:, 0]
        )
        self.phrase_links = arrays["phrase_links"]
        self.phrase_articles = arrays["phrase_articles"]
        self.phrase_uses = arrays["phrase_uses"]
        self._phrase_lower_links = arrays["phrase_lower_links"]
        self._phrase_lower_articles = arrays["phrase_lower_articles"]
        self._phrase_is_title = arrays["phrase_is_title"]
        self.reach = arrays["reach"]
        self.sense_bounds = arrays["sense_bounds"]
        self.sense_nodes = arrays["sense_nodes"]
        self.sense_links = arrays["sense_links"]
        self.sense_lower_links = arrays["sense_lower_links"]
        self.sense_names = arrays["sense_names"]
        self.sense_qualifiers = arrays["sense_qualifiers"]
        self._label_bounds = arrays["label_bounds"].data
        self._labels = arrays["labels"].data
        self.node_in_links = arrays["node_in_links"]
        self.source_bounds = arrays["source_bounds"]
        self.sources = arrays["sources"]
        self._article_out_links = arrays["article_out_links"]
        self.target_bounds = arrays["target_bounds"]
        self.targets = arrays["targets"]

    def word_counts(self, keys: Keys) -> WordCounts:
        rows, found = look_up(self._word_keys, keys)
        if not len(self._word_keys):
            return WordCounts(rows, rows, np.zeros(len(keys)))
        known = found.astype(np.intp)
        return WordCounts(
            self._word_articles.take(rows) * known,
            self._word_links.take(rows) * known,
            self._word_capitalised.take(rows) * found / 100,
        )

    def find_phrases(self, keys: Keys) -> tuple[Indices, Indices]:
        """The positions of the keys that are anchors, and their rows.

        Keys are spread evenly, so their top bits give a few rows to compare. That touches memory
        twice, where a binary search would twenty times.
        """
        if len(keys) > _KEYS_AT_ONCE:
            half = len(keys) // 2
            early, late = self.find_phrases(keys[:half]), self.find_phrases(keys[half:])
            return np.append(early[0], late[0] + half), np.append(early[1], late[1])
        starts = self._bucket_bounds.take(buckets(keys, len(self._bucket_bounds) - 1))
        starts = np.minimum(starts, len(self._bucket_windows) - 1, dtype=np.intp)
        nearby = self._bucket_windows[starts].view(np.uint64)
        matches = (nearby == keys.repeat(self._bucket_width)).nonzero()[0]
        positions, places = np.divmod(matches, self._bucket_width)
        return positions, starts[positions] + places

    def phrase_counts(self, keys: Keys) -> PhraseCounts:
        positions, rows = self.find_phrases(keys)
        first_sense = self.sense_bounds.take(rows)
        counts = np.zeros((len(PhraseCounts._fields), len(keys)), np.intp)
        counts[:, positions] = (
            self.phrase_links.take(rows),
            self.phrase_articles.take(rows),
            self._phrase_lower_links.take(rows),
            self._phrase_lower_articles.take(rows),
            self.sense_bounds[1:].take(rows) - first_sense,
            self.node_in_links.take(self.sense_nodes.take(first_sense)),
            self._phrase_is_title.take(rows),
        )
        return PhraseCounts._make((*counts[:-1], counts[-1] != 0))

    def keyphraseness(self, rows: Indices) -> Floats:
        """The share of articles using a phrase that link it. The document counts as one more."""
        return self.phrase_links.take(rows) / (self.phrase_articles.take(rows) + 1.0)

    def commonest_senses(self, rows: Indices) -> tuple[Indices, Floats]:
        """The node that each phrase most often links to, and about what share of the time."""
        senses = self.sense_bounds.take(rows)
        shares = self.sense_links.take(senses) / self.phrase_links.take(rows)
        return self.sense_nodes.take(senses).astype(np.intp), shares

    def senses(self, row: int) -> dict[int, int]:
        """The nodes that a phrase links to, commonest first, and how often."""
        span = slice(self.sense_bounds.item(row), self.sense_bounds.item(row + 1))
        return dict(
            zip(self.sense_nodes[span].tolist(), self.sense_links[span].tolist(), strict=True)
        )

    @cached_property
    def article_focus(self) -> Floats:
        """What one link says of each article: less, the more links it has."""
        return 1 / np.sqrt(self._article_out_links + 10.0)

    def title(self, node: int) -> str:
        return self._label(node).partition(LABEL_SEPARATOR)[0]

    def commonest_anchors(self, node: int) -> list[str]:
        return self._label(node).split(LABEL_SEPARATOR)[1:]

    def _label(self, node: int) -> str:
        return str(self._labels[self._label_bounds[node] : self._label_bounds[node + 1]], "utf-8")

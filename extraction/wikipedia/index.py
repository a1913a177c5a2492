"""What Wikipedia knows of words, phrases and articles, looked up by the matcher's keys."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Indices, Keys, Mask, look_up
from extraction.text.tokens import tokenise
from extraction.wikipedia.storage import LABEL_SEPARATOR, Arrays, Header

ANY_CASE, LOWER_CASE, WITH_CAPITALS = range(3)
"""The columns of `phrase_links` and `phrase_articles`."""

_TOKENISER_PROBE = """The U.S. Navy's anti-aircraft batteries, children and buses: C++, R&D, CO2,
Dr. Niño’s 3.14 or 1,000 DVDs (WHO, who) - physics, analyses, wolves, don't. NEW WHO RULES"""


def tokeniser_signature() -> str:
    """Changes when the keys or boundaries of words do, which makes an index useless."""
    tokens = tokenise(_TOKENISER_PROBE)
    return f"{tokens.phrase_keys(np.array([0]), np.array([len(tokens)]))[0]:016x}"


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
        self.phrase_links = arrays["phrase_links"].reshape(-1, 3)
        self.phrase_articles = arrays["phrase_articles"].reshape(-1, 3)
        self.phrase_uses = self.phrase_articles[:, 0]
        self._phrase_is_title = arrays["phrase_is_title"].view(bool)
        self.reach = arrays["reach"]
        self.sense_bounds = arrays["sense_bounds"]
        self.sense_nodes = arrays["sense_nodes"]
        self.sense_links = arrays["sense_links"]
        self.sense_lower_links = arrays["sense_lower_links"]
        self._label_bounds = arrays["label_bounds"].data
        self._labels = arrays["labels"].data
        self.node_in_links = arrays["node_in_links"]
        self.source_bounds = arrays["source_bounds"]
        self.sources = arrays["sources"]
        self.article_out_links = arrays["article_out_links"]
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

    def phrase_counts(self, keys: Keys) -> PhraseCounts:
        rows, found = look_up(self.phrase_keys, keys)
        known = found.astype(np.intp)
        links = self.phrase_links.take(rows, axis=0).T * known
        articles = self.phrase_articles.take(rows, axis=0).T * known
        first_sense = self.sense_bounds.take(rows)
        return PhraseCounts(
            links[ANY_CASE],
            articles[ANY_CASE],
            links[LOWER_CASE],
            articles[LOWER_CASE],
            (self.sense_bounds.take(rows + 1) - first_sense) * known,
            self.node_in_links.take(self.sense_nodes.take(first_sense)) * known,
            self._phrase_is_title.take(rows) & found,
        )

    def keyphraseness(self, rows: Indices) -> Floats:
        """The share of articles using a phrase that link it. The document counts as one more."""
        return self.phrase_links[rows, 0] / (self.phrase_articles[rows, 0] + 1)

    def commonest_senses(self, rows: Indices) -> tuple[Indices, Floats]:
        """The node that each phrase most often links to, and about what share of the time."""
        senses = self.sense_bounds.take(rows)
        shares = self.sense_links.take(senses) / self.phrase_links[rows, ANY_CASE]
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
        return 1 / np.sqrt(self.article_out_links + 10.0)

    def title(self, node: int) -> str:
        return self._label(node).partition(LABEL_SEPARATOR)[0]

    def commonest_anchors(self, node: int) -> list[str]:
        return self._label(node).split(LABEL_SEPARATOR)[1:]

    def _label(self, node: int) -> str:
        return str(self._labels[self._label_bounds[node] : self._label_bounds[node + 1]], "utf-8")

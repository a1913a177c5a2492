"""Near-duplicate search without comparing all pairs: MinHash (Broder 1997) in bands.

A text is the set of its pairs of neighbouring words. Two sketches agree at each position with a
probability equal to the Jaccard similarity of their texts' sets.
"""

import numpy as np

from extraction.arrays import Indices, group
from extraction.text.chunks import NUMERIC, word_key
from extraction.text.tokens import Tokens

_POSITIONS = 64
_SAMPLED_PAIRS = 512
_LEAST_SIMILARITY = 0.7
_MULTIPLIERS = np.frombuffer(b"".join(word_key(str(n)) for n in range(_POSITIONS)), "<u8") | 1


def sketch(tokens: Tokens) -> bytes:
    """128 bytes that stand for a text; none for a text without words."""
    if not tokens.word_count:
        return b""
    # All numbers count as one word: "card 7" gives no better clue than "card 8".
    words = np.where(tokens.has(NUMERIC), np.uint64(1), tokens.keys)[tokens.is_word]
    pairs = words * _MULTIPLIERS[0]
    pairs[:-1] += words[1:]
    # The smallest hashes are a fair sample, and the same one in similar texts.
    sample = group(pairs).keys[:_SAMPLED_PAIRS]
    return np.multiply.outer(_MULTIPLIERS, sample).min(axis=1).astype("<u2").tobytes()


def near_duplicates(sketches: bytes | bytearray) -> list[list[int]]:
    """Clusters of two or more similar texts, as positions among the concatenated `sketches`."""
    rows = np.frombuffer(sketches, "<u2").reshape(-1, _POSITIONS)
    if not len(rows):
        return []
    cluster_of = np.arange(len(rows))
    # Four positions make a band. Texts that share a band are compared with its first text only,
    # so even a thousand copies of one page cost a thousand comparisons for each band.
    for band in rows.view("<u8").T:
        buckets = group(band)
        leaders = buckets.first[buckets.of]
        texts = (cluster_of != cluster_of[leaders]).nonzero()[0]
        similarity = (rows[texts] == rows[leaders[texts]]).mean(axis=1)
        alike = texts[similarity >= _LEAST_SIMILARITY]
        cluster_of = _joined(cluster_of, alike, leaders[alike])

    clusters: dict[int, list[int]] = {}
    for text in (np.bincount(cluster_of)[cluster_of] > 1).nonzero()[0].tolist():
        clusters.setdefault(cluster_of[text], []).append(text)
    return list(clusters.values())


def _joined(cluster_of: Indices, left: Indices, right: Indices) -> Indices:
    """Merge the clusters of each pair. A cluster is named after its first text."""
    while (cluster_of[left] != cluster_of[right]).any():
        ends = np.sort([cluster_of[left], cluster_of[right]], axis=0)
        np.minimum.at(cluster_of, ends[1], ends[0])
        while (cluster_of != (parents := cluster_of[cluster_of])).any():
            cluster_of = parents
    return cluster_of

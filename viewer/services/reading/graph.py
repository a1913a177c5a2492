"""The heart of TextRank's word graph, laid out for drawing."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats
from extraction.methods.textrank import WordGraph, word_graph
from extraction.text.tags import FUNCTION_WORDS, Tag, word_tag

_WORDS = 36
_SIZE = np.array([900, 480])
_FONT_SIZES = 13, 32
_LETTER_WIDTH, _LINE_HEIGHT = 0.54, 1.5  # in font sizes


@dataclass(frozen=True)
class Node:
    word: str
    score: float
    x: int
    y: int
    font_size: int


@dataclass(frozen=True)
class Drawing:
    nodes: list[Node]
    """Best first."""
    edges: list[tuple[Node, Node]]
    vertex_count: int
    """Of the whole graph."""
    width: int = int(_SIZE[0])
    height: int = int(_SIZE[1])


def draw_word_graph(analysis: Analysis) -> Drawing | None:
    """The best words, sized by score, and the edges among them. None if there is no word."""
    import networkx as nx  # slow to import

    graph = analysis.shared(word_graph)
    if not (drawn := dict(islice(_content_words(analysis, graph), _WORDS))):
        return None
    best, words = list(drawn), list(drawn.values())
    scores = graph.scores[best]

    place = np.full(len(graph.scores), -1)
    place[best] = np.arange(len(best))
    pairs = np.sort(np.stack([place[graph.left], place[graph.right]], axis=1))
    edges = np.unique(pairs[pairs[:, 0] >= 0], axis=0).tolist()
    network = nx.empty_graph(len(best))
    network.add_edges_from(edges)
    layout = np.array(list(nx.spring_layout(network, k=0.4, seed=0).values()))

    sizes = np.interp(np.sqrt(scores), np.sqrt([scores[-1], scores[0]]), _FONT_SIZES)
    boxes = np.array([[(len(word) + 2) * _LETTER_WIDTH, _LINE_HEIGHT] for word in words])
    # Springs fling unlinked words far out and crowd the rest: keep only their order on each axis.
    evened = (layout.argsort(axis=0).argsort(axis=0) + 0.5) / len(best) * _SIZE
    centres = _apart(evened, boxes * sizes[:, None]).round().astype(int).tolist()
    nodes = [
        Node(word, score, x, y, round(size))
        for word, score, (x, y), size in zip(words, scores, centres, sizes, strict=True)
    ]
    return Drawing(nodes, [(nodes[left], nodes[right]) for left, right in edges], len(graph.scores))


def _content_words(analysis: Analysis, graph: WordGraph) -> Iterator[tuple[int, str]]:
    """Vertices and their words, best first.

    Every part of a compound is a vertex, but the "on" of "hands-on" says nothing by itself.
    """
    positions, vertices = graph.vocabulary
    ranked = np.lexsort((vertices.first, -graph.scores))
    firsts = positions[vertices.first[ranked]]
    words = analysis.tokens.spell(firsts, firsts + 1)
    for vertex, word in zip(ranked.tolist(), words, strict=True):
        tag = word_tag(word)
        if not FUNCTION_WORDS[tag] and tag is not Tag.NUMBER:
            yield vertex, word


def _apart(centres: Floats, boxes: Floats) -> Floats:
    """Nudge labels up and down until they no longer overlap, keeping them inside the drawing."""
    reach = (boxes[:, None] + boxes[None]) / 2
    for _ in range(100):
        centres = np.clip(centres, boxes / 2, _SIZE - boxes / 2)
        offsets = centres[:, None] - centres[None]
        depth = reach - np.abs(offsets)
        clash = (depth > 0).all(axis=2, keepdims=True)
        centres += (clash * np.sign(offsets) * depth[..., 1:] * [0.2, 0.5]).sum(axis=1)
    return np.clip(centres, boxes / 2, _SIZE - boxes / 2)

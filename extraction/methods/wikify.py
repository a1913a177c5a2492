"""Wikify! (Mihalcea and Csomai, 2007): the phrases that Wikipedia's editors would link."""

import math

from extraction.analysis import Analysis, Method
from extraction.arrays import best_first
from extraction.keywords import Keyword
from extraction.wikipedia import load_index
from extraction.wikipedia.spots import find_spots


def wikify(analysis: Analysis, top: int | None) -> list[Keyword]:
    spots = find_spots(analysis.tokens, index := load_index())
    chosen = best_first(spots.keyphraseness)[: top or math.ceil(0.06 * spots.tokens.word_count)]
    runs = spots.first_runs[chosen]
    texts = spots.tokens.spell(spots.run_starts[runs], spots.run_stops[runs])
    titles = map(index.title, index.sense_nodes[index.sense_bounds[spots.rows[chosen]]].tolist())
    return list(map(Keyword, texts, spots.keyphraseness[chosen].tolist(), titles))


WIKIFY = Method(
    id="wikify",
    label="Wikify!",
    summary="Phrases that Wikipedia's editors usually link, each with its article.",
    run=wikify,
    by_default=True,
    stores_natural_count=True,
)

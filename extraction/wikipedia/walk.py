"""A short biased walk on the link graph, from a document's articles to the concepts above them.

Most link targets have no links of their own in a partial index, so the walk first steps backwards,
to the articles that link to the document's, and then forwards along those articles' links. Each
step keeps only its likeliest ends, so the cost does not grow with the index.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from extraction.arrays import Floats, Indices, Mask, best_first, group, ranges
from extraction.text.matching import phrase_keys
from extraction.text.tags import Tag
from extraction.text.tokens import Tokens
from extraction.wikipedia.disambiguation import disambiguate
from extraction.wikipedia.graph import sources_of, targets_of
from extraction.wikipedia.spots import Spots

_SEEDS = 100
_ASIDE = 0.01  # what a mention in brackets counts, where picture credits and citations stand
_NEIGHBOURS = 200
_LONE_SEED_DISCOUNT = 0.7
_FIRST_LINK_RANK = 3
_LEAST_GLOBAL_SHARE = 0.002  # Below this, being rarer makes a concept no more telling.


@dataclass(frozen=True, eq=False)
class Step:
    """Weighted edges from one numbered set to the next."""

    sources: Indices
    targets: Indices
    weights: Floats


@dataclass(frozen=True, eq=False)
class Walk:
    seeds: list[str]
    """The spots that it starts from, as the document spells them."""
    seed_nodes: Indices
    concepts: Indices
    scores: Floats
    backwards: Step
    """From seeds to articles, with each seed's share of what reached the article."""
    forwards: Step
    """From articles to concepts."""

    def leading_seeds(self, concept: int, most: int) -> list[str]:
        """The seeds from which most of the walk reached `concepts[concept]`."""
        back, forth = self.backwards, self.forwards
        arriving = forth.targets == concept
        articles = np.bincount(
            forth.sources[arriving], forth.weights[arriving], back.targets.max() + 1
        )
        shares = np.bincount(back.sources, back.weights * articles[back.targets])
        return [self.seeds[seed] for seed in best_first(shares.astype(float), most) if shares[seed]]


def walk_from(spots: Spots) -> Walk:
    index = spots.index
    weights = _seed_weights(spots)
    chosen = spots.candidates.ranked(weights)[:_SEEDS]
    seeds = spots.candidates.spell(chosen)
    nodes = disambiguate(spots, chosen, seeds)
    _, certainty = index.commonest_senses(spots.rows[chosen])

    sources, counts = sources_of(index, nodes)
    votes = (weights[chosen] * certainty / np.sqrt(index.node_in_links.take(nodes))).repeat(counts)
    articles = group(sources.view(np.uint64))
    reached = articles.keys.view(np.intp)
    totals = np.bincount(articles.of, votes)
    # An article that only one seed leads to is more likely about a passing name than the topic.
    agreed = totals - _LONE_SEED_DISCOUNT * np.sqrt(np.bincount(articles.of, votes**2))
    closeness = agreed * np.sqrt(index.article_focus.take(reached))
    backwards = Step(np.arange(len(nodes)).repeat(counts), articles.of, votes / totals[articles.of])

    nearest = best_first(closeness, _NEIGHBOURS)
    targets, counts = targets_of(index, reached[nearest])
    shares = (closeness[nearest] / closeness[nearest].sum()).repeat(counts)
    # An article's first links say what it belongs to: "… was a battle of the Civil War".
    ranks = ranges(np.full(len(counts), _FIRST_LINK_RANK), counts)
    concepts = group(targets.view(np.uint64))
    forwards = Step(nearest.repeat(counts), concepts.of, shares / ranks)

    # Every article links to hubs, so what counts is how many more of these articles do.
    ends = concepts.keys.view(np.intp)
    global_share = index.node_in_links.take(ends) / index.articles + _LEAST_GLOBAL_SHARE
    lift = np.bincount(concepts.of, shares) / global_share
    scores = np.bincount(concepts.of, forwards.weights).astype(float) * np.log1p(lift)
    return Walk(seeds, nodes, ends, scores, backwards, forwards)


def _seed_weights(spots: Spots) -> Floats:
    """High for a spot that is repeated, often linked and rare: the topic, not a passing name."""
    runs = spots.candidates
    mentions = np.where(_in_brackets(runs.tokens)[runs.run_starts], _ASIDE, 1)
    return (
        np.bincount(runs.phrases.of, mentions) ** 0.75 * np.sqrt(spots.keyphraseness) * spots.rarity
    )


def _in_brackets(tokens: Tokens) -> Mask:
    opening, closing = _bracket_keys()
    opens = tokens.keys == opening
    is_edge = opens | (tokens.keys == closing) | (tokens.tags == Tag.BLOCK_END.value)
    return opens[np.maximum.accumulate(is_edge * np.arange(len(tokens)))]


@cache
def _bracket_keys() -> list[int]:
    return phrase_keys(["(", ")"])

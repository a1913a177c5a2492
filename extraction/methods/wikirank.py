"""WikiRank, the next step that Coursey and Mihalcea propose: broad concepts, named or not."""

from collections.abc import Iterator, Set
from itertools import chain, islice

from extraction.analysis import Analysis, Method
from extraction.arrays import best_first
from extraction.keywords import Keyword
from extraction.text.matching import phrase_keys
from extraction.wikipedia import Index
from extraction.wikipedia.spots import document_spots
from extraction.wikipedia.titles import bare_name
from extraction.wikipedia.walk import Walk, walk_from

_NATURAL_COUNT = 10
_FIRST_BATCH = 18
_SEEDS_SHOWN = 4
# Keyphraseness adds up to the links that an editor would make. "Click Next to continue" has too
# few to have a topic, and its walk would end anywhere. 99% of Inspec's training abstracts pass.
_FEWEST_EXPECTED_LINKS = 0.2


def wikirank(analysis: Analysis, top: int | None) -> list[Keyword]:
    if (walk := analysis.shared(_walk)) is None:
        return []
    index = analysis.shared(document_spots).index
    keywords = []
    count = min(top or _NATURAL_COUNT, len(walk.concepts))
    for concept, text, title in islice(_distinct_concepts(walk, index), count):
        reasons = _reasons(walk, concept, index) if analysis.context.explain else ()
        keywords.append(Keyword(text, walk.scores.item(concept), title, reasons))
    return keywords


def leads(analysis: Analysis, titles: Set[str]) -> dict[str, str]:
    """For each of these concepts, a sentence on the phrases that led to it."""
    found: dict[str, str] = {}
    if titles and (walk := analysis.shared(_walk)):
        index = analysis.shared(document_spots).index
        for concept, title in chain.from_iterable(_titled_concepts(walk, index)):
            if title in titles:
                found[title] = _lead(walk, concept)
            if len(found) == len(titles):
                break
    return found


def _walk(analysis: Analysis) -> Walk | None:
    spots = analysis.shared(document_spots)
    return walk_from(spots) if spots.keyphraseness.sum() >= _FEWEST_EXPECTED_LINKS else None


def _distinct_concepts(walk: Walk, index: Index) -> Iterator[tuple[int, str, str]]:
    """Concepts, best first, with the text to show and their titles."""
    meanings = zip(walk.seed_nodes.tolist(), phrase_keys(walk.seeds), strict=True)
    spellings = dict(zip(meanings, walk.seeds, strict=True))
    seen: set[int] = set()
    for batch in _titled_concepts(walk, index):
        both = phrase_keys([text for _, title in batch for text in (title, bare_name(title))])
        for (concept, title), key, name_key in zip(batch, both[::2], both[1::2], strict=True):
            # "Tang Dynasty" and "Tang dynasty" are two nodes where the dump lacks their redirect.
            spelling = spellings.get((walk.concepts.item(concept), name_key))
            keys = {key, name_key} if spelling else {key}
            if seen.isdisjoint(keys):
                seen |= keys
                yield concept, spelling or title, title


def _titled_concepts(walk: Walk, index: Index) -> Iterator[list[tuple[int, str]]]:
    """Best first, in growing batches: of thousands, the first batch is nearly always enough."""
    done = 0
    while done < len(walk.concepts):
        batch = best_first(walk.scores, 2 * done + _FIRST_BATCH)[done:].tolist()
        yield [(concept, index.title(walk.concepts.item(concept))) for concept in batch]
        done += len(batch)


def _reasons(walk: Walk, concept: int, index: Index) -> tuple[str, ...]:
    anchors = index.commonest_anchors(walk.concepts.item(concept))
    return _lead(walk, concept), f"Wikipedia most often links it as {_quoted(anchors)}."


def _lead(walk: Walk, concept: int) -> str:
    return f"Reached from {_quoted(walk.leading_seeds(concept, _SEEDS_SHOWN))}."


def _quoted(phrases: list[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)


WIKIRANK = Method(
    id="wikirank",
    label="WikiRank",
    summary="Broad concepts that Wikipedia's links lead to, even if the text never names them.",
    run=wikirank,
    by_default=True,
)

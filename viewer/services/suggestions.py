"""One short list of possible subjects for a learning object, each with its evidence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.core.cache import cache

from extraction.analysis import Analysis
from extraction.keywords import Keyword
from extraction.methods import get_method
from extraction.text.matching import phrase_keys, subject_variants
from extraction.text.quotations import Quotation, quotations
from viewer.models import Collection, Document
from viewer.services.blocking import blocked_phrases
from viewer.services.contexts import context_for, top_for
from viewer.services.digests import digest_of
from viewer.services.stored import content_of, keywords_of

_PHRASES, _CONCEPTS = "learned", "wikirank"
_PHRASES_SHOWN, _CONCEPTS_SHOWN = 8, 4
_KEEP_EVIDENCE_SECONDS = 3600


@dataclass(frozen=True)
class Suggestion:
    text: str
    article: str | None
    methods: list[str]
    """The ids of those that have it among their best keywords."""
    quotation: Quotation | None
    """A sentence that names it; None for a concept that the text never names."""
    reason: str
    """For such a concept, what led to it."""


def suggestions(document: Document, settled: Iterable[str]) -> list[Suggestion]:
    """The best keywords of a pseudo-document that are neither among `settled` nor blocked."""
    collection = document.collection
    best = _best_keywords(collection, document)
    # A collection that has switched `learned` off is served by its first other method.
    phrases = best.get(_PHRASES) or next((best[id] for id in best if id != _CONCEPTS), [])
    concepts = best.get(_CONCEPTS, [])
    evidence = _evidence(document, phrases, concepts)
    support = _support(best)

    variants = [variant for text in settled for variant in subject_variants(text)]
    taken = set(phrase_keys([*variants, *blocked_phrases(collection)]))
    chosen: list[Suggestion] = []
    for keywords, room in ((phrases, _PHRASES_SHOWN), (concepts, _CONCEPTS_SHOWN)):
        fresh = [(key, keyword) for key, keyword in _by_key(keywords).items() if key not in taken]
        for key, keyword in fresh[:room]:
            taken.add(key)
            chosen.append(
                Suggestion(keyword.text, keyword.article, support[key], *evidence[keyword.text])
            )
    return chosen


def agreeing_methods(document: Document, phrase: str) -> list[str]:
    support = _support(_best_keywords(document.collection, document))
    return support.get(phrase_keys([phrase])[0], [])


def _best_keywords(collection: Collection, document: Document) -> dict[str, list[Keyword]]:
    """The same number from each method, so that a long list does not agree with everything."""
    stored = keywords_of(document)
    return {
        id: stored[id][: collection.keyword_count]
        for id in collection.method_labels
        if id in stored
    }


def _by_key(keywords: Sequence[Keyword]) -> dict[int, Keyword]:
    return dict(zip(phrase_keys([keyword.text for keyword in keywords]), keywords, strict=True))


def _support(best: Mapping[str, list[Keyword]]) -> dict[int, list[str]]:
    support: dict[int, list[str]] = {}
    for method_id, keywords in best.items():
        for key in _by_key(keywords):
            support.setdefault(key, []).append(method_id)
    return support


def _evidence(
    document: Document, phrases: list[Keyword], concepts: list[Keyword]
) -> dict[str, tuple[Quotation | None, str]]:
    """Cached, or every keystroke would read all the object's pages again."""
    texts = [keyword.text for keyword in (*phrases, *concepts)]
    cache_key = f"evidence-{digest_of(document.digest, texts)}"
    if (evidence := cache.get(cache_key)) is None:
        analysis = Analysis(content_of(document), context_for(document, explain=True))
        quoted = dict(zip(texts, quotations(analysis.tokens, texts), strict=True))
        reasons = {}
        if not all(quoted[concept.text] for concept in concepts):
            method = get_method(_CONCEPTS)
            explained = analysis.keywords(method, top_for(document.collection, method))
            reasons = {keyword.text: " ".join(keyword.reasons[:1]) for keyword in explained}
        evidence = {text: (quoted[text], reasons.get(text, "")) for text in texts}
        cache.set(cache_key, evidence, _KEEP_EVIDENCE_SECONDS)
    return evidence

"""One short list of possible subjects for a learning object, each with its evidence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from extraction.analysis import Analysis
from extraction.keywords import Keyword
from extraction.methods.learned import LEARNED
from extraction.methods.wikirank import WIKIRANK, leads
from extraction.text.matching import phrase_keys, subject_variants
from extraction.text.quotations import Quotation, quotations
from viewer.models import Collection, Document, Profile
from viewer.services.review.blocking import blocked_phrases
from viewer.services.stored import keywords_of

_PHRASES_SHOWN, _CONCEPTS_SHOWN = 8, 4

Lists = Mapping[str, list[Keyword]]
"""Keywords by method id."""
Evidence = dict[str, tuple[Quotation | None, str]]
"""A suggestion's quotation and reason, by its text."""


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


def gather_evidence(
    collection: Collection, document: Document, analysis: Analysis, keywords: Lists
) -> Evidence:
    """For all that may be suggested. It is stored, so that no request reads an object's pages."""
    if document.is_page:
        return {}
    phrases, concepts = _sources(_best(collection, keywords))
    texts = [keyword.text for keyword in (*phrases, *concepts)]
    quoted = dict(zip(texts, quotations(analysis.tokens, texts), strict=True))
    # A concept that the text never names goes by its article's title.
    reasons = leads(analysis, {concept.text for concept in concepts if not quoted[concept.text]})
    return {text: (quoted[text], reasons.get(text, "")) for text in texts}


def suggestions(document: Document, settled: Iterable[str]) -> list[Suggestion]:
    """The best keywords of a pseudo-document that are neither among `settled` nor blocked."""
    best = _best(document.collection, keywords_of(document))
    support = _support(best)
    stored = Profile.objects.filter(document=document).values_list("evidence", flat=True)
    evidence = stored.first() or {}

    variants = [variant for text in settled for variant in subject_variants(text)]
    taken = set(phrase_keys([*variants, *blocked_phrases(document.collection)]))
    chosen: list[Suggestion] = []
    for keywords, room in zip(_sources(best), (_PHRASES_SHOWN, _CONCEPTS_SHOWN), strict=True):
        # Just after a change of methods, a list may still be waiting for its evidence.
        backed = _by_key([keyword for keyword in keywords if keyword.text in evidence])
        for key in [key for key in backed if key not in taken][:room]:
            taken.add(key)
            text, article = backed[key].text, backed[key].article
            parts, reason = evidence[text]
            quotation = Quotation(*parts) if parts else None
            chosen.append(Suggestion(text, article, support[key], quotation, reason))
    return chosen


def agreeing_methods(document: Document, phrase: str) -> list[str]:
    support = _support(_best(document.collection, keywords_of(document)))
    return support.get(phrase_keys([phrase])[0], [])


def _best(collection: Collection, keywords: Lists) -> Lists:
    """The same number from each method, so that a long list does not agree with everything."""
    count = collection.keyword_count
    return {id: keywords[id][:count] for id in collection.method_labels if id in keywords}


def _sources(best: Lists) -> tuple[list[Keyword], list[Keyword]]:
    """Phrases and concepts. Where `learned` is switched off, the first other method stands in."""
    phrases = best.get(LEARNED.id) or next((best[id] for id in best if id != WIKIRANK.id), [])
    return phrases, best.get(WIKIRANK.id, [])


def _by_key(keywords: Sequence[Keyword]) -> dict[int, Keyword]:
    return dict(zip(phrase_keys([keyword.text for keyword in keywords]), keywords, strict=True))


def _support(best: Lists) -> dict[int, list[str]]:
    support: dict[int, list[str]] = {}
    for method_id, keywords in best.items():
        for key in _by_key(keywords):
            support.setdefault(key, []).append(method_id)
    return support

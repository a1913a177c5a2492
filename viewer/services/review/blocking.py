"""Phrases that no method may return anywhere in a collection.

A block redoes only the documents whose keywords hold the phrase. Results from which a phrase was
taken out say so in their version, so that lifting a block redoes only those.
"""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q

from extraction.analysis import Analysis
from extraction.methods.wikirank import WIKIRANK
from extraction.text.matching import phrase_keys
from viewer.models import BlockedPhrase, Collection, Document, LearningObject, Result
from viewer.services.analysis.queue import queue_extraction, queue_wrap_up
from viewer.services.digests import digest_of
from viewer.services.lookup import search
from viewer.services.review.decisions import DecisionError, tidy_phrase

_FILTERED = "-"
"""Opens the version of a result that a block has changed."""
# A worker may have these in hand, with the blocked phrases as they were.
_UNDER_WAY = Q(state=Document.State.PENDING)


class Blocks:
    """A collection's blocked phrases, and what they mean for its stored results."""

    def __init__(self, collection: Collection) -> None:
        self.phrases = blocked_phrases(collection)
        self._keys = set(phrase_keys(self.phrases))

    def stamp(self, version: str, analysis: Analysis) -> str:
        """The version under which to store keywords that `analysis` has just given."""
        return self._filtered(version) if analysis.met_block else version

    def still_valid(
        self, stored: Mapping[str, Result], versions: Mapping[str, str]
    ) -> dict[str, Result]:
        """Those of a document's results that need not be redone, by method id."""
        outside = {id: result for id, result in stored.items() if result.version == Result.OUTSIDE}
        own = {
            id: result
            for id, result in stored.items()
            if id in versions and result.version in (versions[id], self._filtered(versions[id]))
        }
        # Some methods build on others' lists, so one blocked keyword outdates them all.
        texts = [keyword.text for result in own.values() for keyword in result.keywords]
        return outside if self._keys and self._keys & set(phrase_keys(texts)) else outside | own

    def _filtered(self, version: str) -> str:
        return _FILTERED + digest_of(version, self.phrases)[len(_FILTERED) :]


def blocked_phrases(collection: Collection) -> tuple[str, ...]:
    return tuple(sorted(collection.blocked_phrases.values_list("phrase", flat=True)))


@transaction.atomic
def block(
    collection: Collection, text: str, reviewer: str = "", seen_on: LearningObject | None = None
) -> BlockedPhrase:
    phrase = tidy_phrase(text)
    # This locks the collection's row, so two reviewers cannot both find the phrase new.
    queue_wrap_up(collection)
    key, *keys = phrase_keys([phrase, *blocked_phrases(collection)])
    if key in keys:
        raise DecisionError(f"“{phrase}” is already blocked.")
    affected = _naming(collection, phrase) | Q(pk__in=_with_concept(collection, key))
    queue_extraction(collection, collection.documents.filter(affected | _UNDER_WAY))
    return collection.blocked_phrases.create(
        phrase=phrase, reviewer=reviewer, learning_object=seen_on
    )


@transaction.atomic
def unblock(blocked: BlockedPhrase) -> None:
    collection = blocked.collection
    blocked.delete()
    filtered = Result.objects.filter(document__collection=collection, version__startswith=_FILTERED)
    affected = Q(pk__in=filtered.values("document"))
    queue_extraction(collection, collection.documents.filter(affected | _UNDER_WAY))


def _naming(collection: Collection, phrase: str) -> Q:
    """The pages that have the phrase's words, and their pseudo-documents."""
    pages = collection.documents.filter(search.with_words(phrase))
    wholes = Q(kind=Document.Kind.OBJECT, learning_object__in=pages.values("learning_object"))
    return Q(pk__in=pages.values("pk")) | wholes


def _with_concept(collection: Collection, key: int) -> list[int]:
    """Only `wikirank` gives keywords that the text may lack, so only its lists must be read."""
    results = Result.objects.filter(document__collection=collection, method=WIKIRANK.id)
    holders: dict[str, list[int]] = {}
    for document, rows in results.values_list("document", "rows").iterator():
        for text, *_ in rows:
            holders.setdefault(text, []).append(document)
    concepts = zip(phrase_keys(list(holders)), holders.values(), strict=True)
    return [id for concept, ids in concepts if concept == key for id in ids]

"""Extracting, scoring and storing a batch of documents."""

import gc
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from django.db import DatabaseError
from django.db.models.functions import Left

from extraction.analysis import Analysis
from extraction.document import Document as Content
from extraction.errors import KeymarkError
from extraction.keywords import Keyword
from extraction.methods import METHODS
from extraction.text.matching import stemmed
from extraction.text.tokens import tokenise
from viewer.models import Collection, Decision, Document, DocumentText, Profile, Result
from viewer.services.analysis import claims
from viewer.services.analysis.contexts import Surroundings, top_for
from viewer.services.review import findings
from viewer.services.review.suggestions import gather_evidence
from viewer.services.scores import scoring
from viewer.services.stored import contents_of, method_order

logger = logging.getLogger(__name__)

_OUTCOME_FIELDS = ["state", "claimed_by", "attempts", "error", "is_english", "prose_word_count"]
_PAGES_READ_AHEAD, _CHARACTERS_READ_AHEAD = 80, 20_000  # less work than surveying those pages


class _Batch:
    """What a batch's documents need from the database, read at once."""

    def __init__(self, collection: Collection, documents: Sequence[Document]) -> None:
        self.surroundings = Surroundings(collection)
        self.stored: dict[int, dict[str, Result]] = {document.pk: {} for document in documents}
        for result in Result.objects.filter(document__in=list(self.stored)):
            self.stored[result.document_id][result.method] = result
        objects = {document.learning_object_id for document in documents}
        decisions = Decision.objects.filter(learning_object__in=objects)
        self.reviewed_objects = set(decisions.values_list("learning_object", flat=True))
        self.known: dict[tuple[str, str, str], tuple[list[Keyword], str]] = {}
        """Results by method, version and text, so that equal documents are extracted once."""


@dataclass(frozen=True)
class _Outcome:
    document: Document
    new_results: list[Result]
    old_result_ids: list[int]
    scored: scoring.Scored
    profile: Profile


def extract_documents(collection: Collection, documents: Sequence[Document], holder: str) -> None:
    """Do the claimed documents. One that fails is marked, and holds up no other."""
    batch = _Batch(collection, documents)
    outcomes = []
    contents = contents_of(documents, batch.surroundings.repeats)
    for document, content in zip(documents, contents, strict=True):
        document.claimed_by = ""
        try:
            outcomes.append(_extract(document, content, batch))
            document.state, document.attempts = Document.State.DONE, 0
        except DatabaseError:
            raise  # no fault of the document's
        except Exception as error:
            logger.exception("%s could not be extracted.", document.path)
            document.state, document.error = Document.State.FAILED, cause_of(error)
    _store(collection, documents, outcomes, holder)


@cache
def warm_up() -> None:
    """Load what the methods and scores need, so that no document's attempt is spent on that."""
    analysis = Analysis(Content.from_text("The steam engine drove the cotton mills of England."))
    stemmed(analysis.tokens)
    for method in METHODS.values():
        if method.by_default:
            analysis.keywords(method, 1)
    gc.freeze()  # all that is loaded stays, so the search for cycles need not go through it again


def read_ahead(collection_ids: Sequence[int]) -> None:
    """Learn the words of the next pages, which is work that needs no survey."""
    waiting = DocumentText.objects.filter(
        document__collection__in=collection_ids,
        document__state=Document.State.PENDING,
    )
    openings = waiting.values_list(Left("text", _CHARACTERS_READ_AHEAD), flat=True)
    for text in openings[:_PAGES_READ_AHEAD]:
        stemmed(tokenise(text))


def cause_of(error: Exception) -> str:
    if isinstance(error, KeymarkError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There was not enough memory."
    return f"{type(error).__name__}: {error}"


def _extract(document: Document, content: Content, batch: _Batch) -> _Outcome:
    surroundings, stored, known = batch.surroundings, batch.stored[document.pk], batch.known
    analysis = Analysis(content, surroundings.context(document))
    collection = surroundings.collection
    versions = surroundings.versions(document, content)
    kept = surroundings.blocks.still_valid(stored, versions)
    keywords = {method_id: result.keywords for method_id, result in kept.items()}
    new_results = []
    for method in collection.methods:
        if method.id not in kept:
            key = (method.id, versions[method.id], content.text)
            if key not in known:
                ranked = analysis.keywords(method, top_for(collection, method))
                known[key] = ranked, surroundings.blocks.stamp(versions[method.id], analysis)
            keywords[method.id], version = known[key]
            new_results.append(Result.of(document.pk, method.id, version, keywords[method.id]))
    # The first method to have a term spells it, so which of them were redone must not matter.
    keywords = {method_id: keywords[method_id] for method_id in sorted(keywords, key=method_order)}
    document.is_english = analysis.is_english
    document.prose_word_count = analysis.tokens.word_count
    evidence = gather_evidence(collection, document, analysis, keywords)
    analysis.forget_shared()
    has_decisions = document.learning_object_id in batch.reviewed_objects
    return _Outcome(
        document,
        new_results,
        [result.pk for method_id, result in stored.items() if method_id not in kept],
        scoring.score(document, analysis, keywords, has_decisions),
        findings.profile(document, analysis, evidence),
    )


def _store(
    collection: Collection, documents: Sequence[Document], outcomes: list[_Outcome], holder: str
) -> None:
    with claims.locked(collection.pk):
        # A document that was changed, deleted or queued again meanwhile has lost its claim.
        claimed = Document.objects.filter(pk__in=[one.pk for one in documents], claimed_by=holder)
        held = set(claimed.order_by().values_list("pk", flat=True))
        outcomes = [outcome for outcome in outcomes if outcome.document.pk in held]
        done = [outcome.document.pk for outcome in outcomes]

        Result.objects.filter(pk__in=[pk for one in outcomes for pk in one.old_result_ids]).delete()
        Result.objects.bulk_create(result for one in outcomes for result in one.new_results)
        scoring.store([outcome.scored for outcome in outcomes])
        Profile.objects.filter(document__in=done).delete()
        Profile.objects.bulk_create(outcome.profile for outcome in outcomes)
        for document in documents:
            if document.pk in held:
                document.save(update_fields=_OUTCOME_FIELDS)

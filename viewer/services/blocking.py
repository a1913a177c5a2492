"""Phrases that no method may return anywhere in a collection."""

from django.db import transaction

from extraction.text.matching import phrase_keys
from viewer.models import BlockedPhrase, Collection, LearningObject
from viewer.services.decisions import DecisionError, tidy_phrase
from viewer.services.queue import queue_extraction


def blocked_phrases(collection: Collection) -> tuple[str, ...]:
    return tuple(sorted(collection.blocked_phrases.values_list("phrase", flat=True)))


@transaction.atomic
def block(
    collection: Collection, text: str, reviewer: str = "", seen_on: LearningObject | None = None
) -> BlockedPhrase:
    phrase = tidy_phrase(text)
    # This locks the collection's row, so two reviewers cannot both find the phrase new.
    queue_extraction(collection)
    key, *keys = phrase_keys([phrase, *blocked_phrases(collection)])
    if key in keys:
        raise DecisionError(f"“{phrase}” is already blocked.")
    return collection.blocked_phrases.create(
        phrase=phrase, reviewer=reviewer, learning_object=seen_on
    )


@transaction.atomic
def unblock(blocked: BlockedPhrase) -> None:
    blocked.delete()
    queue_extraction(blocked.collection)

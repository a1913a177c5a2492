"""Decide on subjects, and work out the reviewed subjects that the decisions give."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count

from extraction.errors import KeymarkError
from extraction.readers.blocks import one_line
from extraction.readers.objects import Subject
from extraction.readers.subjects import split_subjects
from extraction.text.matching import phrase_keys
from viewer.models import Collection, Decision, Document, LearningObject
from viewer.services.analysis.queue import queue_extraction

LONGEST_PHRASE = 500


class DecisionError(KeymarkError):
    """A decision cannot stand, perhaps because another reviewer's came first."""


class SubjectLine(NamedTuple):
    subject: Subject
    copies: int
    is_new: bool


def replay(
    subjects: Sequence[Subject], decisions: Iterable[Decision], is_part: bool = False
) -> list[Subject]:
    """The subjects after the decisions, oldest first.

    Replaying changes nothing where a decision has already taken effect, so decisions still hold
    once their own write-back has been imported. A rewording outlives the subject that it reworded,
    unless these are only one page's part of the object's subjects.
    """
    changes = [decision for decision in decisions if decision.kind != Decision.Kind.REJECT]
    texts = [subject.text for subject in subjects]
    texts += [text for decision in changes for text in (decision.phrase, decision.wording)]
    key = dict(zip(texts, phrase_keys(texts), strict=True))

    result = list(subjects)
    for decision in changes:
        old, new = key[decision.phrase], key[decision.wording]
        if decision.kind == Decision.Kind.REMOVE:
            result = [subject for subject in result if key[subject.text] != old]
        elif decision.kind == Decision.Kind.EDIT and (
            places := [n for n, subject in enumerate(result) if key[subject.text] in (old, new)]
        ):
            first = result[places[0]]
            if first.text != decision.wording:
                result[places[0]] = replace(
                    first, text=decision.wording, variants=(), stemmed=False
                )
            result = [subject for n, subject in enumerate(result) if n not in places[1:]]
        elif is_part and decision.kind == Decision.Kind.EDIT:
            continue
        elif all(key[subject.text] != new for subject in result):
            result.append(Subject(decision.wording))
    return result


def subject_lines(reviewed: Sequence[Subject], imported: Sequence[Subject]) -> list[SubjectLine]:
    """One line for each reviewed subject, however often it is repeated."""
    copies = defaultdict(list)
    for key, subject in zip(phrase_keys([each.text for each in reviewed]), reviewed, strict=True):
        copies[key].append(subject)
    old = {subject.text for subject in imported}
    return [SubjectLine(same[0], len(same), same[0].text not in old) for same in copies.values()]


def reviewed_subjects(document: Document) -> list[Subject] | None:
    """Its gold after its object's decisions, or None where they leave it as it was imported."""
    decisions = Decision.objects.filter(learning_object=document.learning_object_id)
    return subjects_after(document, list(decisions))


def subjects_after(document: Document, decisions: Sequence[Decision]) -> list[Subject] | None:
    """`reviewed_subjects`, given its object's decisions."""
    if not decisions:
        return None
    reviewed = replay(document.subjects, decisions, is_part=document.has_own_subjects)
    return None if reviewed == document.subjects else reviewed


def acceptance(collection: Collection) -> dict[str, tuple[int, int]]:
    """For each method, how many of its suggestions were accepted, and how many were decided."""
    decisions = Decision.objects.filter(learning_object__collection=collection).order_by()
    totals: dict[str, tuple[int, int]] = {}
    for kind, methods, count in decisions.values_list("kind", "methods").annotate(Count("id")):
        for method in methods:
            accepted, decided = totals.get(method, (0, 0))
            totals[method] = accepted + count * (kind == Decision.Kind.ACCEPT), decided + count
    return totals


def tidy_phrase(text: str) -> str:
    """What a reviewer typed, on one line, or the reason that it cannot be used."""
    phrase = one_line(text)
    if not phrase:
        raise DecisionError("Type a phrase first.")
    if len(phrase) > LONGEST_PHRASE:
        raise DecisionError(f"A phrase may have at most {LONGEST_PHRASE} characters.")
    return phrase


@transaction.atomic
def decide(
    item: LearningObject,
    kind: Decision.Kind,
    phrase: str,
    *,
    wording: str | None = None,
    methods: Sequence[str] = (),
    reviewer: str = "",
) -> Decision:
    """Record a decision. `wording` is the subject as it should be written, if not `phrase`."""
    decision = Decision(
        learning_object=item, kind=kind, phrase=phrase, methods=list(methods), reviewer=reviewer
    )
    if kind not in (Decision.Kind.REJECT, Decision.Kind.REMOVE):
        decision.wording = tidy_phrase(phrase if wording is None else wording)
        if split_subjects(decision.wording) != [decision.wording]:
            raise DecisionError("Give one subject at a time: “;” and “|” separate subjects.")
    if kind == Decision.Kind.ADD:
        decision.phrase = decision.wording
    # The lock makes two reviewers take turns, so that each is checked against the other's work.
    locked = LearningObject.objects.select_for_update().get(pk=item.pk)
    _check(decision, locked.subjects, list(locked.decisions.all()))
    decision.save()
    _rescore(decision)
    return decision


@transaction.atomic
def undo(decision: Decision) -> None:
    decision.delete()
    _rescore(decision)


def _check(decision: Decision, imported: list[Subject], earlier: list[Decision]) -> None:
    subjects = replay(imported, earlier)
    wanted, *keys = phrase_keys([decision.phrase, *(subject.text for subject in subjects)])
    decided = zip(earlier, phrase_keys([other.phrase for other in earlier]), strict=True)
    last = next((other for other, key in reversed(list(decided)) if key == wanted), None)

    is_subject = wanted in keys
    if decision.kind in (Decision.Kind.EDIT, Decision.Kind.REMOVE):
        stands = is_subject and replay(subjects, [decision]) != subjects
    else:
        stands = not is_subject and (decision.kind == Decision.Kind.ADD or last is None)
    if stands:
        return
    if last:
        raise DecisionError(f"That was already decided by {last.who}: {last}.")
    state = "is already a subject" if is_subject else "is no longer a subject"
    raise DecisionError(f"“{decision.phrase}” {state}.")


def _rescore(decision: Decision) -> None:
    if decision.kind != Decision.Kind.REJECT:
        item = decision.learning_object
        queue_extraction(item.collection, item.documents.all())

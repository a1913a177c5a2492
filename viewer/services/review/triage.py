"""Work through findings: exclude them from scoring, dismiss them, and take either back."""

from collections import Counter
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from extraction.text.matching import phrase_keys
from viewer.models import Collection, Decision, Document, Finding, Flag, Note
from viewer.services.review.exclusions import current_findings
from viewer.services.scores import rollups

LONGEST_NOTE = 2000
_DOCUMENTS_ON_A_CARD = 24
_DECISIONS_ON_A_CARD = 5


@dataclass(frozen=True)
class Exhibit:
    """One document of a finding, with the subjects that set it apart from the others."""

    flag: Flag
    subjects: list[str]


def open_findings(collection: Collection) -> QuerySet[Finding]:
    return current_findings(collection).filter(state=Finding.State.OPEN)


def next_open(collection: Collection, finding: Finding) -> Finding | None:
    """The card after this one, going round to those that were skipped."""
    queue = open_findings(collection)
    later = Q(rank__gt=finding.rank) | Q(rank=finding.rank, pk__gt=finding.pk)
    return queue.filter(later).first() or queue.first()


def last_settled(collection: Collection, reviewer: str) -> Finding | None:
    """What this reviewer's undo would take back."""
    settled = current_findings(collection).exclude(state=Finding.State.OPEN)
    return settled.filter(reviewer=reviewer).order_by("-signed_at", "-id").first()


def settle(
    collection: Collection, findings: QuerySet[Finding], state: Finding.State, reviewer: str = ""
) -> list[int]:
    """Exclude or dismiss open findings, or reopen settled ones, and give the ids that changed.

    A finding that is already settled must be reopened first, so that one reviewer's answer never
    silently replaces another's.
    """
    is_open = Q(state=Finding.State.OPEN)
    due = findings.filter(~is_open if state == Finding.State.OPEN else is_open)
    with transaction.atomic():
        ids = list(due.select_for_update().values_list("pk", flat=True))
        excluding = state == Finding.State.EXCLUDED
        flags = Flag.objects.filter(finding__in=ids, is_excludable=True, is_excluded=not excluding)
        objects = set(flags.values_list("document__learning_object", flat=True))
        flags.update(is_excluded=excluding)
        Finding.objects.filter(pk__in=ids).update(
            state=state, reviewer=reviewer, signed_at=timezone.now()
        )
    if objects:
        rollups.refresh(collection, objects)
    return ids


def add_note(findings: QuerySet[Finding], text: str, reviewer: str = "") -> None:
    """Notes add up, so that none replaces another reviewer's."""
    if text:
        ids = findings.values_list("pk", flat=True)
        Note.objects.bulk_create(Note(finding_id=pk, text=text, reviewer=reviewer) for pk in ids)


def exhibits(finding: Finding) -> tuple[list[Exhibit], list[str]]:
    """The first of a finding's documents, and the subjects that they all share."""
    named = finding.flags.filter(is_named=True).select_related("document__learning_object")
    flags = list(named[:_DOCUMENTS_ON_A_CARD])
    golds = [_gold(flag.document) for flag in flags]
    holders = Counter(key for gold in golds for key in gold)
    shared = {
        key: text for gold in golds for key, text in gold.items() if holders[key] == len(flags)
    }
    return [
        Exhibit(flag, [text for key, text in gold.items() if key not in shared])
        for flag, gold in zip(flags, golds, strict=True)
    ], list(shared.values())


def decisions_on(exhibits: list[Exhibit]) -> list[Decision]:
    """The latest changes to these objects' subjects, which may have mended the fault."""
    objects = [exhibit.flag.document.learning_object_id for exhibit in exhibits]
    changes = Decision.objects.filter(learning_object__among=objects).exclude(
        kind=Decision.Kind.REJECT
    )
    return list(changes.order_by("-id")[:_DECISIONS_ON_A_CARD])


def _gold(document: Document) -> dict[int, str]:
    texts = [subject.text for subject in document.subjects]
    return dict(zip(phrase_keys(texts), texts, strict=True))

"""What the scores and the exports need to know of findings."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch, QuerySet

from viewer.models import Collection, Finding, Flag

_AT_ONCE = 500


def current_findings(collection: Collection) -> QuerySet[Finding]:
    return collection.findings.filter(is_current=True).defer("facts", "names")


def excluded_documents(collection: Collection) -> QuerySet[Flag, int]:
    """The ids of the documents that reviewers have taken out of the scores. Some may repeat."""
    flags = Flag.objects.filter(finding__collection=collection, is_excluded=True)
    return flags.order_by().values_list("document", flat=True)


def finding_rows(collection: Collection) -> Iterator[dict[str, Any]]:
    """One row for each finding, as `export anomalies` writes it."""
    named = Flag.objects.filter(is_named=True).select_related("document")
    findings = current_findings(collection).prefetch_related(
        Prefetch("flags", named.only("finding", "document__path", "document__kind")), "notes"
    )
    for finding in findings.iterator(_AT_ONCE):
        yield {
            "rule": finding.rule_id,
            "documents": [flag.document.path for flag in finding.flags.all()],
            "subjects": [remark.subject for remark in finding.remarks],
            "evidence": finding.evidence,
            "proposed_action": finding.rule.action.value,
            "state": finding.state,
            "reviewer": "" if finding.is_open else finding.who,
            "decided": "" if finding.is_open else finding.signed_at.isoformat(timespec="seconds"),
            "notes": [note.text for note in finding.notes.all()],
        }

"""Run every rule over a collection, in one pass over its objects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from extraction.anomalies.collection_rules import FlashCards, PastedSubjects, VariantSpellings
from extraction.anomalies.findings import (
    ABSENT_SUBJECTS,
    FLASH_CARD,
    LITTLE_TEXT,
    PASTED_SUBJECTS,
    Finding,
    Rule,
)
from extraction.anomalies.object_rules import OBJECT_RULES
from extraction.anomalies.profiles import AuditedObject

# A flash card has little text and names none of its subjects: that is one finding, not three.
_CAUSES = {LITTLE_TEXT: [FLASH_CARD], ABSENT_SUBJECTS: [FLASH_CARD, PASTED_SUBJECTS]}


def audit(objects: Iterable[AuditedObject]) -> list[Finding]:
    comparisons = FlashCards(), PastedSubjects(), VariantSpellings()
    findings: list[Finding] = []
    for item in objects:
        findings += filter(None, (rule(item) for rule in OBJECT_RULES))
        for comparison in comparisons:
            comparison.add(item)
    for comparison in comparisons:
        findings += comparison.findings()
    return list(_without_echoes(findings))


def _without_echoes(findings: list[Finding]) -> Iterator[Finding]:
    covered: dict[Rule, set[int]] = defaultdict(set)
    for finding in findings:
        covered[finding.rule] |= finding.excludes
    for finding in findings:
        causes = [covered[cause] for cause in _CAUSES.get(finding.rule, ())]
        echoes = {id for id in finding.documents if any(id in cause for cause in causes)}
        if not echoes:
            yield finding
        elif left := {id: seen for id, seen in finding.documents.items() if id not in echoes}:
            yield replace(finding, documents=left, excludes=frozenset(left))

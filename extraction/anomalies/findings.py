"""The rules, and what each reports: a finding with its evidence and a proposed action."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Action(StrEnum):
    EXCLUDE = "exclude"
    REVIEW = "review"
    DISMISS = "dismiss"


class Rule(NamedTuple):
    id: str
    label: str
    action: Action
    advice: str
    """The proposed action and its reason, for a reviewer."""


FLASH_CARD = Rule(
    "flash-card",
    "Same text, different subjects",
    Action.EXCLUDE,
    "Exclude these pages from scoring: no method can give different answers for the same text.",
)
PASTED_SUBJECTS = Rule(
    "pasted-subjects",
    "Subjects pasted over unrelated objects",
    Action.EXCLUDE,
    "Exclude the objects that these subjects do not fit, until they have subjects of their own.",
)
ABSENT_SUBJECTS = Rule(
    "absent-subjects",
    "No subject occurs in the text",
    Action.REVIEW,
    "Review the subjects. They may be good broader headings, or belong to another object.",
)
LITTLE_TEXT = Rule(
    "little-text",
    "Too little text",
    Action.EXCLUDE,
    "Exclude this text from scoring: a method has next to nothing to choose from.",
)
NO_SUBJECTS = Rule(
    "no-subjects",
    "No subjects",
    Action.REVIEW,
    "Choose subjects from the suggestions. Until then, the object is left out of the scores.",
)
JUNK_SUBJECTS = Rule(
    "junk-subjects",
    "Values that are not subjects",
    Action.REVIEW,
    "Review the subjects, and remove or reword these.",
)
REPEATED_SUBJECTS = Rule(
    "repeated-subjects",
    "Repeated subjects",
    Action.REVIEW,
    "Review the subjects, and keep one of each. Scores already count each only once.",
)
VARIANT_SUBJECTS = Rule(
    "variant-subjects",
    "One subject, several spellings",
    Action.REVIEW,
    "Review the subjects, and settle on one spelling, so that a search finds every object.",
)
OTHER_LANGUAGE = Rule(
    "other-language",
    "Not in English",
    Action.DISMISS,
    "Dismiss this if it is expected: pages in other languages are already left out of the scores.",
)

RULES = {
    rule.id: rule
    for rule in (
        FLASH_CARD,
        PASTED_SUBJECTS,
        ABSENT_SUBJECTS,
        LITTLE_TEXT,
        NO_SUBJECTS,
        JUNK_SUBJECTS,
        REPEATED_SUBJECTS,
        VARIANT_SUBJECTS,
        OTHER_LANGUAGE,
    )
}
"""By id, with those that most affect the scores first."""


class Remark(NamedTuple):
    """A subject at fault, and what is wrong with it."""

    subject: str
    fault: str = ""


@dataclass(frozen=True)
class Finding:
    rule: Rule
    evidence: str
    documents: dict[int, str]
    """The documents that it names, each with what was seen there."""
    excludes: frozenset[int]
    """The documents that leave the scores if a reviewer excludes it."""
    remarks: tuple[Remark, ...] = ()

    @property
    def facts(self) -> set[str]:
        """What it is about. Findings of one rule from two audits are the same if they share one."""
        subjects = [remark.subject for remark in self.remarks] or [""]
        if self.rule is VARIANT_SUBJECTS:
            return set(subjects)
        if self.rule is PASTED_SUBJECTS:
            subjects = [""]
        return {f"{document}:{subject}" for document in self.documents for subject in subjects}

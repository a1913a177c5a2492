"""The choices that shape a summary. The page's address and `export` share their names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from extraction.evaluation import CUTS

TOPS = (5, 10, 15, None)


@dataclass(frozen=True)
class Switch:
    name: str
    label: str
    choices: Mapping[str, str]
    """Each value's label."""
    help: str


SWITCHES = (
    Switch(
        "kind",
        "Documents",
        {"object": "Pseudo-documents", "page": "Pages"},
        "Score each object’s pages joined, or each page alone.",
    ),
    Switch(
        "top",
        "Keywords",
        {str(top or "all"): str(top or "All") for top in TOPS},
        "How many of each method’s stored keywords count.",
    ),
    Switch(
        "average",
        "Average",
        {"micro": "Micro", "macro": "Macro"},
        "Micro pools the counts; macro gives every document the same weight.",
    ),
    Switch(
        "match",
        "Matching",
        {"stemmed": "Stemmed", "exact": "Exact"},
        "Exact forgives case, hyphens, possessives and plurals; stemmed, other endings too.",
    ),
    Switch(
        "gold",
        "Gold",
        {"all": "All", "in-text": "In the text"},
        "Count every subject, or only those that occur in the document.",
    ),
    Switch(
        "subjects",
        "Subjects",
        {"imported": "Imported", "reviewed": "Reviewed"},
        "Score against the subjects as imported, or as reviewers have left them.",
    ),
    Switch(
        "excluded",
        "Excluded documents",
        {"without": "Left out", "with": "Counted"},
        "Leave out the documents that reviewers excluded, or count them too.",
    ),
)


@dataclass(frozen=True)
class Switches:
    kind: str = "object"
    top: str = "15"
    average: str = "micro"
    match: str = "stemmed"
    gold: str = "all"
    subjects: str = "imported"
    excluded: str = "without"

    @classmethod
    def chosen_in(cls, values: Mapping[str, Any]) -> Self:
        """Anything missing or unknown is left at its default."""
        known = (switch for switch in SWITCHES if values.get(switch.name) in switch.choices)
        return cls(**{switch.name: values[switch.name] for switch in known})

    @property
    def cut(self) -> int | None:
        return None if self.top == "all" else int(self.top)

    @property
    def cut_place(self) -> int:
        return CUTS.index(self.cut)

    @property
    def stemmed(self) -> bool:
        return self.match == "stemmed"

    @property
    def in_text(self) -> bool:
        return self.gold == "in-text"

    @property
    def against(self) -> list[str]:
        """The values of `Against` that these subjects are scored under."""
        return ["both", self.subjects]

    @property
    def counts_excluded(self) -> bool:
        return self.excluded == "with"

    @property
    def noun(self) -> str:
        return "page" if self.kind == "page" else "pseudo-document"

    def __str__(self) -> str:
        parts = [
            f"{self.noun}s",
            f"top {self.top}" if self.cut else "all keywords",
            f"{self.average} average",
            f"{self.match} matching",
            f"{self.subjects} subjects{' in the text' if self.in_text else ''}",
        ]
        return ", ".join(parts + ["excluded documents counted"] * self.counts_excluded)

"""What must change in each of an object's records to give it its reviewed subjects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from extraction.readers.objects import Record
from extraction.readers.subjects import SEPARATOR, split_subjects


@dataclass(frozen=True)
class Revision:
    """An object as it was imported, with the subjects that it should have now."""

    source: str
    id: str
    title: str
    description: str
    records: tuple[Record, ...]
    subjects: tuple[str, ...]
    """All of them. An imported repeat stays for as long as it is repeated here."""


@dataclass
class Change:
    """To one record."""

    kept: Counter[str] = field(default_factory=Counter)
    removed: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)


def changes(written: Sequence[Sequence[str]], wanted: Sequence[str]) -> list[Change]:
    """A change for each record, given the subjects written in each. New ones go in the first."""
    missing = Counter(part for subject in wanted for part in split_subjects(subject))
    wanted_in_any_case = {subject.casefold() for subject in missing}
    in_earlier_records: set[str] = set()
    result = []
    for subjects in written:
        change = Change()
        for subject in subjects:
            if subject.casefold() in in_earlier_records:  # merged on import, so never reviewed
                is_kept = subject.casefold() in wanted_in_any_case
            else:
                is_kept = missing[subject] > 0
                missing[subject] -= is_kept
            if is_kept:
                change.kept[subject] += 1
            else:
                change.removed.append(subject)
        in_earlier_records.update(map(str.casefold, subjects))
        result.append(change)
    result[0].added = list(missing.elements())
    return result


def surviving(value: str, kept: Counter[str]) -> str | None:
    """A value without its removed subjects, or None if none is left. It uses up `kept`."""
    subjects = split_subjects(value)
    left = []
    for subject in subjects:
        if kept[subject] > 0:
            kept[subject] -= 1
            left.append(subject)
    if left == subjects:
        return value
    separator = SEPARATOR.search(value)
    return (separator[0].replace(";", "; ") if separator else "").join(left) or None

"""What must change in each of an object's records to give it its reviewed subjects."""

from collections import Counter
from collections.abc import Mapping, Sequence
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
    rewordings: Mapping[str, str] = field(default_factory=dict)
    """The new wording of edited subjects, which keep their field, language and place."""


@dataclass
class Change:
    """To one record."""

    kept: list[tuple[str, str]] = field(default_factory=list)
    """Each subject that stays, as it is written and as it is to be."""
    removed: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.removed or self.added)

    def wordings(self) -> dict[str, list[str]]:
        """What becomes of a subject's occurrences, first to last. Any further ones go."""
        wordings: dict[str, list[str]] = {}
        for old, new in self.kept:
            wordings.setdefault(old, []).append(new)
        return wordings


def changes(written: Sequence[Sequence[str]], revision: Revision) -> list[Change]:
    """A change for each record, given the subjects written in each. New ones go in the first."""
    missing = Counter(part for subject in revision.subjects for part in split_subjects(subject))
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
                change.kept.append((subject, subject))
            else:
                change.removed.append(subject)
        in_earlier_records.update(map(str.casefold, subjects))
        result.append(change)
    for change in result:
        for subject in change.removed:
            if missing[wording := revision.rewordings.get(subject, "")] > 0:
                missing[wording] -= 1
                change.kept.append((subject, wording))
    result[0].added = list(missing.elements())
    return result


def surviving(value: str, kept: dict[str, list[str]]) -> str | None:
    """A value without its removed subjects, or None if none is left. It uses up `kept`."""
    subjects = split_subjects(value)
    left = [kept[subject].pop(0) for subject in subjects if kept.get(subject)]
    if left == subjects:
        return value
    separator = SEPARATOR.search(value)
    return (separator[0].replace(";", "; ") if separator else "").join(left) or None

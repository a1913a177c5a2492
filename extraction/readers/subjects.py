"""How a metadata value becomes subjects."""

import re
from collections.abc import Iterable

from extraction.readers.blocks import one_line
from extraction.readers.objects import Subject

SEPARATOR = re.compile(r"\|+|;")
_CLASSIFICATION = re.compile(r"(^|[^a-z])(ddc|lcc|udc|nlm|dewey)$", re.IGNORECASE)


def split_subjects(value: str, *, commas: bool = False) -> list[str]:
    """The subjects in one value. Commas belong to headings, except in lists of keywords."""
    parts = SEPARATOR.split(value.replace(",", ";") if commas else value)
    return list(filter(None, map(one_line, parts)))


def subjects_in(value: str, path: str, field: str, *, commas: bool = False) -> list[Subject]:
    return [Subject(text, path, field) for text in split_subjects(value, commas=commas)]


def is_classification(scheme: str) -> bool:
    """Whether a subject in this scheme is a shelf mark, such as "E151", and not words."""
    return bool(_CLASSIFICATION.search(scheme.strip()))


def merged(groups: Iterable[Iterable[Subject]]) -> tuple[Subject, ...]:
    """All the groups' subjects. A repeat within a group stays; one between groups does not."""
    subjects: list[Subject] = []
    seen: set[str] = set()
    for group in groups:
        new = [subject for subject in group if subject.text.casefold() not in seen]
        subjects += new
        seen.update(subject.text.casefold() for subject in new)
    return tuple(subjects)

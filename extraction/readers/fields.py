"""Build a record from named values, whichever dialect they were read from."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from extraction.readers.blocks import one_line
from extraction.readers.objects import Dialect, Record, Subject
from extraction.readers.subjects import is_classification, subjects_in

_DESCRIPTIONS = ("description", "description.abstract", "abstract")
_LONGEST_KEY = 300


class Value(NamedTuple):
    name: str
    """The Dublin Core element and any qualifier, in lower case: "title", "date.issued"."""
    text: str
    label: str = ""
    """The field as the file spells it."""


def is_subject(name: str) -> bool:
    return name.partition(".")[0] == "subject" and not is_classification(name)


def build_record(
    path: str, dialect: Dialect, content: bytes, key: str, values: Iterable[Value]
) -> Record:
    subjects: list[Subject] = []
    fields: list[tuple[str, str]] = []
    for value in values:
        if is_subject(value.name):
            subjects += subjects_in(value.text, path, value.label)
        elif text := one_line(value.text):
            fields.append((value.name, text))
    titles = [text for name, text in fields if name == "title"]
    titles += [text for name, text in fields if name.startswith("title.")]
    descriptions = dict.fromkeys(text for name, text in fields if name in _DESCRIPTIONS)
    title, description = next(iter(titles), ""), "\n".join(descriptions)
    others = tuple(f for f in fields if f != ("title", title) and f[0] not in _DESCRIPTIONS)
    return Record(path, dialect, content, key, title, description, tuple(subjects), others)


def unique_keys(identifiers: Iterable[str]) -> list[str]:
    """A key for each record of a list: its identifier, numbered if it is missing or taken."""
    uses: Counter[str] = Counter()
    keys: dict[str, None] = {}
    for identifier in identifiers:
        key = wanted = one_line(identifier)[:_LONGEST_KEY] or "record"
        while key in keys:
            uses[wanted] += 1
            key = f"{wanted} ({uses[wanted] + 1})"
        keys[key] = None
    return list(keys)

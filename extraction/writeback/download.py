"""The files of a metadata download: original records edited, and new ones where needed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from extraction.readers.faults import naming
from extraction.readers.metadata import read_metadata
from extraction.readers.objects import ROOT, Dialect, Record
from extraction.readers.returned import Origin
from extraction.readers.subjects import split_subjects
from extraction.writeback import batch_csv, dublin_core
from extraction.writeback.revisions import Change, Revision, changes

_WRITABLE = (Dialect.DUBLIN_CORE, Dialect.DSPACE, Dialect.DSPACE_CSV, Dialect.RDF, Dialect.OPF)
_NEW_RECORD = "dublin_core.xml"
_UNSAFE_IN_PATH = re.compile(r'[<>:"|?*\\]|(?<![^/])\.+')
_READABLE_FILE = 0o100644 << 16


@dataclass(frozen=True)
class WrittenFile:
    path: str
    """In the download. It is the original path, unless another source has taken that."""
    content: bytes
    origin: Origin
    status: Literal["new", "changed", "unchanged"]
    objects: tuple[str, ...]
    """The ids of the objects that it describes."""


@dataclass
class _Original:
    """A metadata file, and the changes to its records by key."""

    origin: Origin
    dialect: Dialect
    content: bytes
    subjects: dict[str, list[str]]
    changes: dict[str, Change] = field(default_factory=dict)
    objects: dict[str, str] = field(default_factory=dict)


def write_back(revisions: Iterable[Revision]) -> list[WrittenFile]:
    originals: dict[tuple[str, str, bytes], _Original] = {}
    new_files = []
    for revision in revisions:
        records = [record for record in revision.records if record.dialect in _WRITABLE]
        if not records:
            new_files.append(_new_file(revision))
            continue
        files = []
        for record in records:
            identity = revision.source, record.path, bytes(record.content)
            if identity not in originals:
                originals[identity] = _original(revision, record)
            files.append((originals[identity], record.key))
        written = [file.subjects[key] for file, key in files]
        for (file, key), change in zip(files, changes(written, revision), strict=True):
            file.changes[key], file.objects[key] = change, revision.id
    edited = filter(None, map(_edited_file, originals.values()))
    return _with_distinct_paths([*edited, *new_files])


def write_zip(files: Iterable[WrittenFile], stream: IO[bytes]) -> None:
    with ZipFile(stream, "w") as archive:
        for file in files:
            entry = ZipInfo(file.path)
            entry.comment, entry.external_attr = file.origin.as_comment(), _READABLE_FILE
            archive.writestr(entry, file.content, ZIP_DEFLATED)


def _original(revision: Revision, record: Record) -> _Original:
    content = bytes(record.content)
    subjects = {
        each.key: [subject.text for subject in each.subjects]
        for each in read_metadata(record.path, content).records
    }
    origin = Origin(revision.source, record.path, "" if record.key else revision.id)
    return _Original(origin, record.dialect, content, subjects)


def _edited_file(original: _Original) -> WrittenFile | None:
    """None for a CSV with no changed row."""
    origin, objects = original.origin, original.objects
    changed = {key: change for key, change in original.changes.items() if change}
    if original.dialect == Dialect.DSPACE_CSV:
        if not changed:
            return None
        content = batch_csv.changed_rows(original.content, changed)
        objects = {key: objects[key] for key in changed}
    else:
        with naming(origin.path):
            content = dublin_core.edited(original.content, changed)
        unused = (place for place, key in enumerate(original.subjects) if key not in objects)
        origin = origin._replace(left_out=f"{sum(1 << place for place in unused):x}")
    status: Literal["changed", "unchanged"] = "changed" if changed else "unchanged"
    return WrittenFile(origin.path, content, origin, status, tuple(objects.values()))


def _new_file(revision: Revision) -> WrittenFile:
    """An oai_dc record, with what the object's package said about it in another format."""
    subjects = [part for subject in revision.subjects for part in split_subjects(subject)]
    content = dublin_core.new_record(
        [
            ("title", revision.title),
            *(("subject", subject) for subject in subjects),
            *(("description", line) for line in revision.description.splitlines()),
            *(revision.records[0].fields if revision.records else ()),
        ]
    )
    path = _NEW_RECORD if revision.id == ROOT else _safe(f"{revision.id}/{_NEW_RECORD}")
    origin = Origin(revision.source, path, revision.id)
    return WrittenFile(path, content, origin, "new", (revision.id,))


def _with_distinct_paths(files: list[WrittenFile]) -> list[WrittenFile]:
    by_path: dict[str, WrittenFile] = {}
    for file in files:
        path, numbers = file.path, count(1)
        while path.casefold() in by_path:
            number = next(numbers)
            folder = file.origin.source + (f" ({number})" if number > 1 else "")
            path = f"{_safe(folder)}/{file.path}"
        by_path[path.casefold()] = replace(file, path=path)
    return list(by_path.values())


def _safe(path: str) -> str:
    """Ids and source names need not be paths, and must not lead out of the download."""
    return "/".join(part[:200] for part in _UNSAFE_IN_PATH.sub("_", path).split("/") if part)

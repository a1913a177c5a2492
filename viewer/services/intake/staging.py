"""Reading a whole source into a temporary file, before anything is stored.

A source that is refused halfway therefore changes nothing, and no write lock waits on a parser.
"""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import IO, Any

from extraction.document import Document as Content
from extraction.readers import objects as read
from extraction.readers.names import natural_order
from viewer.models import DocumentText
from viewer.models.objects import subject_rows
from viewer.services.digests import digest_of

TYPED_IN = "typed in"


@dataclass(frozen=True)
class StagedText:
    text: str
    layout: list[Any]
    terms: str
    language: str
    word_count: int
    digest: str


@dataclass(frozen=True)
class StagedPage:
    id: str
    title: str
    own_subjects: list[dict[str, Any]] | None
    content: StagedText


@dataclass(frozen=True)
class StagedRecord:
    path: str
    dialect: str
    key: str
    fields: tuple[tuple[str, str], ...]
    file_digest: str


@dataclass(frozen=True)
class StagedObject:
    source: str
    id: str
    title: str
    has_record_title: bool
    description: str
    subjects: list[dict[str, Any]]
    typed_title: str
    typed_subjects: list[dict[str, Any]]
    records: list[StagedRecord]
    pages: list[StagedPage]

    @property
    def digest(self) -> str:
        # One changed row of a list must not make all of its objects count as changed.
        records = [replace(one, file_digest="") if one.key else one for one in self.records]
        return digest_of(self.title, self.description, self.subjects, records)

    @property
    def pages_digest(self) -> str:
        return digest_of(
            [(page.id, page.title, page.own_subjects, page.content.digest) for page in self.pages]
        )


class Spool:
    """Staged objects, to be read any number of times, with only one in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets: dict[tuple[str, str], int] = {}
        self._digests: dict[bytes, str] = {}
        self.record_files: dict[str, bytes] = {}
        self.pages: set[tuple[str, str]] = set()
        """The source and id of every page."""

    def add(self, found: read.LearningObject, title: str, subjects: Sequence[str]) -> None:
        """`title` and `subjects` were typed in, for pages that came without a record."""
        if found.records:
            title, subjects = "", ()
        typed = [] if found.subjects else [read.Subject(text, field=TYPED_IN) for text in subjects]
        staged = StagedObject(
            source=found.source,
            id=found.id,
            title=found.title,
            has_record_title=any(record.title for record in found.records),
            description=found.description,
            subjects=subject_rows(found.subjects),
            typed_title=title,
            typed_subjects=subject_rows(typed),
            records=list(map(self._record, found.records)),
            pages=list(map(_page, found.pages)),
        )
        self._offsets[found.source, found.id] = self._file.tell()
        pickle.dump(staged, self._file)
        self.pages.update((found.source, page.id) for page in found.pages)

    def __iter__(self) -> Iterator[StagedObject]:
        """In the order of their ids, which becomes the order in which they are shown."""
        for identity in sorted(self._offsets, key=lambda identity: natural_order(identity[1])):
            self._file.seek(self._offsets[identity])
            yield pickle.load(self._file)

    def __len__(self) -> int:
        return len(self._offsets)

    def _record(self, record: read.Record) -> StagedRecord:
        if record.content not in self._digests:
            self._digests[record.content] = digest_of(record.content)
        digest = self._digests[record.content]
        self.record_files[digest] = record.content
        return StagedRecord(record.path, str(record.dialect), record.key, record.fields, digest)


def _page(page: read.Page) -> StagedPage:
    subjects = None if page.own_subjects is None else subject_rows(page.own_subjects)
    return StagedPage(page.id, page.title, subjects, staged_text(page.document))


def staged_text(content: Content) -> StagedText:
    body = DocumentText.of(content)
    language = content.declared_language
    digest = digest_of(body.text.encode(), body.layout, language)
    return StagedText(body.text, body.layout, body.terms, language, len(body.text.split()), digest)

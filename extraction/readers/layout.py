"""Divide a tree of folders into objects.

A record covers the pages beside and below it, up to the next record. Pages with no record form
one object for each package or folder.
"""

import posixpath
from collections.abc import Iterator, Set
from itertools import islice

from extraction.plurals import counted
from extraction.readers import exelearning, manifests, xml
from extraction.readers.drafts import NOT_OF_A_PAGE, Draft
from extraction.readers.files import File, Files
from extraction.readers.folders import Folder, folder_tree
from extraction.readers.items import describes_folder, group_by_item, named_pages, sidecar_targets
from extraction.readers.limits import RECORD_SIZE
from extraction.readers.metadata import Metadata, read_metadata
from extraction.readers.names import (
    is_index,
    is_metadata,
    is_page,
    is_standard_record,
    resolve,
    stem,
)
from extraction.readers.objects import Dialect, Outcome, Record

_CARTRIDGE_PARTS = {"topic": "discussion", "weblink": "web link", "questestinterop": "quiz"}


class Layout:
    """Reads a folder's metadata only on reaching it, so that memory does not grow with a source."""

    def __init__(self, files: Files, described: Set[str]) -> None:
        """The `described` folders have a record that is not among `files`."""
        self._files = files
        self._described = described
        self._by_lower_path = {path.lower(): file for path, file in files.by_path.items()}
        self._claimed: set[str] = set()
        self._located: dict[str, list[Record]] = {}
        self._missing: set[str] = set()
        self._uses_sidecars = any(
            is_page(stem(path)) for path in files.by_path if is_metadata(path)
        )

    def drafts(self) -> Iterator[Draft]:
        yield from self._visit(folder_tree(self._files.by_path.values()), None)

    def _visit(self, folder: Folder, owner: Draft | None) -> Iterator[Draft]:
        draft = Draft(id=folder.path)
        ims, epub = folder.find(manifests.MANIFEST), folder.find("meta-inf", "container.xml")
        is_package = bool(ims or epub)
        if ims:
            self._read_ims_manifest(ims, draft)
        if epub:
            self._read_epub(epub, draft)
        records: list[Record] = []
        lacks_its_record = folder.path in self._described
        for file in folder.files.values():
            if is_metadata(file.path) and self._claim(file):
                metadata = self._read(file)
                lacks_its_record |= metadata is None and is_standard_record(file.path)
                if metadata and metadata.is_list:
                    yield from self._listed(folder, metadata.records)
                elif metadata:
                    records += metadata.records
        yield from self._place_records(folder, draft, records, is_package)
        is_package |= any(record.dialect is Dialect.EXELEARNING for record in records)
        self._skip_furniture(folder, draft)

        has_front_sidecar = any(map(is_index, draft.page_records))
        covers_below = is_package or lacks_its_record or bool(draft.records)
        if owner and not (draft.is_catalogued or lacks_its_record):
            owner.absorb(draft)
            owner.pages += draft.pages
            draft = owner
        for file in folder.files.values():
            if is_page(file.path) and self._claim(file):
                draft.pages.append(file)
            elif self._claim(file):
                self._files.note(file.path, Outcome.SKIPPED, "not a page or a record")
        companions = folder.companions()
        for name, inner in folder.folders.items():
            is_covered = draft is owner or covers_below or has_front_sidecar or name in companions
            yield from self._visit(inner, draft if is_covered else None)
        if draft is not owner:
            yield draft

    def _read_ims_manifest(self, file: File, draft: Draft) -> None:
        self._claim(file)
        self._located, self._missing = {}, set()
        with self._files.reporting(file.path):
            content = self._files.read(file, RECORD_SIZE)
            manifest = manifests.read_ims_manifest(file.path, content, self._records_at)
            draft.title, draft.records = manifest.title, manifest.records
            draft.absorb(manifest)
            detail = "the package's manifest"
            if missing := self._missing:
                count = counted(len(missing), "missing metadata file")
                detail += f"; it names {count} ({min(missing)}{', …' * (len(missing) > 1)})"
            self._files.note(file.path, Outcome.RECORD, detail)

    def _read_epub(self, container: File, draft: Draft) -> None:
        self._claim(container)
        with self._files.reporting(container.path):
            link = manifests.epub_package(self._files.read(container, RECORD_SIZE))
            self._files.note(container.path, Outcome.SKIPPED, "points to the book's record")
            file = self._by_lower_path.get(resolve(posixpath.dirname(container.path), link))
            if file and self._claim(file) and (book := self._read(file)) and book.root is not None:
                spine = manifests.epub_reading_order(file.path, book.root)
                draft.records += book.records
                draft.reading_order += spine
                # A chapter is a page whatever it is called, and "chapter1.xml" is common.
                others = (self._by_lower_path.get(path) for path in spine if not is_page(path))
                draft.pages += self._take(list(filter(None, others)))

    def _place_records(
        self, folder: Folder, draft: Draft, records: list[Record], is_package: bool
    ) -> Iterator[Draft]:
        """Give each record to a page or to the folder, or yield the object that it makes alone."""
        targets = sidecar_targets(folder, records, self._uses_sidecars)
        single_pages: dict[str, Draft] = {}
        for record in records:
            if page := targets.get(record.path):
                if record.dialect is Dialect.LOM or is_package:
                    draft.page_records.setdefault(page.path.lower(), []).append(record)
                else:
                    own = Draft(id=record.path, pages=self._take([page]))
                    single_pages.setdefault(page.path, own).records.append(record)
            elif record.path in targets:
                self._files.note(record.path, Outcome.SKIPPED, NOT_OF_A_PAGE)
        yield from single_pages.values()
        unplaced = [record for record in records if record.path not in targets]
        has_pages = any(is_page(file.path) for file in folder.walk()) if unplaced else False
        groups = [unplaced] if is_package else group_by_item(unplaced, has_pages)
        if groups and (len(groups) == 1 or describes_folder(groups[0][0])):
            draft.records += groups.pop(0)
        for group in groups:
            yield Draft(records=group, id=group[0].path)

    def _listed(self, folder: Folder, records: list[Record]) -> Iterator[Draft]:
        """Each record takes the pages that it names; a folder's only record, those beside it."""
        is_alone = len(records) == len(list(islice(filter(is_metadata, folder.files), 2))) == 1
        for record in records:
            pages = [f for f in named_pages(record, self._by_lower_path) if is_page(f.path)]
            pages = pages or (folder.pages if is_alone else [])
            yield Draft(records=[record], id=f"{record.path}#{record.key}", pages=self._take(pages))

    def _skip_furniture(self, folder: Folder, draft: Draft) -> None:
        """Pages that a tool ships with every export."""
        names: tuple[str, ...] = ()
        if any(record.dialect is Dialect.EXELEARNING for record in draft.records):
            names = exelearning.TEMPLATE_FOLDERS
        elif folder.find("contents", "index.htm.xml"):
            names = ("START.htm", "common")  # an OpenCourseWare download
        for name in names:
            inner = folder.folders.get(name)
            for file in self._take(
                list(inner.walk() if inner else filter(None, [folder.files.get(name)]))
            ):
                self._files.note(file.path, Outcome.SKIPPED, "part of the tool, not of the course")

    def _records_at(self, path: str) -> list[Record]:
        file = self._by_lower_path.get(path)
        if file is None:
            self._missing.add(path)
        elif not is_page(path) and self._claim(file) and (metadata := self._read(file)):
            self._located[path] = metadata.records
        return self._located.get(path, [])

    def _read(self, file: File) -> Metadata | None:
        """None if it cannot be read. Either way, the file gets its line in the report."""
        with self._files.reporting(file.path):
            metadata = read_metadata(file.path, self._files.read(file, RECORD_SIZE))
            outcome = Outcome.RECORD if metadata.records else Outcome.SKIPPED
            self._files.note(file.path, outcome, _summary(metadata))
            return metadata
        return None

    def _claim(self, file: File) -> bool:
        """Whether the file was still free. Each file is used once."""
        is_free = file.path not in self._claimed
        self._claimed.add(file.path)
        return is_free

    def _take(self, files: list[File]) -> list[File]:
        return list(filter(self._claim, files))


def _summary(metadata: Metadata) -> str:
    subjects = sum(len(record.subjects) for record in metadata.records)
    counts = [counted(len(metadata.records), "record")] * metadata.is_list
    counts += [counted(subjects, "subject")] * bool(metadata.records)
    counts += [counted(metadata.deleted, "deleted record") + " left out"] * bool(metadata.deleted)
    if counts:
        return ", ".join(counts)
    if metadata.root is not None and (part := _CARTRIDGE_PARTS.get(xml.name(metadata.root))):
        return f"a {part}, not a page"
    return "holds no Dublin Core or LOM record"

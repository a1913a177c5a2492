"""Writing one staged object over what is stored. Rows are updated in place, never remade."""

from viewer.models import Collection, Document, Import, LearningObject, Record
from viewer.services.intake.catalogue import Catalogue, Identity, is_changed
from viewer.services.intake.edits import Edits
from viewer.services.intake.staging import TYPED_IN, Spool, StagedObject, StagedRecord


class Writer:
    """Stores objects in a collection, inside the caller's transaction, and counts in `tally`."""

    def __init__(self, collection: Collection, catalogue: Catalogue, spool: Spool) -> None:
        self._collection = collection
        self._catalogue = catalogue
        self._spool = spool
        self._file_ids: dict[tuple[str, str, str], int] = {}
        self._donors: set[int] = set()
        self._identities: set[Identity] = set()
        self._record_paths: set[Identity] = set()
        self.tally = Import(collection=collection)
        self.sources: set[str] = set()

    def store(self, staged: StagedObject) -> None:
        self.sources.add(staged.source)
        self._identities.add((staged.source, staged.id))
        self._record_paths.update((staged.source, record.path) for record in staged.records)
        known = self._catalogue.objects.get((staged.source, staged.id))
        stored = LearningObject.objects.filter(pk=known.pk).first() if known else None
        if stored is None:
            self.tally.objects_added += 1
            self._write(self._new_object(staged), staged)
        elif is_changed(stored, staged):
            self.tally.objects_updated += 1
            self._write(stored, staged)
        else:
            self.tally.objects_unchanged += 1
            if any(record.key for record in staged.records):
                self._write_records(stored, staged, is_new=False)  # their list may have changed

    def remove_leftovers(self) -> None:
        """Remove objects whose pages and records have moved to others, and former record files."""
        # A folder's only record is known by the folder, and by its own name once it has company.
        single = Record.objects.filter(
            learning_object__collection=self._collection,
            learning_object__source__in=self.sources,
            learning_object__page_count=0,
            learning_object__decisions=None,
            key="",
        )
        for pk, owner, source, source_path, path in single.values_list(
            "pk", "learning_object", "file__source", "learning_object__source_path", "file__path"
        ):
            if (source, path) in self._record_paths and (
                source,
                source_path,
            ) not in self._identities:
                Record.objects.filter(pk=pk).delete()
                self._donors.add(owner)
        emptied = LearningObject.objects.filter(pk__in=self._donors, page_count=0, records=None)
        emptied.filter(decisions=None).delete()  # reviewers' work outlives any import
        self._collection.record_files.filter(records=None).delete()

    def _new_object(self, staged: StagedObject) -> LearningObject:
        return LearningObject(
            collection=self._collection,
            source=staged.source,
            source_path=staged.id,
            prefix=self._catalogue.prefix_of(staged.source),
            path=self._catalogue.take_object_id(staged.source, staged.id),
        )

    def _write(self, stored: LearningObject, staged: StagedObject) -> None:
        is_new = stored.pk is None
        # Pages that come without the record that they had before keep it.
        if is_new or staged.records or not stored.records.exists():
            _describe(stored, staged)
        stored.digest = staged.digest
        edits = Edits(stored)
        if staged.pages:
            stored.pages_digest = staged.pages_digest
            edits.save(self._merge_pages(staged, edits))
        else:
            edits.save(edits.old_pages)
        self._write_records(stored, staged, is_new)
        self._settle_donors(stored, staged)

    def _merge_pages(self, staged: StagedObject, edits: Edits) -> list[Document]:
        left = {page.source_path: page for page in edits.old_pages}
        pages = []
        for incoming in staged.pages:
            page = left.pop(incoming.id, None) or self._adopt(staged.source, incoming.id, edits)
            if page.pk is None:
                self.tally.pages_added += 1
            elif page.digest != incoming.content.digest:
                self.tally.pages_replaced += 1
            own = incoming.own_subjects
            edits.change_text(page, incoming.content)
            edits.change(page, title=incoming.title, has_own_subjects=own is not None)
            if own is not None:
                edits.change(page, subject_rows=own)
            pages.append(page)
        for source_path, page in left.items():
            is_moving = (staged.source, source_path) in self._spool.pages
            if is_moving or self._catalogue.is_unreadable(source_path):
                pages.insert(page.position - 1, page)
            else:
                self.tally.pages_removed += 1
                page.delete()
        return pages

    def _adopt(self, source: str, source_path: str, edits: Edits) -> Document:
        """A new page, or one that was another object's until a record appeared beside it."""
        if owner := self._catalogue.page_owners.get((source, source_path)):
            owned = Document.objects.filter(learning_object=owner, source_path=source_path)
            if page := owned.first():
                return page
        page_id = self._catalogue.take_page_id(source, source_path)
        return edits.new(Document.Kind.PAGE, page_id, source_path)

    def _settle_donors(self, stored: LearningObject, staged: StagedObject) -> None:
        """Rejoin the pseudo-documents of the objects that `stored` has taken pages from."""
        owners = self._catalogue.page_owners
        donors = {owners.get((staged.source, page.id), stored.pk) for page in staged.pages}
        for donor in LearningObject.objects.filter(pk__in=donors - {stored.pk}):
            self._donors.add(donor.pk)
            donor.pages_digest = ""
            edits = Edits(donor)
            edits.save(edits.old_pages)

    def _write_records(self, stored: LearningObject, staged: StagedObject, is_new: bool) -> None:
        if staged.records and not is_new:
            replaced = stored.records.all()
            if not staged.pages:  # records alone replace only their namesakes
                replaced = replaced.filter(file__path__in=[one.path for one in staged.records])
            replaced.delete()
        Record.objects.bulk_create(
            Record(
                learning_object=stored,
                file_id=self._file_id(staged.source, record),
                dialect=record.dialect,
                key=record.key,
                fields=record.fields,
            )
            for record in staged.records
        )

    def _file_id(self, source: str, record: StagedRecord) -> int:
        key = (source, record.path, record.file_digest)
        if key not in self._file_ids:
            identity = dict(zip(("source", "path", "digest"), key, strict=True))
            files = self._collection.record_files
            self._file_ids[key] = (
                files.filter(**identity).values_list("pk", flat=True).first()
                or files.create(**identity, content=self._spool.record_files[record.file_digest]).pk
            )
        return self._file_ids[key]


def _describe(stored: LearningObject, staged: StagedObject) -> None:
    """Take over the metadata, but keep what a user typed and the import does not replace."""
    # A record that comes alone without a title, such as a row of changed subjects, is a patch.
    is_patch = stored.pk and not staged.pages and not staged.has_record_title
    if staged.typed_title:
        stored.title, stored.renamed = staged.typed_title, True
    elif not stored.renamed and not is_patch:
        stored.title = staged.title
    if not is_patch:
        stored.description = staged.description
    typed_before = [row for row in stored.subject_rows if row["field"] == TYPED_IN]
    stored.subject_rows = (
        staged.subjects or staged.typed_subjects or ([] if staged.records else typed_before)
    )
    stored.subject_count = len(stored.subject_rows)

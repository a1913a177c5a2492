"""Changes to one object's documents, gathered so that only what differs is written and queued."""

from collections.abc import Sequence
from typing import Any

from extraction.readers import objects as read
from viewer.models import Document, DocumentText, LearningObject
from viewer.services.analysis.queue import UNCLAIMED
from viewer.services.digests import digest_of
from viewer.services.intake.staging import StagedText, staged_text


class Edits:
    def __init__(self, stored: LearningObject) -> None:
        self._object = stored
        documents = list(stored.documents.all()) if stored.pk else []
        self.old_pages = [document for document in documents if document.is_page]
        wholes = [document for document in documents if not document.is_page]
        self._whole = wholes[0] if wholes else self.new(Document.Kind.OBJECT, stored.path, "")
        self._changed: dict[int, Document] = {}
        self._texts: list[tuple[Document, StagedText | None]] = []

    def new(self, kind: Document.Kind, path: str, source_path: str) -> Document:
        return Document(
            collection_id=self._object.collection_id,
            learning_object=self._object,
            kind=kind,
            path=path,
            source_path=source_path,
            position=0,
        )

    def change(self, document: Document, **values: Any) -> None:
        """Set fields. Any but the title and position make the document's results out of date."""
        differing = {name for name, value in values.items() if getattr(document, name) != value}
        if differing - {"title", "position"}:
            values |= {"state": Document.State.PENDING, **UNCLAIMED}
        if differing:
            self._changed[id(document)] = document
            for name, value in values.items():
                setattr(document, name, value)

    def change_text(self, document: Document, content: StagedText) -> None:
        if document.digest != content.digest:
            self._texts.append((document, content))
            self.change(
                document,
                digest=content.digest,
                word_count=content.word_count,
                declared_language=content.language,
            )

    def save(self, pages: Sequence[Document]) -> None:
        """Make `pages` the object's pages, and bring it and its pseudo-document in line."""
        stored = self._object
        self._join(pages)
        stored.page_count, stored.word_count = len(pages), self._whole.word_count
        stored.save()
        self.change(self._whole, title=stored.title, subject_rows=stored.subject_rows)
        for position, page in enumerate(pages, 1):
            self.change(page, position=position, learning_object_id=stored.pk)
            if not page.has_own_subjects:
                self.change(page, subject_rows=stored.subject_rows)

        if replaced := [document.pk for document, _ in self._texts if document.pk]:
            DocumentText.objects.filter(pk__in=replaced).delete()
        for document in self._changed.values():
            if document.pk:
                document.save()
        Document.objects.bulk_create(one for one in (self._whole, *pages) if not one.pk)
        DocumentText.objects.bulk_create(
            DocumentText(
                document=document, text=content.text, layout=content.layout, terms=content.terms
            )
            for document, content in self._texts
            if content
        )

    def _join(self, pages: Sequence[Document]) -> None:
        stored, whole = self._object, self._whole
        if not pages:
            alone = read.LearningObject(
                stored.path, stored.source, stored.title, stored.description
            )
            self.change_text(whole, staged_text(alone.document))
            return
        # An only page is its object's whole text, and equal digests let the two share the work.
        digest = pages[0].digest if len(pages) == 1 else digest_of([one.digest for one in pages])
        if digest != whole.digest or not self.old_pages:
            self._texts.append((whole, None))
            languages = {page.declared_language for page in pages}
            self.change(
                whole,
                digest=digest,
                word_count=sum(page.word_count for page in pages),
                declared_language=languages.pop() if len(languages) == 1 else "",
            )

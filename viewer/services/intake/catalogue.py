"""What a collection already holds, as far as an import must know: identities and taken ids."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import count

from extraction.readers.objects import ROOT
from viewer.models import Collection, Document, LearningObject, Record
from viewer.services.intake.staging import StagedObject

Identity = tuple[str, str]
"""A source's name, and an id inside that source."""


class Catalogue:
    def __init__(self, collection: Collection, failed_files: Set[str]) -> None:
        stored = collection.learning_objects.defer("description", "subject_rows")
        self.objects = {(one.source, one.source_path): one for one in stored}
        self._object_ids = {one.path for one in self.objects.values()}
        self._prefixes = {one.source: one.prefix for one in self.objects.values()}
        self.sources = frozenset(self._prefixes)

        # A file that cannot be read this time is not a file that has been removed.
        self._failed_files = failed_files
        records = Record.objects.filter(learning_object__collection=collection)
        described = records.values_list("learning_object", "file__path") if failed_files else ()
        self._frozen = {owner for owner, path in described if path in failed_files}

        self._page_ids: set[str] = set()
        self.page_owners: dict[Identity, int] = {}
        sources = {one.pk: one.source for one in self.objects.values()}
        pages = collection.documents.filter(kind=Document.Kind.PAGE).order_by()
        for path, source_path, owner in pages.values_list("path", "source_path", "learning_object"):
            self._page_ids.add(path)
            if owner in sources:
                self.page_owners[sources[owner], source_path] = owner

    def choose_prefixes(self, incoming: Iterable[StagedObject]) -> None:
        """Give each new source a prefix if another has any of its ids, and none if not."""
        if not self.objects:
            return
        clashing = {
            staged.source
            for staged in incoming
            if staged.source not in self.sources
            and (
                (staged.id != ROOT and staged.id in self._object_ids)
                or any(page.id in self._page_ids for page in staged.pages)
            )
        }
        self._prefixes |= {source: f"{source}/" for source in clashing}

    def prefix_of(self, source: str) -> str:
        return self._prefixes.get(source, "")

    def take_object_id(self, source: str, source_path: str) -> str:
        return self._take(self._object_ids, source, source_path)

    def take_page_id(self, source: str, source_path: str) -> str:
        return self._take(self._page_ids, source, source_path)

    def _take(self, taken: set[str], source: str, source_path: str) -> str:
        prefix = self.prefix_of(source)
        if prefix + source_path in taken:
            prefix = f"{source}/"
        wanted = prefix.rstrip("/") if prefix and source_path == ROOT else prefix + source_path
        taken.add(path := first_unused(wanted, taken))
        return path

    def is_unreadable(self, source_path: str) -> bool:
        return source_path in self._failed_files

    def importable(self, incoming: Iterable[StagedObject]) -> Iterator[StagedObject]:
        """Leave out the stored objects whose records cannot be read now, and their pages.

        Those pages would otherwise lose their gold and move to the folder above.
        """
        for staged in incoming:
            stored = self.objects.get((staged.source, staged.id))
            pages = [
                page
                for page in staged.pages
                if self.page_owners.get((staged.source, page.id)) not in self._frozen
            ]
            if (pages or not staged.pages) and not (stored and stored.pk in self._frozen):
                yield replace(staged, pages=pages)


def stored_paths(collection_name: str, source: str) -> tuple[set[str], dict[str, set[str]]]:
    """The paths of a source's pages, and those of its records by their object's id."""
    owners = LearningObject.objects.filter(collection__name=collection_name, source=source)
    pages = Document.objects.filter(learning_object__in=owners, kind=Document.Kind.PAGE).order_by()
    records: dict[str, set[str]] = {}
    for owner, path in Record.objects.filter(learning_object__in=owners).values_list(
        "learning_object__source_path", "file__path"
    ):
        records.setdefault(owner, set()).add(path)
    return set(pages.values_list("source_path", flat=True)), records


def is_changed(stored: LearningObject, staged: StagedObject) -> bool:
    return (
        stored.digest != staged.digest
        or bool(staged.pages and stored.pages_digest != staged.pages_digest)
        or bool(staged.typed_title and stored.title != staged.typed_title)
        or bool(staged.typed_subjects and stored.subject_rows != staged.typed_subjects)
    )


def first_unused(name: str, taken: Set[str]) -> str:
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in names if candidate not in taken)

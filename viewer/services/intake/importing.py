"""Importing a source into a collection, for the command and the upload page alike."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.db import transaction

from extraction.errors import KeymarkError
from extraction.readers import Source, read_source
from extraction.readers.blocks import one_line
from extraction.readers.objects import Outcome
from viewer.models import Collection, Import, ImportLine, Survey
from viewer.services.analysis import claims, queue
from viewer.services.analysis.surveying import survey_new_sources
from viewer.services.batching import by_count, by_size
from viewer.services.editing import collection_name, recount
from viewer.services.intake.catalogue import Catalogue, first_unused, is_changed, stored_paths
from viewer.services.intake.staging import Spool, StagedObject
from viewer.services.intake.storing import Writer

_LINES_AT_ONCE = 1000
_ROWS_IN_A_TRANSACTION = 100


def import_path(path: Path, name: str) -> Import:
    """Import a folder, archive or file into the collection `name`, updating what it holds."""
    with read_source(path) as source, stage(source, updating=name) as staged:
        return staged.store(name)


@contextmanager
def stage(
    source: Source,
    title: str = "",
    subjects: Sequence[str] = (),
    on_pages: Callable[[int], object] = lambda count: None,
    updating: str = "",
) -> Iterator["Staged"]:
    """Read all of `source`. `title` and `subjects` are for pages that came without a record.

    `updating` names the collection in which it is to replace a source of the same name, if any.
    """
    source.line_up_with(*stored_paths(one_line(updating), source.name))
    # Not the system's temporary folder, which is often held in memory.
    with TemporaryFile(dir=settings.DATA_FOLDER) as file:
        spool = Spool(file)
        for found in source.objects():
            spool.add(found, title, subjects)
            on_pages(len(found.pages))
        yield Staged(source, spool)


class Staged:
    """A source that has been read, and can no longer be refused."""

    def __init__(self, source: Source, spool: Spool) -> None:
        self.name = source.name
        self._spool = spool
        self._report = source.report
        self._failed = {line.path for line in self._report if line.outcome is Outcome.FAILED}

    def replacements(self, collection: Collection) -> list[str]:
        """The titles of the stored objects that an update would change."""
        catalogue = Catalogue(collection, self._failed)
        changed: set[int | None] = set()
        for staged in catalogue.importable(self._spool):
            stored = catalogue.objects.get((staged.source, staged.id))
            if stored is None or is_changed(stored, staged):
                changed.add(stored.pk if stored else None)
                # It may take its pages from other objects.
                changed.update(
                    catalogue.page_owners.get((staged.source, p.id)) for p in staged.pages
                )
        return [stored.title for stored in catalogue.objects.values() if stored.pk in changed]

    def store(self, name: str, add: bool = False) -> Import:
        """Update the collection `name`, creating it if need be; or `add` as a new source.

        Each object is stored whole or not at all, so an import that was cut short is completed by
        running it again.
        """
        collection, _ = Collection.objects.get_or_create(name=collection_name(name))
        with claims.importing_into(collection) as was_cut_short:
            incoming = self._as_new_sources(collection) if add else self._spool.__iter__
            catalogue = Catalogue(collection, self._failed)
            catalogue.choose_prefixes(incoming())
            writer = Writer(collection, catalogue, self._spool)
            importable = catalogue.importable(incoming())
            for batch in by_size(
                importable, lambda one: 1 + len(one.pages), _ROWS_IN_A_TRANSACTION
            ):
                with claims.locked(collection.pk) as current:
                    if current is None:
                        raise KeymarkError(f"“{collection}” was deleted during the import.")
                    for staged in batch:
                        writer.store(staged)
                    recount(collection)
            done = self._finish(writer, was_cut_short)
            if (sources := writer.sources - catalogue.sources) and not collection.surveys_wanted:
                survey_new_sources(collection, sources)
            return done

    def _as_new_sources(self, collection: Collection) -> Callable[[], Iterator[StagedObject]]:
        taken = set(collection.learning_objects.values_list("source", flat=True))
        return lambda: (replace(one, source=first_unused(one.source, taken)) for one in self._spool)

    @transaction.atomic
    def _finish(self, writer: Writer, was_cut_short: bool) -> Import:
        done = writer.tally
        collection = done.collection
        Collection.objects.filter(pk=collection.pk).update(import_unfinished=False)
        writer.remove_leftovers()
        recount(collection)
        if was_cut_short or not Survey.objects.filter(pk=collection.pk).exists():
            queue.queue_refresh(collection)
        elif done.objects_added or done.objects_updated:
            pages = done.pages_added + done.pages_replaced + done.pages_removed
            queue.note_changed_pages(collection, pages)
        self._save_with_report(done)
        collection.refresh_from_db()
        return done

    def _save_with_report(self, done: Import) -> None:
        done.source, done.outcomes = self.name, Counter(line.outcome for line in self._report)
        done.save()
        failures_first = sorted(self._report, key=lambda line: line.outcome is not Outcome.FAILED)
        for lines in by_count(failures_first, _LINES_AT_ONCE):
            ImportLine.objects.bulk_create(ImportLine(of=done, **line._asdict()) for line in lines)

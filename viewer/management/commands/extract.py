from argparse import ArgumentParser
from typing import Any

from django.db.models import QuerySet
from tqdm import tqdm

from extraction.errors import KeymarkError
from viewer.management.base import DatabaseCommand, add_worker_arguments
from viewer.models import Collection, Document
from viewer.processes import Job, crew_for, usable_cores
from viewer.services import installation, pipeline, queue
from viewer.services.stored import collection_named

_SECONDS_BETWEEN_LOOKS = 0.1
_FAILURES_SHOWN = 20


class Command(DatabaseCommand):
    help = "Do all pending extraction now, on all cores, and find anomalies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--collection", metavar="NAME", help="default: all of them")
        parser.add_argument(
            "--refresh",
            action="store_true",
            help="also redo the results that depend on the whole collection",
        )
        parser.add_argument("--retry", action="store_true", help="also try failed documents again")
        add_worker_arguments(parser, usable_cores())

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["collection"]
        chosen = [collection_named(name)] if name else list(Collection.objects.all())
        if options["adopt"]:
            installation.adopt()
        installation.check_index()
        pipeline.queue_outdated()
        for collection in chosen:
            if options["refresh"]:
                queue.queue_refresh(collection)
            if options["retry"]:
                queue.retry_failed(collection)

        ids = [collection.pk for collection in chosen]
        self._work(ids, options["processes"])
        self._report(Collection.objects.filter(pk__in=ids))

    def _work(self, ids: list[int], processes: int) -> None:
        tqdm.monitor_interval = 0  # no thread, since this process forks
        with (
            crew_for([Job("viewer.tasks.drain", (ids,))] * processes) as crew,
            tqdm(unit="document", leave=False, disable=None) as bar,
        ):
            while unfinished := list(pipeline.unfinished().filter(pk__in=ids)):
                pipeline.recover()
                progress = [queue.progress_of(collection) for collection in unfinished]
                pending = sum(each.pending for each in progress)
                bar.total = max(bar.total or 0, bar.n + pending)
                bar.set_description(progress[0].stage)
                bar.update(bar.total - pending - bar.n)
                crew.tend(_SECONDS_BETWEEN_LOOKS)

    def _report(self, collections: QuerySet[Collection]) -> None:
        failures = []
        for collection in collections:
            progress = queue.progress_of(collection)
            self.stdout.write(
                f"“{collection}”: {progress.done - progress.failed:,} of {progress.total:,}"
                " documents are extracted."
            )
            failed = collection.documents.filter(state=Document.State.FAILED)
            failures += [f"{collection}: {collection.error}"] if collection.error else []
            failures += [
                f"{collection}: {one.path}: {one.error}" for one in failed[:_FAILURES_SHOWN]
            ]
        if failures:
            raise KeymarkError("\n".join(["Some work failed; --retry tries it again.", *failures]))

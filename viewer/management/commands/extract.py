from argparse import ArgumentParser
from typing import Any

from extraction.learning.model import built_in_version
from extraction.processes import usable_cores
from viewer.management.base import DatabaseCommand, add_worker_arguments
from viewer.management.foreground import finish_work
from viewer.models import Collection, TrainedModel
from viewer.services.analysis import queue
from viewer.services.stored import collection_named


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
        for collection in chosen:
            if options["refresh"]:
                queue.queue_refresh(collection)
            if options["retry"]:
                queue.retry_failed(collection)
        finish_work(chosen, options["processes"], options["adopt"])
        for collection in Collection.objects.filter(pk__in=[one.pk for one in chosen]):
            self.stdout.write(
                f"“{collection}” is up to date: {queue.progress_of(collection).done:,} documents."
            )
            own = TrainedModel.objects.filter(training=collection.pk)
            if own.exclude(training__base_version=built_in_version()).exists():
                self.stderr.write(
                    f"“{collection}” was trained for an earlier version of Keymark, so it uses the"
                    " built-in model until you run `keymark train` again."
                )

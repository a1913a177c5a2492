from argparse import ArgumentParser
from typing import Any

from extraction.errors import KeymarkError
from extraction.learning.labels import CUT
from extraction.processes import usable_cores
from viewer.management.base import DatabaseCommand, add_worker_arguments
from viewer.management.foreground import finish_work
from viewer.models import Training
from viewer.services.analysis import queue, training
from viewer.services.stored import collection_named


class Command(DatabaseCommand):
    help = "Fit the learned method to a collection's own subjects and reviewers' decisions."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--collection", required=True, metavar="NAME")
        parser.add_argument("--forget", action="store_true", help="go back to the built-in model")
        add_worker_arguments(parser, usable_cores())

    def handle(self, *args: Any, **options: Any) -> None:
        collection = collection_named(options["collection"])
        if options["forget"]:
            training.forget(collection)
        else:
            queue.queue_training(collection)
        finish_work([collection], options["processes"], options["adopt"])
        last = Training.objects.filter(collection=collection).first()
        if last and last.refusal:
            raise KeymarkError(last.refusal)
        if last:
            self.stdout.write(
                f"Learned from {last.object_count:,} objects, {last.subject_count:,} subjects and"
                f" {last.decision_count:,} decisions.\n"
                f"Cross-validated F@{CUT}: {100 * last.f_before:.1f} before,"
                f" {100 * last.f_after:.1f} after."
            )
        in_use = "its own" if last and last.is_better else "the built-in"
        self.stdout.write(f"“{collection}” uses {in_use} model.")

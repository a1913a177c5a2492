from typing import Any

from viewer import tasks
from viewer.management.base import WorkerCommand


class Command(WorkerCommand):
    help = "Take queued work until stopped. Any number may run, on any machine."

    def handle(self, *args: Any, **options: Any) -> None:
        self.join_installation(options)
        self.stderr.write("Waiting for work (Ctrl-C stops)", str)
        tasks.run_workers(options["processes"])

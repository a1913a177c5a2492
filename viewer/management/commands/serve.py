from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from viewer import server, tasks
from viewer.management.base import WorkerCommand
from viewer.processes import Job
from viewer.services.analysis import pipeline
from viewer.services.intake.sample import offer_sample


class Command(WorkerCommand):
    help = "Start the viewer and its worker. Ctrl-C stops both."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.join_installation(options)
        host = options["host"]
        with server.listen(host, options["port"]) as listener:
            if offer_sample():
                self.stderr.write("Extracting the sample course…", str)
                pipeline.work_until_done()
            if server.other_hosts(host) and not User.objects.exists():
                self.stderr.write(
                    "Other machines can reach this viewer, so it asks for a login, and there is no"
                    " account yet. Create the first with: keymark createsuperuser"
                )
            address = server.address_of(host, listener.getsockname()[1])
            self.stdout.write(f"Keymark is at {address} (Ctrl-C stops it)")
            self.stdout.flush()
            tasks.run_workers(options["processes"], [Job("viewer.server.serve", (listener, host))])

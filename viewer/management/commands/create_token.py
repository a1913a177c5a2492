from argparse import ArgumentParser
from typing import Any

from viewer.management.base import DatabaseCommand
from viewer.services.access import create_token


class Command(DatabaseCommand):
    help = "Print a new API token for an account. Its earlier token stops working."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(create_token(options["username"]))

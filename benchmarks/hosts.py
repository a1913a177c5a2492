"""A scratch installation of Keymark, driven through real processes as a user would drive it."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.common import PROJECT

_WAIT_UNTIL_SETTLED = """
import time
from viewer.services.analysis.pipeline import unfinished
deadline = time.monotonic() + {seconds}
while unfinished().exists() and time.monotonic() < deadline:
    time.sleep(0.1)
print(unfinished().count())
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of its largest process."""


class Host:
    """One data folder, and the processes started on it. Their messages all go to one log."""

    def __init__(self, folder: Path, **variables: str) -> None:
        self.folder = folder
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("KEYMARK_") and name != "DATABASE_URL"
        }
        self.environment = inherited | {"KEYMARK_DATA": str(folder / "data")} | variables
        self._log = folder / "log"
        self._started: list[subprocess.Popen[str]] = []

    @property
    def log(self) -> str:
        return self._log.read_text()

    def start(self, *arguments: object, output: int = subprocess.DEVNULL) -> subprocess.Popen[str]:
        command = [sys.executable, str(PROJECT / "manage.py"), *map(str, arguments)]
        with self._log.open("a") as log:
            process = subprocess.Popen(
                command, env=self.environment, stdout=output, stderr=log, encoding="utf-8"
            )
        self._started.append(process)
        return process

    def run(self, *arguments: object) -> str:
        """The standard output of a command that must succeed."""
        process = self.start(*arguments, output=subprocess.PIPE)
        output = process.communicate()[0]
        self._check(process.returncode, arguments)
        return output

    def measure(self, *arguments: object) -> Usage:
        start = time.perf_counter()
        process = self.start(*arguments)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        self._check(process.returncode, arguments)
        return Usage(time.perf_counter() - start, usage.ru_maxrss / 1024)

    def serve(self, *options: object) -> tuple[subprocess.Popen[str], str]:
        """A server on a free port, and its address without the last slash."""
        process = self.start("serve", "--port", 0, *options, output=subprocess.PIPE)
        assert process.stdout
        with process.stdout:
            address = re.search(r"http://[^/]+", process.stdout.readline())
        if address is None:
            raise RuntimeError(f"keymark serve failed:\n{self.log}")
        return process, address[0]

    def settles(self, seconds: float) -> bool:
        """Whether the running workers finish all background work in that time."""
        script = _WAIT_UNTIL_SETTLED.format(seconds=seconds)
        return int(self.run("shell", "--no-imports", "--command", script)) == 0

    def results(self, collection: str) -> list[str]:
        """All that must be the same however the work on a collection was interrupted."""
        formats = {"objects": "jsonl", "keywords": "jsonl", "anomalies": "jsonl", "summary": "csv"}
        return [
            self.run("export", what, "--collection", collection, "--format", format_id)
            for what, format_id in formats.items()
        ]

    def stop(self) -> None:
        for process in self._started:
            process.terminate()
            process.wait()
        self._started.clear()

    def _check(self, status: int, arguments: tuple[object, ...]) -> None:
        if status:
            raise RuntimeError(f"keymark {arguments[0]} failed:\n{self.log}")


@contextmanager
def scratch_host(**variables: str) -> Iterator[Host]:
    with TemporaryDirectory(prefix="keymark-host-") as folder:
        host = Host(Path(folder), **variables)
        try:
            yield host
        finally:
            host.stop()


def children_of(process: subprocess.Popen[str]) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process.pid).children()
    return []


def kill_and_count_orphans(process: subprocess.Popen[str]) -> int:
    """`kill -9` one process. Gives how many of its children still ran five seconds later."""
    children = children_of(process)
    process.kill()
    process.wait()
    deadline = time.monotonic() + 5
    while (children := list(filter(_is_running, children))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for child in children:
        child.kill()
    return len(children)


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False

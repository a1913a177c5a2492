"""Child processes that are replaced when they die, and never outlive their parent."""

import gc
import logging
import multiprocessing
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple

import django
from django.db import OperationalError, connections
from django.utils.module_loading import import_string

from extraction.errors import KeymarkError
from extraction.processes import follow_parent

logger = logging.getLogger(__name__)

# A fork starts at once and shares its parent's memory. Elsewhere it is unsafe or missing.
if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("fork")
else:
    _CONTEXT = multiprocessing.get_context("spawn")
_CANNOT_WORK = 70


class Job(NamedTuple):
    function: str
    """A dotted path, since a spawned child can import it only after setting Django up."""
    arguments: tuple[object, ...] = ()


class Crew:
    """One process for each job."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self._jobs = jobs
        self._processes: dict[int, BaseProcess] = {}

    def tend(self, seconds: float) -> None:
        """Start the processes that are missing, then wait that long or until one ends."""
        for place, job in enumerate(self._jobs):
            process = self._processes.get(place)
            if process and process.exitcode == _CANNOT_WORK:
                raise KeymarkError("A process could not do its work, for the reason given above.")
            if not (process and process.is_alive()):
                connections.close_all()  # two processes must never share one
                self._processes[place] = _CONTEXT.Process(target=_run, args=(job,))
                self._processes[place].start()
        wait([process.sentinel for process in self._processes.values()], seconds)

    def stop(self) -> None:
        # Every write is one transaction and every claim can be taken over: nothing needs saving.
        started = [process for process in self._processes.values() if process.pid]
        for process in started:
            process.kill()
        for process in started:
            process.join()


@contextmanager
def crew_for(jobs: Sequence[Job]) -> Iterator[Crew]:
    """Leaving the block, for Ctrl-C and SIGTERM too, ends all of the crew's processes."""
    # SIGINT too, since a shell starts its background commands with that signal ignored.
    before = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    crew = Crew(jobs)
    try:
        yield crew
    finally:
        crew.stop()
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def pool_of(processes: int) -> Iterator[ProcessPoolExecutor]:
    """For work that is not stored, and so is simply given up if anything goes wrong."""
    connections.close_all()
    pool = ProcessPoolExecutor(processes, _CONTEXT, _start)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start() -> None:
    gc.set_threshold(100_000)  # by default a sixth of the time goes on scanning the lexicons
    follow_parent()
    django.setup()


def _run(job: Job) -> None:
    follow_parent()
    try:
        django.setup()
        import_string(job.function)(*job.arguments)
    except (KeymarkError, OperationalError) as error:
        logger.error("%s", error)
        sys.exit(_CANNOT_WORK)
    except Exception:
        logger.exception("%s failed.", job.function)
        sys.exit(_CANNOT_WORK)

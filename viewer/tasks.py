"""Background work: django-q2 tasks for `worker` and `serve`, and a plain loop for `extract`.

Both only take the pipeline's steps. A task that is lost or delivered twice does no harm, because
the tables, not the tasks, say what is left to do.
"""

import logging
import multiprocessing
import queue
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from django.db import Error, connection
from django_q.brokers import get_broker
from django_q.conf import Conf
from django_q.monitor import monitor
from django_q.pusher import pusher
from django_q.tasks import async_task
from django_q.worker import worker

from extraction.processes import give_way
from extraction.wikipedia import load_index
from viewer.processes import Job, crew_for
from viewer.services import installation
from viewer.services.analysis import pipeline
from viewer.services.analysis.extracting import read_ahead, warm_up

logger = logging.getLogger(__name__)

_TASK_SECONDS = 3
"""After this long a task ends, so that other collections get their turns."""
_DISPATCH_SECONDS = 0.3
_IDLE_SECONDS = 0.04
_RECONNECT_SECONDS = 3


def advance(collection_id: int) -> None:
    """The one task: take a collection's next steps."""
    deadline = time.monotonic() + _TASK_SECONDS
    while time.monotonic() < deadline:
        if not installation.has_current_index():
            raise SystemExit  # its replacement opens the new index, or says why it cannot work
        if not pipeline.take_step(collection_id):
            return


def dispatch(workers: int) -> None:
    """Put back dead processes' work, and queue tasks while there is work for them."""
    pipeline.recover()
    ready = list(pipeline.ready().values_list("pk", flat=True))
    if ready and not get_broker().queue_size():
        for collection_id in ready * workers:
            async_task("viewer.tasks.advance", collection_id)


def run_workers(count: int, other_jobs: Sequence[Job] = ()) -> None:
    """Keep `count` workers alive and supplied with tasks, until Ctrl-C or SIGTERM."""
    jobs = [*other_jobs, *[Job("viewer.tasks.consume")] * count]
    with suppress(KeyboardInterrupt), crew_for(jobs) as crew:
        while True:
            crew.tend(_DISPATCH_SECONDS)
            try:
                dispatch(count)
            except Error as error:
                logger.warning("Waiting for the database: %s", error)
                connection.close()
                time.sleep(_RECONNECT_SECONDS)


def consume() -> None:
    """Be a django-q2 cluster of one worker, in one process.

    Its own cluster shares a queue between processes, and stalls for good if one of them is killed
    while it holds that queue's lock. Threads die together.
    """
    give_way()  # browsing comes first
    load_index.cache_clear()
    try:
        installation.check_index()
        pipeline.queue_outdated()
    except Error:
        time.sleep(_RECONNECT_SECONDS)  # the parent reports it, and starts another
        return
    warm_up()
    tasks: queue.Queue[object] = queue.Queue(maxsize=1)
    results: queue.Queue[object] = queue.Queue()

    def fetch() -> None:
        pusher(tasks, threading.Event())  # returns only if it has lost the database
        tasks.put("STOP")

    def acknowledge() -> None:
        try:
            monitor(results)
        finally:
            tasks.put("STOP")

    for part in (fetch, acknowledge):
        threading.Thread(target=part, daemon=True).start()
    worker(tasks, results, multiprocessing.Value("f", -1), Conf.TIMEOUT)


def drain(collection_ids: Sequence[int]) -> None:
    """Take these collections' steps as they become ready, until none is left."""
    has_waited = False
    while pipeline.unfinished().filter(pk__in=collection_ids).exists():
        collection = pipeline.ready().filter(pk__in=collection_ids).first()
        if collection and pipeline.take_step(collection.pk):
            continue
        if has_waited:
            time.sleep(_IDLE_SECONDS)
        else:
            warm_up()
            read_ahead(collection_ids)
            has_waited = True

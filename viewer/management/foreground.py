"""Doing collections' background work while a command waits for it."""

from collections.abc import Sequence

from tqdm import tqdm

from extraction.errors import KeymarkError
from viewer.models import Collection, Document
from viewer.processes import Job, crew_for
from viewer.services import installation
from viewer.services.analysis import pipeline, queue

_SECONDS_BETWEEN_LOOKS = 0.3  # or sooner: the first process to find nothing left ends the wait
_FAILURES_SHOWN = 20


def finish_work(collections: Sequence[Collection], processes: int, adopt: bool) -> None:
    """Return when nothing is pending, with a progress bar meanwhile. Raise if anything failed."""
    if adopt:
        installation.adopt()
    installation.check_index()
    pipeline.queue_outdated()
    ids = [collection.pk for collection in collections]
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
    if failures := _failures(ids):
        raise KeymarkError(
            "\n".join(["This failed, and “keymark extract --retry” tries it again:", *failures])
        )


def _failures(ids: Sequence[int]) -> list[str]:
    failures = []
    for collection in Collection.objects.filter(pk__in=ids):
        if collection.error:
            failures.append(f"{collection}: {collection.error}")
        failed = collection.documents.filter(state=Document.State.FAILED)
        failures += [f"{collection}: {one.path}: {one.error}" for one in failed[:_FAILURES_SHOWN]]
        if (more := failed.count() - _FAILURES_SHOWN) > 0:
            failures.append(f"{collection}: and {more:,} more")
    return failures

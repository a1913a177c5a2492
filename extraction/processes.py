"""What every pool of worker processes needs."""

import multiprocessing
import os
import signal
import sys
import threading


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def give_way() -> None:
    """Let all other work have the processor first. On Linux this holds for the calling thread."""
    if hasattr(os, "nice"):
        os.nice(10)


def follow_parent() -> None:
    """Call first in a child, which then leaves Ctrl-C to its parent and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

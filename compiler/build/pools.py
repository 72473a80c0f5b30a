"""The executor behind `--jobs`."""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from cardc.dsl.diagnostics import InputError

_MOST_ON_WINDOWS = 61
"""The most processes that Python can wait for there."""


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor | None]:
    """None for one job, which is done in this process."""
    if jobs <= 1:
        yield None
        return
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    # The parent alone answers Ctrl-C.
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool
    except BrokenExecutor:
        raise InputError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from None
    finally:
        pool.shutdown(cancel_futures=True)

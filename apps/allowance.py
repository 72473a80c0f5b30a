"""A cap on time and memory. The game's size limits cannot bound these: counts within counts cause no event."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

MOST_SECONDS = 60.0
MOST_MEMORY = 1 << 30
_TICK = 0.1


class Overspent(BaseException):
    """Not an `Exception`, which the runtime would blame on whichever card was resolving."""


@contextmanager
def allowance() -> Iterator[None]:
    """For the main thread. It counts processor time, so that a busy machine changes no verdict."""
    if sys.platform == "win32":  # it has no such timer
        yield
    else:
        started, held = time.process_time(), _peak_memory()

        def check(*_: object) -> None:
            if time.process_time() - started > MOST_SECONDS:
                raise Overspent(f"past the limit of {MOST_SECONDS:g} seconds of processor time")
            if _peak_memory() - held > MOST_MEMORY:
                raise Overspent(f"past the limit of {MOST_MEMORY >> 20:,} MiB of memory")

        previous = signal.signal(signal.SIGPROF, check)
        signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, previous)


def _peak_memory() -> int:
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)

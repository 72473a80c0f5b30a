"""A progress bar for long work, on stderr and only if that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

PATIENCE = 1.0
"""Seconds of work before a bar appears, so that a quick command neither flickers nor loads the library."""


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how much is done and how much there is. The bar is erased at the end."""
    start = time.monotonic()
    with ExitStack() as stack:

        @cache
        def bar() -> Callable[[int, int], None]:
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            columns = *Progress.get_default_columns(), MofNCompleteColumn()
            shown = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            task = stack.enter_context(shown).add_task(doing)
            return lambda done, total: shown.update(task, completed=done, total=total)

        def report(done: int, total: int) -> None:
            if done < total and time.monotonic() - start >= PATIENCE and sys.stderr.isatty():
                bar()(done, total)

        yield report

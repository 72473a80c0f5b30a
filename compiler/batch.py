"""Compiles every card of some sources: those that the cache lacks, in this process or through an `Executor`."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardc.compiler.build.outcome import Batch, Outcome, Work
from cardc.compiler.build.relocation import Places
from cardc.dsl.sources.model import CardSource, Sources

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from cardc.compiler.compile import Compiled, Compiler

_CHUNK = 250
"""Cards in one task. A process needs two tasks to repay building the grammar again."""
_STEPS = 12
"""The tasks of a process that does a large set alone. Long ones keep its caches warm, but show progress less often."""


def compile_all(
    sources: Sources,
    jobs: int | None = None,
    *,
    executor: "Executor | None" = None,
    cache_folder: Path | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Batch:
    """The result is the same however it is computed. Without an `executor`, `jobs` processes do it; None is every core.

    The `# file:line` comments name files from the folder that holds them all, whatever the working directory.
    """
    declared = Places()
    declarations = declared.take_declarations(sources)
    places = [Places(declared) for _ in sources.cards]
    cards = [place.take_card(card) for place, card in zip(places, sources.cards, strict=True)]
    files = {line.file for card in sources.cards for face in card.faces for line in (face.at, *face.text)}
    run = partial(_compile_cards, declarations, jobs=jobs, executor=executor, progress=progress)
    if cache_folder:
        from cardc.compiler.build.cache import Cache

        done = Cache(cache_folder, files).through(run, declarations, cards)
    else:
        done = run(cards)
    general, *outcomes = (work.outcome for work in done)
    file_name = _portable_names(files)
    placed = [
        Outcome(name, python and place.restore_comments(python, file_name), tuple(map(place.restore, found)))
        for place, (name, python, found) in zip(places, outcomes, strict=True)
    ]
    return Batch(placed, list(dict.fromkeys([*sources.diagnostics, *map(declared.restore, general.diagnostics)])))


def _portable_names(files: set[str]) -> Callable[[str], str]:
    """On Windows, files on different drives have no folder in common."""
    folders: dict[str, list[str]] = {}
    for file in files:
        folders.setdefault(_drive(file), []).append(os.path.dirname(os.path.abspath(file)))
    roots = {drive: os.path.commonpath(some) for drive, some in folders.items()}
    return cache(lambda file: os.path.relpath(file, roots[_drive(file)]).replace(os.path.sep, "/"))


def _drive(file: str) -> str:
    return os.path.splitdrive(os.path.abspath(file))[0].lower()


def _compile_cards(
    declarations: Sources,
    cards: Sequence[CardSource],
    jobs: int | None,
    executor: "Executor | None",
    progress: Callable[[int, int], None],
) -> list[Work]:
    """What is wrong with the declarations, as a first outcome, and then one for each card."""
    order = sorted(range(len(cards)), key=lambda index: _likeness(cards[index]))
    task = partial(_compile_chunk, declarations)
    with ExitStack() as stack:
        if executor is None and (workers := min(jobs or os.cpu_count() or 1, len(cards) // (2 * _CHUNK))) > 1:
            from cardc.compiler.build.pools import process_pool

            executor = stack.enter_context(process_pool(workers))
        size = max(_CHUNK, len(cards) // _STEPS) if executor is None else _CHUNK
        chunks = [
            [cards[index] for index in order[start : start + size]] for start in range(0, max(len(cards), 1), size)
        ]
        results = (task(chunk) for chunk in chunks) if executor is None else executor.map(task, chunks)
        outcomes: list[Work] = []
        for general, *compiled in results:
            outcomes += compiled if outcomes else [general, *compiled]
            progress(len(outcomes) - 1, len(cards))
    by_index = dict(zip(order, outcomes[1:], strict=True))
    return [outcomes[0], *(by_index[index] for index in range(len(cards)))]


def _likeness(card: CardSource) -> str:
    """Cards that read alike use the same phrases and emitters, so they are quicker to compile one after the other."""
    longest = max([line.text for face in card.faces for line in face.text], key=len, default="")
    return longest.replace(card.name, "~")


_latest: "tuple[Sources, Compiler] | None" = None
_one_at_a_time = threading.Lock()
"""The grammar is built as it is used, which threads must not do together."""


def _compile_chunk(declarations: Sources, cards: Sequence[CardSource]) -> list[Work]:
    from cardc.compiler.compile import Compiler

    global _latest
    with _one_at_a_time:
        # A compiler remembers the lines that it has read, so each process keeps its own from one task to the next.
        if _latest is None or _latest[0] != declarations:
            _latest = declarations, Compiler(declarations)
        compiler = _latest[1]
        done = [_work(one, compiler) for one in compiler.compile_each(cards)]
        return [Work(Outcome("", None, tuple(compiler.diagnostics))), *done]


def _work(compiled: "Compiled", compiler: "Compiler") -> Work:
    outcome, vocabulary = Outcome(compiled.name, compiled.python or None, compiled.diagnostics), compiler.vocabulary
    if not vocabulary.own:
        return Work(outcome)
    used = vocabulary.own.named_in(vocabulary.parsed.all_read_for(compiled.parsed.texts))
    return Work(outcome, tuple(sorted({entry.heading for entry in used})))

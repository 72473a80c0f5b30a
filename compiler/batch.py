"""Compiles every card of some sources: those that the cache lacks, in this process or through an `Executor`."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardc.compiler.outcome import Batch, Outcome
from cardc.compiler.placing import Places
from cardc.dsl.sources.model import CardSource, Sources

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from cardc.compiler.compile import Compiler

_CHUNK = 250
"""Cards in one task. A process needs two tasks to repay building the grammar again."""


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
    general, *outcomes = _through_cache(cache_folder, files, declarations, cards, run) if cache_folder else run(cards)
    file_name = _portable_names(files)
    placed = [
        Outcome(name, python and place.restore_comments(python, file_name), tuple(map(place.restore, found)))
        for place, (name, python, found) in zip(places, outcomes, strict=True)
    ]
    return Batch(placed, list(dict.fromkeys([*sources.diagnostics, *map(declared.restore, general.diagnostics)])))


def _portable_names(files: set[str]) -> Callable[[str], str]:
    root = os.path.commonpath([os.path.dirname(os.path.abspath(file)) for file in files]) if files else ""
    return cache(lambda file: Path(os.path.relpath(file, root)).as_posix())


def _through_cache(
    folder: Path,
    files: set[str],
    declarations: Sources,
    cards: Sequence[CardSource],
    run: Callable[[Sequence[CardSource]], list[Outcome]],
) -> list[Outcome]:
    from cardc.compiler.cache import Cache, compiler_version, key_of

    # Any declaration can change how a word reads, or what is suggested for it, so every card's key covers them all.
    context = key_of(compiler_version(), declarations)
    keys = [key_of(context, card) for card in cards]
    store = Cache(folder, files)
    known = store.read()
    missing = {key: card for key, card in zip(keys, cards, strict=True) if key not in known}
    if missing or context not in known:
        known.update(zip((context, *missing), run(list(missing.values())), strict=True))
        store.write({key: known[key] for key in (context, *keys)})
    return [known[key] for key in (context, *keys)]


def _compile_cards(
    declarations: Sources,
    cards: Sequence[CardSource],
    jobs: int | None,
    executor: "Executor | None",
    progress: Callable[[int, int], None],
) -> list[Outcome]:
    """What is wrong with the declarations, as a first outcome, and then one for each card."""
    order = sorted(range(len(cards)), key=lambda index: _likeness(cards[index]))
    chunks = [
        [cards[index] for index in order[start : start + _CHUNK]] for start in range(0, max(len(cards), 1), _CHUNK)
    ]
    task = partial(_compile_chunk, declarations)
    results: Iterator[list[Outcome]] = (task(chunk) for chunk in chunks)
    with ExitStack() as stack:
        if executor is None and (workers := min(jobs or os.cpu_count() or 1, len(cards) // (2 * _CHUNK))) > 1:
            from cardc.compiler.pools import process_pool

            executor = stack.enter_context(process_pool(workers))
        if executor is not None:
            results = executor.map(task, chunks)
        outcomes: list[Outcome] = []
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


def _compile_chunk(declarations: Sources, cards: Sequence[CardSource]) -> list[Outcome]:
    from cardc.compiler.compile import Compiler

    global _latest
    with _one_at_a_time:
        # A compiler remembers the lines that it has read, so each process keeps its own from one task to the next.
        if _latest is None or _latest[0] != declarations:
            _latest = declarations, Compiler(declarations)
        compiler = _latest[1]
        outcomes = [Outcome(one.name, one.python or None, one.diagnostics) for one in compiler.compile_each(cards)]
        return [Outcome("", None, tuple(compiler.diagnostics)), *outcomes]

"""Compiles every card of some sources, on one core or several."""

import os
import signal
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.sources.model import CardSource, Sources

_CHUNK = 500
"""Cards handed to a worker at a time. Fewer than this do not repay building the grammar again."""


class Outcome(NamedTuple):
    """What became of one card, without its syntax tree, so that it is cheap to send between processes."""

    name: str
    python: str | None
    diagnostics: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        return self.python is not None


@dataclass(frozen=True, slots=True)
class Batch:
    cards: list[Outcome]
    general: list[Diagnostic]
    """What is wrong with the files and their declarations, apart from any card's text."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return list(dict.fromkeys([*self.general, *(found for card in self.cards for found in card.diagnostics)]))

    @property
    def ok(self) -> bool:
        return all(card.ok for card in self.cards) and all(found.severity != "error" for found in self.general)


def compile_all(sources: Sources, jobs: int | None = None) -> Batch:
    """The result is the same for any `jobs`. None uses every core."""
    compiler = Compiler(sources)
    workers = min(jobs or os.cpu_count() or 1, len(sources.cards) // _CHUNK)
    outcomes = _in_parallel(sources, workers) if workers > 1 else (_compile(compiler, card) for card in sources.cards)
    return Batch(list(outcomes), general_diagnostics(sources, compiler))


def general_diagnostics(sources: Sources, compiler: Compiler) -> list[Diagnostic]:
    return list(dict.fromkeys([*sources.diagnostics, *compiler.diagnostics]))


def _compile(compiler: Compiler, card: CardSource) -> Outcome:
    compiled = compiler.compile(card)
    return Outcome(compiled.name, compiled.python if compiled.ok else None, tuple(compiled.diagnostics))


def _in_parallel(sources: Sources, workers: int) -> Iterator[Outcome]:
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(sources,)) as pool:
        yield from pool.map(_compile_in_worker, range(len(sources.cards)), chunksize=_CHUNK)


_worker: tuple[Compiler, Sources]


def _start_worker(sources: Sources) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent alone answers Ctrl-C.
    _worker = Compiler(sources), sources


def _compile_in_worker(index: int) -> Outcome:
    compiler, sources = _worker
    return _compile(compiler, sources.cards[index])

"""Compiles the cards that decklists name, and plays games between the decks."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from cardc.apps.loading import load_module
from cardc.apps.omissions import deck_lines
from cardc.apps.scenarios import basic_land
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import InputError
from cardc.dsl.output import FileKind, write_output
from cardc.dsl.sources.decklist import load_decklist
from cardc.dsl.sources.decks.sections import DeckEntry
from cardc.dsl.sources.model import Sources
from cardc.runtime.errors import IllegalDeck
from cardc.runtime.game import Game
from cardc.runtime.mechanics.commander import construction_fault
from cardc.runtime.model.state import Settings
from cardc.runtime.policies import POLICIES, Policy
from cardc.runtime.recorder import Recorder
from cardc.runtime.setup import Deck, check_decks
from cardc.terms.names import fold_name
from cardc.terms.subtypes import BASIC_LAND_TYPES

DECISION_CAP = 20_000
_OBJECTS_IN_A_LONG_GAME = 50_000
_SETTINGS = Settings(offer_mana_abilities=False, skip_forced_passes=True)
_LOG = FileKind("a game log", rb"\A\W*cardc game log, version")


class Match(NamedTuple):
    """Decks as their cards' generated modules, which can be sent to another process."""

    modules: tuple[str, ...]
    decks: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]
    """Each deck's cards and its commanders, by their places in `modules`."""


class Outcome(NamedTuple):
    seed: int
    winner: int | None
    """The winning deck's position, from 0."""
    turns: int
    decisions: int
    finished: bool
    stop_reason: str | None
    """Why an unfinished game stopped."""


def compile_decks(
    paths: Sequence[Path], sources: Sources, *, casual: bool = False, remark: Callable[[str], None] = lambda line: None
) -> Match:
    """Raises InputError for a card that is unknown or does not compile, and for an illegal Commander deck.

    A `casual` Commander deck may have any size, and repeat cards. `remark` is told what each list holds that is not played.
    """
    compiler = Compiler(sources)
    known = [*map(basic_land, BASIC_LAND_TYPES), *sources.cards]
    named = {fold_name(face.name): card for card in known for face in card.faces[:1]}
    named |= {fold_name(card.name): card for card in known}
    modules: list[str] = []
    places: dict[str, int] = {}

    def compile_entries(entries: Iterable[DeckEntry]) -> Iterator[int]:
        for copies, name, at in entries:
            if (source := named.get(fold_name(name))) is None:
                raise InputError(f"{at.file}:{at.number}: no card named {name!r} under --cards")
            if source.name not in places:
                compiled = compiler.compile(source)
                if not compiled.ok:
                    raise InputError(f"{at.file}:{at.number}: {name!r} does not compile; `cardc check` says why")
                places[source.name] = len(modules)
                modules.append(compiled.python)
            yield from [places[source.name]] * copies

    lists = list(map(load_decklist, paths))
    for line in dict.fromkeys(line for path, deck in zip(paths, lists, strict=True) for line in deck_lines(path, deck)):
        remark(line)
    decks = tuple((tuple(compile_entries(deck.main)), tuple(compile_entries(deck.commanders))) for deck in lists)
    match = Match(tuple(modules), decks)
    try:
        check_decks(load_decks(match))
    except IllegalDeck as error:
        raise InputError(str(error) if error.seat is None else f"{paths[error.seat]}: {error}") from error
    for path, deck in zip(paths, load_decks(match), strict=True):
        if deck.commanders and not casual and (fault := construction_fault(deck.cards, deck.commanders)):
            raise InputError(f"{path}: {fault}; --casual plays it as it is")
    return match


@lru_cache(maxsize=4)
def load_decks(match: Match) -> list[Deck]:
    cards = [load_module(module) for module in match.modules]
    return [Deck([cards[n] for n in main], [cards[n] for n in commanders]) for main, commanders in match.decks]


def play_games(
    match: Match, seeds: Iterable[int], policy: Policy, logs: Path | None = None, executor: Executor | None = None
) -> Iterator[Outcome]:
    """One game a seed, in order. The outcomes are the same with any executor, or none."""
    task = partial(play, match, policy=policy, logs=logs)
    return executor.map(task, list(seeds)) if executor else map(task, seeds)  # Dask's refuses an iterator


@contextmanager
def _collecting_afterwards() -> Iterator[None]:
    """A game keeps most of what it makes until it is over, so collecting garbage on the way finds little."""
    young, *older = gc.get_threshold()
    gc.set_threshold(young and max(young, _OBJECTS_IN_A_LONG_GAME), *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)


@_collecting_afterwards()
def play(match: Match, seed: int, policy: Policy, cap: int = DECISION_CAP, logs: Path | None = None) -> Outcome:
    game = Game.new(load_decks(match), seed, _SETTINGS)
    random, decisions = Random(f"policy {seed}"), 0  # not the sequence that shuffles
    recorder = Recorder(game.state) if logs else None
    bundled = next((one for one in POLICIES.values() if one is policy), None)  # known not to peek, so spared a Decision
    while (prompt := game.waiting_for) and decisions < cap:
        game.apply(bundled(prompt, random) if bundled else policy(game.decision(), random))
        decisions += 1
    reason = None if game.state.over else game.stop_reason or f"past the limit of {cap:,} decisions"
    if logs and recorder:
        write_output(logs / f"game-{seed}.log", recorder.finish(reason or ""), _LOG)
    return Outcome(seed, game.winner.seat if game.winner else None, game.state.turn, decisions, game.state.over, reason)

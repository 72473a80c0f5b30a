"""Compiles the cards that decklists name, and plays games between the decks."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from cardc.apps.loading import load_card
from cardc.apps.scenarios import basic_land
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources.decklist import load_decklist
from cardc.dsl.sources.model import Sources
from cardc.runtime.game import Game
from cardc.runtime.model.cards import Card
from cardc.runtime.model.state import Settings
from cardc.runtime.policies import Policy
from cardc.runtime.recorder import Recorder
from cardc.terms.names import fold_name
from cardc.terms.subtypes import BASIC_LAND_TYPES

DECISION_CAP = 20_000


class Outcome(NamedTuple):
    seed: int
    winner: int | None
    """The winning deck's position, from 0."""
    turns: int
    decisions: int
    finished: bool


def load_decks(paths: Sequence[Path], sources: Sources) -> list[list[Card]]:
    compiler = Compiler(sources)
    known = [*map(basic_land, BASIC_LAND_TYPES), *sources.cards]
    named = {fold_name(face.name): card for card in known for face in card.faces[:1]}
    named |= {fold_name(card.name): card for card in known}
    cards: dict[str, Card] = {}
    decks: list[list[Card]] = []
    for path in paths:
        decks.append([])
        for copies, name, at in load_decklist(path).main:
            if (source := named.get(fold_name(name))) is None:
                raise InputError(f"{at.file}:{at.number}: no card named {name!r} under --cards")
            if source.name not in cards:
                compiled = compiler.compile(source)
                if not compiled.ok:
                    raise InputError(f"{at.file}:{at.number}: {name!r} does not compile; `cardc check` says why")
                cards[source.name] = load_card(compiled)
            decks[-1] += [cards[source.name]] * copies
    return decks


def play(
    decks: Sequence[Sequence[Card]], seed: int, policy: Policy, cap: int = DECISION_CAP, logs: Path | None = None
) -> Outcome:
    game = Game.new(decks, seed, Settings(offer_mana_abilities=False))
    random, decisions = Random(f"policy {seed}"), 0  # not the sequence that shuffles
    recorder = Recorder(game.state) if logs else None
    while game.waiting_for and decisions < cap:
        game.apply(policy(game.waiting_for, random))
        decisions += 1
    if logs and recorder:
        path = logs / f"game-{seed}.log"
        try:
            logs.mkdir(parents=True, exist_ok=True)
            path.write_text(recorder.finish("the decision cap was reached"), encoding="utf-8")
        except OSError as error:
            raise InputError(f"{path}: cannot write the log: {error.strerror}") from error
    return Outcome(seed, game.winner.seat if game.winner else None, game.state.turn, decisions, game.state.over)

"""Laying out a scenario's starting position."""

from collections.abc import Callable, Mapping

from cardc.runtime.effects.entering import plan_entry, prepare_entries
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.engine.priority import run
from cardc.runtime.game import Game
from cardc.runtime.model.cards import Card
from cardc.runtime.model.events import ZoneChange
from cardc.runtime.model.history import History
from cardc.runtime.model.objects import Player
from cardc.runtime.model.size_limits import PERMANENT_LIMIT
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.naming import fold, names_of
from cardc.runtime.setup import act_from_opening_hands
from cardc.terms.facets import Facet
from cardc.terms.scenario import PLAYERS, Placed, Scenario
from cardc.terms.words import BATTLEFIELD, LIBRARY, OUTSIDE

Watch = Callable[[GameState], None]
"""Called once the position is laid out, before anything is played."""


def start(scenario: Scenario, cards: Mapping[str, Card], watch: Watch | None = None) -> Game:
    is_open = not scenario.exact
    settings = Settings(
        ask_forced=is_open, ask_targets=True, ask_payment=is_open, open_decklists=True, stop_after=scenario.stop_after
    )
    players = [Player(seat, name, scenario.seats[name].life) for seat, name in enumerate(PLAYERS)]
    state = GameState(players, 0, settings)
    return Game(state, lambda state: _set_up_and_run(state, scenario, [cards[name] for name in scenario.cards], watch))


async def _set_up_and_run(state: GameState, scenario: Scenario, cards: list[Card], watch: Watch | None) -> None:
    boards = [seat.zones.get(BATTLEFIELD, ()) for seat in scenario.seats.values()]
    PERMANENT_LIMIT.check(sum(placed.copies for board in boards for placed in board))
    named = {name: card for card in reversed(cards) for name in names_of(card)}
    for player in state.players:
        for zone, contents in scenario.seats[player.name].zones.items():
            for placed in () if zone == BATTLEFIELD else reversed(contents) if zone == LIBRARY else contents:
                card = _find(named, placed.name)
                for _ in range(placed.copies):
                    state.add(state.new_object(card, card.resting_face, player, zone))
    for player in state.players:
        for placed in scenario.seats[player.name].zones.get(BATTLEFIELD, ()):
            for _ in range(placed.copies):
                await _place(state, player, _find(named, placed.name), placed)
                _drop_triggers(state)
    if not scenario.exact:  # an imported scenario's hands are opening hands
        await act_from_opening_hands(state)
    for permanent in state.battlefield:
        permanent.summoning_sick = False
    _drop_triggers(state)
    state.history = History()
    refresh(state)
    if watch:
        watch(state)
    await run(state)


def _drop_triggers(state: GameState) -> None:
    """Nothing triggers during set-up but a Saga's first chapter."""
    state.waiting = [waiting for waiting in state.waiting if 1 in waiting.ability.chapters]


def _find(named: Mapping[str, Card], name: str) -> Card:
    if fold(name) not in named:
        raise Failure(f"{name} is not one of the scenario's cards")
    return named[fold(name)]


async def _place(state: GameState, player: Player, card: Card, placed: Placed) -> None:
    face = next((face for face in card.faces if fold(face.name) == fold(placed.name)), None)
    outside = state.new_object(card, card.resting_face, player, OUTSIDE)
    move = ZoneChange(outside, BATTLEFIELD, player, entry=plan_entry(state, outside, player, face))
    state.standing = {}  # only its own abilities change how it enters
    entering = await prepare_entries(state, [move])
    if not entering:
        raise Failure(f"{placed.name} cannot start on the battlefield")
    state.note_change(Facet.RULES)
    commit(state, entering)
    if placed.tapped and move.arrived:
        move.arrived.tapped = True
        state.note_change(Facet.TAPPED, move.arrived)

"""Laying out a scenario's starting position."""

from collections.abc import Callable, Iterator, Mapping

from cardc.runtime.boards import enter_alone, set_counters
from cardc.runtime.effects.layers import refresh
from cardc.runtime.engine.priority import run
from cardc.runtime.game import Game
from cardc.runtime.model.cards import Card
from cardc.runtime.model.history import History
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.size_limits import PERMANENT_LIMIT
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.scenarios.failure import Failure
from cardc.runtime.scenarios.naming import fold, is_named, names_of, spoken
from cardc.runtime.setup import act_from_opening_hands
from cardc.terms.facets import Facet
from cardc.terms.scenario import SEATS, Placed, Scenario
from cardc.terms.words import BATTLEFIELD, LIBRARY

Watch = Callable[[GameState], None]
"""Called once the position is laid out, before anything is played."""


def start(scenario: Scenario, cards: Mapping[str, Card], watch: Watch | None = None) -> Game:
    is_open = not scenario.exact
    settings = Settings(
        ask_forced=is_open, ask_targets=True, ask_payment=is_open, open_decklists=True, stop_after=scenario.stop_after
    )
    players = [Player(seat, name, scenario.seats[name].life) for seat, name in enumerate(SEATS[: len(scenario.seats)])]
    state = GameState(players, 0, settings)
    return Game(state, lambda state: _set_up_and_run(state, scenario, cards, watch))


async def _set_up_and_run(state: GameState, scenario: Scenario, cards: Mapping[str, Card], watch: Watch | None) -> None:
    boards = [seat.zones.get(BATTLEFIELD, ()) for seat in scenario.seats.values()]
    PERMANENT_LIMIT.check(sum(placed.copies for board in boards for placed in board))
    tokens = {placed.name for board in boards for placed in board if placed.token}
    by_rank = sorted(scenario.cards, key=tokens.__contains__)
    named = {name: cards[full_name] for full_name in reversed(by_rank) for name in names_of(cards[full_name])}
    for player in state.players:
        for zone, contents in scenario.seats[player.name].zones.items():
            for placed in () if zone == BATTLEFIELD else reversed(contents) if zone == LIBRARY else contents:
                card = _find(named, placed.name)
                for _ in range(placed.copies):
                    state.add(state.new_object(card, card.resting_face, player, zone))
    for player, placed, host in _in_placing_order(state, scenario):
        for _ in range(placed.copies):
            card = cards[placed.name] if placed.token else _find(named, placed.name)
            permanent = await _place(state, player, card, placed, host)
            if placed.tapped and scenario.exact and player is state.active:
                permanent.skips_untap = player  # an author's board is as the first upkeep finds it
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


def _in_placing_order(state: GameState, scenario: Scenario) -> Iterator[tuple[Player, Placed, Entity | None]]:
    """As written, except that each waits until what it is attached to has been placed, its own player's first."""
    left = [(player, one) for player in state.players for one in scenario.seats[player.name].zones.get(BATTLEFIELD, ())]
    yield from ((player, placed, None) for player, placed in left if placed.attached_to is None)
    left = [pair for pair in left if pair[1].attached_to is not None]
    while left:
        for player, placed in left:
            permanents = sorted(state.battlefield, key=lambda obj: obj.controller is not player)
            entities: list[Entity] = [*permanents, *state.players]
            if host := next((one for one in entities if is_named(one, placed.attached_to or "")), None):
                left.remove((player, placed))
                yield player, placed, host
                break
        else:
            raise Failure(f"there is no {spoken(left[0][1].attached_to or '')} to attach {left[0][1].name} to")


def _drop_triggers(state: GameState) -> None:
    """Nothing triggers during set-up but a Saga's first chapter."""
    state.waiting = [waiting for waiting in state.waiting if 1 in waiting.ability.chapters]


def _find(named: Mapping[str, Card], name: str) -> Card:
    if fold(name) not in named:
        raise Failure(f"{name} is not one of the scenario's cards")
    return named[fold(name)]


async def _place(state: GameState, player: Player, card: Card, placed: Placed, host: Entity | None) -> GameObject:
    face = next((face for face in card.faces if fold(face.name) == fold(placed.name)), None)
    if (permanent := await enter_alone(state, player, card, host, face, placed.token)) is None:
        where = f"attached to {spoken(placed.attached_to)}" if placed.attached_to else "on the battlefield"
        raise Failure(f"{placed.name} cannot start {where}")
    if placed.tapped:
        permanent.tapped = True
        state.note_change(Facet.TAPPED, permanent)
    for kind, count in placed.counters:
        set_counters(state, permanent, kind, count)
        if kind == "lore":  # its chapters so far have been read
            state.waiting = [waiting for waiting in state.waiting if waiting.ctx.source is not permanent]
    return permanent

"""Starting a game from a given board."""

from collections.abc import Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardc.runtime.effects.entering import plan_entry, prepare_entries
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.legality import can_attach
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.errors import IllegalDeck
from cardc.runtime.mechanics.commander import seat_commanders
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.events import CountersPut, CountersRemoved, ZoneChange
from cardc.runtime.model.history import History
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.prompts import Prompt
from cardc.runtime.model.size_limits import PERMANENT_LIMIT
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.facets import Facet
from cardc.terms.words import (
    BATTLEFIELD,
    BEGIN_COMBAT,
    DRAW,
    END,
    EXILE,
    GRAVEYARD,
    HAND,
    LIBRARY,
    MAIN1,
    MAIN2,
    OUTSIDE,
    STEPS,
    UPKEEP,
    Step,
    Zone,
)

_NAMES = "ABCD"
_FIRST_STEPS = (UPKEEP, DRAW, MAIN1, BEGIN_COMBAT, MAIN2, END)


@dataclass(frozen=True, eq=False)
class Permanent:
    """A card on the battlefield, where there is more to say than which card it is."""

    card: Card
    tapped: bool = False
    summoning_sick: bool = False
    counters: Mapping[str, int] = field(default_factory=dict)
    """Each number takes the place of what the card would enter with."""
    attached_to: "Permanent | int | None" = None
    """Another permanent of these boards, or a player's seat."""
    choices: Sequence[str] = ()
    """The answers to what is asked as it enters, such as "red" or "no"."""


@dataclass(frozen=True, kw_only=True)
class Board:
    """What one player has."""

    battlefield: Sequence[Card | Permanent] = ()
    hand: Sequence[Card] = ()
    library: Sequence[Card] = ()
    """The top card first."""
    graveyard: Sequence[Card] = ()
    exile: Sequence[Card] = ()
    commanders: Sequence[Card] = ()
    """They start in the command zone."""
    life: int | None = None
    """20 if not given, or 40 with a commander."""


def lay_out(boards: Sequence[Board], seed: int, settings: Settings, active: int, step: Step) -> GameState:
    """The position in which the active player has priority in that step of the first turn. Nothing has triggered."""
    if not 2 <= len(boards) <= len(_NAMES):
        raise IllegalDeck(f"a game needs two to four boards, not {len(boards)}")
    if active not in range(len(boards)):
        raise IllegalDeck(f"there is no seat {active!r} to be the active player's")
    if step not in _FIRST_STEPS:
        raise IllegalDeck(f"a game cannot start in the step {step!r}, only in {', '.join(_FIRST_STEPS)}")
    if sum(len(board.battlefield) for board in boards) > PERMANENT_LIMIT.most:
        raise IllegalDeck(f"the boards have more than the limit of {PERMANENT_LIMIT.most:,} permanents")
    state = GameState([Player(seat, _NAMES[seat], 20) for seat in range(len(boards))], seed, settings)
    for player, board in zip(state.players, boards, strict=True):
        _fill_zones(state, player, board)
    lives = [player.life if board.life is None else board.life for player, board in zip(state.players, boards)]
    _fill_battlefield(state, boards)
    for player, life in zip(state.players, lives, strict=True):
        player.life = life
    state.active = state.priority = state.last_in_rotation = state.players[active]
    state.in_turn_order = state.players[active:] + state.players[:active]
    state.turn = state.active.turns_taken = 1
    state.step, state.steps_left = step, list(STEPS[STEPS.index(step) + 1 :])
    state.history, state.waiting = History(), []
    state.note_change(Facet.EVERYTHING)
    refresh(state)
    return state


def _fill_zones(state: GameState, player: Player, board: Board) -> None:
    zones: dict[Zone, Sequence[Card]] = {
        LIBRARY: board.library[::-1],
        HAND: board.hand,
        GRAVEYARD: board.graveyard,
        EXILE: board.exile,
    }
    permanents = [one.card if isinstance(one, Permanent) else one for one in board.battlefield]
    for card in (*permanents, *board.commanders, *(card for cards in zones.values() for card in cards)):
        if not isinstance(card, Card):
            raise IllegalDeck(f"{player}'s board has {card!r}, which is not a card", player.seat)
    for zone, cards in zones.items():
        for card in cards:
            state.add(state.new_object(card, card.resting_face, player, zone))
    if board.commanders:
        seat_commanders(state, player, board.commanders)


def _fill_battlefield(state: GameState, boards: Sequence[Board]) -> None:
    """In the order given, but each after what it is attached to."""
    left = [
        (player, one if isinstance(one, Permanent) else Permanent(one))
        for player, board in zip(state.players, boards, strict=True)
        for one in board.battlefield
    ]
    hosts: dict[Permanent | int | None, Entity | None] = {None: None, **dict(enumerate(state.players))}
    while left:
        waiting = []
        for player, one in left:
            if one.attached_to in hosts:
                hosts[one] = _place(state, player, one, hosts[one.attached_to])
            else:
                waiting.append((player, one))
        if len(waiting) == len(left):
            player, one = waiting[0]
            raise IllegalDeck(f"{one.card.name!r} is attached to something that is on no board", player.seat)
        left = waiting


def _place(state: GameState, player: Player, given: Permanent, host: Entity | None) -> GameObject:
    permanent = _answered(enter_alone(state, player, given.card, host), given, player)
    if permanent is None:
        raise IllegalDeck(f"{given.card.name!r} cannot start on the battlefield like that", player.seat)
    permanent.tapped, permanent.summoning_sick = given.tapped, given.summoning_sick
    for kind, count in given.counters.items():
        set_counters(state, permanent, kind, max(count, 0))
    return permanent


def _answered(
    entering: Coroutine[Prompt, Any, GameObject | None], given: Permanent, player: Player
) -> GameObject | None:
    choices, name, answer = list(given.choices), given.card.name, None
    while True:
        try:
            prompt = entering.send(answer)
        except StopIteration as done:
            if choices:
                raise IllegalDeck(f"{name!r} asks nothing that {choices[0]!r} answers", player.seat) from None
            permanent: GameObject | None = done.value
            return permanent
        said = {prompt.describe(action).partition(" #")[0]: one for action, one in reversed([*prompt.answers.items()])}
        if not choices or choices[0] not in said:
            options = ", ".join(map(repr, [*reversed(said)][:10]))
            raise IllegalDeck(f"{name!r} asks {prompt.question!r}: its choices need one such as {options}", player.seat)
        answer = said[choices.pop(0)]


async def enter_alone(
    state: GameState, player: Player, card: Card, host: Entity | None, face: Face | None = None, token: bool = False
) -> GameObject | None:
    """Put it onto the battlefield with only its own abilities changing how it enters. None if it cannot be there."""
    outside = state.new_object(card, card.resting_face, player, OUTSIDE, token)
    entry = plan_entry(state, outside, player, face)
    permanent = entry.subject
    permanent.attached_to = host
    state.standing = {}
    entering = await prepare_entries(state, [ZoneChange(outside, BATTLEFIELD, player, entry=entry)])
    state.note_change(Facet.RULES)
    commit(state, entering)
    return permanent if outside.successor is permanent and (not host or can_attach(state, permanent, host)) else None


def set_counters(state: GameState, permanent: GameObject, kind: str, count: int) -> None:
    more = count - permanent.counter_count(kind)
    if more > 0:
        commit(state, [CountersPut(permanent, permanent.controller, kind, more)])
    elif more < 0:
        commit(state, [CountersRemoved(permanent, kind, -more)])

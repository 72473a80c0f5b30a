"""The demo's game. Only the players' choices are scripted: what is printed is read from the game as it is played."""

from collections.abc import Callable, Mapping

from cardc.runtime.effects.events import Damage, Event, LeftStack, PutOnStack, ZoneChange
from cardc.runtime.game import Game
from cardc.runtime.model.cards import Card
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import PASS, Cast, Pick
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.words import BATTLEFIELD, HAND, LIBRARY, MAIN1, Zone

Say = Callable[[str], None]

_TABLE: tuple[dict[Zone, tuple[str, ...]], ...] = (
    {BATTLEFIELD: ("Flue Imp", "Mountain", "Island", "Island"), HAND: ("Cinder Dart", "Hush the Thought")},
    {BATTLEFIELD: ("Meadow Plodder", "Forest"), HAND: ("Sudden Sapwood",), LIBRARY: ("Warm Meal",)},
)
_CASTS = (
    ("Cinder Dart", "Meadow Plodder"),
    ("Sudden Sapwood", "Meadow Plodder"),
    ("Hush the Thought", "Sudden Sapwood"),
)


def play_stack(cards: Mapping[str, Card], say: Say) -> Game:
    """A burns a creature, B answers by growing it, and A counters the answer."""
    game = _set_table(cards)
    state = game.state
    while state.step != MAIN1:
        game.apply(PASS)
    _show_table(state, say)
    say("")
    state.observers.append(lambda event: _narrate(event, say))
    for spell, target in _CASTS:
        _cast(game, spell, target, say)
    say("\nThe stack, top first:")
    for obj in reversed(state.stack):
        say(f"  {_title(obj)}")
    say("")
    while state.stack:
        _pass(game, say)
    say("")
    _show_table(state, say)
    return game


def _set_table(cards: Mapping[str, Card]) -> Game:
    state = GameState([Player(seat, name, 20) for seat, name in enumerate("AB")], 0, Settings())
    for player, zones in zip(state.players, _TABLE, strict=True):
        for zone, names in zones.items():
            for card in (cards[name] for name in names):
                state.add(state.new_object(card, card.resting_face, player, zone))
    return Game(state)


def _pass(game: Game, say: Say) -> None:
    say(f"{game.state.priority} passes.")
    game.apply(PASS)


def _cast(game: Game, spell: str, target: str, say: Say) -> None:
    state = game.state
    card = next(card for player in state.players for card in player.hand if card.name == spell)
    while state.priority is not card.owner:
        _pass(game, say)
    aim = next(obj for obj in (*state.battlefield, *state.stack) if obj.name == target)
    game.apply(Cast(card.id))
    if game.waiting_for and game.waiting_for.purpose == "target":  # a lone legal target is not asked for
        game.apply(Pick(aim.id))


def _title(obj: GameObject) -> str:
    return obj.name if obj.ability is None else f"{obj.card.name}'s trigger"


def _narrate(event: Event, say: Say) -> None:
    match event:
        case PutOnStack(subject=obj) if obj.ability is None:
            parts = obj.context.announced if obj.context else ()
            targets = ", ".join(one.name for part in parts for group in part.targets for one in group)
            say(f"{obj.controller} casts {obj.name}, targeting {targets}.")
        case PutOnStack(subject=obj):
            say(f"    {_title(obj)} goes on the stack.")
        case LeftStack(subject=obj, reason=reason):
            say(f"    {_title(obj)} leaves the stack: {reason}.")
        case Damage(subject=source, recipient=recipient, amount=amount):
            say(f"    {source.name} deals {amount} damage to {recipient.name}.")
        case ZoneChange(subject=obj, destination=zone) if obj.zone in (BATTLEFIELD, LIBRARY):
            say(f"    {obj.name} goes from the {obj.zone} to {obj.owner}'s {zone}.")


def _show_table(state: GameState, say: Say) -> None:
    for player in state.players:
        permanents = [obj for obj in state.battlefield if obj.controller is player]
        say(f"{player}, at {player.life} life")
        for place, objects in (("battlefield", permanents), ("hand", player.hand), ("graveyard", player.graveyard)):
            if objects:
                say(f"  {place}: {', '.join(obj.name for obj in objects)}")

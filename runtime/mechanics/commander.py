"""The Commander variant (CR 903). Its rules are effects put in force at set-up, so other games pay nothing for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from cardc.runtime.casting.permissions import Permission
from cardc.runtime.casting.ways_to_play import CostChange
from cardc.runtime.effects.asking import confirm
from cardc.runtime.effects.changes import SetColors
from cardc.runtime.effects.durations import put_in_force
from cardc.runtime.model.abilities import Ability, Replacement, Static
from cardc.runtime.model.cards import Card
from cardc.runtime.model.context import Context
from cardc.runtime.model.durations import FOREVER
from cardc.runtime.model.events import ZoneChange
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.mana import ManaCost
from cardc.terms.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES
from cardc.terms.words import BASIC, COLORS, COMMAND, CREATURE, HAND, LAND, LEGENDARY, LIBRARY, Color

PARTNER: Final = "partner"
PARTNER_WITH: Final = "partner with"
CHOOSE_A_BACKGROUND: Final = "choose a background"
DOCTORS_COMPANION: Final = "doctor's companion"
_DECK_SIZE = 100  # CR 903.5a
_STARTING_LIFE = 40  # CR 903.7
_LETHAL_DAMAGE = 21  # CR 903.10a


@dataclass(eq=False, kw_only=True)
class MayBeCommander(Ability):
    """CR 903.3a"""


@dataclass(eq=False, kw_only=True)
class Partner(Ability):
    """CR 702.124. `keyword` says which ability it is, and `name` is the other card's or the words after the dash."""

    name: str = ""


@dataclass(eq=False, kw_only=True)
class CopiesAllowed(Ability):
    """How many cards with this one's name a deck can have, or None for any number (CR 113.6n)."""

    most: int | None = None


def color_identity(card: Card) -> set[Color]:
    """CR 903.4"""
    colors = set(card.colors_in_text)
    for face in card.faces:
        colors.update(face.colors or (), face.cost.colors if face.cost else ())
        defining = [change for a in face.abilities if isinstance(a, Static) and a.defining for change in a.changes]
        for change in defining:
            if isinstance(change, SetColors) and not callable(change.colors):
                colors.update(change.colors)
    return colors


def commander_colors(player: Player) -> list[Color]:
    """None, for a player with no commander (CR 903.4f)."""
    return [color for color in COLORS if any(color in color_identity(card) for card in player.commanders)]


def commander_casts(player: Player) -> int:
    return sum(player.commander_casts.values())


def deck_fault(cards: Sequence[Card], commanders: Sequence[Card]) -> str | None:
    """Why these cannot be a Commander deck, its size and repeated cards aside."""
    names = " and ".join(repr(card.name) for card in commanders)
    if not commanders:
        return "in a Commander game every deck needs a commander (CR 903.3)"
    if len(commanders) == 1 and not _can_lead(commanders[0]):
        return f"{names} cannot be a commander (CR 903.3)"
    if len(commanders) > 2 or (len(commanders) == 2 and not (_pair(*commanders) or _pair(*reversed(commanders)))):
        return f"{names} cannot be commanders together (CR 702.124)"
    counts = Counter(card.name for card in (*commanders, *cards))
    if repeated := [card.name for card in commanders if counts[card.name] > 1]:
        return f"the commander {repeated[0]!r} is in the deck twice (CR 903.5b)"
    allowed = set[Color]().union(*map(color_identity, commanders))
    for card in cards:
        made = {BASIC_LAND_TYPES[kind] for face in card.faces for kind in face.subtypes if kind in BASIC_LAND_TYPES}
        if not color_identity(card) | made <= allowed:
            return f"{card.name!r} is outside the colour identity of {names} (CR 903.5c, d)"
    return None


def construction_fault(cards: Sequence[Card], commanders: Sequence[Card]) -> str | None:
    """What `deck_fault` leaves out. A game plays as well without these rules, so it does not insist on them."""
    deck = {card.name: card for card in (*commanders, *cards)}
    for name, copies in Counter(card.name for card in (*commanders, *cards)).items():
        if (most := _most_copies(deck[name])) is not None and copies > most:
            return f"{name!r} is in the deck {copies} times, and a Commander deck can have {most} (CR 903.5b)"
    if (size := len(cards) + len(commanders)) != _DECK_SIZE:
        return f"a Commander deck has {_DECK_SIZE} cards with its commander, not {size} (CR 903.5a)"
    return None


def _most_copies(card: Card) -> int | None:
    face = card.faces[0]
    usual = None if BASIC in face.supertypes and LAND in face.types else 1
    return next((ability.most for ability in face.abilities if isinstance(ability, CopiesAllowed)), usual)


def _can_lead(card: Card) -> bool:
    face = card.faces[0]
    has_size = "Vehicle" in face.subtypes or ("Spacecraft" in face.subtypes and face.toughness > 0)
    by_text = any(isinstance(ability, MayBeCommander) for ability in face.abilities)
    return by_text or (LEGENDARY in face.supertypes and (CREATURE in face.types or has_size))


def _pair(one: Card, other: Card) -> bool:
    """Whether `one` has a partner ability that admits `other`."""
    face = other.faces[0]
    own, theirs = ({(a.keyword, a.name) for a in c.faces[0].abilities if isinstance(a, Partner)} for c in (one, other))
    is_doctor = CREATURE in face.types and CREATURE_TYPES.intersection(face.subtypes) == {"Time Lord", "Doctor"}
    return all(LEGENDARY in card.faces[0].supertypes for card in (one, other)) and (
        any(keyword == PARTNER for keyword, _ in own & theirs)
        or ((PARTNER_WITH, face.name) in own and (PARTNER_WITH, one.faces[0].name) in theirs)
        or ((CHOOSE_A_BACKGROUND, "") in own and "Background" in face.subtypes)
        or ((DOCTORS_COMPANION, "") in own and is_doctor)
    )


def seat_commanders(game: GameState, player: Player, commanders: Sequence[Card]) -> None:
    """CR 903.6, 903.7"""
    player.life = game.starting_life = _STARTING_LIFE
    player.commanders = tuple(commanders)
    for card in commanders:
        game.add(commander := game.new_object(card, card.resting_face, player, COMMAND))
        for rule in _RULES:
            put_in_force(Context(game, commander, player), rule, FOREVER)


def _is_this_commander(ctx: Context, obj: GameObject) -> bool:
    return obj.card is ctx.source.card and obj.owner is ctx.you and not obj.token


def _hides_commander(ctx: Context, move: ZoneChange) -> bool:
    parts = (move.subject, *move.subject.merged)
    return any(_is_this_commander(ctx, part) and move.destination_of(part) in (HAND, LIBRARY) for part in parts)


async def _go_to_command_zone(ctx: Context) -> None:
    """The other cards of a merged permanent go where they were going (CR 903.9c)."""
    if await confirm(ctx.game, ctx.you, f"Put {ctx.source.card.name} into the command zone instead?"):
        move = ctx.event_as(ZoneChange)
        move.parted = tuple(
            (part, COMMAND if _is_this_commander(ctx, part) else move.destination_of(part))
            for part in move.subject.merged
        )
        if _is_this_commander(ctx, move.subject):
            move.destination = COMMAND


_RULES = (
    Permission(  # CR 903.8
        players=lambda ctx, player: player is ctx.you,
        cards=lambda ctx: [card for card in ctx.you.command if _is_this_commander(ctx, card)],
    ),
    CostChange(
        applies=lambda ctx, spell: spell.cast.origin == COMMAND and _is_this_commander(ctx, spell),
        mana=ManaCost(2),
        times=lambda ctx: ctx.you.commander_casts.get(ctx.source.card, 0),
    ),
    Replacement(  # CR 903.9b. It is offered last, and so after any other that would send the card to these zones.
        text="A commander may go to the command zone instead.",
        event=ZoneChange,
        matches=_hides_commander,
        replace=_go_to_command_zone,
        rank=9,
    ),
)


async def commanders_returning(game: GameState) -> list[ZoneChange]:
    """CR 903.9a. Each is offered once, at the first check after it arrives."""
    moves = []
    for player in game.in_turn_order:
        for card in (*player.graveyard, *player.exile):
            if card.is_commander and not card.was_offered_command_zone:
                card.was_offered_command_zone = True
                if await confirm(game, player, f"Put {card.card.name} into the command zone?"):
                    moves.append(ZoneChange(card, COMMAND, player))
    return moves


def has_lethal_commander_damage(player: Player) -> bool:
    return max(player.commander_damage.values(), default=0) >= _LETHAL_DAMAGE

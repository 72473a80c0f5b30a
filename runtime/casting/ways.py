"""The ways in which a card may be cast or played: which face, by whose permission, for which cost (CR 601.3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cardc.runtime.casting.costs import Cost
from cardc.runtime.model.abilities import Ability, Check, Count, ObjectTest, PlayerTest, Standing
from cardc.runtime.model.cards import Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.mana import ManaCost
from cardc.terms.words import HAND, LAND, Zone


@dataclass(eq=False, kw_only=True)
class AlternativeCost(Ability):
    """CR 118.9. With a `zone` it is also the permission to cast the card from there, and works nowhere else."""

    costs: tuple[Cost, ...]
    zone: Zone | None = None
    condition: Check | None = None
    exile_after: bool = False


@dataclass(eq=False, kw_only=True)
class AdditionalCost(Ability):
    """CR 118.8. The caster pays one of the `options`."""

    options: tuple[tuple[Cost, ...], ...]
    optional: bool = False
    repeatable: bool = False


@dataclass(eq=False, kw_only=True)
class CastOnlyIf(Ability):
    condition: Check


@dataclass(eq=False, kw_only=True)
class OwnCostChange(Ability):
    """ "This spell costs ... less to cast." A negative `times` is a reduction."""

    mana: ManaCost
    times: Count
    condition: Check | None = None


@dataclass(eq=False, kw_only=True)
class CostChange(Standing):
    """The same, for the spells that it `applies` to (CR 601.2f)."""

    applies: ObjectTest
    mana: ManaCost
    times: Count


@dataclass(eq=False, kw_only=True)
class Permission(Standing):
    """Lets the `players` cast, and with `lands` also play, the cards that it `applies` to, wherever they are."""

    players: PlayerTest
    applies: ObjectTest
    lands: bool = False
    free: bool = False


class Way(NamedTuple):
    card: GameObject
    face: Face
    alternative: AlternativeCost | None = None
    permission: tuple[Permission, Context] | None = None
    free: bool = False

    @property
    def is_land(self) -> bool:
        return LAND in self.face.types

    @property
    def cost_name(self) -> str:
        if self.alternative is not None:
            return self.alternative.keyword or "alternative"
        return "free" if self.free else "printed"

    def __str__(self) -> str:
        cost = "" if self.cost_name == "printed" else f" ({self.cost_name})"
        return f"{'play' if self.is_land else 'cast'} {self.face.name} #{self.card.id}{cost}"


def playable_cards(game: GameState, player: Player) -> list[GameObject]:
    """The cards that the player might have a way to play."""
    if Permission in game.standing:
        others = [card for other in game.players for card in (*other.graveyard, *other.exile, *other.top(1))]
    else:
        others = [card for card in (*player.graveyard, *player.exile) if card.notes or card.card.has_casting_abilities]
    return player.hand + others


def ways_to_play(game: GameState, player: Player, card: GameObject) -> Iterator[Way]:
    """Timing, prohibitions and whether the cost can be paid are checked later."""
    own = card.owner is player
    for face in card.card.playable_faces:
        # CR 715.3d: a card on an adventure may be cast, but not as an Adventure.
        plain = own and card.zone == HAND or (card.notes.get("on an adventure") is player and face is card.face)
        alternatives = [ability for ability in face.printed[-1].other if isinstance(ability, AlternativeCost)]
        permissions: list[tuple[Permission, Context] | None] = [None] if plain else []
        if Permission in game.standing:
            permissions += _permissions(game, player, card, face)
        for permission in permissions:
            free = permission is not None and permission[0].free
            yield Way(card, face, None, permission, free)
            for alternative in () if free else alternatives:  # CR 118.9a
                if alternative.zone is None:
                    yield Way(card, face, alternative, permission)
        for alternative in alternatives:
            if own and alternative.zone == card.zone:
                yield Way(card, face, alternative)


def _permissions(game: GameState, player: Player, card: GameObject, face: Face) -> list[tuple[Permission, Context]]:
    """Only the face to be played is looked at (CR 601.3e)."""
    resting = card.copiable
    if face is not card.face:
        card.wear(face)
    found = [
        (permission, ctx)
        for permission, ctx in game.in_force(Permission)
        if (permission.lands or LAND not in face.types)
        and permission.players(ctx, player)
        and permission.applies(ctx, card)
    ]
    if face is not card.face:
        card.wear(resting)
    return found

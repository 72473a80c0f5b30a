"""Face-down spells and permanents (CR 708): morph, disguise, manifest and cloak."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cardc.runtime.casting.activation import SpecialAction
from cardc.runtime.casting.costs import PayMana
from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.foresight import with_face
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Ability, Check, Instructions, Resolver
from cardc.runtime.model.cards import FACE_DOWN, Component, Face
from cardc.runtime.model.components import components, represent
from cardc.runtime.model.context import Context, Some
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.events import Event, ZoneChange
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.knowledge import note_turned_up, show
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.library import announce, look_at, reveal
from cardc.runtime.verbs.zones import carry_out, put_into_graveyard
from cardc.terms.facets import Facet, joined
from cardc.terms.mana import ManaCost
from cardc.terms.words import CREATURE, PERMANENT_TYPES


@dataclass(eq=False, kw_only=True)
class TurnsUp(Ability):
    """While the card is a face-down permanent, its controller may pay this to turn it face up (CR 702.37e)."""

    costs: tuple[Cost, ...]
    bonus: Resolver | None = None
    """Followed as it is turned up, if that is for this cost."""


@dataclass(eq=False, kw_only=True)
class AsTurnedUp(Ability):
    """CR 708.11"""

    effect: Resolver


@dataclass(eq=False)
class TurnedUp(Event):
    """`amount` is the X that was paid to turn it up (CR 702.37f)."""

    subject: GameObject
    player: Player
    amount: int = 0


@dataclass(eq=False)
class TurnedDown(Event):
    subject: GameObject


@dataclass(frozen=True)
class _Concealment:
    """The effect by which something is face down."""

    abilities: tuple[Ability, ...]
    price: ManaCost | None
    """For a manifested creature card: its own mana cost, whatever it may come to copy (CR 701.40b)."""

    def __call__(self, face_up: Face) -> Face:
        return _concealed(face_up, self)


def face_down(face_up: Face, *abilities: Ability, manifested: bool = False) -> Face:
    price = face_up.cost if manifested and CREATURE in face_up.types else None
    return _concealed(face_up, _Concealment(abilities, price))


@lru_cache(1024)
def _concealed(face_up: Face, how: _Concealment) -> Face:
    """A nameless 2/2 (CR 708.2a). The special actions that turn it up ride on it, but a copy does not get them."""
    seen = Face(name="", types=[CREATURE], power=2, toughness=2, abilities=how.abilities)
    actions = [_action(one, _HadFaceUp(one)) for one in face_up.abilities if isinstance(one, TurnsUp)]
    if how.price is not None:
        way = TurnsUp(text=f"its mana cost, {how.price}", costs=(PayMana(how.price.with_x(0)),))
        actions.append(_action(way))
    abilities = (*how.abilities, *actions)
    return replace(seen, abilities=abilities, form=FACE_DOWN, beneath=seen, face_up=face_up, conceal=how)


@dataclass(frozen=True)
class _TurningUp:
    bonus: Resolver | None

    async def __call__(self, ctx: Context) -> None:
        await _turn_up(ctx, ctx.source, ctx.x, self.bonus)


@dataclass(frozen=True)
class _HadFaceUp:
    """Whether the permanent would have this ability if it were face up (CR 702.37e, 702.168d)."""

    ability: TurnsUp

    def __call__(self, ctx: Context) -> bool:
        game, permanent, face_up = ctx.game, ctx.source, ctx.source.face.face_up
        if face_up is None or not _could_lose_abilities(game, permanent, face_up):
            return True
        return self.ability in with_face(game, permanent, face_up).abilities.other


def _could_lose_abilities(game: GameState, permanent: GameObject, face_up: Face) -> bool:
    own = [part.writes for static in face_up.printed[-1].statics for part in static.parts.values()]
    if game.layering is None:
        return bool(own or game.layers_read or permanent in game.touched)
    return bool(joined([*own, *game.layering.writes]) & Facet.EFFECTS)


def _action(way: TurnsUp, condition: Check | None = None) -> SpecialAction:
    return SpecialAction(
        text=f"turn face up for {way.text}",
        turns_up=True,
        from_rules=True,
        costs=way.costs,
        condition=condition,
        effect=Instructions(_TurningUp(way.bonus)),
    )


def _show(game: GameState, obj: GameObject, parts: Sequence[Component]) -> None:
    represent(obj, parts)
    obj.timestamp = game.next_id()  # CR 613.7f
    game.note_change(Facet.EVERYTHING)
    refresh(game)


async def _turn_up(ctx: Context, obj: GameObject, x: int = 0, bonus: Resolver | None = None) -> bool:
    if not obj.live or not is_face_down(obj):
        return False
    parts = [Component(card, face.face_up or face) for card, face in components(obj)]
    if any(PERMANENT_TYPES.isdisjoint(part.card.faces[0].types) for part in parts):  # CR 701.40g, 730.2g
        reveal(ctx, obj.controller, obj)
        return False
    _show(ctx.game, obj, parts)
    note_turned_up(ctx.game, obj)
    own = Context(ctx.game, obj, obj.controller)
    own.x = x
    for follow in (bonus, *(one.effect for one in obj.abilities.other if isinstance(one, AsTurnedUp))):
        if follow is not None:
            await follow(own)
    commit(ctx.game, [TurnedUp(obj, ctx.you, x)])
    return True


async def turn_face_up(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    return [obj for obj in ctx.permanents(objects) if await _turn_up(ctx, obj)]


def turn_face_down(ctx: Context, objects: Some[GameObject]) -> list[GameObject]:
    """CR 708.2b, 712.16, 730.2f, j"""
    face_up = [obj for obj in ctx.permanents(objects) if not is_face_down(obj)]
    turned = [obj for obj in face_up if not any(part.card.double_faced for part in components(obj))]
    for obj in turned:
        _show(
            ctx.game,
            obj,
            [Component(card, face if face.face_up else face_down(face)) for card, face in components(obj)],
        )
    show(ctx.game, turned, ctx.game.players)  # they saw which card it is
    commit(ctx.game, [TurnedDown(obj) for obj in turned])
    return turned


async def manifest(
    ctx: Context, player: Player, cards: Some[GameObject], abilities: Sequence[Ability] = ()
) -> list[GameObject]:
    """One at a time (CR 701.40e). With ward it is cloaking (CR 701.58a). Returns the permanents."""
    permanents = []
    for card in ctx.locate(cards):
        face = face_down(card.card.entering_face(None), *abilities, manifested=True)
        entry = plan_entry(ctx.game, card, player, face)
        _look_like(ctx.game, card, face)  # it is turned face down where it is (CR 701.40a)
        await carry_out(ctx, [ZoneChange(card, entry.subject.zone, player, entry=entry)])
        if card.live:  # CR 701.40f
            _look_like(ctx.game, card, card.face)
            refresh(ctx.game)
        permanents += [entry.subject] if card.successor is entry.subject else []
    return permanents


def _look_like(game: GameState, card: GameObject, face: Face) -> None:
    card.wear(face)
    game.note_change(Facet.EVERYTHING)


async def manifest_dread(ctx: Context, player: Player) -> list[GameObject]:
    """CR 701.62a"""
    cards = look_at(ctx, player, player.top(2))
    chosen = await pick(ctx.game, player, "Choose the card to manifest", cards)
    permanents = await manifest(ctx, player, [chosen] if chosen else [])
    await put_into_graveyard(ctx, [card for card in cards if card.live])
    announce(ctx, player, "manifest dread")
    return permanents

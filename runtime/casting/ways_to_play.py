"""The ways in which a card may be cast or played: which face, by whose permission, for which cost (CR 601.3)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from cardc.runtime.casting.granting import gained_abilities, gained_as, proposed_spell
from cardc.runtime.casting.permissions import Grant, OwnPermission, Permission
from cardc.runtime.casting.totals import NO_MANA
from cardc.runtime.model.abilities import Ability, Check, Count, ObjectTest, Standing, Triggered
from cardc.runtime.model.cards import Face
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.forms import PROTOTYPED, prototyped
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.keywords import FLASH, FUSE
from cardc.terms.mana import ManaCost
from cardc.terms.words import CREATURE, HAND, INSTANT, LAND, LEGENDARY, PLANESWALKER

Grants = tuple[Grant, ...]


@dataclass(eq=False, kw_only=True)
class AlternativeCost(Ability):
    """CR 118.9. It gives no permission: the card must be castable from where it is."""

    costs: tuple[Cost, ...]
    condition: Check | None = None
    form: Callable[[Face], Face] | None = None
    """What the card is cast as, if not as itself."""
    flash: bool = False


@dataclass(eq=False, kw_only=True)
class AdditionalCost(Ability):
    """CR 118.8"""

    costs: tuple[Cost, ...]
    optional: bool = False
    repeatable: bool = False
    label: str = ""
    """What tells it from another cost of the same keyword (CR 702.33f)."""
    all_modes: bool = False
    when_paid: Triggered | None = None


@dataclass(eq=False, kw_only=True)
class Splice(Ability):
    """CR 702.47a"""

    onto: ObjectTest
    costs: tuple[Cost, ...]


@dataclass(eq=False, kw_only=True)
class CastOnlyIf(Ability):
    condition: Check


def _controls_a_legend(ctx: Context) -> bool:
    return any(
        obj.controller is ctx.you and LEGENDARY in obj.supertypes and obj.types & {CREATURE, PLANESWALKER}
        for obj in ctx.battlefield
    )


LEGENDARY_SPELL = CastOnlyIf(  # CR 205.4e
    text="Cast this spell only if you control a legendary creature or planeswalker.", condition=_controls_a_legend
)


@dataclass(eq=False, kw_only=True)
class OwnCostChange(Ability):
    """ "This spell costs ... less to cast." A negative `times` is a reduction."""

    mana: ManaCost
    times: Count
    condition: Check | None = None
    reads_targets: bool = False


@dataclass(eq=False, kw_only=True)
class CostChange(Standing):
    """The same, for the spells that it `applies` to (CR 601.2f)."""

    applies: ObjectTest
    mana: ManaCost = NO_MANA
    times: Count = 1
    per_spell: Callable[[Context, GameObject], int] | None = None
    """In place of `times`, where that depends on the spell."""
    colored_only: bool = False
    extra: tuple[Cost, ...] = ()
    minimum: int = 0
    """The least mana that the spell can cost, after everything else."""
    reads_targets: bool = False
    may_read_x: bool = False
    """As through the spell's mana value."""


_IS_LIVE = attrgetter("live")


class Way(NamedTuple):
    """`grants` are the permissions used. Casting from a hand for a card's own costs takes none."""

    card: GameObject
    face: Face
    alternative: AlternativeCost | None = None
    grants: Grants = ()

    @property
    def is_land(self) -> bool:
        return LAND in self.face.types

    @property
    def terms(self) -> tuple[Terms, ...]:
        return tuple([grant.terms for grant in self.grants]) if self.grants else ()

    @property
    def instead(self) -> tuple[Cost, ...] | None:
        """What is paid rather than the mana cost, if anything is."""
        if self.alternative is not None:
            return self.alternative.costs
        for grant in self.grants:
            if grant.terms.instead is not None:
                return grant.terms.instead
        return None

    @property
    def priced(self) -> list[Ability]:
        """The abilities whose costs are paid."""
        priced: list[Ability] = [terms for terms in self.terms if terms.has_cost]
        return priced if self.alternative is None else [self.alternative, *priced]

    @property
    def keywords(self) -> tuple[str, ...]:
        return tuple(ability.keyword for ability in self.priced if ability.keyword)

    @property
    def cost_name(self) -> str:
        if self.keywords:
            return self.keywords[0]
        if self.face.form == PROTOTYPED and self.instead is None:
            return PROTOTYPED
        return "printed" if self.instead is None else "alternative" if self.instead or self.alternative else "free"

    def __str__(self) -> str:
        notes = [] if self.cost_name == "printed" else [self.cost_name]
        notes += [f"by {ctx.source.name}" for _, ctx, _ in self.grants if ctx and ctx.source.card is not self.card.card]
        how = f" ({', '.join(notes)})" if notes else ""
        return f"{'play' if self.is_land else 'cast'} {self.face.name or self.card.name} #{self.card.id}{how}"


def playable_cards(game: GameState, player: Player) -> list[GameObject]:
    """The cards that the player might have a way to play."""
    own = [card for card in player.graveyard if card.abilities.other]
    if player.exile:
        own += [card for card in player.exile if card.abilities.other or card.on_adventure_for]
    if game.layers_read & Facet.CARDS:
        own = list(dict.fromkeys((*own, *(card for card in player.graveyard if len(card.card.faces) > 1))))
    if Permission not in game.standing:
        return player.hand + own
    permitted = [card for _, _, cards in _permissions(game, player) for card in cards or ()]
    return list(dict.fromkeys((*player.hand, *own, *permitted)))


def permitted_to(game: GameState, player: Player) -> dict[GameObject, object] | None:
    """For each card that a permission names, what tells those apart. None if one adds its terms to any card."""
    found: dict[GameObject, object] = {}
    for permission, ctx, cards in _permissions(game, player):
        if cards is None:
            return None
        for card in cards:
            found[card] = permission, ctx.source, ctx.you, ctx.since, found.get(card)
    return found


def ways_to_play(game: GameState, player: Player, card: GameObject) -> Iterator[Way]:
    """The ways open to a player with priority. Timing, prohibitions and costs are checked later."""
    if (
        card.zone == HAND
        and Permission not in game.standing
        and not game.layers_read & Facet.SPELLS
        and _is_plain(card)
    ):
        if card.owner is player:
            yield Way(card, card.face)
        return
    finder = _WayFinder(game, player, card)
    standing = [Grant(p, ctx, p.only) for p, ctx, cards in _permissions(game, player) if cards and card in cards]
    for face in _faces(card):
        bases: list[Grants] = [(grant,) for grant in standing]
        if card.owner is player:
            own = [a for a in finder.abilities(face) if isinstance(a, OwnPermission) and a.zone == card.zone]
            bases = [*([()] if card.zone == HAND else []), *((Grant(a, only=a.only),) for a in own), *bases]
        # CR 715.3d: a card on an adventure may be cast, but not as an Adventure.
        if card.on_adventure_for is player and face is card.face:
            bases.insert(0, ())
        for base in bases:
            for way in finder.priced(face, base):
                yield way
                yield from finder.with_flash(way)


def ways_under(game: GameState, player: Player, card: GameObject, grant: Grant) -> list[Way]:
    """The ways to play a card by one permission."""
    finder = _WayFinder(game, player, card)
    return [way for face in _faces(card) for way in finder.priced(face, (grant,))]


def _is_plain(card: GameObject) -> bool:
    return len(card.card.faces) == 1 and not card.card.has_casting_abilities and not card.abilities.other


def _faces(card: GameObject) -> Sequence[Face]:
    if FUSE in card.keywords and card.zone == HAND and card.card.layout == "split":  # CR 702.102a
        return (*card.card.playable_faces, card.card.resting_face)
    if card.card.has_casting_abilities:
        return (*card.card.playable_faces, *prototyped(card.card.faces[0]))
    return card.card.playable_faces


def _permissions(game: GameState, player: Player) -> Iterator[tuple[Permission, Context, Sequence[GameObject] | None]]:
    for permission, ctx in game.in_force(Permission):
        if permission.players(ctx, player) and not (permission.once_a_turn and Grant(permission, ctx).is_used_up()):
            cards = permission.cards and permission.cards(ctx)
            if cards and not all(map(_IS_LIVE, cards)):
                cards = ctx.locate(cards)  # CR 400.7
            yield permission, ctx, cards


class _WayFinder:
    """For one card. It works out each face only once."""

    __slots__ = ("_known", "card", "game", "player")

    def __init__(self, game: GameState, player: Player, card: GameObject) -> None:
        self.game, self.player, self.card = game, player, card
        self._known: dict[Face, tuple[Ability, ...]] = {}

    def abilities(self, face: Face) -> tuple[Ability, ...]:
        """Those that the card has where it is, and that the spell would have."""
        if face not in self._known:
            game, card = self.game, self.card
            found = face.printed[-1].other + gained_as(game, card, face)
            if game.layers_read & Facet.SPELLS and LAND not in face.types:
                # A second instance of an alternative cost is no other way (CR 118.9a).
                found += (*dict.fromkeys(gained_abilities(proposed_spell(game, self.player, card, face))),)
            self._known[face] = found
        return self._known[face]

    def _offers(self, face: Face) -> list[Grant]:
        """The terms that can be added to a permission."""
        own = [Grant(a) for a in self.abilities(face) if isinstance(a, OwnPermission) and a.zone is None]
        return own + [Grant(p, ctx, p.only) for p, ctx, cards in _permissions(self.game, self.player) if cards is None]

    def priced(self, face: Face, base: Grants) -> Iterator[Way]:
        card, terms = self.card, base[0].terms if base else None
        if terms is not None:
            if terms.face == "transformed":
                if card.card.layout != "transform":
                    return
                face = card.card.faces[1]
            if terms.face == "adventure" and "Adventure" not in face.subtypes:
                return
            # A keyword that is itself a permission, such as warp, keeps all its terms but its zone.
            for ability in self.abilities(face) if terms.using else ():
                if isinstance(ability, OwnPermission) and ability.keyword == terms.using and not ability.using:
                    yield from self.priced(face, (Grant(ability, only=ability.only), *base))
        using, offers = terms and terms.using, self._offers(face)
        itself = self._loosened(Way(card, face, None, base), offers)
        if not using and (terms is None or terms.lands or LAND not in face.types):
            yield itself
        if terms is not None and terms.instead is not None and not using:  # CR 118.9a
            return
        for ability in [one for one in self.abilities(face) if isinstance(one, AlternativeCost)]:
            # A land can be cast only as something else, and then by a permission for spells too (CR 601.3e).
            if (ability.form or LAND not in face.types) and (not using or ability.keyword == using):
                yield self._loosened(Way(card, ability.form(face) if ability.form else face, ability, base), offers)
        for offer in offers if LAND not in face.types and not using else ():
            if offer.terms.instead is not None:
                yield itself._replace(grants=(*itself.grants, offer))

    def _loosened(self, way: Way, offers: Sequence[Grant]) -> Way:
        free = [offer for offer in offers if self._only_loosens(offer, way)]
        return way._replace(grants=(*way.grants, *free)) if free else way

    def _only_loosens(self, offer: Grant, way: Way) -> bool:
        """Leave to spend mana of any type has no price, so it is never declined."""
        terms = offer.terms
        if terms.any_mana is None or terms.flash or terms.has_cost or way.is_land:
            return False
        return offer.covers(proposed_spell(self.game, self.player, way.card, way.face))

    def with_flash(self, way: Way) -> Iterator[Way]:
        """CR 601.3b, c"""
        face = way.face
        if not (way.is_land or INSTANT in face.types or FLASH in face.printed[-1].keywords):
            for offer in () if self.game.has_sorcery_timing(self.player) else self._offers(face):
                if offer.terms.flash and offer.terms.instead is None:
                    yield way._replace(grants=(*way.grants, offer))

"""What lets a card be cast or played, and on what terms (CR 601.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from cardc.runtime.effects.durations import put_in_force, use_up
from cardc.runtime.effects.layers import refresh
from cardc.runtime.model.abilities import Check, Objects, ObjectTest, PlayerTest, Standing, reading
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.durations import Duration
from cardc.runtime.model.links import link_of
from cardc.runtime.model.objects import GameObject, Player
from cardc.terms.words import EXILE, Zone

WITHOUT_PAYING: Final[tuple[Cost, ...]] = ()
"""Without paying its mana cost: an alternative cost of nothing (CR 118.9)."""


@dataclass(eq=False, kw_only=True)
class OwnPermission(Terms):
    """Lets its owner cast this card from `zone`. With no zone, it adds its terms to some other permission."""

    zone: Zone | None = None
    exclusive: bool = False
    """It can't be cast from any other zone, and these terms go with any permission."""
    only: ObjectTest | None = None
    """A test of the spell that would result (CR 601.3e)."""
    condition: Check | None = None
    asked_about: bool = False


@dataclass(eq=False, kw_only=True)
class Permission(Standing, Terms):
    """Lets the `players` cast the `cards`. With no cards, it adds its terms to some other permission."""

    players: PlayerTest
    cards: Objects | None = None
    only: ObjectTest | None = None
    """A test of the spell that would result, not of the card (CR 601.3e)."""
    once_a_turn: bool = False


class Grant(NamedTuple):
    """One permission as one player may use it. `only` is asked through `ctx`, the giver's, or else the spell's."""

    terms: Terms
    ctx: Context | None = None
    only: ObjectTest | None = None

    def covers(self, spell: GameObject) -> bool:
        ctx = self.ctx or spell.context
        return self.only is None or (ctx is not None and self.only(ctx, spell))

    def is_used_up(self) -> bool:
        return self.ctx is not None and self._key in self.ctx.game.uses

    def note_use(self) -> None:
        if isinstance(self.terms, Permission) and self.ctx is not None:
            use_up(self.ctx.game, self.ctx)
            if self.terms.once_a_turn:
                self.ctx.game.uses[self._key] = 1

    @property
    def _key(self) -> tuple[Terms, int]:
        return self.terms, self.ctx.since or self.ctx.source.id if self.ctx else 0


def permit(
    ctx: Context,
    player: Player,
    permission: Permission,
    until: Duration,
    cards: Some[GameObject] = (),
    *,
    once: bool = False,
    theirs: bool = False,
) -> None:
    """Give a permission for a time. It holds for the `cards` only while they stay where they now are (CR 400.7).

    With `theirs`, the duration goes by that player's turns.
    """
    own = ctx.fork()
    own.you = player if theirs else ctx.you
    own.keep(permitted=player, playable=ctx.locate(cards), permitted_on=ctx.game.turn)
    put_in_force(own, permission, until, once=once)
    refresh(ctx.game)


def is_permitted(ctx: Context, player: Player) -> bool:
    return ctx.variables["permitted"] == (player,)


def permitted_cards(ctx: Context) -> Sequence[GameObject]:
    return [card for card in ctx.kept_objects("playable") if card.live]


@reading("exile")
def while_exiled(ctx: Context) -> bool:
    return any(card.zone == EXILE for card in permitted_cards(ctx))


def is_last_exiled(ctx: Context) -> bool:
    """Whether the source has exiled nothing since these cards."""
    return while_exiled(ctx) and any(
        card in ctx.kept_objects("playable") for card in ctx.source.exiled.get(link_of(ctx, ctx.link), ())[-1:]
    )


def on_a_later_turn(ctx: Context) -> bool:
    return ctx.game.turn > ctx.kept_number("permitted_on")


def was_cast_as_instant(obj: GameObject) -> bool:
    """The timing is that of CR 307.5a. By the cards' rulings, only a casting by the ability that asks counts."""
    return obj.cast.as_instant and any(isinstance(one, OwnPermission) and one.asked_about for one in obj.cast.terms)


def will_enter_with(spells: Some[GameObject], kind: str, count: int) -> None:
    """The permanents that these spells become enter with that many more counters."""
    for spell in listed(spells):
        spell.cast = spell.cast._replace(terms=(*spell.cast.terms, Terms(enters_with=((kind, count),))))

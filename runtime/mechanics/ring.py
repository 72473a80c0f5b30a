"""The Ring tempts you (CR 701.54)."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.combat.rules import CANT_BE_BLOCKED
from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.changes import AddTypes
from cardc.runtime.effects.continuous import establish
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Instructions, ObjectRule, On, Static, Triggered
from cardc.runtime.model.cards import Card, Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.durations import FOREVER
from cardc.runtime.model.events import Attack, BecomesBlocked, Damage, Event, PlayerAction, StepBegins, ZoneChange
from cardc.runtime.model.mandates import Mandate
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.choices import choose
from cardc.runtime.verbs.library import draw
from cardc.runtime.verbs.life import lose_life
from cardc.runtime.verbs.zones import discard, sacrifice
from cardc.terms.words import COMMAND, CREATURE, END_COMBAT, LEGENDARY, OUTSIDE


@dataclass(eq=False)
class RingPasses(Event):
    player: Player
    bearer: GameObject | None

    def happen(self, game: GameState) -> Sequence[Event]:
        self.player.ring_bearer = self.bearer
        return ()


def ring_bearer(player: Player) -> list[GameObject]:
    """CR 701.54e"""
    bearer = player.ring_bearer
    return [bearer] if bearer is not None and bearer.live and bearer.controller is player else []


def is_ring_bearer(ctx: Context, obj: GameObject) -> bool:
    return obj in ring_bearer(obj.controller)


def _bearer_lost(ctx: Context) -> Sequence[Event]:
    """It does not get the Ring back by coming back under your control, but it keeps it through phasing."""
    bearer = ctx.you.ring_bearer
    is_lost = bearer is not None and (ctx.game.has_left(bearer) or bearer.controller is not ctx.you)
    return [RingPasses(ctx.you, None)] if is_lost else ()


def _bears(ctx: Context, event: Event, times: int) -> bool:
    return ctx.you.times_tempted >= times and event.subject in ring_bearer(ctx.you)


async def _loot(ctx: Context) -> None:
    await draw(ctx, ctx.you, 1)
    await discard(ctx, await choose(ctx, ctx.you, "a card", list(ctx.you.hand)))


async def _sacrifice_blocker(ctx: Context) -> None:
    await sacrifice(ctx, ctx.kept_objects("blocker"))


_AT_END_OF_COMBAT = Triggered(
    text="The blocking creature's controller sacrifices it at end of combat.",
    on=(On(StepBegins, lambda ctx, event: event.step == END_COMBAT),),
    effect=Instructions(_sacrifice_blocker),
)


async def _doom_blocker(ctx: Context) -> None:
    ctx.keep(blocker=ctx.event.other)
    establish(ctx, _AT_END_OF_COMBAT, FOREVER, once=True)


async def _drain(ctx: Context) -> None:
    for opponent in ctx.opponents:
        await lose_life(ctx, opponent, 3)


_ABILITIES = (  # CR 701.54c
    Mandate(zones=(COMMAND,), due=_bearer_lost),
    Static(
        text="Your Ring-bearer is legendary.",
        zones=(COMMAND,),
        affects=lambda ctx: ring_bearer(ctx.you),
        changes=(AddTypes(supertypes=[LEGENDARY]),),
        reads="control unlisted",
    ),
    ObjectRule(
        text="Your Ring-bearer can't be blocked by creatures with greater power.",
        zones=(COMMAND,),
        kind=CANT_BE_BLOCKED,
        applies=lambda ctx, it: it in ring_bearer(ctx.you),
        against=lambda ctx, other: any(other.power > bearer.power for bearer in ring_bearer(ctx.you)),
    ),
    Triggered(
        text="Whenever your Ring-bearer attacks, draw a card, then discard a card.",
        zones=(COMMAND,),
        on=(On(Attack, lambda ctx, event: _bears(ctx, event, 2)),),
        effect=Instructions(_loot),
    ),
    Triggered(
        text="Whenever your Ring-bearer becomes blocked by a creature, that creature is sacrificed at end of combat.",
        zones=(COMMAND,),
        on=(On(BecomesBlocked, lambda ctx, event: _bears(ctx, event, 3)),),
        effect=Instructions(_doom_blocker),
    ),
    Triggered(
        text="Whenever your Ring-bearer deals combat damage to a player, each opponent loses 3 life.",
        zones=(COMMAND,),
        on=(On(Damage, lambda ctx, e: e.combat and isinstance(e.recipient, Player) and _bears(ctx, e, 4)),),
        effect=Instructions(_drain),
    ),
)
_EMBLEM = Card("The Ring", (Face(name="The Ring", types=(), abilities=_ABILITIES),))


async def tempt_with_ring(ctx: Context, player: Player) -> None:
    game = ctx.game
    if not player.times_tempted:
        commit(game, [ZoneChange(game.new_object(_EMBLEM, _EMBLEM.faces[0], player, OUTSIDE), COMMAND, player)])
    player.times_tempted += 1
    creatures = [obj for obj in ctx.battlefield if obj.controller is player and CREATURE in obj.types]
    if bearer := await pick(game, player, "Choose your Ring-bearer", creatures):
        commit(game, [RingPasses(player, bearer)])
    commit(game, [PlayerAction(player, "be tempted by the Ring")])

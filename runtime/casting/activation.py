"""Activating an ability (CR 602.2)."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cardc.runtime.casting.announce import arrival_events, can_go_through, choose_x, has_x, possible_xs
from cardc.runtime.casting.costs import Discount
from cardc.runtime.casting.limits import may_activate, note_use
from cardc.runtime.casting.modes import choose_modes
from cardc.runtime.casting.payment import Bill, activate_mana_ability
from cardc.runtime.casting.targets import choose_targets
from cardc.runtime.casting.totals import AbilityCostChange
from cardc.runtime.effects.asking import Cancelled
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Activated, Instructions, ManaAbility, Triggered
from cardc.runtime.model.cards import BLANK_FACE
from cardc.runtime.model.context import Context
from cardc.runtime.model.events import Activation, Event, PlayerAction
from cardc.runtime.model.knowledge import show
from cardc.runtime.model.links import settle_origin
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import HAND, STACK


@dataclass(eq=False, kw_only=True)
class SpecialAction(Activated):
    """It is offered beside activated abilities, but is not one and does not use the stack (CR 116)."""

    turns_up: bool = False


@dataclass(eq=False)
class SpecialActionTaken(Event):
    changes = Facet.NOTHING

    player: Player


class Use(NamedTuple):
    source: GameObject
    ability: Activated | ManaAbility

    def __str__(self) -> str:
        if isinstance(self.ability, SpecialAction):
            return (
                f"{self.ability.keyword} {self.source}"
                if self.ability.keyword
                else f"{self.ability.text} ({self.source})"
            )
        return f"activate {self.source}: {self.ability.text}"


def ability_object(ctx: Context, ability: Activated | Triggered) -> GameObject:
    """The ability as an object for the stack. It has no characteristics but its text (CR 405.4)."""
    obj = ctx.game.new_object(ctx.source.card, BLANK_FACE, ctx.you, STACK, token=True)
    obj.ability, obj.context = ability, ctx
    ctx.stacked_at = obj.id
    settle_origin(ctx, ability)
    return obj


def is_activator(game: GameState, player: Player, source: GameObject, ability: Activated | ManaAbility) -> bool:
    """CR 602.2"""
    if ability.activators is None:
        return source.controller is player
    return ability.activators(Context(game, source, source.controller), player)


def can_activate(game: GameState, player: Player, source: GameObject, ability: Activated | ManaAbility) -> bool:
    ctx = Context(game, source, player)
    if isinstance(ability, SpecialAction):
        timely = game.has_sorcery_timing(player) if ability.sorcery else True
        return (
            timely
            and (ability.condition is None or ability.condition(ctx))
            and _special_bill(ctx, ability).affordable()
        )
    if not may_activate(ctx, ability):
        return False
    effects = () if isinstance(ability, ManaAbility) else (ability.effect,)
    return can_go_through(
        ctx, effects, ability.costs, partial(_is_affordable, ctx, ability), _follows_targets(game, ability)
    )


def _is_affordable(ctx: Context, ability: Activated | ManaAbility) -> bool:
    return Bill.for_ability(ctx, ability).affordable()


def _follows_targets(game: GameState, ability: Activated | ManaAbility) -> bool:
    return AbilityCostChange in game.standing or isinstance(ability.costs[-1], Discount)


def _special_bill(ctx: Context, action: SpecialAction) -> Bill:
    return Bill(ctx, ctx.you, action.costs, "face up" if action.turns_up else "other")


async def _take_special_action(ctx: Context, action: SpecialAction) -> None:
    if has_x(action.costs):  # CR 107.3d
        ctx.x = await choose_x(ctx, possible_xs(ctx, (), action.costs, lambda: _special_bill(ctx, action).affordable()))
    await _special_bill(ctx, action).settle()
    ctx.game.announcing = None
    assert isinstance(action.effect, Instructions)
    await action.effect.resolve(ctx)
    commit(ctx.game, [SpecialActionTaken(ctx.you), PlayerAction(ctx.you, action.keyword)])


async def activate(game: GameState, player: Player, use: Use) -> bool:
    """False if the activation was abandoned, in which case nothing has changed."""
    source, ability = use
    ctx = Context(game, source, player)  # its X is its own, whatever the source was cast for (CR 107.3k)
    if ability.link:
        ctx.link = ability.link
    game.announcing, modes_used = player, source.modes_used
    try:
        if isinstance(ability, ManaAbility):
            await activate_mana_ability(ctx, ability)
            return True
        if isinstance(ability, SpecialAction):
            await _take_special_action(ctx, ability)
            return True
        settle_origin(ctx, ability)  # its costs may exile
        affordable = partial(_is_affordable, ctx, ability)
        if has_x(ability.costs):
            ctx.x = await choose_x(ctx, possible_xs(ctx, (ability.effect,), ability.costs, affordable))
        modes = await choose_modes(ctx, ability.effect, lambda: True)
        await choose_targets(ctx, modes, affordable if _follows_targets(game, ability) else None)
        ctx.mana_spent = await Bill.for_ability(ctx, ability).settle()
    except Cancelled:
        if source.modes_used != modes_used:
            source.modes_used = modes_used
        return False
    finally:
        game.announcing = None
    note_use(ctx, ability)
    if source.zone == HAND and source.live:  # CR 602.2a
        show(game, [source], game.players)
    elif source.zone == HAND:  # it has paid for its own ability
        source.seen_by = frozenset(range(len(game.players)))
    obj = ability_object(ctx, ability)
    game.add(obj)
    commit(game, [*arrival_events(obj), Activation(source, player, ability, obj, ctx.x)])
    return True

"""Casting a spell (CR 601.2) and playing a land (CR 305)."""

from cardc.runtime.casting.announce import (
    arrival_events,
    can_announce,
    can_announce_for_some_x,
    choose_modes,
    choose_targets,
    choose_x,
    legal_targets,
)
from cardc.runtime.casting.costs import Cost, PayMana
from cardc.runtime.casting.payment import Bill
from cardc.runtime.casting.ways import AdditionalCost, CastOnlyIf, CostChange, OwnCostChange, Way
from cardc.runtime.choices import Cancelled, confirm, pick_option
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.events import SpellCast, ZoneChange
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit, perform_moves
from cardc.runtime.model.abilities import Enchant, Instructions, Modes, SpellAbility, evaluate
from cardc.runtime.model.context import Announced, Context
from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import FLASH
from cardc.terms.words import BATTLEFIELD, INSTANT, STACK

CANT_CAST = "can't cast"
CANT_PLAY_LANDS = "can't play lands"
CASTS_WITH_FLASH = "may cast as though it had flash"
EXTRA_LANDS = "may play more lands"
_MOST_REPEATS = 100


async def _do_nothing(ctx: Context) -> None:
    """An Aura spell has a target and no instructions (CR 303.4a)."""


def _effect_of(spell: GameObject) -> Instructions | Modes | None:
    for ability in spell.abilities.other:
        if isinstance(ability, SpellAbility):
            return ability.effect
        if isinstance(ability, Enchant):
            return Instructions(_do_nothing, (ability.target,))
    return None


class Proposal:
    """A spell as it would be if cast this way, and the costs chosen for it so far."""

    def __init__(self, game: GameState, player: Player, way: Way) -> None:
        card, alternative = way.card, way.alternative
        self.way = way
        self.spell = spell = GameObject(0, card.card, way.face, card.owner, STACK, card.token)
        spell.controller = spell.base_controller = player
        self.ctx = spell.context = Context(game, spell, player)
        self.ctx.kept["being cast"] = card
        self.costs: list[Cost] = []
        if alternative is not None:
            self.costs += alternative.costs
            spell.cast = CastRecord(card.zone, player.seat, 0, (way.cost_name,), (), alternative.exile_after)
        else:
            spell.cast = CastRecord(card.zone, player.seat)
            if way.face.cost is not None and not way.free:
                self.costs.append(PayMana(way.face.cost))
        self.additional = [ability for ability in spell.abilities.other if isinstance(ability, AdditionalCost)]

    def bill(self, extra: tuple[Cost, ...] = ()) -> Bill:
        """The total cost: increases, then reductions (CR 601.2f)."""
        ctx, spell = self.ctx, self.spell
        bill = Bill.of(ctx, ctx.you, (*self.costs, *extra), spell)
        changes = [
            (ability.mana, evaluate(ability.times, ctx))
            for ability in spell.abilities.other
            if isinstance(ability, OwnCostChange) and (ability.condition is None or ability.condition(ctx))
        ]
        for change, owner in ctx.game.in_force(CostChange):
            if change.applies(owner, spell):
                changes.append((change.mana, evaluate(change.times, owner)))
        for mana, times in sorted(changes, key=lambda change: change[1] < 0):
            bill.mana = bill.mana.plus(mana, times) if times > 0 else bill.mana.minus(mana, -times)
        return bill

    def is_allowed(self) -> bool:
        ctx, way = self.ctx, self.way
        if way.alternative is None and way.face.cost is None and not way.free:  # CR 118.6
            return False
        conditions = [a.condition for a in self.spell.abilities.other if isinstance(a, CastOnlyIf)]
        if way.alternative is not None and way.alternative.condition is not None:
            conditions.append(way.alternative.condition)
        return not ctx.game.ruled(CANT_CAST, ctx.you, self.spell) and all(holds(ctx) for holds in conditions)

    def is_timely(self) -> bool:
        game, spell = self.ctx.game, self.spell
        return (
            INSTANT in spell.types
            or FLASH in spell.keywords
            or game.has_sorcery_timing(self.ctx.you)
            or game.ruled(CASTS_WITH_FLASH, self.ctx.you, spell)
        )

    def is_possible(self) -> bool:
        """Whether it can be given targets and paid for."""
        ctx, effect = self.ctx, _effect_of(self.spell)
        if isinstance(effect, Instructions) and self._cost_may_follow_target(effect):
            return self._is_affordable_for_some_target(effect)
        if not self._is_affordable():
            return False
        if effect is None or can_announce(ctx, effect):
            return True
        return self._has_x() and can_announce_for_some_x(ctx, effect, lambda: self.bill().affordable())

    def _is_affordable(self) -> bool:
        if not (required := [cost for cost in self.additional if not cost.optional]):
            return self.bill().affordable()
        return all(any(self.bill(option).affordable() for option in cost.options) for cost in required)

    def _cost_may_follow_target(self, effect: Instructions) -> bool:
        """Whether it has exactly one target, and a cost change that might look at it."""
        if len(effect.targets) != 1 or self._has_x():
            return False
        target = effect.targets[0]
        return (target.least, target.most, target.only_if) == (1, 1, None) and (
            CostChange in self.ctx.game.standing
            or any(isinstance(ability, OwnCostChange) for ability in self.spell.abilities.other)
        )

    def _is_affordable_for_some_target(self, effect: Instructions) -> bool:
        """Targets are chosen before the cost is worked out (CR 601.2c, 601.2f)."""
        ctx = self.ctx
        before, ctx.targets = ctx.announced, []
        try:
            for entity in legal_targets(ctx, effect.targets[0]):
                ctx.targets = [[entity]]
                ctx.announced = [Announced(effect, [[entity]], {})]
                if self._is_affordable():
                    return True
            return False
        finally:
            ctx.announced = before

    def _has_x(self) -> bool:
        return any(cost.has_x for cost in self.costs)

    async def announce(self) -> None:
        """CR 601.2b to d"""
        ctx, spell, effect = self.ctx, self.spell, _effect_of(self.spell)
        for additional in self.additional:
            await self._choose_additional(additional)
        if self._has_x():
            ctx.x = await choose_x(ctx, lambda: self.bill().affordable())
            spell.cast = spell.cast._replace(x=ctx.x)
        if effect is not None:
            await choose_targets(ctx, await choose_modes(ctx, effect))

    async def _choose_additional(self, additional: AdditionalCost) -> None:
        game, player, spell = self.ctx.game, self.ctx.you, self.spell
        for _ in range(_MOST_REPEATS if additional.repeatable else 1):
            options = [(f"{n}. {additional.text}", o) for n, o in enumerate(additional.options, 1)]
            if not (options := [(label, option) for label, option in options if self.bill(option).affordable()]):
                if additional.optional:
                    return
                raise Cancelled
            if additional.optional and not await confirm(game, player, additional.text, "cost"):
                return
            chosen = options[0][1]
            if len(options) > 1:
                chosen = await pick_option(game, player, "Pay which additional cost?", options, "payment")
            self.costs += chosen
            spell.cast = spell.cast._replace(paid=(*spell.cast.paid, additional.keyword or "additional"))


def can_cast(game: GameState, player: Player, way: Way) -> bool:
    face = way.face
    if not (
        INSTANT in face.types
        or FLASH in face.printed[-1].keywords
        or CASTS_WITH_FLASH in game.standing
        or game.has_sorcery_timing(player)
    ):
        return False  # the usual case, settled without making a proposal
    proposal = Proposal(game, player, way)
    return proposal.is_timely() and proposal.is_allowed() and proposal.is_possible()


async def cast(game: GameState, player: Player, way: Way) -> GameObject | None:
    """Returns the spell, or None if the casting was abandoned and everything put back (CR 733.1)."""
    proposal, card = Proposal(game, player, way), way.card
    spell, position = proposal.spell, game.zone_of(card).index(card)
    spell.id = spell.timestamp = proposal.ctx.kept["stacked at"] = game.next_id()
    game.remove(card)  # CR 601.2a
    game.add(spell)
    refresh(game)
    game.announcing = player
    try:
        await proposal.announce()
        spent = await proposal.bill().settle()
    except Cancelled:
        game.remove(spell)
        game.add(card, position)
        refresh(game)
        return None
    finally:
        game.announcing = None
    del proposal.ctx.kept["being cast"]
    spell.cast = spell.cast._replace(spent=spent)
    card.successor = spell
    moved = ZoneChange(card, STACK, player, "cast", arrived=spell)
    commit(game, [moved, *arrival_events(spell), SpellCast(spell, player)])  # CR 601.2i
    return spell


def can_play_land(game: GameState, player: Player) -> bool:
    """CR 305.2, 305.3"""
    return (
        game.has_sorcery_timing(player)
        and player.lands_played < 1 + sum(game.rule_amounts(EXTRA_LANDS, player))
        and not game.ruled(CANT_PLAY_LANDS, player)
    )


async def play_land(game: GameState, player: Player, way: Way) -> None:
    player.lands_played += 1
    entry = plan_entry(game, way.card, player, way.face)
    await perform_moves(game, [ZoneChange(way.card, BATTLEFIELD, player, "play", entry=entry)])

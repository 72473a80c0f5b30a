"""Dealing and preventing damage (CR 120, 615)."""

from collections.abc import Callable, Sequence

from cardc.runtime.effects.legality import can_be_damaged, lethal_damage
from cardc.runtime.effects.pipeline import commit, perform
from cardc.runtime.model.abilities import Poisons, evaluate
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import CountersPut, CountersRemoved, Damage, Event, Fighting, LifeGain, LifeLoss
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.life import CANT_GAIN_LIFE
from cardc.terms.keywords import DEATHTOUCH, INFECT, LIFELINK, WITHER
from cardc.terms.words import BATTLE, CREATURE, PLANESWALKER

_WORN_DOWN = ((PLANESWALKER, "loyalty"), (BATTLE, "defense"))


async def deal_all(game: GameState, damages: Sequence[Damage]) -> int:
    """Deal damage simultaneously, then give it its results (CR 120.4). Returns how much was dealt."""
    dealt = await perform(game, [d for d in damages if d.amount > 0 and can_be_damaged(d.recipient)])
    results: list[Event] = []
    losses: dict[Player, int] = {}
    lifelink: dict[GameObject, int] = {}
    for damage in dealt:
        source, recipient, amount = damage.subject, damage.recipient, damage.amount
        if LIFELINK in source.keywords:
            lifelink[source] = lifelink.get(source, 0) + amount
        if isinstance(recipient, Player):
            poison = _toxic_value(game, source) if damage.combat else 0
            if INFECT in source.keywords:
                poison += amount
            else:
                losses[recipient] = losses.get(recipient, 0) + amount
            if poison:
                results.append(CountersPut(recipient, source.controller, "poison", poison, not damage.combat))
            continue
        if CREATURE in recipient.types and (WITHER in source.keywords or INFECT in source.keywords):
            results.append(CountersPut(recipient, source.controller, "-1/-1", amount, not damage.combat))
        for card_type, kind in _WORN_DOWN:
            if card_type in recipient.types and kind in recipient.counters:
                results.append(CountersRemoved(recipient, kind, min(amount, recipient.counters[kind])))
    results += [LifeLoss(player, amount, by_damage=True) for player, amount in losses.items()]
    results += [LifeGain(s.controller, n) for s, n in lifelink.items() if not game.ruled(CANT_GAIN_LIFE, s.controller)]
    await perform(game, results)
    return sum(damage.amount for damage in dealt)


def _toxic_value(game: GameState, source: GameObject) -> int:
    """CR 702.164b"""
    amounts = [ability.amount for ability in source.abilities.other if isinstance(ability, Poisons)]
    return sum(evaluate(amount, Context(game, source, source.controller)) for amount in amounts)


async def deal_damage(
    ctx: Context, sources: Some[GameObject], *parts: tuple[int, Some[Entity]], excess_to_controller: bool = False
) -> int:
    """Each part is an amount and who is dealt it. A source that has gone deals it as it last was (CR 608.2h)."""
    damages = [
        Damage(source, recipient, amount, preventable=not ctx.is_unpreventable)
        for source in listed(sources)
        for amount, recipients in parts
        for recipient in listed(recipients)
    ]
    for damage in list(damages) if excess_to_controller else ():  # CR 120.4a
        if (
            isinstance(obj := damage.recipient, GameObject)
            and (excess := damage.amount - _enough(ctx.game, obj, damages)) > 0
        ):
            damage.amount -= excess
            damages.append(Damage(damage.subject, obj.controller, excess, preventable=damage.preventable))
    if ctx.held_damage is not None:
        ctx.held_damage += damages
        return 0
    return await _deal_and_note(ctx, damages)


class DamageAtOnce:
    """All the damage in the block is measured first, and dealt as one event at its end (CR 608.2f)."""

    def __init__(self, ctx: Context) -> None:
        self.ctx, self.is_outermost = ctx, ctx.held_damage is None

    async def __aenter__(self) -> None:
        if self.is_outermost:
            self.ctx.held_damage = []

    async def __aexit__(self, error: type[BaseException] | None, *details: object) -> None:
        if self.is_outermost and error is None:
            held, self.ctx.held_damage = self.ctx.held_damage, None
            await _deal_and_note(self.ctx, held or ())


def _enough(game: GameState, obj: GameObject, damages: Sequence[Damage]) -> int:
    """How much damage it takes before any is excess damage (CR 120.10)."""
    limits = [obj.counter_count(kind) for card_type, kind in _WORN_DOWN if card_type in obj.types]
    if CREATURE in obj.types:
        lethal = max(lethal_damage(game, obj) - obj.damage, 0)
        deadly = any(d.recipient is obj and DEATHTOUCH in d.subject.keywords for d in damages)
        limits.append(min(lethal, 1) if deadly else lethal)
    return min(limits, default=sum(damage.amount for damage in damages))


async def _deal_and_note(ctx: Context, damages: Sequence[Damage]) -> int:
    enough = {
        d.recipient: _enough(ctx.game, d.recipient, damages) for d in damages if isinstance(d.recipient, GameObject)
    }
    total = await deal_all(ctx.game, damages)
    dealt = [d for d in damages if d.amount > 0 and not d.cancelled and can_be_damaged(d.recipient)]
    ctx.damaged = tuple([damage.recipient for damage in dealt])
    excess = {obj: max(sum(d.amount for d in dealt if d.recipient is obj) - limit, 0) for obj, limit in enough.items()}
    ctx.excess_damage = sum(excess.values())
    ctx.excess_damage_to_creatures = sum(amount for obj, amount in excess.items() if CREATURE in obj.types)
    return total


def excess_damage_dealt(ctx: Context, to_creatures: bool = False) -> int:
    return ctx.excess_damage_to_creatures if to_creatures else ctx.excess_damage


def damaged_this_way(ctx: Context) -> list[Entity]:
    return list(ctx.damaged)


async def deal_divided_damage(ctx: Context, sources: Some[GameObject], targets: Sequence[Entity]) -> int:
    """The division was announced with the targets, and an illegal target's share is lost (CR 601.2d, 608.2b)."""
    assert ctx.shares is not None
    return await deal_damage(ctx, sources, *((ctx.shares[target], target) for target in targets))


async def deal_own_damage(
    ctx: Context, sources: Some[GameObject], amount: Callable[[GameObject], int], recipients: Some[Entity]
) -> int:
    """Each source deals its own amount, all at once."""
    return await _deal_and_note(ctx, [Damage(s, to, amount(s)) for s in listed(sources) for to in listed(recipients)])


async def fight(ctx: Context, one: Some[GameObject], other: Some[GameObject]) -> None:
    """CR 701.14"""
    fighters = [obj for side in (one, other) for obj in ctx.permanents(side) if CREATURE in obj.types]
    if len(fighters) == 2:
        first, second = fighters
        commit(ctx.game, [Fighting(creature) for creature in dict.fromkeys(fighters)])
        await deal_all(ctx.game, [Damage(first, second, first.power), Damage(second, first, second.power)])

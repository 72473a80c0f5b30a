"""The ways to activate a mana ability that leaves choices open: its X, how much pays for it, and what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, islice, product
from typing import NamedTuple

from cardc.runtime.casting.costs import CountedCost, Either, PayLife, PayMana
from cardc.runtime.casting.object_costs import ObjectCost
from cardc.runtime.casting.solver import demands
from cardc.runtime.model.abilities import ManaAbility, evaluate
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.objects import GameObject

MOST_TRIED = 30
"""The greatest X or "any number" that is tried, and the most sets of objects."""


class Variant(NamedTuple):
    """`ctx` is as it will be once the `costs`, which leave nothing to choose that matters, have been paid."""

    ctx: Context
    costs: Sequence[Cost]


@lru_cache(4096)
def is_foreseeable(ability: ManaAbility) -> bool:
    """Whether what it adds and takes is known once its choices are made."""
    is_known = ability.produces is not None or ability.forecast is not None
    return is_known and not ability.instant and all(map(_can_be_settled, ability.costs))


def _can_be_settled(cost: Cost) -> bool:
    if isinstance(cost, Either):
        return all(_can_be_settled(one) for _, costs in cost.options for one in costs)
    if isinstance(cost, ObjectCost):
        return cost.worth is None and not cost.random
    return not (isinstance(cost, PayMana) and cost.waterbend)


def variants(source: Context, ability: ManaAbility, most: int) -> list[list[Variant]]:
    """In groups of which one activation takes one. No amount is greater than `most`."""
    most, groups = min(most, MOST_TRIED), list[list[Variant]]()
    has_x = any(cost.has_x for cost in ability.costs)
    for x in range(most + 1 if has_x else 1):
        source.x = x
        for costs in _settled(source, ability.costs, most, ability.forecast is not None):
            if all(cost.payable(source, source.you) for cost in costs):
                groups.append([Variant(_as_if_paid(source, costs), costs)])
    is_open = any(getattr(cost, "or_more", False) or getattr(cost, "more", 0) != 0 for cost in ability.costs)
    is_one_activation = has_x or is_open or ability.once or ability.per_turn is not None
    return [[one for group in groups for one in group]] if is_one_activation else groups


def _settled(ctx: Context, costs: Sequence[Cost], most: int, by_object: bool) -> Iterator[tuple[Cost, ...]]:
    for parts in product(*[list(_ways_to_pay(ctx, cost, most, by_object)) for cost in costs]):
        yield tuple(cost for part in parts for cost in part)


def _ways_to_pay(ctx: Context, cost: Cost, most: int, by_object: bool) -> Iterator[tuple[Cost, ...]]:
    if isinstance(cost, Either):
        for _, costs in cost.options:
            yield from _settled(ctx, costs, most, by_object)
    elif isinstance(cost, PayMana) and not cost.plannable:
        for pips, generic, life in demands(cost.cost):
            yield replace(cost, cost=cost.cost._replace(generic=generic, symbols=pips)), PayLife(life)
    elif isinstance(cost, CountedCost) and cost.or_more:
        for count in range(evaluate(cost.count, ctx), min(cost.stock(ctx, ctx.you)[1], most) + 1):
            yield (replace(cost, count=count, or_more=False),)
    elif isinstance(cost, ObjectCost):
        yield from ((one,) for one in _with_objects(ctx, cost, most, by_object))
    else:
        yield (cost,)


def _with_objects(ctx: Context, cost: ObjectCost, most: int, by_object: bool) -> Iterator[ObjectCost]:
    options = cost.options(ctx, ctx.you)
    if cost.count is None:  # whatever is not the source may be wanted for something else
        yield cost if not options or options == [ctx.source] else replace(cost, count=len(options))
        return
    least = evaluate(cost.count, ctx)
    greatest = most if cost.more is None else least + evaluate(cost.more, ctx)
    for count in range(least, min(greatest, len(options)) + 1):
        if by_object:
            for objects in islice(combinations(options, count), MOST_TRIED):
                yield replace(cost, find=_Just(objects), count=count, more=0)
        else:
            yield replace(cost, count=count, more=0)


@dataclass(frozen=True)
class _Just:
    objects: tuple[GameObject, ...]

    def __call__(self, ctx: Context) -> Sequence[GameObject]:
        return self.objects


def _as_if_paid(source: Context, costs: Sequence[Cost]) -> Context:
    ctx = source.fork()
    for cost in costs:
        if isinstance(cost, CountedCost):
            ctx.amounts_paid = {**ctx.amounts_paid, cost.participle: evaluate(cost.count, ctx)}
        elif isinstance(cost, ObjectCost):
            ctx.keep(**{cost.participle: cost.options(ctx, ctx.you)})
    return ctx

"""Finding ways to pay mana from what a player has, with no trial and error on the game."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cardc.runtime.model.abilities import Mana, ManaAbility
from cardc.runtime.model.objects import GameObject, ManaUnit
from cardc.terms.mana import ManaCost, P, S

GENERIC_ONLY = "1"
"""What delve and improvise provide: it pays for generic mana and nothing else."""


class Supply(NamedTuple):
    """One way to get mana: spend a unit in the pool, activate an ability, or use a keyword such as convoke."""

    mana: Mana
    obj: GameObject
    how: ManaUnit | ManaAbility | str
    snow: bool = False
    reluctance: int = 0


Provider = Sequence[Supply]
"""Supplies that exclude each other, such as the two colours of one land."""


class Demand(NamedTuple):
    """A cost with its Phyrexian and {2/W} choices made. Each pip is the kinds of mana that can pay it."""

    pips: tuple[str, ...]
    generic: int
    life: int = 0


class Plan(NamedTuple):
    supplies: tuple[Supply, ...]
    spent: tuple[str, ...]
    """The mana that goes to the pips, in the demand's order."""


def demands(cost: ManaCost) -> list[Demand]:
    """Every way to announce how the symbols will be paid, the least life first (CR 601.2b)."""
    if not any(P in symbol or "2" in symbol for symbol in cost.symbols):
        return [Demand(cost.symbols, cost.generic)]
    ways = []
    for symbol in cost.symbols:
        by_mana = Demand((symbol.removeprefix("2/").removesuffix("/P"),), 0)
        ways.append([by_mana, *([Demand((), 0, 2)] if P in symbol else [Demand((), 2)] if "2" in symbol else [])])
    found = {
        Demand(
            tuple(sorted(pip for way in choice for pip in way.pips)),
            cost.generic + sum(way.generic for way in choice),
            sum(way.life for way in choice),
        )
        for choice in product(*ways)
    }
    return sorted(found, key=lambda demand: (demand.life, demand.generic, demand.pips))


def most_mana(providers: Sequence[Provider]) -> int:
    return sum([max([len(supply.mana) for supply in provider]) for provider in providers])


def plans(demand: Demand, providers: Sequence[Provider]) -> Iterator[Plan]:
    """The distinct ways to meet a demand, preferring the providers that come first."""
    groups: dict[object, list[Provider]] = {}
    for provider in providers:
        # Providers that are alike are interchangeable, which keeps the search small.
        likeness = (provider[0].obj.name, *[(s.mana, s.snow, s.reluctance) for s in provider])
        groups.setdefault(likeness, []).append(provider)
    return _Search(demand, list(groups.values())).pips(0, (), (), ())


class _Search:
    def __init__(self, demand: Demand, groups: list[list[Provider]]) -> None:
        self.demand = demand
        self.groups = groups
        self.used = [0] * len(groups)
        self.yields = [max([len(supply.mana) for supply in group[0]]) for group in groups]
        self.dead_ends: set[object] = set()

    def capacity(self, start: int) -> int:
        return sum([(len(self.groups[i]) - self.used[i]) * self.yields[i] for i in range(start, len(self.groups))])

    def pips(
        self, index: int, taken: tuple[Supply, ...], floating: tuple[tuple[str, bool], ...], spent: tuple[str, ...]
    ) -> Iterator[Plan]:
        wanted = self.demand.pips
        if len(floating) + self.capacity(0) < len(wanted) - index + self.demand.generic:
            return
        if index == len(wanted):
            for supplies in self.generic(0, self.demand.generic - len(floating), taken):
                yield Plan(supplies, spent)
            return
        position = (index, tuple(self.used), floating)
        if position in self.dead_ends:
            return
        self.dead_ends.add(position)
        yield from self.spend(index, taken, (), floating, spent)
        for number, group in enumerate(self.groups):
            if self.used[number] < len(group):
                provider = group[self.used[number]]
                self.used[number] += 1
                for supply in provider:
                    made = tuple([(kind, supply.snow) for kind in supply.mana])
                    yield from self.spend(index, (*taken, supply), floating, made, spent)
                self.used[number] -= 1

    def spend(
        self,
        index: int,
        taken: tuple[Supply, ...],
        kept: tuple[tuple[str, bool], ...],
        units: tuple[tuple[str, bool], ...],
        spent: tuple[str, ...],
    ) -> Iterator[Plan]:
        """Pay one pip with one of `units`."""
        pip = self.demand.pips[index]
        for at, (kind, snow) in enumerate(units):
            if (snow if pip == S else kind in pip) and units.index((kind, snow)) == at:
                yield from self.pips(index + 1, taken, kept + units[:at] + units[at + 1 :], (*spent, kind))

    def generic(self, start: int, needed: int, taken: tuple[Supply, ...]) -> Iterator[tuple[Supply, ...]]:
        if needed <= 0:
            yield taken
        elif self.capacity(start) >= needed:
            free = self.groups[start][self.used[start] :]
            best = [max(provider, key=lambda s: (len(s.mana), -s.reluctance)) for provider in free]
            for count in range(min(len(best), -(-needed // self.yields[start])), -1, -1):
                yield from self.generic(start + 1, needed - count * self.yields[start], (*taken, *best[:count]))

"""Finding ways to pay mana from what a player has, with no trial and error on the game.

A unit of mana is a set of bits that says what it can pay for, and a need is the bits that will do. Whatever else two
costs might compete for, such as an untapped creature or a point of life, is a unit with a bit of its own.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cardc.runtime.model.abilities import Mana, ManaAbility
from cardc.runtime.model.objects import GameObject, ManaUnit
from cardc.terms.mana import ManaCost, P

BITS = {"W": 1, "U": 2, "B": 4, "R": 8, "G": 16, "C": 32, "S": 64}
ANY_COLOR, ANY_TYPE, GENERIC, WATERBENT = 31, 63, 128, 256
FOR_ABILITY = 9
"""How far the same bits are shifted to say what a unit can pay of a mana ability's own cost."""
FIRST_STOCK = 1 << 2 * FOR_ABILITY
_MANA = FIRST_STOCK - 1
_MOST_POSITIONS = 20_000
"""Bounds the search through mana abilities that themselves cost mana. Plain sources are searched in full."""


class Supply(NamedTuple):
    """One way to get units: spend one from the pool, activate an ability, or use a keyword such as convoke."""

    units: tuple[int, ...]
    obj: GameObject | None
    how: ManaUnit | ManaAbility | str
    reluctance: int = 0
    ways: tuple[Mana, ...] = ()
    """The mana that the ability is to add, then that of each mana ability that it triggers."""
    price: tuple[int, ...] = ()

    @property
    def gain(self) -> int:
        return _mana_among(self.units) - (_mana_among(self.price) if self.price else 0)


Provider = list[Supply]
"""Supplies that exclude each other, such as the two colours of one land."""

Plan = tuple[Supply | int, ...]
"""In order: use a supply, or set a unit aside. A supply takes its price from the last units that were set aside."""


class Demand(NamedTuple):
    """A cost with its Phyrexian and {2/W} choices made. Each pip is the kinds of mana that can pay it."""

    pips: tuple[str, ...]
    generic: int
    life: int = 0


def _mana_among(units: Sequence[int]) -> int:
    return len([unit for unit in units if unit & _MANA])


def need_of(pip: str) -> int:
    return sum([BITS[kind] for kind in pip.split("/")])


@lru_cache(1024)
def demands(cost: ManaCost) -> tuple[Demand, ...]:
    """Every way to announce how the symbols will be paid, the least life first (CR 601.2b)."""
    found = {Demand((), cost.generic)}
    for symbol in cost.symbols:
        ways = [Demand((symbol.removeprefix("2/").removesuffix("/P"),), 0)]
        ways += [Demand((), 0, 2)] * (P in symbol) + [Demand((), 2)] * ("2" in symbol)
        found = {
            Demand(tuple(sorted(one.pips + way.pips)), one.generic + way.generic, one.life + way.life)
            for one, way in product(found, ways)
        }
    return tuple(sorted(found, key=least_life_first))


def least_life_first(demand: Demand) -> tuple[int, int, tuple[str, ...]]:
    return demand.life, demand.generic, demand.pips


@lru_cache(1024)
def least_mana(cost: ManaCost) -> int:
    return min(len(demand.pips) + demand.generic for demand in demands(cost))


@lru_cache(1 << 14)
def covers(units: tuple[int, ...], cost: ManaCost, life: int) -> bool:
    """Whether these units, all free to use, pay the cost. This is the usual question, and is answered from memory."""
    available = [[Supply((unit,), None, "")] for unit in units]
    return any(
        demand.life <= life and is_possible([need_of(pip) for pip in demand.pips], demand.generic, available)
        for demand in demands(cost)
    )


def is_possible(needs: Sequence[int], generic: int, providers: Sequence[Provider]) -> bool:
    return next(plans(needs, generic, providers), None) is not None


def plans(needs: Sequence[int], generic: int, providers: Sequence[Provider]) -> Iterator[Plan]:
    """The distinct ways to meet the needs, preferring the providers that come first and supplies that cost no mana."""
    plain = [free for provider in providers if (free := [s for s in provider if not _mana_among(s.price)])]
    yield from _Search(needs, generic, plain, None).start()
    if sum(map(len, plain)) < sum(map(len, providers)):
        yield from _Search(needs, generic, providers, _MOST_POSITIONS).start()


class _Search:
    """Works through an agenda of needs. A supply goes on it after its price, and before the need that it is for."""

    def __init__(self, needs: Sequence[int], generic: int, providers: Sequence[Provider], limit: int | None) -> None:
        alike: dict[object, list[Provider]] = {}
        for provider in providers:
            # Providers that are alike are interchangeable, which keeps the search small.
            first = provider[0]
            name = first.obj.name if first.obj and not isinstance(first.how, str) else ""
            alike.setdefault((name, *[(s.units, s.price, s.reluctance) for s in provider]), []).append(provider)
        self.needs, self.generic, self.limit = tuple(needs), generic, limit
        self.groups = list(alike.values())
        self.used = [0] * len(self.groups)
        self.gains = [max(0, *[supply.gain for supply in group[0]]) for group in self.groups]
        self.seen: set[object] = set()

    def start(self) -> Iterator[Plan]:
        most = sum([len(group) * gain for group, gain in zip(self.groups, self.gains, strict=True)])
        slack = most - _mana_among(self.needs) - self.generic
        if slack >= 0 and all(self.most_for(need) >= self.needs.count(need) for need in set(self.needs)):
            yield from self.work(self.needs, (), (), slack)

    def most_for(self, need: int) -> int:
        return sum(
            [len(group) * max([len([u for u in s.units if u & need]) for s in group[0]]) for group in self.groups]
        )

    def work(self, agenda: Plan, floating: tuple[int, ...], plan: Plan, slack: int) -> Iterator[Plan]:
        """`slack` is how much mana can still go to waste. A negative need must be met by a floating unit."""
        while agenda and isinstance(supply := agenda[0], Supply):
            agenda, floating, plan = agenda[1:], tuple(sorted(floating + supply.units)), (*plan, supply)
        position = (tuple([item if isinstance(item, int) else item.units for item in agenda]), floating, *self.used)
        if position in self.seen or (self.limit is not None and len(self.seen) > self.limit):
            return
        self.seen.add(position)
        if not agenda:
            yield from self.finish(floating, plan, slack)
            return
        need, rest = agenda[0], agenda[1:]
        assert isinstance(need, int)
        for at, unit in enumerate(floating):
            if unit & abs(need) and floating.index(unit) == at:
                yield from self.work(rest, floating[:at] + floating[at + 1 :], (*plan, unit), slack)
        for supply, waste in self.draws(slack) if need > 0 else ():
            is_idle = need == GENERIC << FOR_ABILITY and supply.gain <= 0
            if not is_idle and any(unit & need for unit in supply.units):
                yield from self.work((*supply.price, supply, -need, *rest), floating, plan, slack - waste)

    def draws(self, slack: int) -> Iterator[tuple[Supply, int]]:
        """Each supply that can be used next, and the mana forgone by it. Its provider counts as used meanwhile."""
        for number, group in enumerate(self.groups):
            if self.used[number] < len(group):
                provider = group[self.used[number]]
                self.used[number] += 1
                for supply in provider:
                    if (waste := self.gains[number] - supply.gain) <= slack:
                        yield supply, waste
                self.used[number] -= 1

    def finish(self, floating: tuple[int, ...], plan: Plan, slack: int) -> Iterator[Plan]:
        """Pay the generic mana: from free supplies if they are enough, else first with one more that has a price."""
        needed = self.generic - len([unit for unit in floating if unit & GENERIC])
        free = [[best for p in group[used:] if (best := _best_free(p))] for group, used in zip(self.groups, self.used)]
        free = [supplies for supplies in free if supplies] if needed > 0 else []
        if needed <= _worth(free):
            yield from _cover(needed, free, plan)
            return
        for supply, waste in self.draws(slack):
            if supply.price and supply.gain > 0:
                yield from self.work((*supply.price, supply), floating, plan, slack - waste)


def _best_free(provider: Provider) -> Supply | None:
    free = [supply for supply in provider if not supply.price and all(u & GENERIC for u in supply.units)]
    return max(free, key=lambda supply: (len(supply.units), -supply.reluctance), default=None)


def _worth(free: Sequence[Sequence[Supply]]) -> int:
    return sum([len(supplies) * len(supplies[0].units) for supplies in free])


def _cover(needed: int, free: Sequence[Sequence[Supply]], plan: Plan) -> Iterator[Plan]:
    if needed <= 0:
        yield plan
    elif _worth(free) >= needed:
        alike, each = free[0], len(free[0][0].units)
        for count in range(min(len(alike), -(-needed // each)), -1, -1):
            yield from _cover(needed - count * each, free[1:], (*plan, *alike[:count]))

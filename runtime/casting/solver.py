"""Finding ways to pay mana from what a player has, with no trial and error on the game.

A unit of mana is a set of bits that says what it can pay for, and a need is the bits that will do. Whatever else two
costs might compete for, such as an untapped creature or a point of life, is a unit with a bit of its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product, repeat
from operator import attrgetter, itemgetter, mul
from typing import NamedTuple

from msgspec import Struct

from cardc.runtime.model.abilities import Mana, ManaAbility
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.objects import GameObject, ManaUnit
from cardc.terms.mana import ManaCost, P

BITS = {"W": 1, "U": 2, "B": 4, "R": 8, "G": 16, "C": 32, "S": 64}
ANY_COLOR, ANY_TYPE, GENERIC, WATERBENT = 31, 63, 128, 256
FOR_ABILITY = 9
"""How far the same bits are shifted to say what a unit can pay of a mana ability's own cost."""
LANES = range(FOR_ABILITY, 12 * FOR_ABILITY, FOR_ABILITY)
"""That shift, and further ones for telling one mana ability's cost from another's."""
FIRST_STOCK = 1 << LANES.stop
_GENERIC_FOR_ABILITY = frozenset(GENERIC << lane for lane in LANES)
_MANA = FIRST_STOCK - 1
_MOST_POSITIONS = 20_000
"""Bounds the search through mana abilities that themselves cost mana. Plain sources are searched in full."""
_TERMS, _GAIN = attrgetter("units", "price", "reluctance"), attrgetter("gain")
_HAS_PRICE, _COSTS_MANA = attrgetter("has_price"), attrgetter("costs_mana")
_UNITS, _SECOND = repeat("units"), itemgetter(1)
_Terms = tuple[tuple[int, ...], tuple[int, ...], int]


class Supply(Struct, frozen=True):
    """One way to get units: spend one from the pool, activate an ability, or use a keyword such as convoke."""

    units: tuple[int, ...]
    obj: GameObject | None
    how: ManaUnit | ManaAbility | str
    reluctance: int = 0
    ways: tuple[Mana, ...] = ()
    """The mana that the ability is to add, then that of each mana ability that it triggers."""
    price: tuple[int, ...] = ()
    x: int = 0
    costs: Sequence[Cost] | None = None
    """The ability's costs but for mana, as they are to be paid, unless it just taps."""


Provider = list[Supply]
"""Supplies that exclude each other, such as the two colours of one land."""

_Groups = list[list[Provider]]

Plan = tuple[Supply | int, ...]
"""In order: use a supply, or set a unit aside. A supply takes its price from the last units that were set aside."""


class Demand(NamedTuple):
    """A cost with its Phyrexian and {2/W} choices made. Each pip is the kinds of mana that can pay it."""

    pips: tuple[str, ...]
    generic: int
    life: int = 0


@lru_cache(4096)
def _fitting(units: tuple[int, ...], need: int = _MANA) -> int:
    return len([unit for unit in units if unit & need])


def _gain(units: tuple[int, ...], price: tuple[int, ...]) -> int:
    return _fitting(units) - _fitting(price)


@cache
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
    return any(
        demand.life <= life
        and len(demand.pips) + demand.generic <= len(units)
        and all(_fitting(units, kinds) >= count for kinds, count in _rival_needs(demand.pips))
        for demand in demands(cost)
    )


@lru_cache(1024)
def _rival_needs(pips: tuple[str, ...]) -> list[tuple[int, int]]:
    """Each set of kinds, and how many pips only those can pay. They can all be paid if no set is short (Hall)."""
    needs, unions = [*map(need_of, pips)], set[int]()
    for need in set(needs):
        unions |= {need, *(need | other for other in unions)}
    return [(kinds, sum(need | kinds == kinds for need in needs)) for kinds in unions]


def is_possible(needs: Sequence[int], generic: int, providers: Sequence[Provider]) -> bool:
    return first_plan(needs, generic, providers) is not None


def plans(needs: Sequence[int], generic: int, providers: Sequence[Provider]) -> Iterator[Plan]:
    """The distinct ways to meet the needs, preferring the providers that come first and supplies that cost no mana."""
    for groups, kinds, limit in _rounds(providers):
        yield from _Search(needs, generic, groups, kinds, limit).start()


def first_plan(needs: Sequence[int], generic: int, providers: Sequence[Provider]) -> Plan | None:
    """The first of `plans`. It goes only by how many providers there are of each kind, and so is remembered."""
    for groups, kinds, limit in _rounds(providers):
        sizes = map(len, groups)
        if not any(map(_HAS_PRICE, kinds)):  # then there is no use for more of a kind than there are needs
            sizes = map(min, sizes, repeat(len(needs) + generic))
        if (found := _first_by_place(tuple(needs), generic, limit, kinds, *sizes)) is not None:
            return tuple([step if isinstance(step, int) else groups[step[0]][step[1]][step[2]] for step in found])
    return None


@lru_cache(1 << 14)
def _first_by_place(
    needs: tuple[int, ...], generic: int, limit: int | None, kinds: tuple["_Kind", ...], *sizes: int
) -> list[int | tuple[int, int, int]] | None:
    """A supply is given by its group, its provider's place in that, and its own place in the provider."""
    groups = [
        [[Supply(units, None, "", reluctance, (), price) for units, price, reluctance in kind.terms] for _ in range(n)]
        for kind, n in zip(kinds, sizes)
    ]
    if (plan := next(_Search(needs, generic, groups, kinds, limit).start(), None)) is None:
        return None
    places = {
        id(supply): (number, member, at)
        for number, group in enumerate(groups)
        for member, provider in enumerate(group)
        for at, supply in enumerate(provider)
    }
    return [step if isinstance(step, int) else places[id(step)] for step in plan]


def _rounds(providers: Sequence[Provider]) -> Iterator[tuple[_Groups, tuple["_Kind", ...], int | None]]:
    """What to search, and how far: first the supplies that cost no mana, then all."""
    groups, kinds = _grouped(providers)
    if not any(map(_COSTS_MANA, kinds)):
        yield groups, kinds, None
        return
    yield *_grouped([[one for one in provider if not _fitting(one.price)] for provider in providers]), None
    yield groups, kinds, _MOST_POSITIONS


def _grouped(providers: Sequence[Provider]) -> tuple[_Groups, tuple["_Kind", ...]]:
    """Providers that are alike are interchangeable, which keeps the search small."""
    alike: dict[tuple[str, _Kind], list[Provider]] = {}
    for provider in filter(None, providers):
        first = provider[0]
        name = first.obj.name if first.obj and not isinstance(first.how, str) else ""
        alike.setdefault((name, _kind_of(*map(_TERMS, provider))), []).append(provider)
    return [*alike.values()], (*map(_SECOND, alike),)


class _Search:
    """Works through an agenda of needs. A supply goes on it after its price, and before the need that it is for."""

    __slots__ = ("generic", "groups", "kinds", "limit", "needs", "seen", "used")

    def __init__(
        self, needs: Sequence[int], generic: int, groups: _Groups, kinds: Sequence["_Kind"], limit: int | None
    ) -> None:
        self.needs, self.generic, self.limit, self.groups, self.kinds = tuple(needs), generic, limit, groups, kinds
        self.used = [0] * len(self.groups)
        self.seen: set[object] = set()

    def start(self) -> Iterator[Plan]:
        slack = sum(map(mul, map(len, self.groups), map(_GAIN, self.kinds))) - _fitting(self.needs) - self.generic
        is_hopeful = slack >= 0 and all(map(self.has_enough_for, set(self.needs)))
        return self.work(self.needs, (), (), slack) if is_hopeful else iter(())

    def has_enough_for(self, need: int) -> bool:
        short = self.needs.count(need)
        for group, kind in zip(self.groups, self.kinds):
            if (short := short - len(group) * _most_fitting(kind, need)) <= 0:
                return True
        return False

    def work(self, agenda: Plan, floating: tuple[int, ...], plan: Plan, slack: int) -> Iterator[Plan]:
        """`slack` is how much mana can still go to waste. A negative need must be met by a floating unit."""
        while agenda and isinstance(supply := agenda[0], Supply):
            agenda, floating, plan = agenda[1:], tuple(sorted(floating + supply.units)), (*plan, supply)
        position = (*map(getattr, agenda, _UNITS, agenda), None, floating, *self.used)  # a supply as its units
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
        for supply, waste in self.draws(slack, need) if need > 0 else ():
            yield from self.work((*supply.price, supply, -need, *rest), floating, plan, slack - waste)

    def draws(self, slack: int, need: int | None) -> Iterator[tuple[Supply, int]]:
        """Each supply that can be used next, and the mana forgone by it. Its provider counts as used meanwhile."""
        used = self.used
        for number, group in enumerate(self.groups):
            if used[number] < len(group):
                provider = group[used[number]]
                used[number] += 1
                for at, waste in _of_use(self.kinds[number], need):
                    if waste <= slack:
                        yield provider[at], waste
                used[number] -= 1

    def finish(self, floating: tuple[int, ...], plan: Plan, slack: int) -> Iterator[Plan]:
        """Pay the generic mana: from free supplies if they are enough, else first with one more that has a price."""
        needed, free = self.generic - _fitting(floating, GENERIC), []
        for group, kind, used in zip(self.groups, self.kinds, self.used) if needed > 0 else ():
            if used < len(group) and (best := kind.best_free) is not None:
                free.append([provider[best] for provider in group[used:]])
        if needed <= 0:
            yield plan
        elif needed <= (worth := sum([len(supplies) * len(supplies[0].units) for supplies in free])):
            yield from _cover(needed, free, worth, plan)
        else:
            for supply, waste in self.draws(slack, None):
                yield from self.work((*supply.price, supply), floating, plan, slack - waste)


@dataclass(frozen=True, slots=True, eq=False)
class _Kind:
    """All that the search needs to know of a provider, which is worked out once for all that are like it."""

    terms: tuple[_Terms, ...]
    gain: int
    best_free: int | None
    """The place of the supply that gives the most generic mana for nothing."""
    has_price: bool
    costs_mana: bool


@lru_cache(4096)
def _kind_of(*terms: _Terms) -> _Kind:
    ranked = [
        (-len(units), reluctance, at)
        for at, (units, price, reluctance) in enumerate(terms)
        if not price and _fitting(units, GENERIC) == len(units)
    ]
    gain = max(0, *(_gain(units, price) for units, price, _ in terms))
    prices = [price for _, price, _ in terms]
    return _Kind(terms, gain, min(ranked)[-1] if ranked else None, any(prices), any(map(_fitting, prices)))


@lru_cache(4096)
def _most_fitting(kind: _Kind, need: int) -> int:
    return max(_fitting(units, need) for units, _, _ in kind.terms)


@lru_cache(4096)
def _of_use(kind: _Kind, need: int | None) -> list[tuple[int, int]]:
    """The place and the waste of each supply that meets the need or, for None, that gains mana at a price."""
    found = []
    for at, (units, price, _) in enumerate(kind.terms):
        gain = _gain(units, price)
        is_idle = gain <= 0 and (need is None or need in _GENERIC_FOR_ABILITY)
        if not is_idle and (price if need is None else _fitting(units, need)):
            found.append((at, kind.gain - gain))
    return found


def _cover(needed: int, free: Sequence[Sequence[Supply]], worth: int, plan: Plan) -> Iterator[Plan]:
    """`worth` is all the mana that the `free` supplies come to."""
    if needed <= 0:
        yield plan
    elif worth >= needed:
        alike, each = free[0], len(free[0][0].units)
        for count in range(min(len(alike), -(-needed // each)), -1, -1):
            yield from _cover(needed - count * each, free[1:], worth - len(alike) * each, (*plan, *alike[:count]))

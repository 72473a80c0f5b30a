"""What a player has to pay with, put in the solver's terms."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product, repeat

from msgspec import Struct, structs

from cardc.runtime.casting.costs import TAP, can_use_tap_symbol
from cardc.runtime.casting.limits import may_activate
from cardc.runtime.casting.mana import outcomes, triggered_by, ways_of
from cardc.runtime.casting.plain_mana import UPSETTING, ManaSource, is_plannable, just_taps, mana_source, unit_from
from cardc.runtime.casting.solver import (
    BITS,
    FIRST_STOCK,
    FOR_ABILITY,
    GENERIC,
    WATERBENT,
    Provider,
    Supply,
    demands,
    need_of,
)
from cardc.runtime.casting.totals import Price, price_of_ability
from cardc.runtime.casting.variants import is_foreseeable
from cardc.runtime.model.abilities import NO_TERMS, Mana, ManaAbility, ManaTerms
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost, Usage
from cardc.runtime.model.events import ManaAdded
from cardc.runtime.model.mana import CantPay, Expense, ManaReplacement, ManaTrigger, SpendsManaAs, SpendsOnly
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import CONVOKE, DELVE, IMPROVISE
from cardc.terms.words import ARTIFACT, BATTLEFIELD, CREATURE, SNOW

WATERBEND, STOCK = "waterbend", "stock"
COSTLY = 4
"""From this reluctance up, a supply uses something up for good."""
_MOST_REPEATS = 12
_AS_IT_IS = dict.fromkeys(BITS, 0)


def is_barred(game: GameState, player: Player, expense: Expense, usage: Usage, obj: GameObject | None = None) -> bool:
    """Whether an effect forbids paying life for this, or sacrificing `obj`."""
    return CantPay in game.standing and any(
        (ban.life if obj is None else ban.sacrificing is not None and ban.sacrificing(ctx, obj))
        and ban.players(ctx, player)
        and ban.on(ctx, expense)
        for ban, ctx in game.in_force(CantPay)
        if usage.how == ("life" if obj is None else "sacrifice")
    )


class Activation(Struct):
    """One way to activate a mana ability, and the mana that it could then add."""

    ctx: Context
    price: Price
    ways: Sequence[Mana]


class Purse:
    """Everything that a player could draw on for one expense. Those `tapping` or `leaving` are spoken for."""

    _has_lanes = False

    def __init__(
        self,
        game: GameState,
        player: Player,
        expense: Expense,
        as_though: int,
        tapping: Sequence[GameObject],
        leaving: Sequence[GameObject],
        only: SpendsOnly | None = None,
    ) -> None:
        self._only = only
        self._is_undisturbed = (
            only is None and ManaTrigger not in game.standing and game.standing.keys().isdisjoint(UPSETTING)
        )
        self.game, self.player, self.expense, self.tapping, self.leaving = game, player, expense, tapping, leaving
        self.providers: list[Provider] = []
        self._as_though = self._spendable_as(expense, as_though)
        self._is_mana_as_it_is = self._as_though is _AS_IT_IS and only is None and not self._has_lanes
        self._has_open_choices = self._has_restricted_mana = self._has_priced_ability = False
        self._by_use: dict[tuple[GameObject, bool], Provider] = {}
        """The provider that holds every way to tap an object, and that for every way to move it."""
        self._bits: dict[Hashable, int] = {}
        self._unstocked: list[tuple[int, Usage, list[GameObject], bool]] = []

    @property
    def leaves_some_out(self) -> bool:
        """Whether a `LastResortPurse` might hold more."""
        is_loosened = self._has_restricted_mana or SpendsManaAs in self.game.standing
        return self._has_open_choices or (is_loosened and self._has_priced_ability)

    def _spendable_as(self, expense: Expense, always: int = 0) -> dict[str, int]:
        """CR 609.4b"""
        if not always and SpendsManaAs not in self.game.standing:
            return _AS_IT_IS
        bits = dict.fromkeys(BITS, always)
        for rule, ctx in self.game.in_force(SpendsManaAs):
            if rule.players(ctx, self.player) and (rule.on is None or rule.on(ctx, expense)):
                for kind in rule.kinds:
                    bits[kind] |= sum(BITS[other] for other in rule.as_though)
        return bits

    def unit_of(self, kind: str, made_by: Context, terms: ManaTerms, source: GameObject | None = None) -> int:
        """What this mana can pay for."""
        source = source or made_by.source
        own = unit_from(kind, source)
        if terms.only_for is not None:
            self._has_restricted_mana = True
        if self._only is not None and self._only.made_by is not None and not self._only.made_by(made_by, source):
            return own << FOR_ABILITY if terms.only_for is None else 0
        if terms.only_for is None:
            return own | self._as_though[kind] | own << FOR_ABILITY
        return own | self._as_though[kind] if terms.only_for(made_by, self.expense) else 0

    def _units_of(self, way: Mana, made_by: Context, terms: ManaTerms) -> tuple[int, ...]:
        """Those that can pay for something."""
        if self._is_mana_as_it_is and terms.only_for is None:
            return _usual_units(way, SNOW in made_by.source.supertypes)
        return (*filter(None, map(self.unit_of, way, repeat(made_by), repeat(terms))),)

    def add_mana(self, just_tapping: bool = False) -> None:
        """With `just_tapping`, sources that need more than a tap are left out."""
        for mana in self.player.pool:
            if unit := self.unit_of(mana.kind, mana.made_by, mana.terms, mana.source):
                self.providers.append(
                    [Supply((unit,), mana.made_by.source, mana, -2 if mana.terms != NO_TERMS else -1)]
                )
        player, is_usual = self.player, self._is_undisturbed and self._is_mana_as_it_is
        for source in self.game.select(mana_source).of(player):
            if (obj := source.obj).tapped and source.tapped is None:
                continue
            if is_usual and (source.supplies or _is_fixed(obj.abilities.mana)):
                self._add_fixed(source)
            elif not just_tapping or source.tapping.units or _some_just_taps(obj.abilities.mana):
                self._add_abilities(obj)
        for card in () if just_tapping or not self.game.elsewhere else (*player.hand, *player.graveyard):
            if (
                card.abilities.mana
                and card.controller is player
                and any(a.zone == card.zone for a in card.abilities.mana)
            ):
                self._add_abilities(card)

    def add_stand_ins(self, waterbends: bool) -> None:
        """What keywords let a player do rather than pay mana (CR 701.67a, 702.51a, 702.66a, 702.126a)."""
        keywords = self.expense.source.keywords if self.expense.kind == "spell" else frozenset()
        for obj in self.game.battlefield if waterbends or CONVOKE in keywords or IMPROVISE in keywords else ():
            if obj.controller is self.player and not obj.tapped:
                if CONVOKE in keywords and CREATURE in obj.types:
                    self._offer(obj, True, Supply((GENERIC | sum(BITS[c] for c in obj.colors),), obj, CONVOKE, 3))
                elif IMPROVISE in keywords and ARTIFACT in obj.types:
                    self._offer(obj, True, Supply((GENERIC,), obj, IMPROVISE, 3))
                elif waterbends and not obj.types.isdisjoint((ARTIFACT, CREATURE)):
                    self._offer(obj, True, Supply((WATERBENT,), obj, WATERBEND, 3))
        for card in self.player.graveyard if DELVE in keywords else ():
            self._offer(card, False, Supply((GENERIC,), card, DELVE, 3))

    def able_to_pay(self, usage: Usage, expense: Expense, helping: bool) -> list[GameObject]:
        """What is given up while `helping` to make mana is gone early, so it must have no other part to play."""
        objects = [obj for obj in usage.objects if not is_barred(self.game, self.player, expense, usage, obj)]
        if helping and usage.how != "tap":
            return [o for o in objects if o not in self.tapping and all(TAP in a.costs for a in o.abilities.mana)]
        return objects

    def needs_for(self, usage: Usage, expense: Expense, helping: bool = False) -> tuple[int, ...]:
        """What a cost takes besides mana, as needs that compete with every other use of the same things."""
        objects = self.able_to_pay(usage, expense, helping)
        if usage.count > 0 and is_barred(self.game, self.player, expense, usage):
            usage = structs.replace(usage, how="barred", stock=0)
        if helping and usage.how != "tap" and any(obj.abilities.mana for obj in objects):
            self._has_open_choices = True
        key = (usage.how, helping and bool(objects), *objects)
        if key not in self._bits:
            self._bits[key] = FIRST_STOCK << len(self._bits)
            self._unstocked.append((self._bits[key], usage, objects, helping))
        return (self._bits[key],) * usage.count

    def stocked(self, most: int) -> list[Provider]:
        """The providers, with what `needs_for` has called for. No more than `most` of a stock can matter."""
        for bit, usage, objects, helping in self._unstocked:
            self.providers += [[Supply((bit,), None, STOCK, COSTLY)] for _ in range(min(usage.stock, most))]
            for obj in objects:
                supply = Supply((bit,), obj, STOCK, COSTLY)
                if helping and usage.how != "tap" and obj not in self.leaving:
                    self._offer(obj, True, supply)
                    self._by_use.setdefault((obj, False), self._by_use[obj, True])
                else:
                    self._offer(obj, usage.how == "tap", supply)
        self._unstocked = []
        return self.providers

    def _offer(self, obj: GameObject, taps: bool, supply: Supply) -> None:
        if obj not in (self.tapping if taps else self.leaving):
            if (obj, taps) not in self._by_use:
                self.providers.append(self._by_use.setdefault((obj, taps), []))
            self._by_use[obj, taps].append(supply)

    def _can_tap(self, obj: GameObject) -> bool:
        return obj.zone == BATTLEFIELD and not obj.tapped and obj not in self.tapping and can_use_tap_symbol(obj)

    def _add_fixed(self, source: ManaSource) -> None:
        if self._can_tap(obj := source.obj):
            if source.supplies is None:
                source.supplies = self._plain_supplies(obj)
            self._add_tapping(obj, source.supplies.copy())

    def _add_tapping(self, obj: GameObject, provider: Provider) -> None:
        if provider:
            self._by_use[obj, True] = provider
            self.providers.append(provider)

    def _plain_supplies(self, obj: GameObject) -> Provider:
        """What `_through` comes to for a basic land and the like, at a fraction of the work."""
        ctx, provider = Context(self.game, obj, self.player), Provider()
        for ability in obj.abilities.mana:
            if ability.condition is None or ability.condition(ctx):
                reluctance = _reluctance_to_tap(obj, ability)
                for way in ways_of(ctx, ability):
                    if units := self._units_of(way, ctx, ability.terms):
                        provider.append(Supply(units, obj, ability, reluctance, (way,)))
        return provider

    def _add_abilities(self, obj: GameObject) -> None:
        if self._is_undisturbed and just_taps(obj.abilities.mana):
            if self._can_tap(obj):
                self._add_tapping(obj, self._plain_supplies(obj))
            return
        exclusive: Provider = []
        uses: set[bool] = set()
        for ability in obj.abilities.mana:
            if (obj.tapped and TAP in ability.costs) or not may_activate(Context(self.game, obj, self.player), ability):
                continue
            for group in self._activations(obj, ability):
                free: Provider = []
                for activation in group:
                    supplies, own, shared = self._through(ability, activation)
                    (exclusive if own else free).extend(supplies)
                    uses |= {usage.how == "tap" for usage in own}
                if free:
                    ctx, price = activation.ctx, activation.price
                    self.providers += [free] * (_repeats(ctx, ability, price.others, shared) if len(group) == 1 else 1)
        if exclusive:
            self.providers.append(exclusive)
            self._by_use.update({(obj, taps): exclusive for taps in uses})

    def _activations(self, obj: GameObject, ability: ManaAbility) -> Iterator[Sequence[Activation]]:
        """In groups of which one activation takes one."""
        if is_foreseeable(ability) and (ability.forecast is not None or not is_plannable(ability)):
            self._has_open_choices = True
        if is_plannable(ability):
            ctx = Context(self.game, obj, self.player)
            yield (Activation(ctx, price_of_ability(ctx, ability), ways_of(ctx, ability)),)

    def _through(self, ability: ManaAbility, activation: Activation) -> tuple[Provider, list[Usage], list[Usage]]:
        """Its supplies, what it takes of its own source, and what it takes that others might want."""
        ctx, costs, obj = activation.ctx, activation.price.others, activation.ctx.source
        if not all(cost.payable(ctx, self.player) for cost in costs):
            return [], [], []
        expense = Expense("ability", obj, ability)
        usages = [usage for cost in costs if (usage := cost.usage(ctx, self.player))]
        own = [usage for usage in usages if usage.is_fixed]
        if any(
            obj in (self.tapping if usage.how == "tap" else self.leaving)
            or is_barred(self.game, self.player, expense, usage, obj)
            for usage in own
        ):
            return [], [], []
        shared = [usage for usage in usages if not usage.is_fixed]
        needs = [need for usage in shared for need in self.needs_for(usage, expense, helping=True)]
        return self._supplies(ability, activation, needs), own, shared

    def _lane(self, ability: ManaAbility) -> int:
        return FOR_ABILITY

    def _supplies(self, ability: ManaAbility, activation: Activation, needs: list[int]) -> Provider:
        ctx, price, produced = activation.ctx, activation.price, activation.ways
        obj, taps, lane = ctx.source, TAP in ability.costs, self._lane(ability)
        demand = demands(price.total)[0]
        self._has_priced_ability |= bool(demand.pips or demand.generic)
        needs = [need_of(pip) << lane for pip in demand.pips] + [GENERIC << lane] * demand.generic + needs
        others = [cost for cost in price.others if cost is not TAP]
        is_costlier = obj.zone != BATTLEFIELD or (bool(others) and not all(cost.automatic for cost in others))
        reluctance = COSTLY * (bool(others) + is_costlier) + _reluctance_to_tap(obj, ability)
        supplies, may_trigger = [], taps and ManaTrigger in self.game.standing
        for way in outcomes(ctx, produced) if taps and ManaReplacement in self.game.standing else produced:
            own = self._units_of(way, ctx, ability.terms)
            for extras in product(*self._bonuses(ctx, way)) if may_trigger and way else [()]:
                units, ways = own, tuple[Mana, ...]((way,))
                for more, made_by in extras:
                    units, ways = units + self._units_of(more, made_by, NO_TERMS), (*ways, more)
                if units:
                    supplies.append(Supply(units, obj, ability, reluctance, ways, tuple(needs), ctx.x, price.others))
        return supplies

    def _bonuses(self, ctx: Context, way: Mana) -> list[list[tuple[Mana, Context]]]:
        """For each mana ability that tapping the source for this would trigger, the ways it could add more."""
        found = []
        for ability, own in triggered_by(self.game, ManaAdded(ctx.source, self.player, way, by_tapping=True)):
            ours = ability.recipients is not None and self.player in ability.recipients(own)
            found.append([(more, own) for more in (ours and ability.produces and ability.produces(own)) or [()]])
        return found


@lru_cache(1024)
def _usual_units(way: Mana, is_snow: bool) -> tuple[int, ...]:
    own = [GENERIC | BITS[kind] | BITS["S"] * is_snow for kind in way]
    return tuple([unit | unit << FOR_ABILITY for unit in own])


@lru_cache(4096)
def _is_fixed(abilities: tuple[ManaAbility, ...]) -> bool:
    """Whether each just taps, for the same mana whatever the game is like and whatever it is for."""
    return just_taps(abilities) and all(
        one.condition is None and one.terms.only_for is None and not callable(one.produces) for one in abilities
    )


@lru_cache(4096)
def _some_just_taps(abilities: tuple[ManaAbility, ...]) -> bool:
    return any(one.costs == (TAP,) for one in abilities)


def _reluctance_to_tap(obj: GameObject, ability: ManaAbility) -> int:
    return 2 * (ability.effect is not None) + (CREATURE in obj.types)


def _repeats(ctx: Context, ability: ManaAbility, costs: Sequence[Cost], usages: Sequence[Usage]) -> int:
    """How often to count on an ability that does not tap or move its source."""
    if ability.once or ability.effect is not None or len(usages) < len(costs) or callable(ability.produces):
        return 1
    if ability.per_turn is not None:
        return ability.per_turn - ctx.game.uses.get((ability, ctx.source.id), 0)
    return min(
        [(usage.stock + len(usage.objects)) // usage.count for usage in usages if usage.count], default=_MOST_REPEATS
    )

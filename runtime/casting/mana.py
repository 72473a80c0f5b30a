"""Mana abilities and mana pools (CR 106, 605)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from math import comb

from cardc.runtime.casting.costs import TAP
from cardc.runtime.casting.limits import note_use
from cardc.runtime.effects.asking import pick_number, pick_option
from cardc.runtime.effects.changes import LAND_ABILITIES
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.effects.triggers import trigger
from cardc.runtime.model.abilities import NO_TERMS, Instructions, Mana, ManaAbility, ManaTerms
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.durations import END_OF_COMBAT, END_OF_TURN
from cardc.runtime.model.events import Activation, ManaAdded, ManaSpent, SpellCast
from cardc.runtime.model.grants import mana_abilities
from cardc.runtime.model.mana import KeepsMana, ManaReplacement, ManaTrigger
from cardc.runtime.model.objects import GameObject, ManaUnit, Player
from cardc.runtime.model.size_limits import ANSWER_LIMIT, MANA_LIMIT
from cardc.runtime.model.state import GameState
from cardc.terms.mana import MANA_TYPES
from cardc.terms.subtypes import BASIC_LAND_TYPES
from cardc.terms.words import CLEANUP, COLORS, END_COMBAT


def mana_count(count: int) -> int:
    return MANA_LIMIT.check(count)


def any_color(count: int = 1) -> list[Mana]:
    return any_one_of(COLORS, count)


def any_one_of(kinds: Iterable[str], count: int = 1) -> list[Mana]:
    return [*_ways_of_one_kind(frozenset(kinds), count)]


@lru_cache(1024)
def _ways_of_one_kind(kinds: frozenset[str], count: int) -> tuple[Mana, ...]:
    return tuple((kind,) * mana_count(count) for kind in MANA_TYPES if kind in kinds)


class _WideCombination(list[Mana]):
    """Too many ways to list, so a player is asked kind by kind. Payment plans with an even split of any of the kinds."""

    def __init__(self, total: int, kinds: Sequence[str]) -> None:
        self.total, self.kinds = total, kinds
        groups = [some for size in range(len(kinds), 0, -1) for some in combinations(kinds, size)]
        super().__init__(tuple(some[n * len(some) // total] for n in range(total)) for some in groups)

    async def choose(self, game: GameState, player: Player) -> Mana:
        way: Mana = ()
        for kind in self.kinds[:-1]:
            if left := self.total - len(way):
                way += (kind,) * await pick_number(game, player, f"Add how much {{{kind}}}?", 0, left)
        return way + (self.kinds[-1],) * (self.total - len(way))


def any_combination(count: int, kinds: Sequence[str] = COLORS) -> list[Mana]:
    if (count := mana_count(max(count, 0))) and kinds and comb(count + len(kinds) - 1, count) > ANSWER_LIMIT.most:
        return _WideCombination(count, kinds)
    return list(combinations_with_replacement(kinds, count))


def different_colors(count: int) -> list[Mana]:
    return list(combinations(COLORS, count))


def in_turn(*instructions: Sequence[Mana]) -> list[Mana]:
    """What several instructions that each add mana come to together."""
    return [sum(ways, ()) for ways in product(*[ways or [()] for ways in instructions])]


def with_each_color(ctx: Context, ways: Callable[[Context], Sequence[Mana]]) -> list[Mana]:
    """What could be added after choosing a colour."""
    own, found = ctx.fork(), list[Mana]()
    for color in COLORS:
        own.chosen_color = color
        found += ways(own)
    return found


def colors_among(objects: Some[GameObject]) -> list[str]:
    return [color for color in COLORS if any(color in obj.colors for obj in listed(objects))]


def ways_of(ctx: Context, ability: ManaAbility) -> Sequence[Mana]:
    produces = ability.produces
    return produces(ctx) if callable(produces) else produces or ()


def could_produce(ctx: Context, permanents: Some[GameObject], kinds: Sequence[str] = MANA_TYPES) -> list[str]:
    """CR 106.7. Two permanents that each ask about the other add nothing to each other."""
    asked, found = ctx.asked_for_mana, set[str]()
    for obj in listed(permanents):
        for ability in mana_abilities(ctx, obj) if obj not in asked else ():
            own = Context(ctx.game, obj, obj.controller)
            own.asked_for_mana = (*asked, obj)
            ways = ways_of(own, ability) if ability.produces is not None else any_one_of(ability.kinds)
            found.update(kind for way in (outcomes(own, ways) if TAP in ability.costs else ways) for kind in way)
    return [kind for kind in kinds if kind in found]


LAND_ABILITIES.update(
    {
        kind: ManaAbility(text=f"{{T}}: Add {{{color}}}.", costs=(TAP,), produces=[(color,)])
        for kind, color in BASIC_LAND_TYPES.items()
    }
)


def outcomes(ctx: Context, ways: Sequence[Mana]) -> Sequence[Mana]:
    """What tapping the source for mana can come to, with the replacements applied in any order (CR 616.1)."""
    if ManaReplacement not in ctx.game.standing:
        return ways
    replacements = list(ctx.game.in_force(ManaReplacement))
    found: dict[Mana, None] = {}
    pending = [(way, frozenset[int]()) for way in ways if way]
    seen = set(pending)
    for way, applied in pending:
        mana_count(len(way))
        ANSWER_LIMIT.check(len(pending))
        event, is_final = ManaAdded(ctx.source, ctx.you, way, by_tapping=True), True
        for number, (replacement, own) in enumerate(replacements):
            if number not in applied and replacement.matches(own, event):
                is_final = False
                steps = [step for new in replacement.becomes(way) if (step := (new, applied | {number})) not in seen]
                seen.update(steps)
                pending.extend(steps)
        if is_final:
            found[way] = None
    return list(found)


def triggered_by(game: GameState, event: ManaAdded) -> Iterator[tuple[ManaTrigger, Context]]:
    """The mana abilities that this would trigger, each with the context that it would resolve in."""
    for ability, standing_ctx in game.standing.get(ManaTrigger, ()):
        if any(on.matches(standing_ctx, event) for on in ability.on):
            ctx = standing_ctx.fork()
            ctx.events = (event,)
            if ability.condition is None or ability.condition(ctx):
                yield ability, ctx


async def add_mana(ctx: Context, player: Player, ways: Sequence[Mana], terms: ManaTerms = NO_TERMS) -> None:
    """Add mana in one of these ways, as the player chooses."""
    by_tapping = ctx.tapped_for_mana is not None
    if isinstance(ways, _WideCombination) and ctx.wanted_mana is None:
        ways = [await ways.choose(ctx.game, player)]
    if by_tapping and ManaReplacement in ctx.game.standing:
        ways = outcomes(ctx, ways)
    if not (ways := [*filter(None, ways)]):
        return
    way, ctx.wanted_mana = ctx.wanted_mana, None
    if way is None or way not in ways:
        way = ways[0]
        if len(ways) > 1:
            way = await pick_option(ctx.game, player, "Add which mana?", [("".join(w), w) for w in ways], "color")
    if (total := len(player.pool) + len(way)) > MANA_LIMIT.most:
        MANA_LIMIT.check(total)
    type_line = ctx.source.supertypes, ctx.source.types, ctx.source.subtypes
    for kind in way:
        player.pool.append(ManaUnit(kind, ctx, terms, type_line))
    # A permanent is tapped for mana once, however many instructions add it.
    event = ManaAdded(ctx.source, player, way, by_tapping and not ctx.tapped_for_mana)
    if ctx.tapped_for_mana is not None:
        ctx.tapped_for_mana += (event,)
    commit(ctx.game, [event])


async def resolve_mana_ability(ctx: Context, ability: ManaAbility, wanted: Sequence[Mana] = ()) -> None:
    """It does not use the stack (CR 605.3b). `wanted` is what a plan counted on, from it and from what it triggers."""
    game, counted_on = ctx.game, list(wanted)
    note_use(ctx, ability)
    if TAP in ability.costs:
        ctx.tapped_for_mana = ()
    ctx.wanted_mana = counted_on.pop(0) if counted_on else None
    if ability.produces is not None:
        await add_mana(ctx, ctx.you, ways_of(ctx, ability), ability.terms)
    if ability.effect is not None:
        await ability.effect.resolve(ctx)
    tappings, ctx.tapped_for_mana = ctx.tapped_for_mana, None
    for triggered, own in (
        list(triggered_by(game, tappings[0])) if tappings and ManaTrigger in game.standing else ()
    ):  # CR 605.4a
        assert isinstance(triggered.effect, Instructions)
        own.wanted_mana = counted_on.pop(0) if counted_on else None
        await triggered.effect.resolve(own)
    commit(game, [Activation(ctx.source, ctx.you, ability, ctx.source)])


async def follow_riders(spent: Sequence[ManaUnit], spell: GameObject, player: Player) -> None:
    """Each mana has an effect or a trigger of its own (CR 106.6a)."""
    for unit in spent:
        if (rider := unit.terms.if_spent or unit.terms.when_spent) is None:
            continue
        ctx, event = unit.made_by.fork(), ManaSpent(spell, player)
        ctx.events = (event,)
        if any(on.matches(ctx, event) for on in rider.on):
            if rider is unit.terms.when_spent:
                trigger(rider, ctx, ctx.events)
            else:
                assert isinstance(rider.effect, Instructions)
                await rider.effect.resolve(ctx)


def empty_pool(game: GameState, player: Player) -> None:
    """As a step or phase ends (CR 500.5)."""
    rules = [rule for rule, ctx in game.in_force(KeepsMana) if rule.players(ctx, player)]
    kept = []
    for unit in player.pool:
        if game.step == CLEANUP or (game.step == END_COMBAT and unit.terms.lasts == END_OF_COMBAT):
            unit = unit._replace(terms=unit.terms._replace(lasts=None))
        becomes = [rule.becomes for rule in rules if unit.kind in rule.kinds]
        if unit.terms.lasts in (END_OF_TURN, END_OF_COMBAT) or None in becomes:
            kept.append(unit)
        elif becomes:
            kept.append(unit._replace(kind=becomes[0] or unit.kind))
    player.pool[:] = kept


def mana_spent(objects: Some[GameObject]) -> list[ManaUnit]:
    """The mana that was spent to cast these spells, or the spells that became these permanents."""
    return [unit for obj in listed(objects) for unit in obj.cast.spent]


def mana_spent_on_ability(ctx: Context) -> list[ManaUnit]:
    return list(ctx.mana_spent)


def spent_on_spells(game: GameState, player: Player) -> int:
    """How much mana the player has spent to cast spells this turn."""
    return sum(len(cast.subject.cast.spent) for cast in game.this_turn(SpellCast) if cast.player is player)


def expends(game: GameState, event: SpellCast, amount: int) -> bool:
    """Whether this is the spell with which its caster's spending on spells this turn reached the amount (CR 700.14)."""
    total = spent_on_spells(game, event.player)
    return total - len(event.subject.cast.spent) < amount <= total

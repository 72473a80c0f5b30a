"""Mana abilities and mana pools (CR 106, 605)."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from cardc.runtime.casting.costs import TAP
from cardc.runtime.casting.limits import may_activate, note_use
from cardc.runtime.casting.solver import Provider, Supply
from cardc.runtime.choices import pick_option
from cardc.runtime.effects.changes import LAND_ABILITIES
from cardc.runtime.effects.events import ManaAdded
from cardc.runtime.effects.pipeline import perform
from cardc.runtime.model.abilities import Mana, ManaAbility, ObjectTest
from cardc.runtime.model.cards import BLANK_FACE
from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import GameObject, ManaUnit, Player
from cardc.runtime.model.state import GameState
from cardc.terms.subtypes import BASIC_LAND_TYPES
from cardc.terms.words import COLORS, CREATURE, OUTSIDE, SNOW


def any_color(count: int = 1) -> list[Mana]:
    return [(color,) * count for color in COLORS]


def any_combination(count: int, kinds: Sequence[str] = COLORS) -> list[Mana]:
    return list(combinations_with_replacement(kinds, max(count, 0)))


def _land_ability(color: str) -> ManaAbility:
    return ManaAbility(text=f"{{T}}: Add {{{color}}}.", costs=(TAP,), produces=lambda ctx: [(color,)])


LAND_ABILITIES.update({kind: _land_ability(color) for kind, color in BASIC_LAND_TYPES.items()})


async def add_mana(
    ctx: Context, player: Player, ways: Sequence[Mana], only_for: ObjectTest | None = None, by_tapping: bool = False
) -> None:
    """Add mana in one of these ways, as the player chooses."""
    if not (ways := [way for way in ways if way]):
        return
    way = ways[0]
    if len(ways) > 1:
        way = await pick_option(ctx.game, player, "Add which mana?", [("".join(w), w) for w in ways], "color")
    for event in await perform(ctx.game, [ManaAdded(ctx.source, player, way, by_tapping)]):
        player.pool += [ManaUnit(kind, ctx, only_for) for kind in event.mana]


async def resolve_mana_ability(ctx: Context, ability: ManaAbility, wanted: Mana | None = None) -> None:
    """It does not use the stack (CR 605.3b). `wanted` is the way that a payment plan counted on."""
    note_use(ctx, ability)
    if ability.produces is not None:
        ways = [wanted] if wanted else ability.produces(ctx)
        await add_mana(ctx, ctx.you, ways, ability.only_for, TAP in ability.costs)
    if ability.effect is not None:
        await ability.effect.resolve(ctx)


def providers(game: GameState, player: Player, paying_for: GameObject | None) -> list[Provider]:
    """The mana that automatic payment can draw on: the pool, then abilities whose costs need no choice."""
    found: list[Provider] = [
        [Supply((unit.kind,), unit.made_by.source, unit, SNOW in unit.made_by.source.supertypes, -1)]
        for unit in player.pool
        if may_spend(unit.only_for, unit.made_by, paying_for)
    ]
    for obj in game.battlefield:
        if obj.controller is player and obj.abilities.mana:
            supplies = _supplies(Context(game, obj, player), paying_for)
            if supplies:
                found.append(supplies)
    return found


def may_spend(only_for: ObjectTest | None, ctx: Context, paying_for: GameObject | None) -> bool:
    """CR 106.6. A cost that is no spell's or ability's, as in "unless you pay", is asked about as a blank."""
    if only_for is None:
        return True
    return only_for(ctx, paying_for or GameObject(0, ctx.source.card, BLANK_FACE, ctx.you, OUTSIDE))


def is_plannable(ability: ManaAbility) -> bool:
    """Whether the solver knows what it adds, and can pay for it with no choice."""
    return ability.produces is not None and all(cost.automatic and not cost.has_x for cost in ability.costs)


def _supplies(ctx: Context, paying_for: GameObject | None) -> list[Supply]:
    obj, supplies = ctx.source, []
    for ability in obj.abilities.mana:
        if ability.produces is None or not is_plannable(ability) or (obj.tapped and TAP in ability.costs):
            continue
        if not all(cost.payable(ctx, ctx.you) for cost in ability.costs):
            continue
        if may_activate(ctx, ability) and may_spend(ability.only_for, ctx, paying_for):
            reluctance = 4 * (ability.costs != (TAP,)) + 2 * (ability.effect is not None) + (CREATURE in obj.types)
            snow = SNOW in obj.supertypes
            supplies += [Supply(way, obj, ability, snow, reluctance) for way in ability.produces(ctx) if way]
    return supplies

"""What follows from how a spell or ability was paid for."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.events import Entry, ZoneChange
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.verbs.zones import carry_out
from cardc.terms.mana import P
from cardc.terms.words import BATTLEFIELD


@dataclass
class ChooseOpponent(Cost):
    """CR 702.174a"""

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        ctx.chosen_opponent = await pick(
            ctx.game, payer, "Choose an opponent", [p for p in ctx.players if p is not payer]
        )
        return []


def chosen_as_cast(obj: GameObject) -> list[Player]:
    player = obj.cast.payment.chosen_opponent if obj.cast.payment else None
    return [player] if player is not None and not player.lost else []


def paid_with(objects: Some[GameObject], how: str) -> list[GameObject]:
    """The objects that were "sacrificed", "returned" or the like to cast these."""
    return [one for obj in listed(objects) if obj.cast.payment for one in obj.cast.payment.kept_objects(how)]


def take_over_attack(entering: GameObject, returned: Sequence[GameObject]) -> None:
    """It enters tapped, attacking what the other creature was, if that can still be attacked (CR 506.3c, 702.49c)."""
    entering.tapped = True
    for defender in [one.attacking for one in returned[-1:]]:
        if defender is not None and not (defender.lost if isinstance(defender, Player) else not defender.live):
            entering.attacking = defender


async def enter_attacking_instead(ctx: Context, cards: Some[GameObject]) -> None:
    for card in ctx.locate(cards):
        entry = plan_entry(ctx.game, card, ctx.you)
        take_over_attack(entry.subject, ctx.kept_objects("returned"))
        await carry_out(ctx, [ZoneChange(card, BATTLEFIELD, ctx.you, entry=entry)])


def symbols_paid_with_life(obj: GameObject) -> int:
    """CR 702.150a"""
    life = obj.cast.payment.life_for_mana if obj.cast.payment else 0
    return min(life // 2, sum(P in symbol for symbol in obj.face.cost.symbols) if obj.face.cost else 0)


def enter_with_less_loyalty(entry: Entry, amount: int) -> None:
    """The printed loyalty is added to this once the replacement effects are done."""
    if fewer := min(amount, entry.subject.copiable.loyalty):
        entry.counters["loyalty"] = entry.counters.get("loyalty", 0) - fewer

"""Costs."""

from cardc.dsl.ast import costs as c
from cardc.dsl.ast import mana as m
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Effect, rewritten
from cardc.dsl.ast.flow import Cost, Does, KeywordAction, OneOf, Pay, Steps
from cardc.dsl.ast.refs import Actor, Each, This, You
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.grammar.actions.sentences import scaled
from cardc.dsl.grammar.events.events import ACTION
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import CONDITION, COST, COST_PART, SENTENCE, VERB
from cardc.terms.mana import ManaCost

PRICE: Rule[Effect] = Rule("price")  # what follows "pay"
PRICE.add("<mana>", lambda cost: m.PayMana(cost, Num(1)))
PRICE.add(
    "<number> <mana_run>", lambda times, run: m.PayMana(ManaCost(0, run * times), Num(1)) if times <= 20 else None
)
PRICE.add("<life>", m.PayLife)
PRICE.add("<energy>", m.PayEnergy)
PRICE.add("<price> for each <per>", scaled)
series("prices", "price", "and")
VERB.add("pay(s) <prices>", lambda prices: Pay(Cost(prices)))
VERB.add("pay(s) ⟦ <cost> [.] ⟧", lambda cost: _by_payer(cost))  # a keyword's <cost> parameter

COST_PART.add("<mana>", lambda cost: m.PayMana(cost, Num(1)))
COST_PART.add("{t}", m.TapSymbol)
COST_PART.add("{q}", lambda: m.TapSymbol(untap=True))
COST_PART.add("⟦ <cost> [.] ⟧", Pay)
COST_PART.add("<verb>")
COST_PART.add("have <player> <verb>", Does)
COST_PART.add("tap any number of <filter> with total power <number> or greater", lambda w, n: m.TapForPower(Each(w), n))


COST_PART.add(
    "exile any number of <filter> with total mana value <count> or greater",
    lambda what, total: c.ExileForValue(Each(what), total),
)
VERB.add("waterbend(s) <mana>", lambda cost: Pay(Cost((m.PayMana(cost, Num(1), waterbend=True),))))  # CR 701.67a
SENTENCE.add("as a cost , <cost>", lambda cost: _by_payer(cost))  # for an action that is done whole or not at all
ACTION.words({word + s: word for word in ("forage", "waterbend") for s in ("", "s")})
ACTION.words(dict.fromkeys(("collect evidence", "collects evidence"), "collect evidence"))

HOW_MANY: Rule[tuple[Amount, bool]] = Rule("how_many_removed")
HOW_MANY.add("<count>", lambda amount: (amount, False))
HOW_MANY.add("any number of", lambda: (Num(0), True))
HOW_MANY.add("<count> or more", lambda least: (least, True))
COST_PART.add(
    "remove <how_many_removed> <counter> from [?among] <object>",
    lambda some, kind, spread, off: c.RemoveSomeCounters(some[0], some[1], kind, off, spread),
)
COST_PART.add(
    "remove <how_many_removed> counter(s) from [?among] <object>",
    lambda some, spread, off: c.RemoveSomeCounters(some[0], some[1], None, off, spread),
)


def cost_of(*effects: Effect) -> Cost:
    parts: list[Effect] = []
    for effect in effects:
        match effect:
            case Pay(Cost(inner)) | Steps(inner):
                parts += cost_of(*inner).parts
            case KeywordAction(name, instructions):
                parts += (*cost_of(instructions).parts, c.CountsAs(name))
            case OneOf(options):
                parts.append(_either(*options))
            case _:
                parts.append(effect)
    return Cost(tuple(parts))


def _by_payer(cost: Cost) -> Pay:
    """In a cost that a keyword hands to a player, such as ward's, "you" is that player."""
    return Pay(rewritten(cost, lambda part: Actor() if isinstance(part, You) else None))


def _either(*options: Effect) -> Effect:
    return c.EitherCost(tuple(keeping_span(cost_of(option), option) for option in options))


COST.add("<cost_part>", cost_of)
COST.add("<cost> (, | and | , and) <cost_part>", lambda cost, part: cost_of(*cost.parts, part))
COST.add("<cost_part> or <cost_part>", lambda *options: Cost((_either(*options),)))
COST.add("<cost_part> , <cost_part> , or <cost_part>", lambda *options: Cost((_either(*options),)))
COST.add("<cost> , <verb> or <verb>", lambda cost, *options: Cost((*cost.parts, _either(*options))))

CONDITION.add("<its> additional cost was paid", lambda spell: c.PaidAdditional("", spell))
CONDITION.add("evidence was collected", lambda: c.PaidAdditional("collect evidence", This()))  # CR 701.59c

LOYALTY: Rule[Cost] = Rule("loyalty")
LOYALTY.add("+ <count>", lambda amount: Cost((m.Loyalty(amount, add=True),)))
LOYALTY.add("- <count>", lambda amount: Cost((m.Loyalty(amount, add=False),)))
LOYALTY.add("<number>", lambda zero: Cost((m.Loyalty(Num(0), add=True),)) if zero == 0 else None)

PAYMENT: Rule[Cost] = Rule("payment")  # what follows "unless that player"
PAYMENT.add("<verb>", cost_of)
PAYMENT.add("<payment> and <verb>", lambda cost, part: cost_of(*cost.parts, part))

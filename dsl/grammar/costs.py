"""Costs, and adding mana."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import mana as m
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect, Quality, Ref
from cardc.dsl.ast.flow import Cost, Pay, Steps
from cardc.dsl.ast.refs import Each
from cardc.dsl.grammar.kit import Rule, series
from cardc.dsl.grammar.rules import COST, COST_PART, RIDER, VERB
from cardc.dsl.grammar.sentences import rewrite_last, scaled
from cardc.terms.mana import ManaCost

PRICE: Rule[Effect] = Rule("price")  # what follows "pay"
PRICE.add("<mana>", lambda cost: m.PayMana(cost, Num(1)))
PRICE.add("<life>", m.PayLife)
PRICE.add("<energy>", m.PayEnergy)
PRICE.add("<price> for each <per>", scaled)
series("prices", "price", "and")
VERB.add("pay(s) <prices>", lambda prices: Pay(Cost(prices)))
VERB.add("pay(s) ⟦ <cost> [.] ⟧", Pay)  # a keyword's <cost> parameter

COST_PART.add("<mana>", lambda cost: m.PayMana(cost, Num(1)))
COST_PART.add("{t}", m.TapSymbol)
COST_PART.add("{q}", lambda: m.TapSymbol(untap=True))
COST_PART.add("⟦ <cost> [.] ⟧", Pay)
COST_PART.add("<verb>")
COST_PART.add("tap any number of <filter> with total power <number> or greater", lambda w, n: m.TapForPower(Each(w), n))


def cost_of(*effects: Effect) -> Cost:
    parts: list[Effect] = []
    for effect in effects:
        inner = effect.cost.parts if isinstance(effect, Pay) else effect.steps if isinstance(effect, Steps) else None
        parts += [effect] if inner is None else cost_of(*inner).parts
    return Cost(tuple(parts))


COST.add("<cost_part>", cost_of)
COST.add("<cost> (, | and | , and) <cost_part>", lambda cost, part: cost_of(*cost.parts, part))

LOYALTY: Rule[Cost] = Rule("loyalty")
LOYALTY.add("+ <count>", lambda amount: Cost((m.Loyalty(amount, add=True),)))
LOYALTY.add("- <count>", lambda amount: Cost((m.Loyalty(amount, add=False),)))
LOYALTY.add("<number>", lambda zero: Cost((m.Loyalty(Num(0), add=True),)) if zero == 0 else None)

PAYMENT: Rule[Cost] = Rule("payment")  # what follows "unless that player"
PAYMENT.add("<verb>", cost_of)
PAYMENT.add("<payment> and <verb>", lambda cost, part: cost_of(*cost.parts, part))

RUN: Rule[tuple[str, ...]] = Rule("mana_run")


@RUN.phrase("<mana>")
def plain_symbols(cost: ManaCost) -> tuple[str, ...] | None:
    return cost.symbols if not cost.generic and not cost.xs and set(cost.symbols) <= set("WUBRGC") else None


series("mana_runs", "mana_run", "or")
VERB.add("add(s) <mana_runs>", lambda ways: m.AddMana(Num(1), m.Symbols(ways)))
VERB.add("add(s) <count> <mana_run>", lambda amount, run: m.AddMana(amount, m.Symbols((run,))))
VERB.add("add(s) an amount of <mana_run> equal to <amount>", lambda run, amount: m.AddMana(amount, m.Symbols((run,))))
VERB.add("add(s) one mana of any color", lambda: m.AddMana(Num(1), m.AnyMana("combination")))
VERB.add("add(s) <count> mana of any one color", lambda amount: m.AddMana(amount, m.AnyMana("one color")))
VERB.add("add(s) <count> mana in any combination of colors", lambda n: m.AddMana(n, m.AnyMana("combination")))
VERB.add("add(s) <count> mana of (the chosen | that) color", lambda n: m.AddMana(n, m.AnyMana("chosen color")))


def _spent_only_on(quality: Quality) -> Callable[[Effect], Effect | None]:
    def restrict(effect: Effect) -> Effect | None:
        return replace(effect, only_for=quality) if isinstance(effect, m.AddMana) else None

    return lambda before: rewrite_last(before, restrict)


@RIDER.phrase("spend this mana only to cast <object>")
def only_to_cast(spells: Ref) -> Callable[[Effect], Effect | None] | None:
    quality = getattr(spells, "quality", None)
    return quality and _spent_only_on(q.all_of(quality, q.Kind("spell")))


RIDER.add(
    "this mana can't be spent to cast <chosen>",
    lambda spell: _spent_only_on(q.Not(q.all_of(spell.quality, q.Kind("spell")))),
)

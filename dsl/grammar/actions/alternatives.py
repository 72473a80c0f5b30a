"""Sentences that give another way for the one before them: "otherwise" and "instead"."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Num, ThatMuch
from cardc.dsl.ast.base import (
    Amount,
    Change,
    Condition,
    Effect,
    children,
    rewritten,
    span_of,
    walk,
)
from cardc.dsl.ast.conditions import Did, negated
from cardc.dsl.ast.continuous import Control
from cardc.dsl.ast.flow import If, Steps, steps
from cardc.dsl.ast.refs import Chosen, Each, Pronoun, Rest, You
from cardc.dsl.ast.results import TurnedOut
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import DamageTo, DealDamage, GainLife, LoseLife, PutCounters
from cardc.dsl.ast.zone_verbs import Move, Search
from cardc.dsl.grammar.actions.sentences import SENTENCES, Rewrite, lasting_for, rewrite_last, trailing_if, where_x_is
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import RIDER


@RIDER.phrase("otherwise , <sentence>")
def otherwise(effect: Effect) -> Rewrite:
    def change(part: Effect) -> Effect | None:
        if not isinstance(part, If) or part.otherwise:
            return None
        is_trailing = (span_of(part.condition) or (0,)) > (span_of(part.then) or (0,))
        if is_trailing and isinstance(part.then, f.May):  # "you may ... if ...": otherwise is whenever you don't
            return Steps((part, If(negated(Did(You())), effect)))
        return replace(part, otherwise=_with_same_life(effect, part.then))

    return lambda before: rewrite_last(before, change)


def _with_same_life(effect: Effect, skipped: Effect) -> Effect:
    """In "otherwise, you lose that much life", it is what the other way names, though none of that was gained."""
    if not isinstance(skipped, GainLife | LoseLife) or isinstance(amount := skipped.amount, Num):
        return effect
    return rewritten(effect, lambda part: amount if part == ThatMuch() else None)


OTHER_WAY: Rule[Effect] = Rule("other_way")
OTHER_WAY.add("<clauses>")
OTHER_WAY.add("<clause> if <condition>", trailing_if)
OTHER_WAY.add("<clauses> , where x is <amount>", where_x_is)


@RIDER.phrase("if <condition> , <other_way> instead", "if <condition> , instead <other_way>")
def instead(condition: Condition, effect: Effect) -> Rewrite:
    """Only one of the two is done (CR 614.15)."""

    def rewrite(before: Effect) -> Effect | None:
        if _leaves_duration_open(effect, before):
            return None
        if any(isinstance(part, f.May) for part in walk(effect)):
            # Turning it down brings back the first instruction, unless that is only a narrower offer.
            ends = [
                [getattr(part, "to", None) for part in walk(e) if isinstance(part, Effect)] for e in (effect, before)
            ]
            narrower = isinstance(before, f.May) and _verbs(effect) == _verbs(before) and ends[0] == ends[1]
            return If(condition, effect, before) if narrower else None
        if isinstance(before, If) and isinstance(effect, If) and before.otherwise is None:
            return If(condition, effect, before) if _verbs(before) == _verbs(effect) else None
        takes_all = isinstance(effect, Move) and isinstance(effect.what, Each) and set(_verbs(before)) == {Move}
        if takes_all and any(isinstance(part, Rest) for part in walk(before)):  # in place of some and the rest
            return If(condition, effect, before)
        if isinstance(before, Steps) and not isinstance(effect, Steps):
            # It replaces the one clause that has the same verb, and the others are done either way.
            alike = [n for n, step in enumerate(before.steps) if _verbs(step) == _verbs(effect)]
            if len(alike) != 1 or alike[0] != len(before.steps) - 1:
                return None
            return steps(*before.steps[:-1], If(condition, with_same_damage(effect, before), before.steps[-1]))
        leaves_some_out = set(_verbs(effect)) < set(_verbs(before)) and not isinstance(before, f.UnlessPays)
        if leaves_some_out:
            return None  # it is not clear which of the other clauses are still done
        return None if isinstance(before, If | f.May) else If(condition, with_same_damage(effect, before), before)

    return rewrite


@RIDER.phrase(
    "if <condition> , create <count> of those tokens instead", "if <condition> , instead create <count> of those tokens"
)
def more_tokens_instead(condition: Condition, amount: Amount) -> Rewrite:
    def rewrite(before: Effect) -> Effect | None:
        return If(condition, replace(before, amount=amount), before) if isinstance(before, CreateTokens) else None

    return rewrite


RIDER.add("<other_way> instead if <condition>", lambda effect, condition: instead(condition, effect))


def _leaves_duration_open(effect: Effect, before: Effect) -> bool:
    """With no duration, "it gets -4/-4 instead" might last as long as what it replaces, or for good."""
    printed = {part.duration for part in walk(before) if isinstance(part, f.Lasting)}
    if not printed or "none printed" in printed or lasting_for(effect, next(iter(printed))) is None:
        return False
    return {type(part) for part in walk(effect) if isinstance(part, Change)} != {Control}


def _verbs(effect: Effect) -> list[type]:
    return [type(part) for part in walk(effect) if isinstance(part, Effect) and not part.composite]


def with_same_damage(effect: Effect, before: Effect) -> Effect:
    """ "It deals 4 damage instead" deals it to the same recipients, and "that much" is the same amount."""
    earlier = [part for part in walk(before) if isinstance(part, DamageTo)]

    def fill(part: Effect) -> Effect | None:
        if not isinstance(part, DealDamage) or len(earlier) != 1 or len(part.parts) != 1:
            return None
        amount = rewritten(part.parts[0].amount, lambda n: earlier[0].amount if n == ThatMuch() else None)
        return replace(part, parts=(DamageTo(amount, part.parts[0].recipients or earlier[0].recipients),))

    return rewrite_last(effect, fill) or effect


def _only_adds_counters(effect: Effect) -> bool:
    return isinstance(effect, PutCounters) and isinstance(effect.on, Pronoun)


def with_rider(before: tuple[Effect, ...], rider: Rewrite) -> tuple[Effect, ...] | None:
    last = rider(before[-1])
    if last is None and before[1:] and _only_adds_counters(before[-1]) and isinstance(before[-2], Move):
        moved = rider(before[-2])  # "Return it. Put a counter on it. It's a Spirit" is about its entering
        return (*before[:-2], moved, before[-1]) if isinstance(moved, Move) else None
    if isinstance(last, If) and last.otherwise is before[-1]:
        verbs = set(_verbs(last.then))
        if any(verbs & (set(_verbs(earlier)) - set(_verbs(before[-1]))) for earlier in before[:-1]):
            return None  # this "instead" may be about an earlier sentence
    return (*before[:-1], last) if last else None


SENTENCES.add("<sentences> . <rider> <&end>", with_rider, wins=True)  # over reading it as a sentence of its own


@RIDER.phrase("if <condition> , <clause> instead of <replaced>")
def instead_of(condition: Condition, effect: Effect, is_replaced: Callable[[Effect], bool]) -> Rewrite | None:
    """The text says which instruction it replaces, so the rest of the sentence is done either way."""
    if not isinstance(effect, Move | Search) or isinstance(condition, TurnedOut):
        return None

    def change(part: Effect) -> Effect | None:
        return If(condition, effect, part) if type(part) is type(effect) and is_replaced(part) else None

    return lambda before: rewrite_last(before, change)


def _is_for(count: int, effect: Effect) -> bool:
    return any(isinstance(part, Chosen) and part.quantity.most == Num(count) for part in children(effect))


RIDER.add("<clause> instead of <replaced> if <condition>", lambda effect, old, when: instead_of(when, effect, old))
REPLACED: Rule[Callable[[Effect], bool]] = Rule("replaced")
REPLACED.add("<number>", lambda count: lambda effect: _is_for(count, effect))
REPLACED.add(
    "putting (it | them) <destination>", lambda to: lambda effect: isinstance(effect, Move) and effect.to == to
)

"""Amounts as numbers."""

from cardc.compiler import ir
from cardc.compiler.lower.nouns.comparisons import combined, is_about_deeds, with_departed
from cardc.compiler.lower.nouns.qualities import aspect_of
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import constants, counter_kind
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import ZERO, call, generator, lazily, number, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr, Infix, Local, Prefix
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.base import Node, Ref
from cardc.dsl.ast.flow import UnroundedHalf
from cardc.dsl.ast.qualities import conjuncts
from cardc.dsl.diagnostics import Code

_COMBINED = {"total": "sum", "greatest": "max", "least": "min"}


def _measured(things: Ref, scope: Scope) -> Value:
    """Unless later words act on the same things, a player who has left is taken as they last were."""
    referent = scope.ability.defined(things, "mention")
    is_only_measured = isinstance(things, r.Each) and not (referent and referent.used)
    return (scope.but(is_measuring=True) if is_only_measured else scope).ref(things)


def total(things: Ref, scope: Scope, measure: str, *holes: Expr, how: str = "sum") -> Expr:
    """`measure` is a template whose `$0` is the thing measured."""
    value = _measured(things, scope)
    if value.one:
        return py(measure, value.code, *holes)
    name, _ = scope.variable(value.sort)
    return combined(how, generator(py(measure, name, *holes), name, value.code))


def _single(player: Ref) -> Ref:
    if isinstance(player, r.Each | r.Chosen):
        raise unsupported("this measure of several players")
    return player


def not_negative(amount: Expr) -> Expr:
    """CR 107.1b"""
    return call("max", amount, ZERO)


@emits(ir.DefinedX)
def emit_defined_x(x: ir.DefinedX, scope: Scope) -> Expr:
    known = scope.find(x.referent)
    return known.code if known else not_negative(scope.code(x.referent.node))


@emits(a.Variable)
def emit_x(x: a.Variable, scope: Scope) -> Expr:
    if scope.x is None:
        raise Problem(Code.UNDEFINED_X, "nothing gives X a value", 'put {X} in the cost, or add ", where X is ..."')
    return scope.x.code


@emits(ir.Measure)
def emit_measure(amount: ir.Measure, scope: Scope) -> Expr:
    value = scope.value_of(amount.referent)
    return value.code if value.sort == "number" else call("len", value.many)


@emits(a.Arithmetic)
def emit_arithmetic(amount: a.Arithmetic, scope: Scope) -> Expr:
    if amount.left == a.Num(-1) and amount.operator == "*":
        return Prefix("-", scope.code(amount.right))
    return Infix(scope.code(amount.left), amount.operator, scope.code(amount.right))


@emits(a.CountOf)
def emit_count(amount: a.CountOf, scope: Scope) -> Expr:
    things = amount.things
    if isinstance(things, r.Each) and any(map(is_about_deeds, conjuncts(things.quality))):
        return call("len", with_departed(things.quality, scope).code)
    return call("len", _measured(things, scope).many)


@emits(a.CountersOn)
def emit_counters_on(amount: a.CountersOn, scope: Scope) -> Expr:
    if r.sort_of(amount.holders) == "object":
        measure = "$0.counter_count($1)" if amount.kind else "$0.counter_count()"
        return total(amount.holders, scope, measure, counter_kind(amount.kind))
    holders = amount.holders if isinstance(amount.holders, r.Each) else _single(amount.holders)
    return total(holders, scope, "$0.counters.get($1, 0)", counter_kind(amount.kind or ""))


@emits(a.TimesPaid)
def emit_times_paid(amount: a.TimesPaid, scope: Scope) -> Expr:
    spell = scope.ref(amount.spell)
    if spell.is_source and not scope.keyword and amount.keyword not in _keywords_of(scope):
        raise Problem(Code.IMPOSSIBLE, f"this card has no {amount.keyword} cost")
    if spell.is_source and scope.own_cost and amount.keyword == scope.keyword:
        return call("times_paid_for", CTX, string(scope.link))
    is_bare = isinstance(amount.spell, ir.Pronoun) and not amount.spell.noun
    if not spell.is_source and is_bare and amount.keyword in _keywords_of(scope):
        message = f"this could mean this card, which has {amount.keyword}, or the object just mentioned"
        raise Problem(Code.AMBIGUOUS_PRONOUN, message, 'say "this spell" or "this permanent"')
    kinds = [amount.keyword, "multikicker"] if amount.keyword == "kicker" else [amount.keyword]  # CR 702.33c
    kinds = [kind for kind in kinds if not spell.is_source or kind in _keywords_of(scope)] or kinds[:1]
    return sum_of([call("times_paid", spell.code, string(kind)) for kind in kinds])


def sum_of(amounts: list[Expr]) -> Expr:
    return amounts[0] if len(amounts) == 1 else Infix(sum_of(amounts[:-1]), "+", amounts[-1])


def _keywords_of(scope: Scope) -> set[str]:
    names = {getattr(ability, "name", "") for ability in scope.face.abilities}
    return names | ({"kicker"} if "multikicker" in names else set())


emits(a.Num)(lambda amount, s: number(amount.value))
emits(a.StatOf)(lambda amount, s: total(amount.objects, s, f"$0.{amount.stat}", how=_COMBINED[amount.combine]))
emits(a.LifeOf)(lambda amount, s: total(_single(amount.player), s, "$0.life"))
emits(a.KindsAmong)(lambda kinds, s: call("kinds_among", aspect_of(kinds.aspect, s), _measured(kinds.objects, s).code))
emits(a.ManaSymbols)(lambda amount, s: call("mana_symbols", s.ref(amount.objects).code, constants([amount.color])))
emits(a.Party)(lambda amount, s: total(_single(amount.player), s, "party_size(ctx, $0)"))
emits(a.StartingLife)(lambda amount, s: py("ctx.game.starting_life"))
emits(a.Apart)(lambda amount, s: call("apart", s.code(amount.left), s.code(amount.right)))
emits(a.Greatest)(lambda amount, s: call("max", s.code(amount.one), s.code(amount.other)))
emits(a.Least)(lambda amount, s: call("min", s.code(amount.one), s.code(amount.other)))
emits(a.Half)(lambda amount, s: py("($0 + 1) // 2" if amount.round_up else "$0 // 2", s.code(amount.amount)))
emits(a.Devotion)(lambda amount, s: total(_single(amount.player), s, "devotion(ctx, $0, $1)", constants(amount.colors)))


def deferred(amount: Node, scope: Scope, *parameters: Local) -> Expr:
    """An amount for a definition: a number, or a lambda that measures it."""
    code = scope.expression().code(amount)
    return code if isinstance(amount, a.Num) else lazily(code, *parameters)


reads(UnroundedHalf)  # the grammar rounds it, or it is refused

"""Amounts as numbers."""

from cardc.compiler import ir
from cardc.compiler.lower.comparisons import is_about_deeds, with_departed
from cardc.compiler.lower.filters import aspect_of, counters_held
from cardc.compiler.lower.scope import SOURCE, Scope, emits, reads
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import (
    call,
    constants,
    counter_kind,
    literal,
)
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.base import Amount, Node, Ref
from cardc.dsl.ast.flow import UnroundedHalf
from cardc.dsl.ast.qualities import conjuncts
from cardc.dsl.diagnostics import Code


def total(things: Ref, scope: Scope, measure: str, combine: str = "sum({})") -> str:
    """`measure` has a `{0}` for the thing measured."""
    value = scope.ref(things)
    if value.one:
        return measure.replace("{0}", value.code)
    name, _ = scope.variable(value.sort)
    return combine.format(f"{measure.replace('{0}', name)} for {name} in {value.code}")


def _single(player: Ref) -> Ref:
    if isinstance(player, r.Each | r.Chosen):
        raise unsupported("this measure of several players")
    return player


@emits(ir.DefinedX)
def emit_defined_x(x: ir.DefinedX, scope: Scope) -> str:
    known = scope.find(x.referent)
    return known.code if known else f"max({scope.code(x.referent.node)}, 0)"  # CR 107.1b


@emits(a.Variable)
def emit_x(x: a.Variable, scope: Scope) -> str:
    if scope.x is None:
        raise Problem(Code.UNDEFINED_X, "nothing gives X a value", 'put {X} in the cost, or add ", where X is ..."')
    return scope.x


@emits(ir.Measure)
def emit_that_much(amount: ir.Measure, scope: Scope) -> str:
    value = scope.value_of(amount.referent)
    return value.code if value.sort == "number" else f"len({value.many})"


@emits(a.Arithmetic)
def emit_arithmetic(amount: a.Arithmetic, scope: Scope) -> str:
    if amount.left == a.Num(-1) and amount.operator == "*":
        return f"-{scope.code(amount.right)}"
    code = f"{scope.code(amount.left)} {amount.operator} {scope.code(amount.right)}"
    return code if amount.operator == "*" else f"({code})"


@emits(a.CountOf)
def emit_count(amount: a.CountOf, scope: Scope) -> str:
    things = amount.things
    if isinstance(things, r.Each) and any(map(is_about_deeds, conjuncts(things.quality))):
        return f"len({with_departed(things.quality, scope).code})"
    return f"len({scope.ref(things).many})"


@emits(a.StatOf)
def emit_stat(amount: a.StatOf, scope: Scope) -> str:
    combine = {"total": "sum({})", "greatest": "max(({}), default=0)", "least": "min(({}), default=0)"}[amount.combine]
    return total(amount.objects, scope, f"{{0}}.{amount.stat}", combine)


@emits(a.CountersOn)
def emit_counters_on(amount: a.CountersOn, scope: Scope) -> str:
    if r.sort_of(amount.holders) == "object":
        return total(amount.holders, scope, counters_held("{0}", amount.kind))
    holders = amount.holders if isinstance(amount.holders, r.Each) else _single(amount.holders)
    return total(holders, scope, f"{{0}}.counters.get({counter_kind(amount.kind or '')}, 0)")


@emits(a.TimesPaid)
def emit_times_paid(amount: a.TimesPaid, scope: Scope) -> str:
    spell = scope.ref(amount.spell)
    if spell is SOURCE and not scope.keyword and amount.keyword not in _keywords_of(scope):
        raise Problem(Code.IMPOSSIBLE, f"this card has no {amount.keyword} cost")
    if spell is SOURCE and scope.own_cost and amount.keyword == scope.keyword:
        return call("times_paid_for", "ctx", literal(scope.link))
    is_bare = isinstance(amount.spell, ir.Pronoun) and not amount.spell.noun
    if spell is not SOURCE and is_bare and amount.keyword in _keywords_of(scope):
        message = f"this could mean this card, which has {amount.keyword}, or the object just mentioned"
        raise Problem(Code.AMBIGUOUS_PRONOUN, message, 'say "this spell" or "this permanent"')
    kinds = [amount.keyword, "multikicker"] if amount.keyword == "kicker" else [amount.keyword]  # CR 702.33c
    kinds = [kind for kind in kinds if spell is not SOURCE or kind in _keywords_of(scope)] or kinds[:1]
    code = " + ".join(call("times_paid", spell.code, literal(kind)) for kind in kinds)
    return f"({code})" if len(kinds) > 1 else code


def _keywords_of(scope: Scope) -> set[str]:
    names = {getattr(ability, "name", "") for ability in scope.face.abilities}
    return names | ({"kicker"} if "multikicker" in names else set())


emits(a.Num)(lambda amount, s: str(amount.value))
emits(a.LifeOf)(lambda amount, s: total(_single(amount.player), s, "{0}.life"))
emits(a.KindsAmong)(lambda amount, s: call("kinds_among", aspect_of(amount.aspect, s), s.ref(amount.objects).code))
emits(a.ManaSymbols)(lambda amount, s: call("mana_symbols", s.ref(amount.objects).code, constants([amount.color])))
emits(a.Party)(lambda amount, s: total(_single(amount.player), s, "party_size(ctx, {0})"))
emits(a.StartingLife)(lambda amount, s: "ctx.game.starting_life")
emits(a.Apart)(lambda amount, s: f"apart({s.code(amount.left)}, {s.code(amount.right)})")
emits(a.Greatest)(lambda amount, s: call("max", s.code(amount.one), s.code(amount.other)))
emits(a.Least)(lambda amount, s: call("min", s.code(amount.one), s.code(amount.other)))
emits(a.Half)(lambda amount, s: f"(({s.code(amount.amount)}{' + 1' * amount.round_up}) // 2)")
emits(a.Devotion)(
    lambda amount, s: total(_single(amount.player), s, f"devotion(ctx, {{0}}, {constants(amount.colors)})")
)


def deferred(amount: Amount | Node, scope: Scope, parameters: str = "ctx") -> str:
    """An amount for a definition: a number, or a lambda that measures it."""
    code = scope.expression().code(amount)
    return code if isinstance(amount, a.Num) else f"lambda {parameters}: {code}"


reads(UnroundedHalf)  # the grammar rounds it, or it is refused

"""Comparisons between objects and between players."""

from cardc.compiler import ir
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.nouns.qualities import aspect_of, compared
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import ZERO, call, conjunction, generator, those
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Attribute, Expr, Infix, Lambda, Local
from cardc.dsl.ast import comparisons as m
from cardc.dsl.ast.amounts import Apart, StatOf, Tally, exactly
from cardc.dsl.ast.base import Node, Quality, Ref
from cardc.dsl.ast.conditions import And, Compare, OfPlayer, Or
from cardc.dsl.ast.qualities import ControlledBy, HasStat, InZone, all_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Several
from cardc.dsl.diagnostics import Code

_GROUP = Local("group")

emits(m.OwnStats)(lambda test, s, name: Infix(Attribute(name, test.stat), test.comparison, Attribute(name, test.other)))
emits(m.MostAlike)(lambda amount, s: call("most_alike", aspect_of(amount.aspect, s), s.ref(amount.objects).code))
emits(m.MostCommon)(lambda test, s: call("is_most_common", constant(test.color), s.ref(test.objects).code))
emits(m.Who)(lambda test, s, name: s.expression(actor=Value(name, "player", True)).code(test.condition))


@emits(m.Totalling, m.Alike)
def emit_joint(test: m.Joint, scope: Scope, name: Expr) -> Expr:
    raise unsupported("a requirement on a whole group in this place")


def split_joint(quality: Quality, scope: Scope, *parameters: Local) -> tuple[Quality, Expr | None]:
    """What each one picked must be, and a lambda, of these parameters and the group, for what they must be together."""
    joint = [part for part in conjuncts(quality) if isinstance(part, m.Joint)]
    if not joint:
        return quality, None
    tests = conjunction(_of_group(part, scope.parameter(_GROUP.id)[1]) for part in joint)
    return all_of(*(part for part in conjuncts(quality) if part not in joint)), Lambda((*parameters, _GROUP), tests)


def _of_group(test: m.Joint, scope: Scope) -> Expr:
    if isinstance(test, m.Totalling):
        return compared(py(f"sum(each.{test.stat} for each in $0)", _GROUP), test.comparison, test.amount, scope)
    assert isinstance(test, m.Alike)
    return call("all_differ" if test.differ else "all_alike", aspect_of(test.aspect, scope), _GROUP)


def refuse_unbounded_extreme(quality: Quality) -> None:
    """In "sacrifices a creature with the least power", that might be among their own or among all."""
    *rest, last = conjuncts(quality)
    is_extreme = (
        isinstance(last, HasStat) and isinstance(last.amount, StatOf) and last.amount.objects == Each(all_of(*rest))
    )
    if is_extreme and not any(isinstance(part, ControlledBy | InZone) for part in rest):
        raise Problem(Code.AMBIGUOUS_PRONOUN, "it is not said whose are compared", 'add "among creatures they control"')


def _any_of(ref: Ref, scope: Scope) -> list[Expr]:
    """In a comparison, "a creature you control" is any of them, and is not chosen."""
    if isinstance(ref, Several):
        return [code for part in ref.parts for code in _any_of(part, scope)]
    if not isinstance(ref, Chosen):
        return [scope.ref(ref).code]
    if ref.quantity != exactly(1) or ref.at_random:
        raise unsupported("this number of things here")
    return [matching(ref.quality, scope).code]


@emits(m.Shares)
def emit_shares(test: m.Shares, scope: Scope, name: Expr) -> Expr:
    return call("shares", aspect_of(test.aspect, scope), name, *_any_of(test.others, scope))


def combined(how: str, each: Expr) -> Expr:
    """`how` is `sum`, `any`, `max` or `min`. The greatest and the least of nothing are 0."""
    return call(how, each, default=ZERO if how in ("max", "min") else None)


@emits(m.OverPlayers)
def emit_over_players(amount: m.OverPlayers, scope: Scope) -> Expr:
    if isinstance(amount.players, Chosen):
        raise unsupported("this measure of several players")
    name, inner = scope.variable("player")
    inner.actor = Value(name, "player", True)
    return combined(amount.combine, generator(inner.code(amount.measure), name, scope.ref(amount.players).many))


def is_about_deeds(test: Node) -> bool:
    """It holds of a player for what has happened, and so still does once they have left the game (CR 800.4i)."""
    match test:
        case m.Who(condition):
            return is_about_deeds(condition)
        case And(parts) | Or(parts):
            return all(map(is_about_deeds, parts))
    return isinstance(test, Compare) and isinstance(test.left, Tally) and test.comparison in (">", ">=")


def with_departed(quality: Quality, scope: Scope) -> Value:
    """The players who have the quality, in the game or not."""
    name, inner = scope.variable("player")
    return Value(those(name, py("ctx.game.players"), inner.code(quality, name)), "player")


@emits(ir.Difference)
def emit_difference(amount: ir.Difference, scope: Scope) -> Expr:
    test = amount.referent.node
    compare = test.condition if isinstance(test, OfPlayer) else test
    assert isinstance(compare, Compare)
    if compare.comparison not in ("<", ">"):
        raise unsupported("the difference after this comparison")
    apart = Apart(compare.left, compare.right)
    return scope.expression().code(m.OverPlayers("sum", test.player, apart) if isinstance(test, OfPlayer) else apart)

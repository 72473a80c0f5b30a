"""Conditions as boolean expressions."""

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.lower.nouns.comparisons import is_about_deeds, with_departed
from cardc.compiler.lower.nouns.filters import is_turn_of
from cardc.compiler.lower.nouns.qualities import compared
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value, as_arrived, located
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, conjunction, disjunction, generator, negation, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr
from cardc.dsl.ast import conditions as c
from cardc.dsl.ast.amounts import StatOf, Tally, TimesPaid
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.forms import IsFaceDown
from cardc.dsl.ast.history import EnteredUnder
from cardc.dsl.ast.qualities import Among, ExiledWith, HasStat, InZone, Kind, asserted, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Host, Target, is_plural

_OPPOSITE = {"<": ">=", "<=": ">", "==": "!=", ">=": "<", ">": "<="}

emits(c.TriggerCondition, c.StaticCondition, c.ReplacementCondition)(lambda wrapper, s: s.code(wrapper.condition))
emits(c.NamedCondition)(lambda named, s: s.but(foreign=True).code(named.condition))
emits(c.And)(lambda joined, s: conjunction(map(s.code, joined.parts)))
emits(c.Or)(lambda joined, s: disjunction(map(s.code, joined.parts)))
emits(c.DuringTurn)(lambda test, s: is_turn_of(test.player, s, py("ctx.game.active")))
emits(c.DuringStep)(lambda test, s: py("ctx.game.step in $0", tuple_of(map(constant, test.steps))))
emits(c.TurnHasPassed)(lambda test, s: py("turn_has_passed(ctx)"))
emits(c.Paid)(lambda test, s: py("$0 > 0", s.code(TimesPaid(test.keyword, test.spell))))
emits(ir.WasDone)(lambda test, s: s.value_of(test.referent).code)


def _is_of_one(stat: StatOf) -> bool:
    return isinstance(stat.objects, ir.Pronoun | Target | Host) and not is_plural(stat.objects)


@emits(c.Compare)
def emit_compare(test: c.Compare, scope: Scope) -> Expr:
    if isinstance(stat := test.left, StatOf) and _is_of_one(stat):  # a target that has gone has no power (CR 608.2b)
        return scope.code(c.Is(stat.objects, HasStat(stat.stat, test.comparison, test.right)))
    code = compared(scope.code(test.left), test.comparison, test.right, scope)
    # Nothing is true of the turn before the first.
    return py("ctx.game.turn > 1 and $0", code) if isinstance(test.left, Tally) and test.left.turn == "last" else code


@emits(c.Negated)
def emit_negated(test: c.Negated, scope: Scope) -> Expr:
    inner = test.condition
    if isinstance(inner, c.Compare) and not (isinstance(inner.left, StatOf) and _is_of_one(inner.left)):
        return compared(scope.code(inner.left), _OPPOSITE[inner.comparison], inner.right, scope)
    return negation(scope.code(inner))


def _is_face_down_permanent(referent: Referent) -> bool:
    is_face_down = any(isinstance(part, IsFaceDown) for part in walk(referent.node))
    return is_face_down and referent.origin == "mention" and not referent.moved


def _asks_what_was_done(test: c.Is) -> bool:
    groups = [part.group for part in conjuncts(test.quality) if isinstance(part, Among)]
    return any(isinstance(group, ir.Pronoun) and bool(group.participle) for group in groups)


def _as_tested(test: c.Is, what: Value, scope: Scope) -> Value:
    """An object that has moved is another one (CR 400.7), and a test may be about either."""
    tests = asserted(test.quality)
    if Kind("card") in tests and any(map(_is_face_down_permanent, ir.meant_by(test.what))):
        raise unsupported("a test of the card beneath a face-down permanent")
    if not what.is_source and any(isinstance(part, InZone | ExiledWith | EnteredUnder) for part in tests):
        if isinstance(test.what, Each) and isinstance(test.what.quality, Among):
            raise unsupported("where all of several things are")
        return located(what.code)
    if isinstance(test, ir.IsNow):
        return located(what.code) if test.state == "moved" else as_arrived(what.code)
    if what.is_event_subject and scope.replacing is None and Kind("card") in tests:
        return Value(py("ctx.locate($0) or [$0]", what.code), "object")  # the card that it became (CR 400.7e)
    if (what.is_event_subject or what.is_source) and _asks_what_was_done(test):  # it may have died first
        return Value(py("[$0, $0.successor or $0]", what.code), "object")
    return what


@emits(c.Is, ir.IsNow)
def emit_is(test: c.Is, scope: Scope) -> Expr:
    what = _as_tested(test, scope.ref(test.what), scope)
    if what.one:
        return scope.expression(tested=what.sort).code(test.quality, what.code)
    name, inner = scope.variable(what.sort)
    quantifier = "all" if isinstance(test.what, Each) else "any"
    return call(quantifier, generator(inner.code(test.quality, name), name, what.code))


@emits(c.OfPlayer)
def emit_of_player(test: c.OfPlayer, scope: Scope) -> Expr:
    if isinstance(test.player, Chosen) and is_about_deeds(test.condition):
        players = with_departed(test.player.quality, scope)
    else:
        players = scope.ref(Each(test.player.quality) if isinstance(test.player, Chosen) else test.player)
    if players.one:
        return scope.expression(actor=players).code(test.condition)
    name, inner = scope.variable("player")
    inner.actor = Value(name, "player", True)
    if referent := scope.ability.defined(test.player, "mention"):
        inner.values[referent] = inner.actor
    quantifier = "all" if isinstance(test.player, Each) else "any"
    return call(quantifier, generator(inner.code(test.condition), name, players.code))

"""Conditions as boolean expressions."""

from cardc.compiler import ir
from cardc.compiler.ir import Pronoun, Referent
from cardc.compiler.lower.comparisons import is_about_deeds, with_departed
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.scope import SOURCE, Scope, Value, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import conjunction, constant, disjunction, negation, tuple_of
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
emits(c.And)(lambda joined, s: conjunction(s.code(part) for part in joined.parts))
emits(c.Or)(lambda joined, s: disjunction(s.code(part) for part in joined.parts))
emits(c.DuringTurn)(lambda test, s: matches(test.player, s, "ctx.game.active", "player") or "True")
emits(c.DuringStep)(lambda test, s: f"ctx.game.step in {tuple_of(map(constant, test.steps))}")
emits(c.TurnHasPassed)(lambda test, s: "turn_has_passed(ctx)")
emits(c.Paid)(lambda test, s: f"{s.code(TimesPaid(test.keyword, test.spell))} > 0")
emits(ir.WasDone)(lambda test, s: s.value_of(test.referent).code)


def _is_of_one(stat: StatOf) -> bool:
    return isinstance(stat.objects, Pronoun | Target | Host) and not is_plural(stat.objects)


@emits(c.Compare)
def emit_compare(test: c.Compare, scope: Scope) -> str:
    if isinstance(stat := test.left, StatOf) and _is_of_one(stat):  # a target that has gone has no power (CR 608.2b)
        return scope.code(c.Is(stat.objects, HasStat(stat.stat, test.comparison, test.right)))
    code = f"{scope.code(test.left)} {test.comparison} {scope.code(test.right)}"
    # Nothing is true of the turn before the first.
    return f"ctx.game.turn > 1 and {code}" if isinstance(test.left, Tally) and test.left.turn == "last" else code


@emits(c.Negated)
def emit_negated(test: c.Negated, scope: Scope) -> str:
    if isinstance(inner := test.condition, c.Compare) and not (
        isinstance(inner.left, StatOf) and _is_of_one(inner.left)
    ):
        return f"{scope.code(inner.left)} {_OPPOSITE[inner.comparison]} {scope.code(inner.right)}"
    return negation(scope.code(inner))


def _is_face_down_permanent(referent: Referent) -> bool:
    is_face_down = any(isinstance(part, IsFaceDown) for part in walk(referent.node))
    return is_face_down and referent.origin == "mention" and not referent.moved


def _asks_what_was_done(test: c.Is) -> bool:
    groups = [part.group for part in conjuncts(test.quality) if isinstance(part, Among)]
    return any(isinstance(group, Pronoun) and bool(group.participle) for group in groups)


@emits(c.Is, ir.IsNow)
def emit_is(test: c.Is, scope: Scope) -> str:
    what, meant = scope.ref(test.what), ir.meant_by(test.what)
    if Kind("card") in asserted(test.quality) and any(_is_face_down_permanent(one) for one in meant):
        raise unsupported("a test of the card beneath a face-down permanent")
    if what is not SOURCE and any(
        isinstance(part, InZone | ExiledWith | EnteredUnder) for part in asserted(test.quality)
    ):
        if isinstance(test.what, Each) and isinstance(test.what.quality, Among):
            raise unsupported("where all of several things are")
        what = Value(f"ctx.locate({what.code})", "object")  # where it is now, if the ability has moved it
    elif isinstance(test, ir.IsNow) and test.state == "moved":
        what = Value(f"ctx.locate({what.code})", "object")  # what it has now, as a new object (CR 400.7)
    elif isinstance(test, ir.IsNow):
        what = Value(f"ctx.as_arrived({what.code})", "object")
    elif what.code == "ctx.event.subject" and scope.replacing is None and Kind("card") in asserted(test.quality):
        what = Value(f"(ctx.locate({what.code}) or [{what.code}])", "object")  # the card that it became (CR 400.7e)
    elif what.code in ("ctx.event.subject", SOURCE.code) and _asks_what_was_done(test):  # it may have died first
        what = Value(f"[{what.code}, {what.code}.successor or {what.code}]", "object")
    if what.one:
        return scope.expression().code(test.quality, what.code) or "True"
    name, inner = scope.variable(what.sort)
    quantifier = "all" if isinstance(test.what, Each) else "any"
    return f"{quantifier}({inner.code(test.quality, name) or 'True'} for {name} in {what.code})"


@emits(c.OfPlayer)
def emit_of_player(test: c.OfPlayer, scope: Scope) -> str:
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
    return f"{quantifier}({inner.code(test.condition)} for {name} in {players.code})"

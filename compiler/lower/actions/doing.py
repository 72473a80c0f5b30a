"""Writing one instruction, and keeping what later words ask of it."""

from contextlib import nullcontext

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.lower.actions.possibility import are_there_enough
from cardc.compiler.lower.actions.turn_order import await_choices
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.python.building import Argument, awaited, call, conjunction
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Expr
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.base import Effect, Node, Ref, walk_all


def instruct(effect: Effect, scope: Scope) -> None:
    """Before "if you do" or "if you can't" it is a cost, so it is done in full or not at all (CR 118.3, 118.12).

    Before "when you do" it is done as far as it can be, and only all of it triggers that (CR 603.12, 609.3).
    """
    test = are_there_enough(effect, scope) if is_asked_about(effect, scope) else TRUE
    if test == TRUE:
        scope.emit(effect)
    elif (outcome := scope.asked_of(effect, "outcome")) and _only_triggers(outcome, scope):
        enough = scope.assign(object(), "enough", Value(test, "bool"))
        scope.emit(effect)
        scope.assign_flag(outcome, conjunction([enough.code, scope.value_of(outcome).code]))
    else:
        with scope.when(test):
            scope.emit(effect)


def askers(outcome: Referent, scope: Scope) -> list[Node]:
    return [word for word in walk_all(scope.ability.tree) if outcome in ir.meant_by(word)]


def _only_triggers(outcome: Referent, scope: Scope) -> bool:
    parts = walk_all(scope.ability.tree)
    reflexive = {id(part.condition) for part in parts if isinstance(part, f.If) and isinstance(part.then, f.Reflexive)}
    asking = set(map(id, askers(outcome, scope)))
    return bool(asking) and asking <= reflexive


def record_outcome(effect: Node, scope: Scope, done: Expr) -> bool:
    """Keep whether it was done, if an "if you do" asks."""
    if referent := scope.asked_of(effect, "outcome"):
        scope.assign_flag(referent, done)
    if doers := scope.asked_of(effect, "doers"):
        done = scope.value_of(referent).code if referent else done
        with nullcontext() if done == TRUE else scope.when(done):
            scope.do(py("$0.append($1)", scope.value_of(doers).code, scope.actor.code))
    return referent is not None or doers is not None


def is_asked_about(effect: Node, scope: Scope) -> bool:
    return bool(scope.asked_of(effect, "outcome") or scope.asked_of(effect, "doers"))


def act(
    effect: Effect, scope: Scope, code: Expr, *, wait: bool = True, tells: bool = False, keep: bool = False
) -> None:
    """Write a verb's call, keeping what it returns if later words refer to that, or with `keep`.

    `tells` is for a verb with no result whose call still says whether anything was done.
    """
    await_choices(effect, scope)
    code = awaited(code) if wait else code
    referent = scope.ability.defined(effect, "result")
    if referent is not None and (referent.used or keep) and (result := effect.result()):
        kept = scope.assign(referent, result.participle, Value(code, "number" if result.kind == "number" else "object"))
        record_outcome(effect, scope, call("bool", kept.code))
    elif not is_asked_about(effect, scope):
        scope.do(code)
    elif effect.is_done_regardless:
        scope.do(code)
        record_outcome(effect, scope, TRUE)
    elif tells or effect.result():
        record_outcome(effect, scope, call("bool", code))
    else:
        scope.do(code)


def call_on(function: str, what: Ref, scope: Scope, *more: Expr, **named: Argument) -> Expr:
    return call(function, CTX, scope.ref(what).code, *more, **named)


def call_by(function: str, scope: Scope, *more: Expr, **named: Argument) -> Expr:
    """For a verb that the acting player does."""
    return call(function, CTX, scope.actor.code, *more, **named)


def plain_verb(
    kind: type[Effect], function: str, *, acted: bool = False, wait: bool = True, tells: bool = False
) -> None:
    """Register a verb whose fields are its arguments. `acted` puts the acting player first."""

    @emits(kind)
    def emit(effect: Effect, scope: Scope) -> None:
        fields = [getattr(effect, name) for name in effect.__match_args__]
        arguments = [scope.ref(item).code if isinstance(item, Ref) else scope.code(item) for item in fields]
        act(effect, scope, call(function, CTX, *[scope.actor.code] * acted, *arguments), wait=wait, tells=tells)

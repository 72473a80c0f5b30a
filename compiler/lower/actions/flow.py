"""Instructions that arrange others, as Python's own `if` and `for`."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import call_by, instruct, is_asked_about
from cardc.compiler.lower.actions.turn_order import await_step, goes_one_by_one, in_step, is_offered_to_others
from cardc.compiler.lower.naming import noun_name
from cardc.compiler.lower.nouns.amounts import not_negative
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import FALSE, TRUE, Assign, Block, Local
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect, walk
from cardc.dsl.ast.keyword_actions import CreateAttached
from cardc.dsl.ast.library import TurnOverUntil
from cardc.dsl.ast.permissions import LetPlay
from cardc.dsl.ast.refs import Chosen, TopCards, You
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import DealDamage, EndGame
from cardc.dsl.ast.zone_verbs import Destroy, Exile, Mill, Move, Sacrifice, Search, Shuffle

_SEEN_IN_BATCHES = (CreateAttached, CreateTokens, DealDamage, Destroy, EndGame, Exile, Mill, Move, Sacrifice, Shuffle)
_UNUSED = Local("_")


@emits(ir.Loop)
def emit_loop(loop: ir.Loop, scope: Scope) -> None:
    referent, effect = loop.referent, loop.effect
    if referent in scope.values:
        instruct(effect, scope)
        return
    things = scope.expression().ref(referent.node)
    name = scope.local(noun_name(referent).removesuffix("s"))
    if is_offered_to_others(effect):
        # One player would have several picks open at once (CR 101.4c). A payment is made as it is chosen.
        if things.sort != "player" and any(isinstance(part, Chosen | Search | f.May) for part in walk(effect)):
            raise unsupported("an offer to other players for each of several objects")
        with in_step(things, name, effect, scope):
            scope.values[referent] = Value(name, things.sort, True)
            scope.emit(effect)
        return
    casts = any(isinstance(part, LetPlay) and part.duration == "none printed" for part in walk(effect))
    if things.sort == "object" and casts:
        things = Value(py("await in_chosen_order(ctx, $0)", things.code), "object")
    elif things.sort == "object" and _uses_up_library(effect):
        things = Value(py("await by_controller(ctx, $0)", things.many), "object")
    with together(effect, scope), scope.loop(name, things.code):
        scope.values[referent] = Value(name, things.sort, True)
        scope.emit(effect)


def _uses_up_library(effect: Effect) -> bool:
    """Players take cards from the top, which can only be done for one thing at a time (CR 608.2f)."""
    return any(
        isinstance(taking, TopCards | TurnOverUntil)
        for part in walk(effect)
        if isinstance(part, f.Does) and not isinstance(part.subject, You)
        for taking in walk(part)
    )


@contextmanager
def together(effect: Effect, scope: Scope) -> Iterator[None]:
    """One action on each of several things is one event (CR 608.2f). Only these verbs let a trigger tell."""
    verbs = [part for part in walk(effect) if isinstance(part, Effect) and not part.composite]
    if not goes_one_by_one(effect):
        verbs = [verb for verb in verbs if not isinstance(verb, f.Lasting)]  # starting an effect is no event
    if not isinstance(effect, f.AtOnce) and not (len(verbs) == 1 and isinstance(verbs[0], _SEEN_IN_BATCHES)):
        yield
        return
    is_damage = bool(verbs) and all(isinstance(verb, DealDamage) and not _is_read(verb, scope) for verb in verbs)
    block = Block("async with", py("DamageAtOnce(ctx)")) if is_damage else Block("with", py("simultaneously(ctx)"))
    scope.write(block)
    assert scope.function is not None
    with scope.function.inside(block):  # it always runs, so its locals need no other value
        yield


def _is_read(verb: Effect, scope: Scope) -> bool:
    result = scope.ability.defined(verb, "result")
    return is_asked_about(verb, scope) or (result is not None and result.used)


@emits(f.AtOnce)
def emit_at_once(effect: f.AtOnce, scope: Scope) -> None:
    with together(effect, scope):
        emit_steps(effect, scope)


@emits(f.Steps)
def emit_steps(effect: f.Steps, scope: Scope) -> None:
    for offer, after in pairwise(effect.steps):
        if isinstance(offer, f.May) and isinstance(after, Shuffle) and any(isinstance(p, Search) for p in walk(offer)):
            raise unsupported("a shuffle that may or may not be part of the optional search before it")
    for step in effect.steps:
        if step is not effect.steps[0]:
            await_step(scope)
        instruct(step, scope)


@emits(f.If)
def emit_if(effect: f.If, scope: Scope) -> None:
    with scope.when((scope if isinstance(effect.condition, ir.WasDone) else scope.expression()).code(effect.condition)):
        instruct(effect.then, scope)
    if effect.otherwise is not None:
        with scope.block("else"):
            instruct(effect.otherwise, scope)


@emits(f.Repeat)
def emit_repeat(effect: f.Repeat, scope: Scope) -> None:
    with scope.loop(_UNUSED, call("range" if isinstance(effect.times, Num) else "repeats", scope.code(effect.times))):
        instruct(effect.effect, scope)


@emits(f.Process)
def emit_process(effect: f.Process, scope: Scope) -> None:
    again = scope.local("again")
    with scope.loop(_UNUSED, py("repetitions(ctx)"), again=again):
        scope.write(Assign(again, FALSE))
        scope.values[f.RepeatProcess] = Value(again, "bool", one=True)
        instruct(effect.effect, scope)


@emits(f.RepeatProcess)
def emit_repeat_process(effect: f.RepeatProcess, scope: Scope) -> None:
    if (again := scope.values.get(f.RepeatProcess)) is None:
        raise unsupported("repeating a process from here")
    scope.write(Assign(again.code, TRUE))


@emits(f.Where)
def emit_where(effect: f.Where, scope: Scope) -> None:
    if x := scope.ability.defined(effect.definition, "x"):
        scope.assign_if_used(x, "x", Value(not_negative(scope.code(effect.definition)), "number", one=True))
    instruct(effect.effect, scope)


emits(f.ForEach)(lambda effect, scope: instruct(effect.effect, scope))


@emits(f.KeywordAction)
def emit_keyword_action(effect: f.KeywordAction, scope: Scope) -> None:
    instruct(effect.effect, scope.but(foreign=True))
    if effect.name == "investigate":  # the one declared action that a trigger event names
        scope.do(call_by("announce", scope, string(effect.name)))

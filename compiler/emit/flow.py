"""Instructions that arrange others, as Python's own `if` and `for`."""

from collections.abc import Callable

from cardc.compiler.emit.nouns import emit_chosen
from cardc.compiler.emit.python import call, literal, negation
from cardc.compiler.emit.scope import YOU, Scope, Value, emits, noun_name
from cardc.compiler.problem import unsupported
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.base import Effect, Node, walk
from cardc.dsl.ast.conditions import Did
from cardc.dsl.ast.qualities import ControlledBy
from cardc.dsl.ast.refs import Actor, Chosen, Each, Target, sort_of
from cardc.dsl.ast.verbs import RemoveCounters, Tap, Untap
from cardc.dsl.ast.zone_verbs import Discard, Exile, Move, Reveal, Sacrifice, Search


def instruct(effect: Effect, scope: Scope) -> None:
    referent = scope.bindings.loops.get(id(effect))
    if (
        referent is None
        or referent in scope.values
        or (isinstance(effect, f.Does) and referent.node is effect.subject and referent.sort == "player")
    ):
        scope.emit(effect)
        return
    things = scope.expression().ref(referent.node)
    name = scope.local(noun_name(referent).removesuffix("s"))
    with scope.block(f"for {name} in {things.code}:"):
        scope.values[referent] = Value(name, things.sort, True)
        scope.emit(effect)


def record_outcome(effect: Node, scope: Scope, done: str) -> bool:
    """Keep whether it was done, if an "if you do" asks."""
    if referent := scope.bindings.made.get((id(effect), "outcome")):
        scope.assign(referent, "did", Value(done, "bool"))
    return referent is not None


@emits(f.Steps)
def emit_steps(effect: f.Steps, scope: Scope) -> None:
    steps: list[Effect] = []
    governing: Effect | None = None
    for step in effect.steps:
        if steps and isinstance(last := steps[-1], f.If) and scope.bindings.continuing.get(id(step)) is governing:
            steps[-1] = f.If(last.condition, f.Steps((last.then, step)))
        else:
            steps.append(governing := step)
    for step in steps:
        instruct(step, scope)


def as_each_player(players: Value, scope: Scope, key: object, write: Callable[[Scope], None]) -> None:
    if players.one:
        write(scope.but(actor=players))
        return
    name, outer = scope.local("player"), scope.values.pop(key, None)
    with scope.block(f"for {name} in {players.code}:"):
        scope.values[key] = actor = Value(name, "player", True)
        write(scope.but(actor=actor))
    if outer is not None:
        scope.values[key] = outer


@emits(f.Does)
def emit_does(effect: f.Does, scope: Scope) -> None:
    subject, inner = effect.subject, effect.effect
    if sort_of(subject) == "object":
        if isinstance(subject, Chosen) or (
            isinstance(subject, Each) and scope.bindings.made[id(subject), "mention"].used
        ):
            scope.ref(subject)  # settled once, for all that is said of it
        instruct(inner, scope)
        return
    if isinstance(subject, Chosen):
        raise unsupported("an unnamed player as the subject")
    meant = scope.bindings.meaning.get(id(subject))
    key = scope.bindings.made.get((id(subject), "mention")) or (meant[0] if meant else None)
    players = scope.ref(subject) if isinstance(subject, Target) else scope.expression().ref(subject)
    if isinstance(subject, Each) and any((id(part), "outcome") in scope.bindings.made for part in walk(inner)):
        raise unsupported('"if they do" after several players')
    if isinstance(subject, Each) and isinstance(inner, Sacrifice | Discard) and isinstance(inner.what, Chosen):
        _all_at_once(inner, inner.what, players, scope, key)
    else:
        as_each_player(players, scope, key, lambda acting: instruct(inner, acting))


def own_choice(effect: Sacrifice | Discard, what: Chosen, scope: Scope) -> Value:
    if isinstance(effect, Sacrifice):
        return emit_chosen(what, scope, also=ControlledBy(Actor()))
    return emit_chosen(what, scope, default="hand")


def _all_at_once(effect: Sacrifice | Discard, what: Chosen, players: Value, scope: Scope, key: object) -> None:
    """Each player chooses in turn order, then it all happens together (CR 101.4)."""
    chosen = scope.local("chosen")
    scope.line(f"{chosen}: list[GameObject] = []")
    as_each_player(players, scope, key, lambda s: s.line(f"{chosen} += {own_choice(effect, what, s).code}"))
    scope.values[scope.bindings.made[id(what), "mention"]] = Value(chosen, "object")
    act(effect, scope, call("sacrifice" if isinstance(effect, Sacrifice) else "discard", "ctx", chosen))


def act(effect: Effect, scope: Scope, code: str, *, wait: bool = True) -> None:
    """Write a verb's call, keeping what it returns if later words refer to that."""
    code = f"await {code}" if wait else code
    result, referent = effect.result(), scope.bindings.made.get((id(effect), "result"))
    if result is not None and referent is not None and referent.used:
        sort = "number" if result.kind == "number" else "object"
        record_outcome(effect, scope, f"bool({scope.assign(referent, result.participle, Value(code, sort)).code})")
    elif isinstance(effect, Discard) and isinstance(effect.what, Each):  # even an empty hand can be discarded
        scope.line(code)
        record_outcome(effect, scope, "True")
    elif result is None or not record_outcome(effect, scope, f"bool({code})"):
        scope.line(code)


def _offer(cost: f.Cost, what: str, scope: Scope) -> str:
    payer = scope.actor
    if payer is not YOU and any(isinstance(part, Discard) for part in cost.parts):
        scope.line(f"ctx.keep(payer={payer.code})")
        scope = scope.but(actor=Value('ctx.kept_players("payer")[0]', "player", True))
    return f"await {call('pays', 'ctx', payer.code, literal(what), *scope.emit(cost))}"


@emits(f.May)
def emit_may(effect: f.May, scope: Scope) -> None:
    inner, what = effect.effect, scope.quote(effect.effect, scope.text)
    asked = (id(effect), "outcome") in scope.bindings.made
    if isinstance(inner, f.Pay) or (asked and _is_plain_cost(inner, scope)):  # CR 118.12
        offer = _offer(inner.cost if isinstance(inner, f.Pay) else f.Cost((inner,)), what, scope)
        if not record_outcome(effect, scope, offer):
            scope.line(offer)
        return
    with scope.block(f"if await {call('may', 'ctx', scope.actor.code, literal(what))}:"):
        outcome = scope.bindings.made.get((id(effect), "outcome"))
        first = inner.steps[0] if isinstance(inner, f.Steps) else inner
        if outcome and isinstance(first, _CAN_FAIL):
            scope.bindings.made[id(first), "outcome"] = outcome
            instruct(inner, scope)
        elif outcome and not isinstance(first, Search) and any(isinstance(part, Chosen) for part in walk(first)):
            raise unsupported('"if you do" after a choice that may be impossible')  # CR 608.2d
        else:
            instruct(inner, scope)
            record_outcome(effect, scope, "True")


_CAN_FAIL = (Sacrifice, Discard, Exile, Move, Reveal, Tap, Untap, RemoveCounters)


def _is_plain_cost(effect: Effect, scope: Scope) -> bool:
    """A sacrifice or discard of a fixed number, which is done whole or not at all."""
    if not isinstance(effect, Sacrifice | Discard) or not isinstance(what := effect.what, Chosen):
        return False
    referents = (scope.bindings.made[id(what), "mention"], scope.bindings.made[id(effect), "result"])
    return what.quantity.least == what.quantity.most and not any(referent.used for referent in referents)


@emits(f.UnlessPays)
def emit_unless(effect: f.UnlessPays, scope: Scope) -> None:
    if isinstance(effect.payer, Each | Chosen):
        raise unsupported("several players who may pay")
    payer = scope.ref(effect.payer)

    def write(paying: Scope) -> None:
        with scope.block(f"if {negation(_offer(effect.cost, scope.quote(effect.cost, scope.text), paying))}:"):
            instruct(effect.effect, scope)

    as_each_player(payer, scope, effect, write)


@emits(f.If)
def emit_if(effect: f.If, scope: Scope) -> None:
    test = (
        scope.code(effect.condition) if isinstance(effect.condition, Did) else scope.expression().code(effect.condition)
    )
    with scope.block(f"if {test}:"):
        instruct(effect.then, scope)
    if effect.otherwise is not None:
        with scope.block("else:"):
            instruct(effect.otherwise, scope)


@emits(f.OneOf)
def emit_one_of(effect: f.OneOf, scope: Scope) -> None:
    if any(isinstance(option, Sacrifice | Discard | f.Pay) for option in effect.options):
        raise unsupported("a choice between instructions that may be impossible")  # CR 608.2d
    first, second = effect.options
    labels = [literal(scope.quote(option, type(option).__name__.lower())) for option in effect.options]
    with scope.block(f"if await {call('choose_branch', 'ctx', scope.actor.code, *labels)} == 0:"):
        instruct(first, scope)
    with scope.block("else:"):
        instruct(second, scope)


@emits(f.Repeat)
def emit_repeat(effect: f.Repeat, scope: Scope) -> None:
    with scope.block(f"for _ in range({scope.code(effect.times)}):"):
        instruct(effect.effect, scope)


@emits(f.Where)
def emit_where(effect: f.Where, scope: Scope) -> None:
    if id(effect.effect) not in scope.bindings.loops:
        value = Value(f"max({scope.code(effect.definition)}, 0)", "number")  # CR 107.1b
        scope.assign(id(effect.definition), "x", value)
        scope.drop_unless_used(id(effect.definition))
    instruct(effect.effect, scope)


emits(f.ForEach)(lambda effect, scope: instruct(effect.effect, scope))
emits(f.KeywordAction)(lambda effect, scope: instruct(effect.effect, scope.but(foreign=True)))

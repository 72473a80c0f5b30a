"""Instructions that arrange others, as Python's own `if` and `for`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import pairwise

from cardc.compiler import ir
from cardc.compiler.ir import Referent, Rest
from cardc.compiler.lower.filters import matching
from cardc.compiler.lower.refs import emit_chosen
from cardc.compiler.lower.scope import Scope, Value, emits, noun_name
from cardc.compiler.lower.turn_order import (
    await_choices,
    await_step,
    goes_one_by_one,
    in_step,
    is_offered_to_others,
    needs_step,
)
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, literal
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Arithmetic, Num
from cardc.dsl.ast.base import Effect, Node, Quality, Ref, walk, walk_all
from cardc.dsl.ast.choices import ChooseName, ChooseNumber
from cardc.dsl.ast.keyword_actions import CreateAttached
from cardc.dsl.ast.library import Separate, TurnOverUntil
from cardc.dsl.ast.permissions import LetPlay
from cardc.dsl.ast.qualities import Among, ControlledBy, InZone, Kind, all_of, conjuncts
from cardc.dsl.ast.refs import Actor, Chosen, Each, OwnerOf, Target, TopCards, You, is_plural, sort_of
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import Choose, ChooseWord, DealDamage, EndGame, Untap
from cardc.dsl.ast.zone_verbs import Destroy, Discard, Exile, Mill, Move, Sacrifice, Search, Shuffle

_SEEN_IN_BATCHES = (CreateAttached, CreateTokens, DealDamage, Destroy, EndGame, Exile, Mill, Move, Sacrifice, Shuffle)
_INDIVISIBLE = (Num(0), Num(1))
_KEEPS_TO_ITSELF = (Search, ChooseWord, ChooseName, ChooseNumber, Separate, f.Where)


def instruct(effect: Effect, scope: Scope) -> None:
    _emit_in_full(effect, scope)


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
    if things.sort == "object" and any(
        isinstance(part, LetPlay) and part.duration == "none printed" for part in walk(effect)
    ):
        things = Value(f"await {call('in_chosen_order', 'ctx', things.code)}", "object")
    elif things.sort == "object" and _uses_up_library(effect):
        things = Value(f"await {call('by_controller', 'ctx', things.many)}", "object")
    with _together(effect, scope), scope.block(f"for {name} in {things.code}:"):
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


def _emit_in_full(effect: Effect, scope: Scope) -> None:
    """Before "if you do" or "if you can't" it is a cost, so it is done in full or not at all (CR 118.3, 118.12).

    Before "when you do" it is done as far as it can be, and only all of it triggers that (CR 603.12, 609.3).
    """
    test = _are_there_enough(effect, scope.expression()) if is_asked_about(effect, scope) else ""
    outcome = scope.asked_of(effect, "outcome") if test else None
    if not test:
        scope.emit(effect)
    elif outcome is not None and _only_triggers(outcome, scope):
        enough = scope.assign(object(), "enough", Value(test, "bool"))
        scope.emit(effect)
        scope.assign(outcome, "did", Value(f"{enough.code} and {scope.value_of(outcome).code}", "bool"))
    else:
        with scope.block(f"if {test}:"):
            scope.emit(effect)


def _only_triggers(outcome: Referent, scope: Scope) -> bool:
    parts = [*walk_all(scope.ability.tree)]
    reflexive = {id(part.condition) for part in parts if isinstance(part, f.If) and isinstance(part.then, f.Reflexive)}
    askers = {id(word) for word in parts if outcome in ir.meant_by(word)}
    return bool(askers) and askers <= reflexive


def _are_there_enough(effect: Effect, scope: Scope) -> str:
    """Empty where it cannot be done in part."""
    match effect:
        case Sacrifice(Chosen() as what) | Discard(Chosen() as what) | Exile(Chosen() as what) | Move(Chosen() as what):
            if what.quantity.least not in _INDIVISIBLE:
                return f"len({options_for(effect, what, scope).code}) >= {scope.code(what.quantity.least)}"
        case Exile(TopCards(count=count) as cards) if count not in _INDIVISIBLE:
            return f"len({scope.ref(cards).code}) >= {scope.code(count)}"
        case Mill(count) if count not in _INDIVISIBLE:
            return f"len({scope.actor.code}.library) >= {scope.code(count)}"  # CR 701.17b
    return ""


@contextmanager
def _together(effect: Effect, scope: Scope) -> Iterator[None]:
    """One action on each of several things is one event (CR 608.2f). Only these verbs let a trigger tell."""
    verbs = [part for part in walk(effect) if isinstance(part, Effect) and not part.composite]
    if not goes_one_by_one(effect):
        verbs = [verb for verb in verbs if not isinstance(verb, f.Lasting)]  # starting an effect is no event
    if not isinstance(effect, f.AtOnce) and not (len(verbs) == 1 and isinstance(verbs[0], _SEEN_IN_BATCHES)):
        yield
        return
    assert scope.function is not None
    is_damage = bool(verbs) and all(isinstance(verb, DealDamage) and not _is_read(verb, scope) for verb in verbs)
    scope.line("async with DamageAtOnce(ctx):" if is_damage else "with simultaneously(ctx):")
    scope.function.depth += 1
    yield
    scope.function.depth -= 1


def _is_read(verb: Effect, scope: Scope) -> bool:
    result = scope.ability.defined(verb, "result")
    return is_asked_about(verb, scope) or (result is not None and result.used)


@emits(f.AtOnce)
def emit_at_once(effect: f.AtOnce, scope: Scope) -> None:
    with _together(effect, scope):
        emit_steps(effect, scope)


def record_outcome(effect: Node, scope: Scope, done: str) -> bool:
    """Keep whether it was done, if an "if you do" asks."""
    if referent := scope.asked_of(effect, "outcome"):
        scope.assign(referent, "did", Value(done, "bool"))
    if doers := scope.asked_of(effect, "doers"):
        done = scope.value_of(referent).code if referent else done
        with nullcontext() if done == "True" else scope.block(f"if {done}:"):
            scope.line(f"{scope.value_of(doers).code}.append({scope.actor.code})")
    return referent is not None or doers is not None


def is_asked_about(effect: Node, scope: Scope) -> bool:
    return bool(scope.asked_of(effect, "outcome") or scope.asked_of(effect, "doers"))


@emits(f.Steps)
def emit_steps(effect: f.Steps, scope: Scope) -> None:
    steps = effect.steps
    for offer, after in pairwise(steps):
        if isinstance(offer, f.May) and isinstance(after, Shuffle) and any(isinstance(p, Search) for p in walk(offer)):
            raise unsupported("a shuffle that may or may not be part of the optional search before it")
    for step in steps:
        if step is not steps[0]:
            await_step(scope)
        instruct(step, scope)


def as_each_player(
    players: Value, scope: Scope, key: object, write: Callable[[Scope], None], *, several: bool = False
) -> None:
    if players.one:
        write(scope.but(actor=players))
        return
    name, outer = scope.local("player"), scope.values.pop(key, None)
    with scope.block(f"for {name} in {players.code}:", once=not several):
        scope.values[key] = actor = Value(name, "player", True)
        write(scope.but(actor=actor))
    if outer is not None:
        scope.values[key] = outer


def _as_several_players(players: Value, scope: Scope, key: object, effect: Effect) -> None:
    if players.one or not needs_step(effect):
        with _together(effect, scope):
            as_each_player(players, scope, key, partial(instruct, effect), several=True)
        return
    name, outer = scope.local("player"), scope.values.pop(key, None)
    with in_step(players, name, effect, scope):
        scope.values[key] = actor = Value(name, "player", True)
        instruct(effect, scope.but(actor=actor))
    if outer is not None:
        scope.values[key] = outer


@emits(f.Does)
def emit_does(effect: f.Does, scope: Scope) -> None:
    subject, inner = effect.subject, effect.effect
    if sort_of(subject) == "object":
        if isinstance(subject, Chosen) or (
            isinstance(subject, Each) and scope.ability.referent(subject, "mention").used
        ):
            scope.ref(subject)  # settled once, for all that is said of it
        instruct(inner, scope)
        return
    if isinstance(subject, Chosen) and (subject.quality != Kind("opponent") or subject.at_random or is_plural(subject)):
        raise unsupported("an unnamed player as the subject")
    meant = ir.meant_by(subject)
    key = scope.ability.defined(subject, "mention") or (meant[0] if meant else None)
    if isinstance(subject, Chosen):
        players = scope.assign(key, "opponent", Value("await choose_opponent(ctx)", "player", one=True))
    else:
        players = scope.ref(subject) if isinstance(subject, Target) else scope.expression().ref(subject)
    for part in walk(inner):
        outcome = scope.ability.defined(part, "outcome")
        if isinstance(subject, Each) and outcome and not _asked_within(inner, outcome, scope):
            raise unsupported('"if they do" after several players')
        if doers := scope.ability.defined(part, "doers"):
            scope.values[doers] = scope.start_list("those_who_did", "player")
    if not isinstance(subject, Each):
        if is_plural(subject):
            _as_several_players(players, scope, key, inner)
        else:
            as_each_player(players, scope, key, partial(_with_own_cards, effect))
        return
    rounds = _rounds(inner, scope)
    if len(rounds) > 1 and players.code not in ("ctx.players", "ctx.opponents"):
        players = scope.assign(object(), "players", players)
    for *before, last in rounds:
        if isinstance(last, Sacrifice | Discard | Exile) and _can_wait(last, before):
            _all_at_once(before, last, players, scope, key)
        else:
            _as_several_players(players, scope, key, inner if len(rounds) == 1 else f.steps(*before, last))


def _with_own_cards(effect: f.Does, scope: Scope) -> None:
    """ "The exiled card" is several if the linked ability was copied, and each owner casts their own (CR 607.3)."""
    meant = ir.meant_by(effect.subject.what) if isinstance(effect.subject, OwnerOf) else ()
    if meant and meant[0].origin == "linked" and any(isinstance(part, LetPlay) for part in walk(effect)):
        own = Value(f"[o for o in {scope.value_of(meant[0]).code} if o.owner is {scope.actor.code}]", "object")
        linked = [one for word in walk_all(scope.ability.tree) for one in ir.meant_by(word) if one.origin == "linked"]
        scope.values.update(dict.fromkeys(linked, own))
    instruct(effect.effect, scope)


def _rounds(effect: Effect, scope: Scope) -> list[list[Effect]]:
    """The steps, grouped so that none needs a player's own result from another group. Each group is one loop."""
    rounds: list[list[Effect]] = []
    for step in effect.steps if type(effect) is f.Steps else (effect,):
        words = [word for word in walk_all(step) if not isinstance(word, ir.Loop | ir.DefinedX)]
        meant = {id(referent.node) for word in words for referent in ir.meant_by(word)}
        needed = [n for n, earlier in enumerate(rounds) if any(id(p) in meant for one in earlier for p in walk(one))]
        # What these leave behind is kept for one player at a time.
        needed += [n for n, earlier in enumerate(rounds) if any(isinstance(one, _KEEPS_TO_ITSELF) for one in earlier)]
        first = min(needed, default=len(rounds))
        rounds[first:] = [[*(one for earlier in rounds[first:] for one in earlier), step]]
    return rounds


def _asked_within(effect: Effect, outcome: Referent, scope: Scope) -> bool:
    askers = [word for word in walk_all(scope.ability.tree) if outcome in ir.meant_by(word)]
    return all(any(word is part for part in walk(effect)) for word in askers)


def _can_be_sacrificed(what: Chosen, scope: Scope) -> Quality:
    """The parties to a trigger's event may have left the battlefield since (CR 701.21a)."""
    groups = [part.group for part in conjuncts(what.quality) if isinstance(part, Among)]
    of_event = any(meant.origin == "role" for group in groups for meant in ir.meant_by(group))
    return all_of(ControlledBy(Actor()), InZone("battlefield") if of_event else None)


def options_for(effect: Effect, what: Chosen, scope: Scope) -> Value:
    """What the acting player can pick from, where the verb says more than the noun does."""
    quality = all_of(what.quality, _can_be_sacrificed(what, scope)) if isinstance(effect, Sacrifice) else what.quality
    return matching(quality, scope, "hand" if isinstance(effect, Discard) else None)


def own_choice(effect: Effect, what: Chosen, scope: Scope) -> Value:
    if isinstance(effect, Sacrifice):
        return emit_chosen(what, scope, also=_can_be_sacrificed(what, scope))
    return emit_chosen(what, scope, default="hand" if isinstance(effect, Discard) else None)


def _can_wait(last: Sacrifice | Discard | Exile, before: list[Effect]) -> bool:
    if isinstance(last, Exile) and last != Exile(last.what):
        return False
    return isinstance(last.what, Chosen | Rest) and all(isinstance(step, Choose) for step in before)


def _all_at_once(
    choices: list[Effect], effect: Sacrifice | Discard | Exile, players: Value, scope: Scope, key: object
) -> None:
    """Each player chooses in turn order, then it all happens together (CR 101.4)."""
    what, chosen = effect.what, scope.start_list("chosen", "object").code
    doers = scope.asked_of(effect, "doers")
    scope.shown_by[id(effect)] = None

    def write(acting: Scope) -> None:
        for choice in choices:
            instruct(choice, acting)
        theirs = own_choice(effect, what, acting) if isinstance(what, Chosen) else acting.expression().ref(what)
        if doers is None:
            acting.line(f"{chosen} += {theirs.code}")
            return
        theirs = acting.assign(object(), "theirs", theirs)
        least = what.quantity.least if isinstance(what, Chosen) else Num(0)
        enough = theirs.code if least in _INDIVISIBLE else f"len({theirs.code}) >= {acting.code(least)}"
        with acting.block(f"if {enough}:"):  # in full or not at all (CR 118.3, 118.12)
            acting.line(f"{acting.value_of(doers).code}.append({acting.actor.code})")
            acting.line(f"{chosen} += {theirs.code}")

    as_each_player(players, scope, key, write, several=True)
    scope.values[scope.ability.referent(what, "mention")] = Value(chosen, "object")
    act(effect, scope, call(type(effect).__name__.lower(), "ctx", chosen))


def _is_done_regardless(effect: Effect) -> bool:
    """Even an empty hand can be discarded or exiled, and an untapping that is replaced was chosen (CR 118.12)."""
    if not isinstance(effect, Discard | Untap | Exile) or not isinstance(effect.what, Each):
        return False
    zones = {part.zone for part in conjuncts(effect.what.quality) if isinstance(part, InZone)}
    return not isinstance(effect, Exile) or zones == {"hand"}


def act(effect: Effect, scope: Scope, code: str, *, wait: bool = True, tells: bool = False, keep: bool = False) -> None:
    """Write a verb's call, keeping what it returns if later words refer to that.

    `tells` is for a verb with no result whose call still says whether anything was done.
    """
    await_choices(effect, scope)
    code = f"await {code}" if wait else code
    result, referent = effect.result(), scope.ability.defined(effect, "result")
    if result is not None and referent is not None and (referent.used or keep):
        sort = "number" if result.kind == "number" else "object"
        record_outcome(effect, scope, f"bool({scope.assign(referent, result.participle, Value(code, sort)).code})")
    elif _is_done_regardless(effect):
        scope.line(code)
        record_outcome(effect, scope, "True")
    elif (result is None and not tells) or not record_outcome(effect, scope, f"bool({code})"):
        scope.line(code)


def call_on(function: str, what: Ref, scope: Scope, *more: str, **named: str | bool | None) -> str:
    return call(function, "ctx", scope.ref(what).code, *more, **named)


@emits(f.If)
def emit_if(effect: f.If, scope: Scope) -> None:
    test = (
        scope.code(effect.condition)
        if isinstance(effect.condition, ir.WasDone)
        else scope.expression().code(effect.condition)
    )
    with scope.block(f"if {test}:"):
        instruct(effect.then, scope)
    if effect.otherwise is not None:
        with scope.block("else:"):
            instruct(effect.otherwise, scope)


@emits(f.Repeat)
def emit_repeat(effect: f.Repeat, scope: Scope) -> None:
    times = scope.code(effect.times)
    in_brackets = isinstance(effect.times, Arithmetic) and effect.times.operator != "*"
    with scope.block(f"for _ in {'range' if times.isdigit() else 'repeats'}({times[1:-1] if in_brackets else times}):"):
        instruct(effect.effect, scope)


@emits(f.Process)
def emit_process(effect: f.Process, scope: Scope) -> None:
    again = scope.local("again")
    with scope.block("for _ in repetitions(ctx):", again=again):
        scope.line(f"{again} = False")
        scope.values[f.RepeatProcess] = Value(again, "bool", one=True)
        instruct(effect.effect, scope)


@emits(f.RepeatProcess)
def emit_repeat_process(effect: f.RepeatProcess, scope: Scope) -> None:
    if (again := scope.values.get(f.RepeatProcess)) is None:
        raise unsupported("repeating a process from here")
    scope.line(f"{again.code} = True")


@emits(f.Where)
def emit_where(effect: f.Where, scope: Scope) -> None:
    if x := scope.ability.defined(effect.definition, "x"):
        value = Value(f"max({scope.code(effect.definition)}, 0)", "number", one=True)  # CR 107.1b
        scope.assign(x, "x", value)
        scope.drop_unless_used(x)
    instruct(effect.effect, scope)


emits(f.ForEach)(lambda effect, scope: instruct(effect.effect, scope))


@emits(f.KeywordAction)
def emit_keyword_action(effect: f.KeywordAction, scope: Scope) -> None:
    instruct(effect.effect, scope.but(foreign=True))
    if effect.name == "investigate":  # the one declared action that a trigger event names
        scope.line(call("announce", "ctx", scope.actor.code, literal(effect.name)))

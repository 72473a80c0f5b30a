"""Clauses with a subject, who may be several players."""

from collections.abc import Callable
from functools import partial

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.lower.actions.doing import act, askers, instruct
from cardc.compiler.lower.actions.flow import together
from cardc.compiler.lower.actions.possibility import at_least, own_choice
from cardc.compiler.lower.actions.turn_order import in_step, needs_step
from cardc.compiler.lower.nouns.filters import OPPONENTS, PLAYERS
from cardc.compiler.lower.nouns.refs import CHOSEN_OPPONENT
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Assign
from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect, walk, walk_all
from cardc.dsl.ast.choices import ChooseName, ChooseNumber
from cardc.dsl.ast.library import Separate
from cardc.dsl.ast.needs import INDIVISIBLE
from cardc.dsl.ast.permissions import LetPlay
from cardc.dsl.ast.qualities import Kind
from cardc.dsl.ast.refs import Chosen, Each, OwnerOf, Target, is_plural, sort_of
from cardc.dsl.ast.verbs import Choose, ChooseWord
from cardc.dsl.ast.zone_verbs import Discard, Exile, Sacrifice, Search

_KEEPS_TO_ITSELF = (Search, ChooseWord, ChooseName, ChooseNumber, Separate, f.Where)


def as_each_player(
    players: Value, scope: Scope, key: object, write: Callable[[Scope], None], *, several: bool = False
) -> None:
    if players.one:
        write(scope.but(actor=players))
        return
    name, outer = scope.local("player"), scope.values.pop(key, None)
    with scope.loop(name, players.code, once=not several):
        scope.values[key] = actor = Value(name, "player", True)
        write(scope.but(actor=actor))
    if outer is not None:
        scope.values[key] = outer


def _as_several_players(players: Value, scope: Scope, key: object, effect: Effect) -> None:
    if players.one or not needs_step(effect):
        with together(effect, scope):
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
    key = scope.ability.defined(subject, "mention") or next(iter(ir.meant_by(subject)), None)
    if isinstance(subject, Chosen):
        players = scope.assign(key, "opponent", Value(CHOSEN_OPPONENT, "player", one=True))
    else:
        players = scope.ref(subject) if isinstance(subject, Target) else scope.expression().ref(subject)
    for part in walk(inner):
        outcome = scope.ability.defined(part, "outcome")
        if isinstance(subject, Each) and outcome and not _asked_within(inner, outcome, scope):
            raise unsupported('"if they do" after several players')
        if doers := scope.ability.defined(part, "doers"):
            scope.values[doers] = scope.start_list("those_who_did", "player")
    if isinstance(subject, Each):
        _in_rounds(inner, players, scope, key)
    elif is_plural(subject):
        _as_several_players(players, scope, key, inner)
    else:
        as_each_player(players, scope, key, partial(_with_own_cards, effect))


def _in_rounds(effect: Effect, players: Value, scope: Scope, key: object) -> None:
    rounds = _rounds(effect)
    if len(rounds) > 1 and players.code not in (PLAYERS, OPPONENTS):
        players = scope.assign(object(), "players", players)
    for *before, last in rounds:
        if isinstance(last, Sacrifice | Discard | Exile) and _can_wait(last, before):
            _all_at_once(before, last, players, scope, key)
        else:
            _as_several_players(players, scope, key, effect if len(rounds) == 1 else f.steps(*before, last))


def _with_own_cards(effect: f.Does, scope: Scope) -> None:
    """ "The exiled card" is several if the linked ability was copied, and each owner casts their own (CR 607.3)."""
    meant = ir.meant_by(effect.subject.what) if isinstance(effect.subject, OwnerOf) else ()
    if meant and meant[0].origin == "linked" and any(isinstance(part, LetPlay) for part in walk(effect)):
        own = py("[each for each in $0 if each.owner is $1]", scope.value_of(meant[0]).code, scope.actor.code)
        linked = [one for word in walk_all(scope.ability.tree) for one in ir.meant_by(word) if one.origin == "linked"]
        scope.values.update(dict.fromkeys(linked, Value(own, "object")))
    instruct(effect.effect, scope)


def _rounds(effect: Effect) -> list[list[Effect]]:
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
    return all(any(word is part for part in walk(effect)) for word in askers(outcome, scope))


def _can_wait(last: Sacrifice | Discard | Exile, before: list[Effect]) -> bool:
    if isinstance(last, Exile) and last != Exile(last.what):
        return False
    return isinstance(last.what, Chosen | ir.Rest) and all(isinstance(step, Choose) for step in before)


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
            acting.write(Assign(chosen, theirs.code, "+="))
            return
        theirs = acting.assign(object(), "theirs", theirs)
        least = what.quantity.least if isinstance(what, Chosen) else Num(0)
        # In full or not at all (CR 118.3, 118.12).
        with acting.when(theirs.code if least in INDIVISIBLE else at_least(theirs.code, least, acting)):
            acting.do(py("$0.append($1)", acting.value_of(doers).code, acting.actor.code))
            acting.write(Assign(chosen, theirs.code, "+="))

    as_each_player(players, scope, key, write, several=True)
    scope.values[scope.ability.referent(what, "mention")] = Value(chosen, "object")
    act(effect, scope, call(type(effect).__name__.lower(), CTX, chosen))

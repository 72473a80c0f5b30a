"""Continuous effects with a duration, as calls that start them."""

from collections.abc import Iterable

from cardc.compiler import ir
from cardc.compiler.ir.reads import read_by
from cardc.compiler.lower.changes import changes_code
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.statics.characteristics import after_choosing
from cardc.compiler.lower.statics.continuous import rule_changes, subject_of
from cardc.compiler.lower.values import Value, located
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, conjunction, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr, Name, Symbol
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast import events
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.amounts import Num, Variable
from cardc.dsl.ast.base import Amount, Condition, Node, Ref, walk
from cardc.dsl.ast.conditions import And, Is
from cardc.dsl.ast.flow import Lasting
from cardc.dsl.ast.permissions import ThroughTheirNextTurn, UntilAnotherExiled, WhileExiled
from cardc.dsl.ast.qualities import InZone, nouns_of
from cardc.dsl.ast.refs import Chosen, ControllerOf, Each, Host, Target, This, is_plural, sort_of
from cardc.terms.facets import Facet, names_of

FOREVER = Name("FOREVER")


def duration_of(duration: str | Condition, scope: Scope) -> Expr:
    if isinstance(duration, str):
        return FOREVER if duration in ("none printed", "rest of the game") else constant(duration)
    until = _holds(duration, _settled(_watched(duration), scope).expression())
    watcher = scope.watchers.get(id(duration), until)
    return until if watcher is until else call("unless_lapsed", CTX, watcher, until)


def _holds(duration: Condition, scope: Scope, *first: Expr) -> Symbol:
    present = [scope.ref(what) for what in _watched(duration)]
    tests = [py("$0.live" if one.one else "all(each.live for each in $0)", one.code) for one in present]
    test = conjunction([*first, *tests, scope.code(duration)])
    # An object that it watches ends it by leaving whichever zone it is in.
    reads = (read_by([duration]) | Facet.ZONES) & ~Facet.SOURCE
    declared = None if first or reads & Facet.EFFECTS else call("reading", string(names_of(reads)))
    return scope.define_as(scope.name_for(duration, "so_far_" if first else "while_"), test, "bool", decorator=declared)


def define_watchers(body: ir.Instructions, scope: Scope) -> dict[int, Symbol]:
    """A function for each "for as long as" that can end before the ability resolves (CR 611.2b).

    Those are the ones about nothing but the source and single targets, which `scope` knows.
    """
    targets = [slot.referent for slot in body.targets if not is_plural(slot.phrase)]
    watchers = {}
    for duration in [part.duration for part in walk(body) if isinstance(part, Lasting)]:
        if isinstance(duration, str | WhileExiled | UntilAnotherExiled | ThroughTheirNextTurn):
            continue
        words = [part for part in walk(duration) if isinstance(part, ir.Word | Target | Variable)]
        meant = [word.referent for word in words if isinstance(word, ir.Pronoun)]
        if len(meant) == len(words) and all(not r.moved and (r in targets or isinstance(r.node, This)) for r in meant):
            chosen = [py("bool(ctx.targets)")] if any(r in targets for r in meant) else []
            watchers[id(duration)] = _holds(duration, scope.expression(), *chosen)
    return watchers


def _watched(duration: Condition) -> list[Ref]:
    """The objects that must stay as they are. One that has left was last known so, but is so no more (CR 611.2b)."""
    watched: list[Ref] = []
    for test in duration.parts if isinstance(duration, And) else (duration,):
        if not isinstance(test, Is) or any(isinstance(part, InZone) for part in walk(test)):
            continue
        if isinstance(test.what, This | ir.Pronoun) and sort_of(test.what) == "object" and not is_plural(test.what):
            watched.append(test.what)
    return watched


@emits(Lasting)
def emit_lasting(effect: Lasting, scope: Scope) -> None:
    what, until = effect.continuous, duration_of(effect.duration, scope)
    scope = after_choosing([subject_of(what)] if isinstance(what, c.Affects) else [what], scope)
    if isinstance(what, c.Affects):
        abilities = _modify(what, until, scope)
    elif replacing := [part for part in walk(what) if isinstance(part, r.Replace)]:
        _establish_replacements(effect, replacing, until, scope)
        return
    else:
        if any(isinstance(part, Amount) and not isinstance(part, Num) for part in walk(what)):
            raise unsupported("a measured amount in an effect that lasts")
        abilities = _with_players_fixed(what, scope.detached()).emit(what, ())
    if abilities and effect.duration == "none printed":
        raise unsupported("a rule change with no duration")
    for ability in abilities:
        scope.do(call("establish", CTX, scope.module.constant(scope.name_for(effect)[0], ability), until))


def _modify(what: c.Affects, until: Expr, scope: Scope) -> list[Expr]:
    """Change the characteristics, and give the abilities that stand for any changes to the rules."""
    if changes := [change for change in what.changes if not isinstance(change, c.Restriction)]:
        subject, made = scope.ref(what.subject), changes_code(changes, scope, False)
        entering = scope.replacing is not None and isinstance(scope.replacing.event, events.Enters)
        is_sized = until == FOREVER and any(isinstance(change, c.SetSize) for change in changes)
        if entering and is_sized and subject.is_source:  # this is part of its copiable values (CR 707.2)
            scope.do(call("enter_sized", CTX, *made))
        else:
            scope.do(call("modify", CTX, subject.code, *made, until=until))
    if len(changes) == len(what.changes):
        return []
    return rule_changes(what, _with_players_fixed(what, _remembering(what.subject, scope)), ())


def _establish_replacements(effect: Lasting, replacing: list[r.Replace], until: Expr, scope: Scope) -> None:
    event, once = replacing[0].event, replacing[0].once
    dealer = event.subject if once and isinstance(event, events.DealsDamage) else None
    if isinstance(dealer, Chosen) and "spell" not in nouns_of(dealer.quality):  # spells deal damage one at a time
        raise unsupported('"the next time" for any of several sources that may deal damage at once')
    if effect.duration == "none printed":  # it lasts for as long as the permanent that it is about (CR 400.7)
        if not (isinstance(event, events.Leaves) and isinstance(event.subject, ir.Pronoun)):
            raise unsupported("a replacement effect with no duration")
        once = not is_plural(event.subject)
    for ability in _settled(events.roles_of(event).values(), scope).emit(effect.continuous, ()):
        scope.do(call("establish", CTX, scope.module.constant(scope.name_for(effect)[0], ability), until, once=once))


def _settled(refs: Iterable[Node], scope: Scope) -> Scope:
    """A detached scope in which each of these pronouns is what it stands for now, after any move (CR 400.7j)."""
    later = scope.detached()
    for pronoun in refs:
        is_of_target = isinstance(pronoun, ControllerOf) and any(
            isinstance(r.node, Target) for r in ir.meant_by(pronoun.what)
        )
        if (is_of_target or isinstance(pronoun, Host)) and (named := scope.ability.defined(pronoun, "mention")):
            later.values[named] = later.capture(scope.ref(pronoun))  # CR 608.2h
        if not isinstance(pronoun, ir.Pronoun):
            continue
        referent = pronoun.referent
        if referent.moved or referent.origin == "result":
            later.values[referent] = later.capture(scope.assign(id(pronoun), "moved", located(scope.ref(pronoun).code)))
        elif isinstance(referent.node, Each) and (each := scope.ref(pronoun)).one:
            later.values[referent] = Value(py("$0[0]", later.capture(each).code), each.sort, one=True)
    return later


def _with_players_fixed(effect: Node, later: Scope) -> Scope:
    """ "That player" is who controls the target now, whoever may come to (CR 608.2h)."""
    assert later.outer is not None
    subject = walk(subject_of(effect)) if isinstance(effect, c.Affects) else ()
    for meant in (word.referent for word in (*subject, *walk(effect)) if isinstance(word, ir.Pronoun)):
        is_of_target = isinstance(meant.node, ControllerOf) and isinstance(meant.node.what, Target)
        if is_of_target and meant not in later.values and meant not in later.outer.values:
            later.values[meant] = later.capture(later.outer.expression().ref(meant.node))
    return later


def _remembering(subject: Ref, scope: Scope) -> Scope:
    """A detached scope in which the subject is the object that it has by now become."""
    later = scope.detached()
    if isinstance(subject, ir.Subject) and not isinstance(subject.referent.node, Each):
        value = scope.ref(subject)
        objects = call("objects_among", value.code) if value.sort == "any" else value.code
        later.values[subject.referent] = later.capture(located(objects))
    return later

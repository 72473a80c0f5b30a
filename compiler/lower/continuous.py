"""Continuous effects: as standing abilities and, with a duration, as calls that start them."""

from collections.abc import Iterable, Sequence

from cardc.compiler.ir import Pronoun, Subject
from cardc.compiler.lower.amounts import deferred
from cardc.compiler.lower.characteristics import after_choosing, changes_code
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.scope import RESOLVER, SOURCE, YOU, Scope, Value, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import (
    breakable,
    call,
    conjunction,
    constant,
    literal,
    tuple_of,
)
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast import events
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.abilities import DeclaredKeyword, RulesKeyword
from cardc.dsl.ast.amounts import CountOf, Num
from cardc.dsl.ast.base import Amount, Change, Condition, Node, Ref, children, walk, walk_all
from cardc.dsl.ast.characteristics import BecomeEvery
from cardc.dsl.ast.conditions import And, Is
from cardc.dsl.ast.costs import ExileForValue
from cardc.dsl.ast.exiled import ExileFaceDown
from cardc.dsl.ast.flow import Lasting
from cardc.dsl.ast.qualities import InZone, Kind, asserted, nouns_of
from cardc.dsl.ast.refs import Chosen, ControllerOf, Defending, Each, Host, Several, Target, This, is_plural, sort_of
from cardc.dsl.ast.zone_verbs import Exile

# Restrictions that are "can't" effects on an event (CR 614.17): its class, and the role that the object has in it.
_FORBIDDEN_EVENTS = {"CANT_UNTAP": ("Untapping", "subject"), "CANT_GET_COUNTERS": ("CountersPut", "recipient")}


def standing(kind: str, scope: Scope, conditions: tuple[Node, ...], /, **fields: str | bool | None) -> str:
    if scope.home is not None and scope.outer is None:
        fields["zones"] = f"({constant(scope.home)},)"
    parts = tuple(part for wrapper in conditions for part in children(wrapper) if isinstance(part, Condition))
    if scope.outer is None and (zones := _zones_required(parts)):
        fields["zones"] = zones
    joined = parts[0] if len(parts) == 1 else And(parts) if parts else None
    condition = scope.check("if", joined) if joined else None
    return call(
        kind,
        text=literal(scope.text),
        keyword=literal(scope.keyword) if scope.keyword else None,
        condition=condition,
        **fields,
    )


def _zone_of_source(test: Node) -> str | None:
    match test:
        case Is(This(), InZone(zone)):
            return zone
    return None


def _zones_required(conditions: tuple[Condition, ...]) -> str | None:
    """An ability that says where its source must be works there (CR 113.6b)."""
    tests = [test for one in conditions for test in (one.parts if isinstance(one, And) else (one,))]
    for test in tests:
        if zone := _zone_of_source(test):
            return f"({constant(zone)},)"
    return "ZONES" if any(_zone_of_source(part) for test in tests for part in walk(test)) else None


def _test(ref: Ref, scope: Scope, name: str, sort: str = "object") -> str:
    return f"lambda ctx, {name}: {matches(ref, scope.expression(), name, sort) or 'True'}"


def granted(abilities: tuple[Node, ...], scope: Scope, home: str | None = None) -> list[str]:
    """Abilities for another object. They see nothing of the one that grants them."""
    own = scope.but(granted=True, values={}, outer=None, function=None, actor=YOU, x=None, keyword="", nesting=0)
    own.stem, own.home, own.replacing, own.has_chosen = "granted", home, None, False
    return [code for one in abilities for code in own.but(text=scope.quote(one, scope.text)).emit(one)]


@emits(c.Gain)
def emit_gain(change: c.Gain, scope: Scope, live: bool) -> str:
    hint = "_".join(a.name if isinstance(a, RulesKeyword | DeclaredKeyword) else "ability" for a in change.abilities)
    exiles = any(isinstance(part, Exile | ExileFaceDown | ExileForValue) for part in walk_all(change))
    own = scope.but(gained=True, link=f"given by {scope.face.source.name}" if exiles else "")  # CR 607.1a
    return scope.module.constant(f"gain {hint}", call("Gain", *granted(change.abilities, own)))


def _subject_of(affects: c.Affects, scope: Scope) -> Ref:
    if isinstance(affects.subject, Subject):
        referent = affects.subject.referent
        if isinstance(referent.node, Each) and referent.origin == "mention" and not referent.used:
            return referent.node  # a rule change also reaches what comes later (CR 611.2c)
    return affects.subject


def _rules(affects: c.Affects, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    subject = _subject_of(affects, scope)
    is_spell = c.Restriction("CANT_BE_COUNTERED") in affects.changes
    on_stack = ("CANT_BE_COUNTERED", "UNPREVENTABLE") if is_spell else ("CANT_BE_COUNTERED",)
    return [
        _forbidding(change.rule, subject, scope, conditions)
        if change.rule in _FORBIDDEN_EVENTS
        else standing(
            "ObjectRule" if type(change) is c.Restriction else "CombatRule",
            scope,
            conditions,
            zones="(STACK,)" if change.rule in on_stack and isinstance(subject, This) else None,
            kind=change.rule,
            applies=_test(subject, scope, "it"),
            against=_test(change.against, scope, "other") if change.against else None,
            amount=deferred(change.amount, scope) if change.amount else None,
            **({} if type(change) is c.Restriction else scope.emit(change)),
        )
        for change in affects.changes
        if isinstance(change, c.Restriction)
    ]


def _forbidding(rule: str, subject: Ref, scope: Scope, conditions: tuple[Node, ...]) -> str:
    event, role = _FORBIDDEN_EVENTS[rule]
    test = matches(subject, scope.expression(), f"event.{role}", "any" if role == "recipient" else "object")
    cancel = scope.define(f"{scope.stem}_replace", RESOLVER, scope.text, lambda inner: inner.emit(r.Forbid()))
    fields = {"event": event, "matches": f"lambda ctx, event: {test}", "replace": cancel, "rank": "CANT_RANK"}
    return standing("Replacement", scope, conditions, **fields)


def _check_subject(subject: Ref, changes: Sequence[Change]) -> None:
    if isinstance(subject, Chosen):
        raise unsupported("a continuous effect on these")
    groups = [one for one in (subject.parts if isinstance(subject, Several) else (subject,)) if isinstance(one, Each)]
    elsewhere = any({Kind("card"), Kind("spell")} & {*asserted(group.quality)} for group in groups)
    if elsewhere and any(isinstance(change, c.Gain | c.Control) for change in changes):
        raise unsupported("this change to cards or spells")


def _defines(change: Change) -> bool:
    """Said of its own source with no condition, is it a characteristic-defining ability (CR 604.3a)?"""
    if isinstance(change, c.BecomeTypes):
        return not change.types and not change.supertypes
    return change.defining if isinstance(change, c.SetSize) else isinstance(change, c.BecomeColors | BecomeEvery)


@emits(c.Affects)
def emit_affects(affects: c.Affects, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    abilities = _rules(affects, scope, conditions)
    if changes := [change for change in affects.changes if not isinstance(change, c.Restriction)]:
        _check_subject(affects.subject, changes)
        subject, inner = scope.expression().ref(affects.subject), scope.expression()
        if referent := scope.ability.defined(affects.subject, "mention"):
            inner.values[referent] = Value("it", "object", True)
        defining = subject is SOURCE and not conditions and not scope.gained and all(map(_defines, changes))
        abilities.append(
            standing(
                "Static",
                scope,
                conditions,
                zones="ZONES" if defining and not scope.granted else None,  # CR 604.3
                defining=defining,
                affects=f"lambda ctx: {subject.many}",
                changes=tuple_of(changes_code(changes, inner, True)),
            )
        )
    return abilities


@emits(c.AsLongAs)
def emit_as_long_as(effect: c.AsLongAs, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    of_spell = c.Restriction("CANT_BE_COUNTERED") in walk(effect) and scope.outer is None and not scope.granted
    if of_spell and scope.face.cost and scope.face.cost.xs:
        scope = scope.but(x="ctx.source.cast.x")  # CR 107.3i
    abilities: list[str] = scope.emit(effect.continuous, (*conditions, effect.condition))
    return abilities


emits(c.StaticWhere)(lambda x, s, conditions: s.emit(x.continuous, conditions))
emits(c.Together)(lambda x, s, conditions: [code for part in x.parts for code in s.emit(part, conditions)])


@emits(c.AffectsPlayers)
def emit_affects_players(rule: c.AffectsPlayers, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    if isinstance(rule.players, Defending) and scope.outer is not None:  # it is who defends as the effect begins
        referent = scope.ability.referent(rule.players, "mention")
        scope.values[referent] = scope.capture(scope.outer.ref(rule.players))
    fields = {
        "kind": rule.rule,
        "applies": _test(rule.players, scope, "player", "player"),
        "against": _test(rule.against, scope, "other") if rule.against else None,
        "amount": deferred(rule.amount, scope) if rule.amount else None,
    }
    return [standing("PlayerRule", scope, conditions, **fields)]


def cost_change(amount: Amount, scope: Scope) -> str:
    """A negative result counts as zero, so a reduction never adds to a cost (CR 107.1b)."""
    code = scope.expression().code(amount)
    return code if isinstance(amount, Num | CountOf) else f"max({code}, 0)"


def signed_times(amount: Amount, more: bool, scope: Scope) -> str:
    code = ("" if more else "-") + cost_change(amount, scope)
    return code if isinstance(amount, Num) else f"lambda ctx: {code}"


def duration_of(duration: str | Condition, scope: Scope) -> str:
    if isinstance(duration, str):
        return "FOREVER" if duration in ("none printed", "rest of the game") else constant(duration)
    watched = _watched(duration)

    def write(inner: Scope) -> None:
        later = inner.expression()
        present = [later.ref(what) for what in watched]
        tests = [f"{one.code}.live" if one.one else f"all(o.live for o in {one.code})" for one in present]
        inner.line(f"return {breakable(conjunction([*tests, later.code(duration)]))}")

    signature = "def {}(ctx: Context) -> bool:"
    return _settled(watched, scope).define(f"{scope.stem}_while", signature, scope.quote(duration, scope.text), write)


def _watched(duration: Condition) -> list[Ref]:
    """The objects that must stay as they are. One that has left was last known so, but is so no more (CR 611.2b)."""
    watched: list[Ref] = []
    for test in duration.parts if isinstance(duration, And) else (duration,):
        if not isinstance(test, Is) or any(isinstance(part, InZone) for part in walk(test)):
            continue
        if isinstance(test.what, This | Pronoun) and sort_of(test.what) == "object" and not is_plural(test.what):
            watched.append(test.what)
    return watched


@emits(Lasting)
def emit_lasting(effect: Lasting, scope: Scope) -> None:
    what, until = effect.continuous, duration_of(effect.duration, scope)
    scope = after_choosing([_subject_of(what, scope)] if isinstance(what, c.Affects) else [what], scope)
    if isinstance(what, c.Affects):
        if changes := [change for change in what.changes if not isinstance(change, c.Restriction)]:
            subject, made = scope.ref(what.subject), changes_code(changes, scope, False)
            entering = isinstance(scope.replacing, r.Replace) and isinstance(scope.replacing.event, events.Enters)
            is_sized = until == "FOREVER" and any(isinstance(change, c.SetSize) for change in changes)
            if entering and is_sized and subject is SOURCE:  # this is part of its copiable values (CR 707.2)
                scope.line(call("enter_as", "ctx", call("copiable_values", "ctx", subject.code, *made)))
            else:
                scope.line(call("modify", "ctx", subject.code, *made, until=until))
        abilities = []
        if len(changes) < len(what.changes):
            abilities = _rules(what, _with_players_fixed(what, _remembering(what.subject, scope)), ())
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
        scope.line(call("establish", "ctx", scope.module.constant(f"{scope.stem} effect", ability), until))


def _establish_replacements(effect: Lasting, replacing: list[r.Replace], until: str, scope: Scope) -> None:
    event, once = replacing[0].event, replacing[0].once
    dealer = event.subject if once and isinstance(event, events.DealsDamage) else None
    if isinstance(dealer, Chosen) and "spell" not in nouns_of(dealer.quality):  # spells deal damage one at a time
        raise unsupported('"the next time" for any of several sources that may deal damage at once')
    if effect.duration == "none printed":  # it lasts for as long as the permanent that it is about (CR 400.7)
        if not (isinstance(event, events.Leaves) and isinstance(event.subject, Pronoun)):
            raise unsupported("a replacement effect with no duration")
        once = not is_plural(event.subject)
    for ability in _settled(events.roles_of(event).values(), scope).emit(effect.continuous, ()):
        scope.line(call("establish", "ctx", scope.module.constant(f"{scope.stem} effect", ability), until, once=once))


def _settled(refs: Iterable[Node], scope: Scope) -> Scope:
    """A detached scope in which each of these pronouns is what it stands for now, after any move (CR 400.7j)."""
    later = scope.detached()
    for pronoun in refs:
        if isinstance(pronoun, Host) and (host := scope.ability.defined(pronoun, "mention")):
            later.values[host] = later.capture(scope.ref(pronoun))  # CR 608.2h
        if not isinstance(pronoun, Pronoun):
            continue
        referent = pronoun.referent
        if referent.moved or referent.origin == "result":
            moved = scope.assign(id(pronoun), "moved", Value(f"ctx.locate({scope.ref(pronoun).code})", "object"))
            later.values[referent] = later.capture(moved)
        elif isinstance(referent.node, Each) and (each := scope.ref(pronoun)).one:
            later.values[referent] = Value(f"{later.capture(each).code}[0]", each.sort, one=True)
    return later


def _with_players_fixed(effect: Node, later: Scope) -> Scope:
    """ "That player" is who controls the target now, whoever may come to (CR 608.2h)."""
    assert later.outer is not None
    subject = walk(_subject_of(effect, later)) if isinstance(effect, c.Affects) else ()
    for word in (*subject, *walk(effect)):
        for meant in word.referents if isinstance(word, Pronoun) else ():
            is_of_target = isinstance(meant.node, ControllerOf) and isinstance(meant.node.what, Target)
            if is_of_target and meant not in later.values and meant not in later.outer.values:
                later.values[meant] = later.capture(later.outer.expression().ref(meant.node))
    return later


def _remembering(subject: Ref, scope: Scope) -> Scope:
    """A detached scope in which the subject is the object that it has by now become."""
    later = scope.detached()
    referent = subject.referent if isinstance(subject, Subject) else None
    if referent is not None and not isinstance(referent.node, Each):
        value = scope.ref(subject)
        objects = call("objects_among", value.code) if value.sort == "any" else value.code
        later.values[referent] = later.capture(Value(f"ctx.locate({objects})", "object"))
    return later

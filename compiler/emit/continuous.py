"""Continuous effects: as standing abilities and, with a duration, as calls that start them."""

from cardc.compiler.emit.amounts import deferred
from cardc.compiler.emit.filters import keyword_name, matches
from cardc.compiler.emit.python import (
    call,
    constant,
    constants,
    literal,
    mana_cost,
    tuple_of,
)
from cardc.compiler.emit.scope import SOURCE, YOU, Scope, Value, emits
from cardc.compiler.problem import unsupported
from cardc.dsl.ast import casting, events
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Condition, Node, Ref, children, walk
from cardc.dsl.ast.conditions import And
from cardc.dsl.ast.flow import Lasting
from cardc.dsl.ast.qualities import InZone
from cardc.dsl.ast.refs import Chosen, Each, Pronoun, Subject, This, is_plural

_OFF_BATTLEFIELD = ("card", "spell")


def standing(kind: str, scope: Scope, conditions: tuple[Node, ...], /, **fields: str | bool | None) -> str:
    if any(isinstance(part, InZone) for condition in conditions for part in _tested_of_source(condition)):
        raise unsupported("a static ability that works from another zone")
    if scope.home is not None and scope.outer is None:
        fields["zones"] = f"({constant(scope.home)},)"
    parts = tuple(part for wrapper in conditions for part in children(wrapper) if isinstance(part, Condition))
    joined = parts[0] if len(parts) == 1 else And(parts) if parts else None
    condition = scope.check("if", joined) if joined else None
    return call(
        kind,
        text=literal(scope.text),
        keyword=literal(scope.keyword) if scope.keyword else None,
        condition=condition,
        **fields,
    )


def _tested_of_source(condition: Node) -> list[Node]:
    return [
        part.quality
        for part in walk(condition)
        if isinstance(getattr(part, "what", None), This) and hasattr(part, "quality")
    ]


def _test(ref: Ref, scope: Scope, name: str, sort: str = "object") -> str:
    return f"lambda ctx, {name}: {matches(ref, scope.expression(), name, sort) or 'True'}"


def _size(amount: Amount | None, scope: Scope, live: bool) -> str:
    return "None" if amount is None else deferred(amount, scope, "ctx, it") if live else scope.code(amount)


def _words(words: tuple[str, ...]) -> str | None:
    return constants(words) if words else None


emits(c.Boost, c.SetSize)(
    lambda x, s, live: call(type(x).__name__, _size(x.power, s, live), _size(x.toughness, s, live))
)
emits(c.SwitchSize)(lambda x, s, live: "SwitchSize()")
emits(c.BecomeColors)(lambda x, s, live: call("AddColors" if x.adding else "SetColors", _words(x.colors) or "()"))
emits(c.Lose)(
    lambda x, s, live: (
        "LoseAllAbilities()" if isinstance(x.keywords, str) else call("Lose", *map(keyword_name, x.keywords))
    )
)


emits(c.Rename)(lambda x, s, live: call("Rename", literal(x.name or s.face.source.name)))
emits(c.LoseTypes)(lambda x, s, live: call("LoseTypes", types=_words(x.types), supertypes=_words(x.supertypes)))


@emits(c.Control)
def emit_control(change: c.Control, scope: Scope, live: bool) -> str:
    return "Control()" if scope.actor is YOU else f"GiveControl({scope.actor.code}.seat)"


@emits(c.BecomeTypes)
def emit_become_types(change: c.BecomeTypes, scope: Scope, live: bool) -> str:
    return call(
        "AddTypes" if change.adding else "SetTypes",
        types=_words(change.types),
        subtypes=tuple_of(map(literal, change.subtypes)) if change.subtypes else None,
        supertypes=_words(change.supertypes),
    )


def granted(abilities: tuple[Node, ...], scope: Scope, home: str | None = None) -> list[str]:
    """Abilities for another object. They see nothing of the one that grants them."""
    own = scope.but(granted=True, values={}, outer=None, function=None, actor=YOU, x=None, keyword="", nesting=0)
    own.stem, own.home = "granted", home
    return [code for one in abilities for code in own.but(text=scope.quote(one, scope.text)).emit(one)]


@emits(c.Gain)
def emit_gain(change: c.Gain, scope: Scope, live: bool) -> str:
    hint = "_".join(getattr(ability, "name", "ability") for ability in change.abilities)
    return scope.module.constant(f"gain {hint}", call("Gain", *granted(change.abilities, scope)))


def _subject_of(affects: c.Affects, scope: Scope) -> Ref:
    if isinstance(affects.subject, Subject):
        referent = scope.bindings.meaning[id(affects.subject)][0]
        if isinstance(referent.node, Each) and referent.origin == "mention" and not referent.used:
            return referent.node  # a rule change also reaches what comes later (CR 611.2c)
    return affects.subject


def _rules(affects: c.Affects, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    subject = _subject_of(affects, scope)
    return [
        standing(
            "ObjectRule" if type(change) is c.Restriction else "CombatRule",
            scope,
            conditions,
            zones="(STACK,)" if change.rule == "CANT_BE_COUNTERED" and isinstance(subject, This) else None,
            kind=change.rule,
            applies=_test(subject, scope, "it"),
            against=_test(change.against, scope, "other") if change.against else None,
            amount=deferred(change.amount, scope) if change.amount else None,
            **({} if type(change) is c.Restriction else scope.emit(change)),
        )
        for change in affects.changes
        if isinstance(change, c.Restriction)
    ]


def _on_battlefield(subject: Ref) -> None:
    kinds = [
        getattr(part, "kind", "")
        for part in getattr(getattr(subject, "quality", None), "parts", (getattr(subject, "quality", None),))
    ]
    if isinstance(subject, Chosen) or any(kind in _OFF_BATTLEFIELD for kind in kinds):
        raise unsupported("a continuous effect on these")


@emits(c.Affects)
def emit_affects(affects: c.Affects, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    abilities = _rules(affects, scope, conditions)
    if changes := [change for change in affects.changes if not isinstance(change, c.Restriction)]:
        _on_battlefield(affects.subject)
        subject, inner = scope.expression().ref(affects.subject), scope.expression()
        if referent := scope.bindings.made.get((id(affects.subject), "mention")):
            inner.values[referent] = Value("it", "object", True)
        defining = subject is SOURCE and not conditions and any(getattr(x, "defining", False) for x in changes)
        abilities.append(
            standing(
                "Static",
                scope,
                conditions,
                zones="ZONES" if defining and not scope.granted else None,  # CR 604.3
                defining=defining,
                affects=f"lambda ctx: {subject.many}",
                changes=tuple_of(inner.code(change, True) for change in changes),
            )
        )
    return abilities


emits(c.AsLongAs)(lambda x, s, conditions: s.emit(x.continuous, (*conditions, x.condition)))
emits(c.StaticWhere)(lambda x, s, conditions: s.emit(x.continuous, conditions))
emits(c.Together)(lambda x, s, conditions: [code for part in x.parts for code in s.emit(part, conditions)])


@emits(c.AffectsPlayers)
def emit_affects_players(rule: c.AffectsPlayers, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    if rule.against is not None and any(isinstance(part, InZone) for part in walk(rule.against)):
        raise unsupported("a limit on casting from a zone")
    fields = {
        "kind": rule.rule,
        "applies": _test(rule.players, scope, "player", "player"),
        "against": _test(rule.against, scope, "spell") if rule.against else None,
        "amount": deferred(rule.amount, scope) if rule.amount else None,
    }
    return [standing("PlayerRule", scope, conditions, **fields)]


def signed_times(amount: Amount, more: bool, scope: Scope) -> str:
    code = ("" if more else "-") + scope.expression().code(amount)
    return code if isinstance(amount, Num) else f"lambda ctx: {code}"


@emits(casting.CostChange)
def emit_cost_change(change: casting.CostChange, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    if any(isinstance(part, InZone) for part in walk(change.spells)):
        raise unsupported("a cost change for spells cast from a zone")
    times, applies = signed_times(change.amount, change.more, scope), _test(change.spells, scope, "spell")
    return [standing("CostChange", scope, conditions, applies=applies, mana=mana_cost(change.mana), times=times)]


def duration_of(duration: str | Condition, scope: Scope) -> str:
    if isinstance(duration, str):
        return "FOREVER" if duration == "none printed" else constant(duration)
    return scope.detached().check("while", duration)


@emits(Lasting)
def emit_lasting(effect: Lasting, scope: Scope) -> None:
    what, until = effect.continuous, duration_of(effect.duration, scope)
    if isinstance(what, c.Affects):
        if changes := [change for change in what.changes if not isinstance(change, c.Restriction)]:
            subject = scope.ref(what.subject).code
            scope.line(call("modify", "ctx", subject, *(scope.code(change, False) for change in changes), until=until))
        abilities = _rules(what, _remembering(what.subject, scope), ()) if len(changes) < len(what.changes) else []
    elif replacing := [part for part in walk(what) if isinstance(part, r.Replace)]:
        _establish_replacements(effect, replacing, until, scope)
        return
    else:
        if any(isinstance(part, Amount) and not isinstance(part, Num) for part in walk(what)):
            raise unsupported("a measured amount in an effect that lasts")
        abilities = scope.detached().emit(what, ())
    if abilities and effect.duration == "none printed":
        raise unsupported("a rule change with no duration")
    for ability in abilities:
        scope.line(call("establish", "ctx", scope.module.constant(f"{scope.stem} effect", ability), until))


def _establish_replacements(effect: Lasting, replacing: list[r.Replace], until: str, scope: Scope) -> None:
    later, event, once = scope.detached(), replacing[0].event, replacing[0].once
    if effect.duration == "none printed":  # it lasts for as long as the permanent that it is about (CR 400.7)
        if not (isinstance(event, events.Leaves) and isinstance(event.subject, Pronoun | This)):
            raise unsupported("a replacement effect with no duration")
        once = not is_plural(event.subject)
    for party in events.roles_of(event).values():
        referent = scope.bindings.meaning[id(party)][0] if isinstance(party, Pronoun) else None
        if referent is not None and (referent.moved or referent.origin == "result"):
            moved = scope.assign(id(party), "moved", Value(f"ctx.locate({scope.ref(party).code})", "object"))
            later.values[referent] = later.capture(moved)
        elif isinstance(party, This) and effect.duration == "none printed":
            raise unsupported("a lasting replacement for this object, which may have moved")
    for ability in later.emit(effect.continuous, ()):
        scope.line(call("establish", "ctx", scope.module.constant(f"{scope.stem} effect", ability), until, once=once))


def _remembering(subject: Ref, scope: Scope) -> Scope:
    """A detached scope in which the subject is the object that it has by now become."""
    later = scope.detached()
    referent = scope.bindings.meaning[id(subject)][0] if isinstance(subject, Subject) else None
    if referent is not None and not isinstance(referent.node, Each):
        later.values[referent] = later.capture(Value(f"ctx.locate({scope.ref(subject).code})", "object"))
    return later

"""Continuous effects as static abilities."""

from collections.abc import Sequence

from cardc.compiler import ir
from cardc.compiler.ir.reads import reached_by, read_by_static
from cardc.compiler.lower.changes import changes_code
from cardc.compiler.lower.definitions import Conditions, cast_x, granted, static_ability, zones
from cardc.compiler.lower.events.patterns import party
from cardc.compiler.lower.nouns.amounts import deferred
from cardc.compiler.lower.nouns.filters import matches, predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, call, lazily, string, tuple_of
from cardc.compiler.python.tree import Expr, Local, Name
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.abilities import DeclaredKeyword, RulesKeyword
from cardc.dsl.ast.base import Change, Ref, walk, walk_all
from cardc.dsl.ast.characteristics import BecomeEvery
from cardc.dsl.ast.costs import ExileForValue
from cardc.dsl.ast.exiled import ExileFaceDown
from cardc.dsl.ast.qualities import Kind, asserted, without_copies
from cardc.dsl.ast.refs import Chosen, Defending, Each, Several, This
from cardc.dsl.ast.zone_verbs import Exile
from cardc.terms.facets import names_of

# Restrictions that are "can't" effects on an event (CR 614.17): its class, and the role that the object has in it.
_FORBIDDEN_EVENTS = {"CANT_UNTAP": ("Untapping", "subject"), "CANT_GET_COUNTERS": ("CountersPut", "recipient")}
IT = Local("it")


@emits(c.Gain)
def emit_gain(change: c.Gain, scope: Scope, live: bool) -> Expr:
    hint = "_".join(a.name if isinstance(a, RulesKeyword | DeclaredKeyword) else "ability" for a in change.abilities)
    exiles = any(isinstance(part, Exile | ExileFaceDown | ExileForValue) for part in walk_all(change))
    own = scope.but(gained=True, link=f"given by {scope.face.source.name}" if exiles else "")  # CR 607.1a
    return scope.module.constant(f"gain {hint}", call("Gain", *granted(change.abilities, own)))


def subject_of(affects: c.Affects) -> Ref:
    if isinstance(affects.subject, ir.Subject):
        referent = affects.subject.referent
        if isinstance(referent.node, Each) and referent.origin == "mention" and not referent.used:
            return referent.node  # a rule change also reaches what comes later (CR 611.2c)
    return affects.subject


def rule_changes(affects: c.Affects, scope: Scope, conditions: Conditions) -> list[Expr]:
    subject = subject_of(affects)
    if type(subject) is Each and (spells := without_copies(subject.quality)) is not subject.quality:
        subject = Each(spells)
    is_spell = c.Restriction("CANT_BE_COUNTERED") in affects.changes
    on_stack = ("CANT_BE_COUNTERED", "UNPREVENTABLE") if is_spell else ("CANT_BE_COUNTERED",)
    return [
        _forbidding(change.rule, subject, scope, conditions)
        if change.rule in _FORBIDDEN_EVENTS
        else static_ability(
            "ObjectRule" if type(change) is c.Restriction else "CombatRule",
            scope,
            conditions,
            zones=zones("stack") if change.rule in on_stack and isinstance(subject, This) else None,
            kind=Name(change.rule),
            applies=predicate(subject, scope, "it"),
            against=change.against and predicate(change.against, scope, "other"),
            amount=change.amount and deferred(change.amount, scope),
            **({} if type(change) is c.Restriction else scope.emit(change)),
        )
        for change in affects.changes
        if isinstance(change, c.Restriction)
    ]


def _forbidding(rule: str, subject: Ref, scope: Scope, conditions: Conditions) -> Expr:
    event, role = _FORBIDDEN_EVENTS[rule]
    test = matches(subject, scope.expression(), party(role, scope), "any" if role == "recipient" else "object")
    cancel = scope.define(r.Forbid(), lambda inner: inner.emit(r.Forbid()))
    fields: Fields = {"matches": lazily(test, scope.event), "replace": cancel, "rank": Name("CANT_RANK")}
    fields["own_counters"] = event == "CountersPut" and isinstance(subject, This)
    return static_ability("Replacement", scope, conditions, event=Name(event), **fields)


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
def emit_affects(affects: c.Affects, scope: Scope, conditions: Conditions) -> list[Expr]:
    abilities = rule_changes(affects, scope, conditions)
    if changes := [change for change in affects.changes if not isinstance(change, c.Restriction)]:
        _check_subject(affects.subject, changes)
        subject, inner = scope.expression().ref(affects.subject), scope.expression()
        if referent := scope.ability.defined(affects.subject, "mention"):
            inner.values[referent] = Value(IT, "object", True)
        defining = subject.is_source and not conditions and not scope.gained and all(map(_defines, changes))
        abilities.append(
            static_ability(
                "Static",
                scope,
                conditions,
                zones=Name("ZONES") if defining and not scope.granted else None,  # CR 604.3
                defining=defining,
                affects=Name("this_object") if isinstance(affects.subject, This) else lazily(subject.many),
                changes=tuple_of(changes_code(changes, inner, True)),
                reads=string(names_of(read_by_static(affects.subject, (*conditions, *changes)))),
                reaches=string(names_of(reached)) if (reached := reached_by(affects.subject)) else None,
            )
        )
    return abilities


@emits(c.AsLongAs)
def emit_as_long_as(effect: c.AsLongAs, scope: Scope, conditions: Conditions) -> list[Expr]:
    if scope.outer is None and (x := cast_x(scope)) and c.Restriction("CANT_BE_COUNTERED") in walk(effect):
        scope = scope.but(x=x)  # CR 107.3i
    abilities: list[Expr] = scope.emit(effect.continuous, (*conditions, effect.condition))
    return abilities


emits(c.StaticWhere)(lambda x, s, conditions: s.emit(x.continuous, conditions))
emits(c.Together)(lambda x, s, conditions: [code for part in x.parts for code in s.emit(part, conditions)])


@emits(c.AffectsPlayers)
def emit_affects_players(rule: c.AffectsPlayers, scope: Scope, conditions: Conditions) -> list[Expr]:
    if isinstance(rule.players, Defending) and scope.outer is not None:  # it is who defends as the effect begins
        referent = scope.ability.referent(rule.players, "mention")
        scope.values[referent] = scope.capture(scope.outer.ref(rule.players))
    fields: Fields = {
        "kind": Name(rule.rule),
        "applies": predicate(rule.players, scope, "player", "player"),
        "against": rule.against and predicate(rule.against, scope, "other"),
        "amount": rule.amount and deferred(rule.amount, scope),
    }
    return [static_ability("PlayerRule", scope, conditions, **fields)]

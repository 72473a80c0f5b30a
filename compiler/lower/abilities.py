"""Abilities as definitions for the runtime, with their resolvers as functions."""

import re
from functools import partial

from cardc.compiler import ir
from cardc.compiler.ir import Pronoun, Referent
from cardc.compiler.lower.amounts import deferred
from cardc.compiler.lower.comparisons import split_joint
from cardc.compiler.lower.continuous import duration_of
from cardc.compiler.lower.costs import has_x
from cardc.compiler.lower.events import matcher, pattern_of
from cardc.compiler.lower.filters import matching
from cardc.compiler.lower.flow import instruct
from cardc.compiler.lower.history import define_noted
from cardc.compiler.lower.scope import RESOLVER, Scope, Value, emits, noun_name, reads
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, constant, literal, tuple_of
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import casting, flow, forms
from cardc.dsl.ast.amounts import Num, TimesPaid
from cardc.dsl.ast.base import Node, span_of, walk, walk_all
from cardc.dsl.ast.comparisons import Alike, Joint
from cardc.dsl.ast.conditions import Is, Paid
from cardc.dsl.ast.events import Casts
from cardc.dsl.ast.permissions import OwnPermission
from cardc.dsl.ast.qualities import Among, AnyOf, ExiledWith, InZone, Kind, OtherThan, all_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Located, Target, This, TopCards, is_plural
from cardc.dsl.ast.stack import DivertOnResolving
from cardc.dsl.ast.zone_verbs import Destroy, Exile, Move, Sacrifice

_ACCESSORS = {"object": "ctx.target_objects({})", "player": "ctx.target_players({})", "any": "ctx.targets[{}]"}


def definition(kind: str, scope: Scope, /, **fields: str | int | None) -> list[str]:
    if scope.link and kind in ("Activated", "ManaAbility", "Replacement", "Triggered"):
        fields["link"] = literal(scope.link)
    return [call(kind, text=literal(scope.text), keyword=literal(scope.keyword) if scope.keyword else None, **fields)]


def named(scope: Scope, stem: str) -> Scope:
    return scope.but(stem=re.sub(r"[^a-z]+", "_", scope.keyword).strip("_") + "_ability" if scope.keyword else stem)


def _share_a_zone(target: Target, whose: Kind) -> bool:
    """Several targets "from a player's graveyard" are all from the same one."""
    owners = [part.owner for part in conjuncts(target.quality) if isinstance(part, InZone)]
    return is_plural(target) and any(isinstance(owner, Chosen) and owner.quality == whose for owner in owners)


def _target(target: Target, scope: Scope, divides: Node | None = None, condition: Node | None = None) -> str:
    least, most = target.quantity.least, target.quantity.most
    if most == Num(1) and any(isinstance(part, Alike) and part.aspect != "owner" for part in conjuncts(target.quality)):
        raise unsupported("one target that is compared with nothing")
    of_one_opponent = _share_a_zone(target, Kind("opponent"))
    one_owner = Alike("owner") if of_one_opponent or _share_a_zone(target, Kind("player")) else None
    each, together = split_joint(
        all_of(target.quality, one_owner) if one_owner else target.quality, scope, "ctx, group"
    )
    options = matching(each, scope.expression()).code
    is_from_group = any(isinstance(part, Among) for part in conjuncts(each))  # which may have moved (CR 400.7)
    return call(
        "Target",
        literal(scope.quote(target, "a target")),
        f"lambda ctx: ctx.locate({options})" if is_from_group else f"lambda ctx: {options}",
        together=together,
        of_one_opponent=of_one_opponent and not any(isinstance(part, Joint) for part in conjuncts(target.quality)),
        one_each=any(isinstance(part, Alike) and part.one_each for part in conjuncts(target.quality)),
        least=None if least == Num(1) else deferred(least, scope),
        most=None if most == Num(1) else "None" if most is None else deferred(most, scope),
        divides=deferred(divides, scope) if divides else None,
        only_if=f"lambda ctx: {scope.expression().code(condition)}" if condition else None,
    )


def _may_have_moved(target: Referent, moved: set[bool]) -> bool:
    """Whether it can be an object that was moved as an earlier target. `moved` says of each whether it was a card."""
    return (
        ("card" in target.nouns) in moved
        and target.sort != "player"
        and not any(isinstance(part, OtherThan | ir.Besides) for part in walk(target.node))
    )


def _follows_a_move(target: Referent, body: a.Instructions) -> bool:
    """Whether an instruction that is over before it is named may have moved it, as "exile this card" may (CR 400.7)."""
    if not target.moved or (named := span_of(target.node)) is None:
        return False
    verbs = (Exile, Move) if "card" in target.nouns else (Destroy, Exile, Move, Sacrifice)
    return any(
        isinstance(part, verbs)
        and not isinstance(part.what, Target | TopCards)
        and (span := span_of(part)) is not None
        and span[1] <= named[0]
        for part in walk(body)
    )


def _bring_in(scope: Scope, assignment: str, before_first_use: list[str]) -> None:
    assert scope.function is not None
    _add_once(scope.function.prologue, assignment)
    while before_first_use:
        scope.line(before_first_use.pop())


@emits(ir.Instructions)
def emit_instructions(
    body: ir.Instructions, scope: Scope, effect: Node | None = None, mode: dict[str, str | int | None] | None = None
) -> str:
    """`mode` holds the further fields of one that is a mode."""
    targets, choosing = body.targets, scope.expression()
    referents = [target.referent for target in targets]
    for index, referent in enumerate(referents):
        choosing.values[referent] = Value(_ACCESSORS[referent.sort].format(index), referent.sort)
    noted = define_noted(body, choosing)
    scope = scope.but(noted=noted)
    specs = _specs(targets, referents, choosing.but(noted=noted)) if targets else []

    def write(inner: Scope) -> None:
        assert inner.function is not None
        moved: set[bool] = set()
        for referent in referents:
            name = inner.local(f"target_{noun_name(referent)}")
            line = f"    {name} = {choosing.values[referent].code}"
            may_be_gone = _may_have_moved(referent, moved) or _follows_a_move(referent, body)
            first = [f"ctx.stop_following({name})"] * may_be_gone
            if referent.moved:
                moved.add("card" in referent.nouns)
            inner.values[referent] = Value(name, referent.sort, on_use=partial(_bring_in, inner, line, first))
        instruct(effect or body.effect, inner)  # type: ignore[arg-type]

    text = scope.quote(body, scope.text) if mode is not None else scope.text
    resolver = scope.define(f"{scope.stem}_resolve", RESOLVER, text, write)
    return call(
        "Instructions",
        resolver,
        targets=tuple_of(specs) if specs else None,
        text=None if mode is None else literal(text),
        noted=tuple_of(noted.values()) if noted else None,
        **(mode or {}),
    )


def _specs(targets: tuple[ir.TargetSlot, ...], referents: list[Referent], scope: Scope) -> list[str]:
    """Each is written in a scope that knows only the targets chosen before it."""
    known, specs = dict(scope.values), []
    for referent in referents:
        del known[referent]
    for target, referent in zip(targets, referents, strict=True):
        specs.append(_target(target.phrase, scope.but(values=dict(known)), target.divides, target.only_if))
        known[referent] = scope.values[referent]
    return specs


def _add_once(lines: list[str], line: str) -> None:
    if line not in lines:
        lines.append(line)


def _costs_have_x(scope: Scope, *kinds: type) -> bool:
    printed = scope.face.abilities
    inner: list[Node] = [one for ability in printed for one in getattr(ability, "abilities", (ability,))]
    return any(has_x(one) for one in inner if type(one) in kinds)


def printed_abilities(scope: Scope) -> list[Node]:
    """The face's abilities, with those that its keywords stand for."""
    found = [one for one in scope.face.abilities]
    return [inner for one in found for inner in (one.abilities if isinstance(one, a.DeclaredKeyword) else (one,))]


def spell_has_x(scope: Scope) -> bool:
    """CR 107.3a"""
    return bool(scope.face.cost and scope.face.cost.xs) or _costs_have_x(
        scope, casting.AdditionalCost, casting.AlternativeCost
    )


def morph_has_x(scope: Scope) -> bool:
    """CR 702.37f"""
    return not scope.granted and _costs_have_x(scope, forms.TurnsUp)


@emits(a.Spell)
def emit_spell(spell: a.Spell, scope: Scope) -> list[str]:
    inner = scope.but(stem="spell", x="ctx.x" if spell_has_x(scope) else None)
    only_if = spell.only_if and inner.check("only_if", spell.only_if)
    return definition("SpellAbility", scope, effect=inner.code(spell.body), only_if=only_if)


def home_zones(ability: Node) -> list[str]:
    """An ability that moves its source out of a zone, or asks whether it is there, works there (CR 113.6b, m)."""
    for part in walk(ability):
        if isinstance(part, Located) and isinstance(part.what, This):
            return [part.zone]
        if isinstance(part, Is) and isinstance(part.what, This):
            places = part.quality.parts if isinstance(part.quality, AnyOf) else (part.quality,)
            if zones := [place.zone for place in places if isinstance(place, InZone)]:
                return list(zones)
        if isinstance(part, Sacrifice | Exile | Destroy) and isinstance(part.what, This):
            break  # the ability puts it there itself
        if isinstance(part, flow.Later) and (later := home_zones(part.ability)):
            return later
    return ["battlefield"]


def is_spell(scope: Scope) -> bool:
    return not scope.granted and scope.outer is None and bool({"Instant", "Sorcery"} & set(scope.face.types))


@emits(a.Chapter)
def emit_chapter(chapter: a.Chapter, scope: Scope) -> list[str]:
    """CR 714.2b"""
    scope, abilities = scope.but(stem="chapter"), []
    effect = scope.module.constant("chapter", scope.code(chapter.body))
    for number in chapter.numbers:
        on = tuple_of([call("On", "CountersPut", f"lambda ctx, event: reaches_chapter(ctx, event, {number})")])
        abilities += definition("Triggered", scope, on=on, effect=effect, chapters=f"({number},)")
    return abilities


def _nested(ability: Node, scope: Scope) -> str:
    return scope.module.constant("delayed trigger", scope.detached().but(keyword="").emit(ability)[0])


def _diverting_next(ability: Node, scope: Scope) -> str:
    """It is no trigger, so it does not use the stack."""
    match ability:
        case a.Triggered(Casts() as event, None, a.Instructions(DivertOnResolving(Pronoun() as card, to, None))):
            if card.referent.origin == "role":
                later = named(scope.detached().but(keyword=""), "casts")
                spells = matcher(pattern_of(event, later.expression()), event, later)
                (diversion,) = definition("AsItResolves", later, to=constant(to))
                (waiting,) = definition("DivertsNext", later, matches=spells, diversion=diversion)
                return scope.module.constant("diversion", waiting)
    raise unsupported('"the next time" with more than where the spell goes')


@emits(flow.Later)
def emit_later(effect: flow.Later, scope: Scope) -> None:
    replaces = effect.next_time and any(isinstance(part, DivertOnResolving) for part in walk_all(effect))
    ability = (_diverting_next if replaces else _nested)(effect.ability, scope)
    scope.line(call("establish", "ctx", ability, duration_of(effect.duration, scope), once=effect.once))


emits(flow.Reflexive)(lambda effect, s: s.line(call("trigger_now", "ctx", _nested(effect.ability, s))))
emits(a.Static)(lambda ability, s: named(s, "static").emit(ability.continuous, ()))
emits(a.RulesKeyword)(lambda keyword, s: [call("Keyword", keyword=constant(keyword.name))])
emits(a.Enchant)(lambda enchant, s: definition("Enchant", s.but(keyword="enchant"), target=_target(enchant.target, s)))
emits(casting.CastOnlyIf)(lambda only, s: definition("CastOnlyIf", s, condition=s.check("only_if", only.condition)))


@emits(a.DeclaredKeyword)
def emit_declared(keyword: a.DeclaredKeyword, scope: Scope) -> list[str]:
    inner = scope.but(keyword=keyword.name, foreign=True, own_cost=False)
    if any(isinstance(part, ExiledWith) for part in walk_all(keyword)):  # CR 607.2k
        inner.link = keyword.name
    if _asks_about_own_cost(keyword) and not is_spell(scope):  # each instance has its own (CR 607.2i, 702.175b)
        inner.link = f"{keyword.name} {len(scope.module.definitions)} of {scope.face.source.name}"
        inner.own_cost = True
    return [code for ability in keyword.abilities for code in inner.emit(ability)]


def _asks_about_own_cost(keyword: a.DeclaredKeyword) -> bool:
    has_cost = any(
        isinstance(one, casting.AdditionalCost | casting.AlternativeCost)
        or (isinstance(one, OwnPermission) and (one.terms.instead or one.terms.additional))
        for one in keyword.abilities
    )
    asked = [part for part in walk_all(keyword) if isinstance(part, Paid | TimesPaid)]
    return has_cost and any(part.keyword == keyword.name for part in asked)


@emits(a.Protection)
def emit_protection(protection: a.Protection, scope: Scope) -> list[str]:
    test = scope.expression().code(protection.quality, "source") if protection.quality else ""
    return definition("Protection", scope.but(keyword="protection"), against=f"lambda ctx, source: {test or 'True'}")


reads(Target)

"""Spell abilities, chapters, keywords, and abilities that a resolution creates."""

from cardc.compiler import ir
from cardc.compiler.lower.abilities.instructions import with_effect
from cardc.compiler.lower.costs.costs import spell_has_x
from cardc.compiler.lower.definitions import definition, is_spell
from cardc.compiler.lower.events.parties import matcher, pattern_of
from cardc.compiler.lower.nouns.filters import predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.statics.durations import duration_of
from cardc.compiler.lower.values import ANNOUNCED_X
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, number, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import casting, flow
from cardc.dsl.ast.amounts import TimesPaid
from cardc.dsl.ast.base import Node, walk, walk_all
from cardc.dsl.ast.conditions import Is, Paid
from cardc.dsl.ast.events import Casts
from cardc.dsl.ast.permissions import OwnPermission
from cardc.dsl.ast.qualities import AnyOf, ExiledWith, InZone
from cardc.dsl.ast.refs import Located, This
from cardc.dsl.ast.stack import DivertOnResolving
from cardc.dsl.ast.zone_verbs import Destroy, Exile, Sacrifice


@emits(a.Spell)
def emit_spell(spell: a.Spell, scope: Scope) -> list[Expr]:
    inner = scope.but(kind=a.Spell, x=ANNOUNCED_X if spell_has_x(scope) else None)
    only_if = spell.only_if and inner.check(spell.only_if)
    return with_effect("SpellAbility", spell.body, inner, only_if=only_if)


def home_zones(ability: Node) -> list[str]:
    """An ability that moves its source out of a zone, or asks whether it is there, works there (CR 113.6b, m)."""
    for part in walk(ability):
        if isinstance(part, Located) and isinstance(part.what, This):
            return [part.zone]
        if isinstance(part, Is) and isinstance(part.what, This):
            places = part.quality.parts if isinstance(part.quality, AnyOf) else (part.quality,)
            if stated := [place.zone for place in places if isinstance(place, InZone)]:
                return list(stated)
        if isinstance(part, Sacrifice | Exile | Destroy) and isinstance(part.what, This):
            break  # the ability puts it there itself
        if isinstance(part, flow.Later) and (later := home_zones(part.ability)):
            return later
    return ["battlefield"]


@emits(a.Chapter)
def emit_chapter(chapter: a.Chapter, scope: Scope) -> list[Expr]:
    """CR 714.2b"""
    scope, abilities = scope.but(kind=a.Chapter), []
    effect = scope.module.constant(f"chapter {' '.join(map(str, chapter.numbers))}", scope.code(chapter.body))
    for lore in map(number, chapter.numbers):
        on = py("(On(CountersPut, lambda ctx, event: reaches_chapter(ctx, event, $0)),)", lore)
        abilities += definition("Triggered", scope, on=on, effect=effect, chapters=tuple_of([lore]))
    return abilities


def _nested(ability: Node, scope: Scope) -> Expr:
    return scope.module.constant("delayed trigger", scope.detached().but(keyword="").emit(ability)[0])


def _diverting_next(ability: Node, scope: Scope) -> Expr:
    """It is no trigger, so it does not use the stack."""
    match ability:
        case a.Triggered(Casts() as event, None, a.Instructions(DivertOnResolving(ir.Pronoun() as card, to, None))):
            if card.referent.origin == "role":
                later = scope.detached().but(keyword="")
                spells = matcher(pattern_of(event, later.expression()), event, later)
                (diversion,) = definition("AsItResolves", later, to=constant(to))
                (waiting,) = definition("DivertsNext", later, matches=spells, diversion=diversion)
                return scope.module.constant("diversion", waiting)
    raise unsupported('"the next time" with more than where the spell goes')


@emits(flow.Later)
def emit_later(effect: flow.Later, scope: Scope) -> None:
    replaces = effect.next_time and any(isinstance(part, DivertOnResolving) for part in walk_all(effect))
    ability = (_diverting_next if replaces else _nested)(effect.ability, scope)
    scope.do(call("establish", CTX, ability, duration_of(effect.duration, scope), once=effect.once))


emits(flow.Reflexive)(lambda effect, s: s.do(call("trigger_now", CTX, _nested(effect.ability, s))))
emits(a.Static)(lambda ability, s: s.but(kind=a.Static).emit(ability.continuous, ()))
emits(a.RulesKeyword)(lambda keyword, s: [call("Keyword", keyword=constant(keyword.name))])
emits(casting.CastOnlyIf)(lambda only, s: definition("CastOnlyIf", s, condition=s.check(only.condition)))


@emits(a.DeclaredKeyword)
def emit_declared(keyword: a.DeclaredKeyword, scope: Scope) -> list[Expr]:
    inner = scope.but(keyword=keyword.name, foreign=True, own_cost=False, is_whole_keyword=len(keyword.abilities) == 1)
    if any(isinstance(part, ExiledWith) for part in walk_all(keyword)):  # CR 607.2k
        inner.link = keyword.name
    if _asks_about_own_cost(keyword) and not is_spell(scope):  # each instance has its own (CR 607.2i, 702.175b)
        scope.module.keywords_with_costs += 1
        inner.link = f"{keyword.name} {scope.module.keywords_with_costs} of {scope.face.source.name}"
        inner.own_cost = True
    return [code for ability in keyword.abilities for code in inner.emit(ability)]


def _asks_about_own_cost(keyword: a.DeclaredKeyword) -> bool:
    has_cost = any(
        isinstance(one, casting.AdditionalCost | casting.AlternativeCost)
        or (isinstance(one, OwnPermission) and (one.terms.instead or one.terms.additional))
        for one in keyword.abilities
    )
    return has_cost and any(
        isinstance(part, Paid | TimesPaid) and part.keyword == keyword.name for part in walk_all(keyword)
    )


@emits(a.Protection)
def emit_protection(protection: a.Protection, scope: Scope) -> list[Expr]:
    against = predicate(protection.quality, scope, "source") if protection.quality else py("lambda ctx, source: True")
    return definition("Protection", scope.but(keyword="protection"), against=against)

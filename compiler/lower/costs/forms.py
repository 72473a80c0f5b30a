"""Casting a card with other characteristics, and permanents that are face down."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import act, call_by, call_on, instruct
from cardc.compiler.lower.costs.costs import costs_of, morph_has_x
from cardc.compiler.lower.definitions import definition, granted, is_spell
from cardc.compiler.lower.events.patterns import Pattern
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import ANNOUNCED_X
from cardc.compiler.lower.vocabulary import mana_cost
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import call, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr, Name
from cardc.dsl.ast import forms as f
from cardc.dsl.ast.base import Ability, Effect, walk
from cardc.dsl.ast.qualities import Kind
from cardc.dsl.diagnostics import Code

emits(f.Bestowed)(lambda form, s: Name("bestowed"))
emits(f.IsFaceDown)(lambda test, s, name: call("is_face_down", name))
emits(f.IsTurnedUp)(lambda event, s: Pattern("TurnedUp"))


def _while_face_down(abilities: tuple[Ability, ...], scope: Scope) -> Expr:
    own = scope.but(foreign=True, text="Ward {2}" if scope.keyword in ("", "disguise") else scope.text)
    return scope.module.constant("face down abilities", tuple_of(granted(abilities, own)))


@emits(f.FaceDownForm)
def emit_face_down_form(form: f.FaceDownForm, scope: Scope) -> Expr:
    if not form.abilities:
        return Name("face_down")
    return py("lambda face: face_down(face, *$0)", _while_face_down(form.abilities, scope))


@emits(f.Prototype)
def emit_prototype(one: f.Prototype, scope: Scope) -> list[Expr]:
    scope = scope.but(keyword="prototype")
    return definition("Prototype", scope, cost=mana_cost(one.cost), power=one.power, toughness=one.toughness)


@emits(f.TextChange)
def emit_text_change(change: f.TextChange, scope: Scope) -> list[Expr]:
    """The parser has read the spell's text both ways, and each reading says when it applies."""
    if not is_spell(scope):
        raise Problem(Code.IMPOSSIBLE, "only an instant's or sorcery's own text can be changed by how it is cast")
    return []


def _as_turned_up(effect: Effect, scope: Scope) -> Expr:
    inner = scope.but(x=ANNOUNCED_X if morph_has_x(scope) else None)
    return inner.define(effect, lambda s: instruct(effect, s))


@emits(f.TurnsUp)
def emit_turns_up(way: f.TurnsUp, scope: Scope) -> list[Expr]:
    if scope.granted:
        raise unsupported("granting a way to turn face up")
    costs = costs_of(way.cost, scope.but(x=ANNOUNCED_X))
    return definition("TurnsUp", scope, costs=costs, bonus=way.bonus and _as_turned_up(way.bonus, scope))


emits(f.AsTurnedUp)(lambda ability, s: definition("AsTurnedUp", s, effect=_as_turned_up(ability.effect, s)))


@emits(f.Turn)
def emit_turn(effect: f.Turn, scope: Scope) -> None:
    what = effect.what
    parts = [what, *(referent.node for referent in ir.meant_by(what))]
    is_card = isinstance(what, ir.Pronoun) and (what.noun == "card" or what.participle == "exiled")
    if is_card or any(
        Kind("card") in walk(part) or isinstance(part, Effect) and not isinstance(part, f.Manifest) for part in parts
    ):
        raise unsupported("turning over a card that is not a permanent")
    act(effect, scope, call_on("turn_face_up" if effect.up else "turn_face_down", what, scope), wait=effect.up)


@emits(f.Manifest)
def emit_manifest(effect: f.Manifest, scope: Scope) -> None:
    if effect.what is None:
        act(effect, scope, call_by("manifest_dread", scope))
    else:
        abilities = [_while_face_down(effect.abilities, scope.but(keyword=""))] if effect.abilities else []
        act(effect, scope, call_by("manifest", scope, scope.ref(effect.what).code, *abilities))

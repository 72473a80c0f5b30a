"""Casting a card with other characteristics, and permanents that are face down."""

from cardc.compiler import ir
from cardc.compiler.ir import Pronoun
from cardc.compiler.lower.abilities import definition, is_spell, morph_has_x
from cardc.compiler.lower.continuous import granted
from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.flow import act, instruct
from cardc.compiler.lower.scope import RESOLVER, Scope, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, mana_cost, passes, tuple_of
from cardc.dsl.ast import forms as f
from cardc.dsl.ast.base import Ability, Effect, walk
from cardc.dsl.ast.qualities import Kind
from cardc.dsl.diagnostics import Code

emits(f.Bestowed)(lambda form, s: "bestowed")
emits(f.IsFaceDown)(lambda test, s, name: call("is_face_down", name))
emits(f.IsTurnedUp)(lambda event, s: Pattern("TurnedUp"))


def _while_face_down(abilities: tuple[Ability, ...], scope: Scope) -> str:
    own = scope.but(foreign=True, text="Ward {2}" if scope.keyword in ("", "disguise") else scope.text)
    return scope.module.constant("face down abilities", tuple_of(granted(abilities, own)))


@emits(f.FaceDownForm)
def emit_face_down_form(form: f.FaceDownForm, scope: Scope) -> str:
    return (
        f"lambda face: face_down(face, *{_while_face_down(form.abilities, scope)})" if form.abilities else "face_down"
    )


@emits(f.Prototype)
def emit_prototype(one: f.Prototype, scope: Scope) -> list[str]:
    scope = scope.but(keyword="prototype")
    return definition("Prototype", scope, cost=mana_cost(one.cost), power=one.power, toughness=one.toughness)


@emits(f.TextChange)
def emit_text_change(change: f.TextChange, scope: Scope) -> list[str]:
    """The parser has read the spell's text both ways, and each reading says when it applies."""
    if not is_spell(scope):
        raise Problem(Code.IMPOSSIBLE, "only an instant's or sorcery's own text can be changed by how it is cast")
    return []


def _as_turned_up(effect: Effect, scope: Scope) -> str:
    inner = scope.but(x="ctx.x" if morph_has_x(scope) else None)
    return inner.define("as_turned_up", RESOLVER, scope.text, lambda s: instruct(effect, s))


@emits(f.TurnsUp)
def emit_turns_up(way: f.TurnsUp, scope: Scope) -> list[str]:
    if scope.granted:
        raise unsupported("granting a way to turn face up")
    costs = tuple_of(scope.but(x="ctx.x").emit(way.cost))
    return definition("TurnsUp", scope, costs=costs, bonus=way.bonus and _as_turned_up(way.bonus, scope))


emits(f.AsTurnedUp)(lambda ability, s: definition("AsTurnedUp", s, effect=_as_turned_up(ability.effect, s)))


@emits(f.Turn)
def emit_turn(effect: f.Turn, scope: Scope) -> None:
    parts = [effect.what, *(r.node for r in ir.meant_by(effect.what))]
    is_card = isinstance(effect.what, Pronoun) and (effect.what.noun == "card" or effect.what.participle == "exiled")
    if is_card or any(
        Kind("card") in walk(part) or isinstance(part, Effect) and not isinstance(part, f.Manifest) for part in parts
    ):
        raise unsupported("turning over a card that is not a permanent")
    function = "turn_face_up" if effect.up else "turn_face_down"
    act(effect, scope, call(function, "ctx", scope.ref(effect.what).code), wait=effect.up)


@emits(f.Manifest)
def emit_manifest(effect: f.Manifest, scope: Scope) -> None:
    if effect.what is None:
        act(effect, scope, call("manifest_dread", "ctx", scope.actor.code))
    else:
        abilities = [_while_face_down(effect.abilities, scope.but(keyword=""))] if effect.abilities else []
        act(effect, scope, call("manifest", "ctx", scope.actor.code, scope.ref(effect.what).code, *abilities))


passes("bestowed", "face_down")

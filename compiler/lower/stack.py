"""What is done to spells and abilities on the stack."""

from cardc.compiler.lower.abilities import definition
from cardc.compiler.lower.copying import exceptions_of
from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.filters import matching
from cardc.compiler.lower.flow import act, instruct
from cardc.compiler.lower.scope import RESOLVER, Scope, emits
from cardc.compiler.lower.zone_verbs import counters_by_kind
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, conjunction, constant, tuple_of
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import stack as s
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect, Ref, walk
from cardc.dsl.ast.refs import Chosen, Each, Target

_RETARGETING = {
    "choose new": "choose_new_targets",
    "change all": "change_targets",
    "change one": "change_a_target",
}

emits(s.TimesJustPaid)(lambda amount, scope: "ctx.kept_number(TIMES_PAID)")
emits(s.AtMostYourLibrary)(lambda most, scope: f"min({scope.code(most.amount)}, len(ctx.you.library))")
emits(s.Copies)(lambda event, scope: Pattern("SpellCopied"))


@emits(s.CounterSpell)
def emit_counter(effect: s.CounterSpell, scope: Scope) -> None:
    code = call(
        "counter",
        "ctx",
        scope.ref(effect.what).code,
        to=None if effect.to == "graveyard" else constant(effect.to),
        depth="None" if effect.on_bottom else None,
        counters=counters_by_kind(effect.counters, scope) if effect.counters else None,
        only=f"lambda ctx, spell: {scope.expression().code(effect.only, 'spell')}" if effect.only else None,
    )
    act(effect, scope, code)


def _copiable(what: Ref, scope: Scope) -> str:
    """Only a spell, an ability or a card off the battlefield is copied in this sense."""
    if isinstance(what, Target | Chosen | Each):
        is_among = any(isinstance(part, q.Among) for part in q.conjuncts(what.quality))
        if not is_among and not q.nouns_of(what.quality) & {"spell", "ability", "card"}:
            raise unsupported("copying a permanent in this way")
    return scope.ref(what).code


@emits(s.Copy)
def emit_copy(effect: s.Copy, scope: Scope) -> None:
    times = [] if effect.amount == Num(1) else [scope.code(effect.amount)]
    arguments = ("ctx", scope.actor.code, _copiable(effect.what, scope), *times)
    except_for = tuple_of(exceptions_of(effect.exceptions, scope)) if effect.exceptions else None
    aimed_at = scope.ref(effect.aimed_at).many if effect.aimed_at else None
    code = call("make_copies", *arguments, new_targets=effect.new_targets, except_for=except_for, aimed_at=aimed_at)
    act(effect, scope, code)


@emits(s.CopyForEach)
def emit_copy_for_each(effect: s.CopyForEach, scope: Scope) -> None:
    candidates = matching(effect.candidates, scope).code
    act(effect, scope, call("copy_for_each", "ctx", scope.actor.code, _copiable(effect.what, scope), candidates))


@emits(s.Retarget)
def emit_retarget(effect: s.Retarget, scope: Scope) -> None:
    to = [] if effect.to is None else [scope.ref(effect.to).code]
    act(effect, scope, call(_RETARGETING[effect.how], "ctx", scope.actor.code, scope.ref(effect.what).code, *to))


@emits(s.CastBefore)
def emit_cast_before(amount: s.CastBefore, scope: Scope) -> str:
    earlier = call("cast_before", "ctx", scope.ref(amount.spell).code)
    name, inner = scope.variable("object")
    test = conjunction(inner.code(part, name) for part in q.conjuncts(amount.spells) if part != q.Kind("spell"))
    return f"count({name} for {name} in {earlier} if {test})" if test else f"len({earlier})"


@emits(s.UncounterableIf)
def emit_uncounterable_if(ability: s.UncounterableIf, scope: Scope) -> list[str]:
    has_x = scope.face.cost is not None and scope.face.cost.xs > 0 and not scope.granted
    condition = scope.but(x="ctx.source.cast.x" if has_x else None).check("if", ability.condition)
    fields = {"zones": "(STACK,)", "condition": condition, "applies": "lambda ctx, it: it is ctx.source"}
    kinds = ("CANT_BE_COUNTERED", "UNPREVENTABLE") if ability.unpreventable else ("CANT_BE_COUNTERED",)
    return [code for kind in kinds for code in definition("ObjectRule", scope, kind=kind, **fields)]


def _then(effect: Effect | None, scope: Scope) -> str | None:
    if effect is None:
        return None
    if any(isinstance(part, Target) for part in walk(effect)):
        raise unsupported("a target in what follows a spell's resolving")
    return scope.define(f"{scope.stem}_after", RESOLVER, scope.text, lambda inner: instruct(effect, inner))


@emits(s.AsItResolves)
def emit_as_it_resolves(ability: s.AsItResolves, scope: Scope) -> list[str]:
    condition = scope.check("resolving_if", ability.condition) if ability.condition else None
    return definition(
        "AsItResolves", scope, to=constant(ability.to), condition=condition, then=_then(ability.then, scope)
    )


@emits(s.DivertOnResolving)
def emit_divert(effect: s.DivertOnResolving, scope: Scope) -> None:
    spell = scope.ref(effect.what).code
    (diversion,) = definition("AsItResolves", scope, to=constant(effect.to), then=_then(effect.then, scope.detached()))
    scope.line(call("divert_on_resolving", "ctx", spell, scope.module.constant("diversion", diversion)))

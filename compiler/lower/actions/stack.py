"""What is done to spells and abilities on the stack."""

from cardc.compiler.lower.actions.doing import act, call_by, call_on, instruct
from cardc.compiler.lower.actions.zone_verbs import counters_by_kind
from cardc.compiler.lower.changes import exceptions_of
from cardc.compiler.lower.definitions import cast_x, definition, zones
from cardc.compiler.lower.events.patterns import Pattern
from cardc.compiler.lower.nouns.filters import matching, predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, call, conjunction, count, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, NONE, Expr, Name
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import stack as s
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect, Ref, walk
from cardc.dsl.ast.refs import Chosen, Each, Target

_RETARGETING = {"choose new": "choose_new_targets", "change all": "change_targets", "change one": "change_a_target"}

emits(s.TimesJustPaid)(lambda amount, scope: py('ctx.kept_number("times_paid")'))
emits(s.AtMostYourLibrary)(lambda most, scope: py("min($0, len(ctx.you.library))", scope.code(most.amount)))
emits(s.Copies)(lambda event, scope: Pattern("SpellCopied"))


@emits(s.CounterSpell)
def emit_counter(effect: s.CounterSpell, scope: Scope) -> None:
    code = call(
        "counter",
        CTX,
        scope.ref(effect.what).code,
        to=None if effect.to == "graveyard" else constant(effect.to),
        depth=NONE if effect.on_bottom else None,
        counters=counters_by_kind(effect.counters, scope),
        only=effect.only and predicate(effect.only, scope, "spell"),
    )
    act(effect, scope, code)


def _copiable(what: Ref, scope: Scope) -> Expr:
    """Only a spell, an ability or a card off the battlefield is copied in this sense."""
    if isinstance(what, Target | Chosen | Each):
        is_among = any(isinstance(part, q.Among) for part in q.conjuncts(what.quality))
        if not is_among and not q.nouns_of(what.quality) & {"spell", "ability", "card"}:
            raise unsupported("copying a permanent in this way")
    return scope.ref(what).code


@emits(s.Copy)
def emit_copy(effect: s.Copy, scope: Scope) -> None:
    times = [] if effect.amount == Num(1) else [scope.code(effect.amount)]
    arguments = (_copiable(effect.what, scope), *times)
    except_for = tuple_of(exceptions_of(effect.exceptions, scope)) if effect.exceptions else None
    aimed_at = scope.ref(effect.aimed_at).many if effect.aimed_at else None
    terms: Fields = {"new_targets": effect.new_targets, "except_for": except_for, "aimed_at": aimed_at}
    act(effect, scope, call_by("make_copies", scope, *arguments, **terms))


@emits(s.CopyForEach)
def emit_copy_for_each(effect: s.CopyForEach, scope: Scope) -> None:
    candidates = matching(effect.candidates, scope).code
    act(effect, scope, call_by("copy_for_each", scope, _copiable(effect.what, scope), candidates))


@emits(s.Retarget)
def emit_retarget(effect: s.Retarget, scope: Scope) -> None:
    to = [] if effect.to is None else [scope.ref(effect.to).code]
    act(effect, scope, call_by(_RETARGETING[effect.how], scope, scope.ref(effect.what).code, *to))


@emits(s.CastBefore)
def emit_cast_before(amount: s.CastBefore, scope: Scope) -> Expr:
    earlier = call_on("cast_before", amount.spell, scope)
    name, inner = scope.variable("object")
    test = conjunction(inner.code(part, name) for part in q.conjuncts(amount.spells) if part != q.Kind("spell"))
    return count(name, earlier, test)


@emits(s.UncounterableIf)
def emit_uncounterable_if(ability: s.UncounterableIf, scope: Scope) -> list[Expr]:
    condition = scope.but(x=cast_x(scope)).check(ability.condition)
    fields: Fields = {
        "zones": zones("stack"),
        "condition": condition,
        "applies": py("lambda ctx, it: it is ctx.source"),
    }
    kinds = ("CANT_BE_COUNTERED", "UNPREVENTABLE") if ability.unpreventable else ("CANT_BE_COUNTERED",)
    return [code for kind in kinds for code in definition("ObjectRule", scope, kind=Name(kind), **fields)]


def _then(effect: Effect | None, scope: Scope) -> Expr | None:
    if effect is None:
        return None
    if any(isinstance(part, Target) for part in walk(effect)):
        raise unsupported("a target in what follows a spell's resolving")
    return scope.define(effect, lambda inner: instruct(effect, inner))


@emits(s.AsItResolves)
def emit_as_it_resolves(ability: s.AsItResolves, scope: Scope) -> list[Expr]:
    condition = ability.condition and scope.check(ability.condition)
    return definition(
        "AsItResolves", scope, to=constant(ability.to), condition=condition, then=_then(ability.then, scope)
    )


@emits(s.DivertOnResolving)
def emit_divert(effect: s.DivertOnResolving, scope: Scope) -> None:
    spell = scope.ref(effect.what).code
    (diversion,) = definition("AsItResolves", scope, to=constant(effect.to), then=_then(effect.then, scope.detached()))
    scope.do(call("divert_on_resolving", CTX, spell, scope.module.constant("diversion", diversion)))

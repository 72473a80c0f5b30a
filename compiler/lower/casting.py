"""A spell's additional and alternative costs, what changes its total, and what follows from how it was paid."""

from cardc.compiler.ir import Pronoun
from cardc.compiler.lower.abilities import definition, is_spell, spell_has_x
from cardc.compiler.lower.continuous import signed_times, standing
from cardc.compiler.lower.exiled import linked_trigger
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.scope import SOURCE, Scope, Value, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, literal, mana_cost, tuple_of
from cardc.dsl.ast import casting as c
from cardc.dsl.ast.abilities import Modal
from cardc.dsl.ast.base import Node, walk
from cardc.dsl.ast.costs import NonzeroX
from cardc.dsl.ast.events import Enters
from cardc.dsl.ast.qualities import InZone
from cardc.dsl.ast.refs import Each
from cardc.dsl.ast.verbs import Choose
from cardc.dsl.ast.zone_verbs import Reveal
from cardc.dsl.diagnostics import Code


def _on_card(scope: Scope) -> list[Node]:
    """Every ability of the face, those inside keywords too."""
    found: list[Node] = [*scope.face.abilities]
    return [inner for ability in found for inner in getattr(ability, "abilities", (ability,))]


def _require_modes(scope: Scope) -> None:
    if not any(isinstance(getattr(ability, "body", None), Modal) for ability in _on_card(scope)) or not is_spell(scope):
        raise Problem(Code.IMPOSSIBLE, "this is not a modal spell")


@emits(c.AdditionalCost)
def emit_additional_cost(cost: c.AdditionalCost, scope: Scope) -> list[str]:
    if NonzeroX() in cost.cost.parts and not spell_has_x(scope):
        raise Problem(Code.UNDEFINED_X, "there is no X in this spell's cost")
    if cost.all_modes:
        _require_modes(scope)
    return definition(
        "AdditionalCost",
        scope.but(text=cost.label[0].upper() + cost.label[1:]) if cost.label else scope,
        costs=tuple_of(scope.but(x="ctx.x").emit(cost.cost)),
        optional=cost.optional,
        repeatable=cost.repeatable,
        label=literal(cost.label) if cost.label else None,
        all_modes=cost.all_modes,
        link=literal(scope.link) if scope.link else None,
        when_paid=linked_trigger(cost.when_paid, scope) if cost.when_paid else None,
    )


@emits(c.AlternativeCost)
def emit_alternative_cost(cost: c.AlternativeCost, scope: Scope) -> list[str]:
    return definition(
        "AlternativeCost",
        scope,
        costs=tuple_of(scope.but(x="ctx.x").emit(cost.cost)),
        condition=scope.check("if", cost.condition) if cost.condition else None,
        form=cost.form and scope.code(cost.form),
        flash=cost.flash,
        link=literal(scope.link) if scope.link else None,
    )


@emits(c.Splice)
def emit_splice(splice: c.Splice, scope: Scope) -> list[str]:
    if not is_spell(scope):
        raise Problem(Code.IMPOSSIBLE, "only an instant's or sorcery's text can be spliced")
    onto = f"lambda ctx, spell: {scope.expression().code(splice.onto, 'spell') or 'True'}"
    return definition("Splice", scope, onto=onto, costs=tuple_of(scope.emit(splice.cost)))


def _reads_targets(*code: str | None) -> bool:
    return any("targets_of(" in piece or "current_targets(" in piece for piece in code if piece)


@emits(c.OwnCostChange)
def emit_own_cost_change(change: c.OwnCostChange, scope: Scope) -> list[str]:
    test = change.condition and scope.expression().code(change.condition)
    times = signed_times(change.amount, change.more, scope)
    return definition(
        "OwnCostChange",
        scope,
        mana=mana_cost(change.mana),
        times=times,
        condition=scope.check("if", change.condition) if change.condition else None,
        reads_targets=_reads_targets(test, times),
    )


@emits(c.CostChange)
def emit_cost_change(change: c.CostChange, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    if any(isinstance(part, InZone) for part in walk(change.spells)) or not isinstance(change.spells, Each):
        raise unsupported("a cost change for these spells")
    applies = f"lambda ctx, spell: {matches(change.spells, scope.expression(), 'spell', 'object') or 'True'}"
    fields: dict[str, str | bool | None] = {"applies": applies, "colored_only": change.colored_only}
    if change.mana is not None:
        inner = scope.expression(cost_of="spell")
        if referent := scope.ability.defined(change.spells, "mention"):
            inner.values[referent] = Value("spell", "object", True)
        times = signed_times(change.amount, change.more, inner)
        is_per_spell = any(isinstance(part, c.SpellTargets | c.EarlierSpells | Pronoun) for part in walk(change.amount))
        fields["mana"] = mana_cost(change.mana)
        fields["per_spell" if is_per_spell else "times"] = (
            times.replace("ctx:", "ctx, spell:", 1) if is_per_spell else times
        )
    fields["reads_targets"] = _reads_targets(*map(str, fields.values()))
    fields["extra"] = change.extra and tuple_of(scope.emit(change.extra))
    return [
        standing("CostChange", scope, conditions, **fields, minimum=str(change.minimum) if change.minimum else None)
    ]


def _costed(scope: Scope) -> str:
    """The spell whose cost is being worked out."""
    return str(getattr(scope, "cost_of", SOURCE.code))


@emits(c.SpellTargets)
def emit_spell_targets(amount: c.SpellTargets, scope: Scope) -> str:
    targets = call("targets_of", _costed(scope))
    if amount.quality is None:
        return f"max(len({targets}) - 1, 0)" if amount.beyond_first else f"len({targets})"
    name, inner = scope.variable("object")
    return f"count({name} for {name} in distinct({targets}) if {matches(Each(amount.quality), inner, name, 'any') or 'True'})"


@emits(c.EarlierSpells)
def emit_earlier_spells(amount: c.EarlierSpells, scope: Scope) -> str:
    return f"count(event for event in ctx.game.this_turn(SpellCast) if event.player is {_costed(scope)}.controller)"


@emits(c.ExtraModes)
def emit_extra_modes(amount: c.ExtraModes, scope: Scope) -> str:
    _require_modes(scope)
    return "max(modes_chosen(ctx) - 1, 0)"


@emits(c.PaidLabelled)
def emit_paid_labelled(test: c.PaidLabelled, scope: Scope) -> str:
    if not any(getattr(ability, "label", "") == test.keyword for ability in _on_card(scope)):
        raise Problem(Code.IMPOSSIBLE, f"this card has no {test.keyword}")
    return f"{call('times_paid', scope.ref(test.spell).code, literal(test.keyword))} > 0"


@emits(c.OnceCast)
def emit_once_cast(ability: c.OnceCast, scope: Scope) -> list[str]:
    return list(scope.emit(ability.of_spell if is_spell(scope) else ability.of_permanent))


emits(c.PlayerChosenAsCast)(lambda ref, s: Value("chosen_as_cast(ctx.source)", "player"))


@emits(c.PaidWith)
def emit_paid_with(ref: c.PaidWith, scope: Scope) -> Value:
    parts = [part for ability in _on_card(scope) if isinstance(ability, c.AdditionalCost) for part in walk(ability)]
    if scope.granted or not any(isinstance(part, {"chosen": Choose, "revealed": Reveal}[ref.how]) for part in parts):
        raise Problem(Code.NO_ANTECEDENT, f"nothing is {ref.how} to cast this spell")
    return Value(call("paid_with", SOURCE.code, literal(ref.how)), "object")


@emits(c.TakeOverAttack)
def emit_take_over_attack(effect: c.TakeOverAttack, scope: Scope) -> None:
    if effect.what is not None:
        scope.line(f"await {call('enter_attacking_instead', 'ctx', scope.ref(effect.what).code)}")
    elif isinstance(getattr(scope.replacing, "event", None), Enters):
        scope.line(call("take_over_attack", "ctx.event.subject", 'paid_with(ctx.source, "returned")'))
    else:
        raise unsupported("this outside a replacement of entering")


emits(c.PaidWithLife)(lambda amount, s: "symbols_paid_with_life(ctx.source)")


@emits(c.EnterWithLessLoyalty)
def emit_enter_with_less_loyalty(effect: c.EnterWithLessLoyalty, scope: Scope) -> None:
    if not isinstance(getattr(scope.replacing, "event", None), Enters):
        raise unsupported("this outside a replacement of entering")
    scope.line(call("enter_with_less_loyalty", "ctx.event_as(Entry)", scope.code(effect.amount)))

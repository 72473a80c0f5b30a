"""A spell's additional and alternative costs, what changes its total, and what follows from how it was paid."""

from cardc.compiler import ir
from cardc.compiler.ir.reads import read_by
from cardc.compiler.lower.actions.doing import call_on
from cardc.compiler.lower.costs.costs import costs_of, signed_times, spell_has_x
from cardc.compiler.lower.costs.exiled import linked_trigger
from cardc.compiler.lower.definitions import Conditions, definition, is_spell, static_ability
from cardc.compiler.lower.nouns.filters import matches, predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import ANNOUNCED_X, SOURCE, Value
from cardc.compiler.lower.vocabulary import mana_cost
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import Fields, awaited, call, count, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr
from cardc.dsl.ast import casting as c
from cardc.dsl.ast.abilities import Modal
from cardc.dsl.ast.base import Node, contains, walk
from cardc.dsl.ast.costs import NonzeroX
from cardc.dsl.ast.events import Enters
from cardc.dsl.ast.qualities import InZone, TargetCount, Targets
from cardc.dsl.ast.refs import Each
from cardc.dsl.diagnostics import Code
from cardc.terms.facets import Facet


def _on_card(scope: Scope) -> list[Node]:
    """Every ability of the face, those inside keywords too."""
    return [inner for ability in scope.face.abilities for inner in getattr(ability, "abilities", (ability,))]


def _require_modes(scope: Scope) -> None:
    if not any(isinstance(getattr(ability, "body", None), Modal) for ability in _on_card(scope)) or not is_spell(scope):
        raise Problem(Code.IMPOSSIBLE, "this is not a modal spell")


@emits(c.AdditionalCost)
def emit_additional_cost(cost: c.AdditionalCost, scope: Scope) -> list[Expr]:
    if NonzeroX() in cost.cost.parts and not spell_has_x(scope):
        raise Problem(Code.UNDEFINED_X, "there is no X in this spell's cost")
    if cost.all_modes:
        _require_modes(scope)
    return definition(
        "AdditionalCost",
        scope.but(text=cost.label[0].upper() + cost.label[1:]) if cost.label else scope,
        costs=costs_of(cost.cost, scope.but(x=ANNOUNCED_X)),
        optional=cost.optional,
        repeatable=cost.repeatable,
        label=string(cost.label) if cost.label else None,
        all_modes=cost.all_modes,
        link=string(scope.link) if scope.link else None,
        when_paid=cost.when_paid and linked_trigger(cost.when_paid, scope),
    )


@emits(c.AlternativeCost)
def emit_alternative_cost(cost: c.AlternativeCost, scope: Scope) -> list[Expr]:
    return definition(
        "AlternativeCost",
        scope,
        costs=costs_of(cost.cost, scope.but(x=ANNOUNCED_X)),
        condition=cost.condition and scope.check(cost.condition),
        form=cost.form and scope.code(cost.form),
        flash=cost.flash,
        link=string(scope.link) if scope.link else None,
    )


@emits(c.Splice)
def emit_splice(splice: c.Splice, scope: Scope) -> list[Expr]:
    if not is_spell(scope):
        raise Problem(Code.IMPOSSIBLE, "only an instant's or sorcery's text can be spliced")
    return definition("Splice", scope, onto=predicate(splice.onto, scope, "spell"), costs=costs_of(splice.cost, scope))


def _reads_targets(change: Node) -> bool:
    definitions = [part.referent.node for part in walk(change) if isinstance(part, ir.DefinedX)]
    return any(contains(one, Targets, TargetCount, c.SpellTargets) for one in (change, *definitions))


@emits(c.OwnCostChange)
def emit_own_cost_change(change: c.OwnCostChange, scope: Scope) -> list[Expr]:
    return definition(
        "OwnCostChange",
        scope,
        mana=mana_cost(change.mana),
        times=signed_times(change.amount, change.more, scope),
        condition=change.condition and scope.check(change.condition),
        reads_targets=_reads_targets(change),
    )


@emits(c.CostChange)
def emit_cost_change(change: c.CostChange, scope: Scope, conditions: Conditions) -> list[Expr]:
    if contains(change.spells, InZone) or not isinstance(change.spells, Each):
        raise unsupported("a cost change for these spells")
    fields: Fields = {"applies": predicate(change.spells, scope, "spell"), "colored_only": change.colored_only}
    if change.mana is not None:
        spell, inner = scope.parameter("spell")
        inner.costed = spell
        if referent := scope.ability.defined(change.spells, "mention"):
            inner.values[referent] = Value(spell, "object", True)
        fields["mana"] = mana_cost(change.mana)
        if contains(change.amount, c.SpellTargets, c.EarlierSpells, ir.Pronoun):
            fields["per_spell"] = signed_times(change.amount, change.more, inner, spell)
        else:
            fields["times"] = signed_times(change.amount, change.more, inner)
    fields |= {"reads_targets": _reads_targets(change), "extra": costs_of(change.extra, scope)}
    fields["may_read_x"] = bool(read_by([change.spells, change.amount]) & Facet.COST)
    return [static_ability("CostChange", scope, conditions, **fields, minimum=change.minimum or None)]


@emits(c.SpellTargets)
def emit_spell_targets(amount: c.SpellTargets, scope: Scope) -> Expr:
    targets = call("targets_of", scope.costed)
    if amount.quality is None:
        return py("max(len($0) - 1, 0)" if amount.beyond_first else "len($0)", targets)
    name, inner = scope.variable("object")
    return count(name, call("distinct", targets), matches(Each(amount.quality), inner, name, "any"))


@emits(c.EarlierSpells)
def emit_earlier_spells(amount: c.EarlierSpells, scope: Scope) -> Expr:
    return py("count(cast for cast in ctx.game.this_turn(SpellCast) if cast.player is $0.controller)", scope.costed)


@emits(c.ExtraModes)
def emit_extra_modes(amount: c.ExtraModes, scope: Scope) -> Expr:
    _require_modes(scope)
    return py("max(ctx.modes_chosen - 1, 0)")


emits(c.PaidLabelled)(lambda test, s: py("times_paid($0, $1) > 0", s.ref(test.spell).code, string(test.keyword)))
emits(c.PaidWith)(lambda ref, s: Value(call("paid_with", SOURCE.code, string(ref.how)), "object"))
emits(c.OnceCast)(lambda ability, s: s.emit(ability.of_spell if is_spell(s) else ability.of_permanent))
emits(c.PlayerChosenAsCast)(lambda ref, s: Value(py("chosen_as_cast(ctx.source)"), "player"))
emits(c.PaidWithLife)(lambda amount, s: py("symbols_paid_with_life(ctx.source)"))


def _require_entering(scope: Scope) -> None:
    if scope.replacing is None or not isinstance(scope.replacing.event, Enters):
        raise unsupported("this outside a replacement of entering")


@emits(c.TakeOverAttack)
def emit_take_over_attack(effect: c.TakeOverAttack, scope: Scope) -> None:
    if effect.what is not None:
        scope.do(awaited(call_on("enter_attacking_instead", effect.what, scope)))
    else:
        _require_entering(scope)
        scope.do(py('take_over_attack(ctx.event.subject, paid_with(ctx.source, "returned"))'))


@emits(c.EnterWithLessLoyalty)
def emit_enter_with_less_loyalty(effect: c.EnterWithLessLoyalty, scope: Scope) -> None:
    _require_entering(scope)
    scope.do(py("enter_with_less_loyalty(ctx.event_as(Entry), $0)", scope.code(effect.amount)))

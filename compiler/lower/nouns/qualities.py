"""Qualities as tests of one object or player, which each emitter is given as `name`."""

from cardc.compiler import ir
from cardc.compiler.lower.nouns.filters import any_in, exiled_with, matches, owned_by
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value, as_arrived, located
from cardc.compiler.lower.vocabulary import constant, constants, counter_kind, keyword_name, mana_cost, strings
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import (
    call,
    comparison,
    conjunction,
    disjunction,
    negation,
    number,
    some,
    string,
    tuple_of,
)
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Attribute, Expr, Infix, Name
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.base import Amount, walk_all
from cardc.dsl.ast.verbs import ChooseWord

_STATUSES = {
    "tapped": "$0.tapped",
    "token": "$0.token",
    "commander": "$0.is_commander",
    "attacking": "$0.attacking is not None",
    "blocking": "bool($0.blocking)",
    "blocked": "$0.blocked and $0.attacking is not None",
    "colorless": "not $0.colors",
    "multicolored": "len($0.colors) > 1",
    "monocolored": "len($0.colors) == 1",
    "historic": 'ARTIFACT in $0.types or LEGENDARY in $0.supertypes or "Saga" in $0.subtypes',
    "enchanted": 'any("Aura" in worn.subtypes for worn in attachments_of(ctx, $0))',
    "equipped": 'any("Equipment" in worn.subtypes for worn in attachments_of(ctx, $0))',
    "modified": "is_modified(ctx, $0)",
    "activated": "isinstance($0.ability, Activated)",
    "kicked": '"kicker" in $0.cast.paid',
    "monstrous": '"monstrous" in $0.designations',
    "renowned": '"renowned" in $0.designations',
    "cast": "$0.cast.origin is not None",
    "cast by its owner": "$0.cast.seat == $0.owner.seat",
    "cast in own main phase": "cast_in_own_main_phase(ctx, $0)",
    "loyalty": "isinstance($0.ability, Activated) and $0.ability.loyalty",
    "warped": '"warp" in $0.cast.paid',  # CR 702.185c
    "cast by you": "$0.cast.origin is not None and $0.cast.seat == ctx.you.seat",
    "named": "bool($0.name)",
    "with X": "has_x_in_cost($0)",
    "adventurer": "has_adventure($0)",
    "vanilla": "$0.abilities.are_none",
    "makes mana": "bool(mana_abilities(ctx, $0))",
    "attacking alone": "[creature for creature in ctx.battlefield if creature.attacking is not None] == [$0]",  # CR 506.5
}
_KINDS = {
    "permanent": "bool($0.types & PERMANENT_TYPES)",
    "card": "not $0.token",
    "spell": "$0.is_spell",
    "ability": "$0.ability is not None",
    "source": "True",
    "player": "True",
    "opponent": "$0 is not ctx.you",
}


@emits(q.Status)
def emit_status(status: q.Status, scope: Scope, name: Expr) -> Expr:
    if status.word not in _STATUSES:
        raise unsupported(f'"{status.word}" as a quality')
    return py(_STATUSES[status.word], name)


def compared(measure: Expr, operator: str, amount: Amount, scope: Scope) -> Expr:
    return comparison(measure, operator, scope.code(amount))


emits(q.Kind)(lambda kind, s, name: py(_KINDS[kind.kind], name))
emits(q.AllOf)(lambda joined, s, name: conjunction([s.code(part, name) for part in joined.parts]))
emits(q.AnyOf)(lambda joined, s, name: disjunction([s.code(part, name) for part in joined.parts]))
emits(q.Not)(lambda test, s, name: negation(s.code(test.quality, name)))
emits(q.IsType)(lambda test, s, name: py("$0 in $1.types", constant(test.type), name))
emits(q.HasOwnType)(lambda test, s, name: py("$0 in $1.copiable.types", constant(test.type), name))
emits(q.IsSupertype)(lambda test, s, name: py("$0 in $1.supertypes", constant(test.supertype), name))
emits(q.IsColor)(lambda test, s, name: py("$0 in $1.colors", constant(test.color), name))
emits(q.HasKeyword)(lambda test, s, name: py("$0 in $1.keywords", keyword_name(test.keyword), name))
emits(q.ControlledBy)(lambda test, s, name: matches(test.player, s, Attribute(name, "controller"), "player"))
emits(q.OwnedBy)(lambda test, s, name: owned_by(test.player, s, name))
emits(q.Among)(lambda test, s, name: matches(test.group, s, name, "object"))
emits(q.Named)(lambda test, s, name: py("$0.name == $1", name, string(test.name or s.face.source.name)))
emits(q.HasManaCost)(lambda test, s, name: py("$0.copiable.cost == $1", name, mana_cost(test.cost)))
emits(q.ExiledWith)(lambda test, s, name: Infix(name, "in", exiled_with(test, s)))
emits(q.Attacking)(lambda test, s, name: any_in(call("attacked_by", name), test.defender, s, "any"))
emits(q.Wearing)(lambda test, s, name: any_in(call("attachments_of", CTX, name), test.attachments, s))

emits(q.HasStat)(lambda x, s, name: compared(Attribute(name, x.stat), x.comparison, x.amount, s))
emits(q.HasCounters)(lambda x, s, name: compared(counters_held(name, x.kind), x.comparison, x.amount, s))
emits(q.HasTotalSize)(lambda x, s, name: compared(py("$0.power + $0.toughness", name), x.comparison, x.amount, s))
emits(q.TargetCount)(lambda x, s, name: compared(py("len(targets_of($0))", name), x.comparison, x.amount, s))


@emits(q.HasKinds)
def emit_has_kinds(test: q.HasKinds, scope: Scope, name: Expr) -> Expr:
    return compared(py("len($0($1))", aspect_of(test.aspect, scope), name), test.comparison, test.amount, scope)


@emits(q.HasSymbols)
def emit_has_symbols(test: q.HasSymbols, scope: Scope, name: Expr) -> Expr:
    return compared(call("mana_symbols", name, constants([test.color])), test.comparison, test.amount, scope)


@emits(q.HasParity)
def emit_has_parity(test: q.HasParity, scope: Scope, name: Expr) -> Expr:
    measure = counters_held(name, None) if test.stat == "counters" else Attribute(name, test.stat)
    return py("$0 % 2 == $1", measure, number(int(test.odd)))


@emits(q.Above)
def emit_above(test: q.Above, scope: Scope, name: Expr) -> Expr:
    return py("$0 == 1" if test.directly else "$0 > 0", call("height_above", name, scope.ref(test.card).code))


@emits(q.AbilityOf)
def emit_ability_of(test: q.AbilityOf, scope: Scope, name: Expr) -> Expr:
    return conjunction([py(_KINDS["ability"], name), matches(test.source, scope, call("source_of", name), "object")])


@emits(q.IsSubtype)
def emit_is_subtype(test: q.IsSubtype, scope: Scope, name: Expr) -> Expr:
    listed = py("$0 in $1.subtypes", string(test.subtype), name)
    if scope.module.own_subtypes.get(test.subtype) == "Creature":  # CR 702.73a
        return py("$0 or CREATURE_TYPES <= $1.subtypes", listed, name)
    return listed


def counters_held(name: Expr, kind: str | None) -> Expr:
    return py("$0.counter_count($1)", name, counter_kind(kind)) if kind else py("$0.counter_count()", name)


def aspect_of(aspect: a.Aspect, scope: Scope) -> Expr:
    name = Attribute(Name("Aspect"), aspect.replace(" ", "_"))
    declared = declared_subtypes(scope) if aspect in ("creature type", "land type") else None
    return py("lambda it: $0(it, $1)", name, declared) if declared else name


def declared_subtypes(scope: Scope) -> Expr | None:
    pairs = [*map(strings, sorted(scope.module.own_subtypes.items()))]
    return scope.module.constant("declared subtypes", tuple_of(pairs)) if pairs else None


def declared_types(family: str, scope: Scope) -> Expr | None:
    """What the author's files add to a family of subtypes."""
    own = [name for name, kind in scope.module.own_subtypes.items() if family == f"{kind.lower()} type"]
    return strings(sorted(own)) if own else None


@emits(q.CreatedWith)
def emit_created_with(test: q.CreatedWith, scope: Scope, name: Expr) -> Expr:
    if scope.granted:
        raise unsupported("tokens created with another object")
    return py("$0.created_by is ctx.source", name)


@emits(q.CastFrom)
def emit_cast_from(test: q.CastFrom, scope: Scope, name: Expr) -> Expr:
    there = conjunction([py("$0.cast.origin == $1", name, constant(test.zone)), owned_by(test.owner, scope, name)])
    return conjunction([py(_STATUSES["cast"], name), negation(there)]) if test.elsewhere else there


@emits(q.EnteredFrom)
def emit_entered_from(test: q.EnteredFrom, scope: Scope, name: Expr) -> Expr:
    return conjunction(
        [py("entered_from(ctx, $0) == $1", name, constant(test.zone)), owned_by(test.owner, scope, name)]
    )


@emits(q.InZone)
def emit_in_zone(test: q.InZone, scope: Scope, name: Expr) -> Expr:
    return conjunction([py("$0.live and $0.zone == $1", name, constant(test.zone)), owned_by(test.owner, scope, name)])


@emits(q.AttachedTo)
def emit_attached_to(test: q.AttachedTo, scope: Scope, name: Expr) -> Expr:
    if not isinstance(test.host, r.Chosen | r.Each):
        return py("$0 in attachments_of(ctx, $1)", name, scope.ref(test.host).code)
    host, inner = scope.variable("object")
    is_object = r.sort_of(test.host) == "object"
    hosts = py("ctx.battlefield" if is_object else "list[Entity]([*ctx.players, *ctx.battlefield])")
    fits = matches(test.host, inner, host, "object" if is_object else "any")
    return some(host, hosts, conjunction([py("$0.attached_to is $1", name, host), fits]))


@emits(q.InCombatWith)
def emit_in_combat_with(test: q.InCombatWith, scope: Scope, name: Expr) -> Expr:
    return any_in(Attribute(name, "blocking" if test.how == "blocking" else "blockers"), test.creature, scope)


@emits(q.Targets)
def emit_targets(test: q.Targets, scope: Scope, name: Expr) -> Expr:
    found = any_in(call("current_targets", name), test.what, scope, "any")
    return py("len(distinct(targets_of($0))) == 1 and $1", name, found) if test.only else found


@emits(q.OtherThan, ir.Besides)
def emit_other_than(test: q.OtherThan | ir.Besides, scope: Scope, name: Expr, is_card: bool = False) -> Expr:
    """A card is not other than the permanent that it was, if the ability saw it go (CR 400.7e)."""
    if isinstance(test, ir.Besides):
        values = [scope.value_of(referent) for referent in test.referents]
        if test.as_arrived and not is_card:
            values = [as_arrived(value.code) for value in values]
        # A group, and what was picked from it, both hold the cards as they were.
        is_card &= not any(test.referent in group.picks for group in scope.ability.definitions.values())
    elif test.what is None:
        raise unsupported('"other" in this place')
    elif isinstance(test.what, r.Chosen | r.Each | r.Several):
        return negation(matches(test.what, scope, name, r.sort_of(test.what)))
    else:
        values = [scope.ref(test.what)]
    if is_card:
        values = [located(value.code) if value.sort == "object" else value for value in values]
    return conjunction(_is_not(name, value, scope) for value in values)


def _is_not(name: Expr, value: Value, scope: Scope) -> Expr:
    if {scope.tested, value.sort} == {"object", "player"}:
        return TRUE
    if value.is_source and scope.tests_earlier_spell:
        return py("$0 is not spell_that_became(ctx, ctx.source)", name)
    return Infix(name, "is not" if value.one else "not in", value.code)


@emits(q.OfChosen)
def emit_of_chosen(test: q.OfChosen, scope: Scope, name: Expr) -> Expr:
    if test.what != "color" and "card type" in _words_chosen(scope):
        return py("bool($0.types.intersection(chosen_types(ctx)))", name)
    return of_chosen(test.what, name, scope)


def of_chosen(what: str, name: Expr, scope: Scope) -> Expr:
    """A test of its colours or its subtypes."""
    if what == "color":
        return py("bool($0.colors.intersection(chosen_colors(ctx)))", name)
    if what == "creature type" or (what == "type" and "creature type" in _words_chosen(scope)):
        return call("has_chosen_type", CTX, name)
    return py("bool($0.subtypes.intersection(chosen_types(ctx)))", name)


def _words_chosen(scope: Scope) -> set[str]:
    return {part.what for one in scope.face.abilities for part in walk_all(one) if isinstance(part, ChooseWord)}

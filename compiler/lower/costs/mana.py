"""Adding mana, the strings attached to it, and what has been spent."""

from collections.abc import Iterable, Sequence

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import call_by
from cardc.compiler.lower.costs.spending import expense_test
from cardc.compiler.lower.definitions import Conditions, static_ability
from cardc.compiler.lower.events.parties import matcher, pattern_of
from cardc.compiler.lower.events.patterns import Pattern, party
from cardc.compiler.lower.nouns.filters import matching, predicate
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import YOU
from cardc.compiler.lower.vocabulary import constant, mana_symbol
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import (
    ONE,
    Fields,
    awaited,
    call,
    conjunction,
    count,
    lazily,
    list_of,
    number,
    string,
    tuple_of,
)
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Attribute, Conditional, Expr, Infix, Literal, Local, Name, uses
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import flow as f
from cardc.dsl.ast import mana as m
from cardc.dsl.ast.base import Ability, Effect, EventPattern, Node, Ref, contains, walk
from cardc.dsl.ast.events import alternatives
from cardc.dsl.ast.qualities import Kind
from cardc.dsl.ast.refs import Chosen, Each, Target, sort_of
from cardc.dsl.ast.verbs import Choose, ChooseWord
from cardc.dsl.ast.zone_verbs import Reveal
from cardc.dsl.diagnostics import Code
from cardc.terms.mana import MANA_TYPES
from cardc.terms.words import COLORS

_UNIT = Local("unit")


def _symbols(kinds: Iterable[str]) -> Expr:
    return tuple_of(map(mana_symbol, kinds))


def _kinds(kinds: tuple[str, ...]) -> Expr:
    return Name("MANA_TYPES") if kinds == MANA_TYPES else Name("COLORS") if kinds == COLORS else _symbols(kinds)


def _unless_one(amount: Expr) -> list[Expr]:
    return [] if amount == ONE else [amount]


def _each_one_of(kinds: Expr, amount: Expr) -> Expr:
    """In "one mana of any color for each ...", each is chosen by itself."""
    return call("any_one_of", kinds) if amount == ONE else call("any_combination", amount, kinds)


@emits(m.Symbols)
def emit_symbols(mana: m.Symbols, scope: Scope, amount: Expr) -> Expr:
    if not isinstance(amount, Literal):
        if mana.options[1:]:  # "{B} or {G} for each ..."
            if any(len(option) != 1 for option in mana.options):
                raise unsupported("a choice of several mana for each of something")
            return _each_one_of(_symbols(option[0] for option in mana.options), amount)
        amount = call("mana_count", amount)
    return list_of(
        _symbols(option) if amount == ONE else Infix(_symbols(option), "*", amount) for option in mana.options
    )


@emits(m.AnyMana)
def emit_any_mana(mana: m.AnyMana, scope: Scope, amount: Expr) -> Expr:
    match mana.how:
        case "chosen color":
            return call("any_one_of", py("chosen_colors(ctx)"), *_unless_one(amount))
        case "commander's color":
            return _each_one_of(py("commander_colors(ctx.you)"), amount)  # CR 903.4f
        case "one color":
            return call("any_color", *_unless_one(amount))
        case "different colors":
            return call("different_colors", amount)
        case "combination":
            if not set(mana.kinds) <= set(MANA_TYPES):
                raise Problem(Code.IMPOSSIBLE, "only {W}, {U}, {B}, {R}, {G} and {C} can be added")
            if amount == ONE and not mana.kinds:
                return call("any_color")
            return call("any_combination", amount, *([_symbols(mana.kinds)] if mana.kinds else []))


@emits(m.KindsOf)
def emit_kinds_of(mana: m.KindsOf, scope: Scope, amount: Expr) -> Expr:
    kinds = {
        "colors": "colors_among($0)",
        "colors producible": "could_produce(ctx, $0, COLORS)",
        "types producible": "could_produce(ctx, $0)",
    }
    return _each_one_of(py(kinds[mana.how], scope.ref(mana.objects).code), amount)


@emits(m.Produced)
def emit_produced(mana: m.Produced, scope: Scope, amount: Expr) -> Expr:
    tapped = [
        part.subject for ability in scope.face.abilities for part in walk(ability) if isinstance(part, m.TapsForMana)
    ]
    if not any(referent.node is one for one in tapped for referent in ir.meant_by(mana.source)):
        raise unsupported("the mana produced by something other than what was tapped")
    return _each_one_of(py("distinct(ctx.event_as(ManaAdded).mana)"), amount)


emits(m.EitherMana)(lambda mana, s, amount: py("[*$0, *$1]", s.code(mana.one, amount), s.code(mana.other, amount)))


def _ways(effect: m.AddMana, scope: Scope) -> Expr:
    return scope.code(effect.mana, scope.code(effect.amount))


def _terms(effect: m.AddMana, scope: Scope) -> Expr | None:
    def rider(ability: Ability | None) -> Expr | None:
        return ability and scope.module.constant("on spending", scope.detached().but(keyword="").emit(ability)[0])

    if not any(_strings_attached(effect)):
        return None
    return call(
        "ManaTerms",
        only_for=effect.only_for and expense_test(effect.only_for, scope.detached() if scope.function else scope),
        if_spent=rider(effect.if_spent),
        when_spent=rider(effect.when_spent),
        lasts=constant(effect.lasts) if effect.lasts else None,
    )


@emits(m.AddMana)
def emit_add_mana(effect: m.AddMana, scope: Scope) -> None:
    terms = _terms(effect, scope)
    scope.do(awaited(call_by("add_mana", scope, _ways(effect, scope), terms=terms)))


def _foreseen(effect: Effect, scope: Scope) -> Expr | None:
    """The ways in which an instruction that only adds mana would do so, as one expression."""
    match effect:
        case m.AddMana():
            return _ways(effect, scope)
        case f.Where(inner, _):
            return _foreseen(inner, scope)
        case f.If(condition, m.AddMana() as then, Effect() as otherwise) if rest := _foreseen(otherwise, scope):
            return Conditional(_ways(then, scope), scope.code(condition), rest)
    return None


def _depends_on_payment(effect: Effect) -> bool:
    meant = [one for word in walk(effect) if not isinstance(word, ir.DefinedX) for one in ir.meant_by(word)]
    return any(one.origin in ("cost", "number") for one in meant)


def mana_ability_fields(body: a.Instructions, scope: Scope) -> Fields:
    """Split off what a mana ability adds, where that is known before its cost is paid, so that payment can plan."""
    first, *rest = body.effect.steps if isinstance(body.effect, f.Steps) else (body.effect,)
    added = _additions(first)
    is_uniform = len({_strings_attached(one) for one in added}) == 1
    is_needed_later = bool(rest) and (isinstance(first, f.Where) or bool(scope.asked_of(first, "outcome")))
    is_known = is_uniform and not is_needed_later and not _depends_on_payment(first)
    if (options := _foreseen(first, scope.expression()) if is_known else None) is None:
        kinds = {
            kind for part in walk(body) if isinstance(part, m.Symbols) for option in part.options for kind in option
        }
        if any(isinstance(part, m.ManaWays) and not isinstance(part, m.Symbols) for part in walk(body)):
            kinds.update(COLORS)
        forecast = _forecast((first, *rest), scope)
        restriction = _additions(body)[0].only_for if forecast else None
        return {
            "forecast": forecast,
            "terms": restriction and call("ManaTerms", only_for=expense_test(restriction, scope)),
            "kinds": _kinds(tuple(kind for kind in MANA_TYPES if kind in kinds)),
            "effect": scope.code(body),
        }
    return {
        "produces": lazily(options) if uses(options, CTX) else options,
        "forecast": _forecast((first, *rest), scope) if rest and isinstance(rest[0], m.AddMana) else None,
        "terms": _terms(added[0], scope),
        "effect": scope.code(body, f.steps(*rest)) if rest else None,
    }


def _additions(root: Node) -> list[m.AddMana]:
    return [part for part in walk(root) if isinstance(part, m.AddMana)]


def _forecast(steps: Sequence[Effect], scope: Scope) -> Expr | None:
    """The ways in which the opening instructions can add mana, if their choices are made to that end."""
    inner, chooses_color, found = scope.expression(), False, list[Expr]()
    choice, *after = steps
    match choice:
        case ChooseWord("color", (), ()):
            steps, chooses_color = after, True
        case Choose(Chosen(Kind("player")) as player):
            steps = [step.effect for step in after[:1] if isinstance(step, f.Does) and _means(step.subject, player)]
        case Reveal(Chosen(quality, quantity)) if quantity.most is None:
            steps, inner.values[scope.ability.referent(choice, "result")] = after, matching(quality, inner)
    if len({one.only_for for step in steps for one in _additions(step)}) != 1:
        return None
    for step in steps:
        if (ways := _foreseen(step, inner)) is None:
            break
        found.append(ways)
    if not found:
        return None
    forecast = lazily(call("in_turn", *found) if found[1:] else found[0])
    return lazily(call("with_each_color", CTX, forecast)) if chooses_color else forecast


def _means(word: Ref, player: Ref) -> bool:
    return [referent.node for referent in ir.meant_by(word)] == [player]


def _strings_attached(effect: m.AddMana) -> tuple[object, ...]:
    return effect.only_for, effect.if_spent, effect.when_spent, effect.lasts


def mana_trigger_fields(ability: a.Triggered, scope: Scope) -> Fields | None:
    """None unless it is a mana ability (CR 605.1b)."""
    events = alternatives(ability.event) if isinstance(ability.event, EventPattern) else ()
    if not any(isinstance(event, m.TapsForMana) for event in events):
        return None
    if not contains(ability.body, m.AddMana) or contains(ability.body, Target):
        return None
    if len(events) > 1 or ability.per_turn or not isinstance(ability.body, a.Instructions):
        raise unsupported("this kind of triggered mana ability")
    effect, inner = ability.body.effect, scope.expression()
    first, recipients = effect.steps[0] if isinstance(effect, f.Steps) else effect, YOU
    if isinstance(first, f.Does) and sort_of(first.subject) == "player":
        recipients, first = inner.ref(first.subject), first.effect
    if not isinstance(first, m.AddMana) or first.only_for is not None:
        return {}
    return {"produces": lazily(_ways(first, inner)), "recipients": lazily(recipients.many)}


@emits(m.TapsForMana)
def emit_taps_for_mana(event: m.TapsForMana, scope: Scope) -> Pattern:
    if event.kind == "chosen":
        kind = scope.of_event("any(color in $0.mana for color in chosen_colors(ctx))")
    else:
        kind = scope.of_event("$1 in $0.mana", mana_symbol(event.kind)) if event.kind else TRUE
    enough = scope.of_event("len($0.mana) >= $1", number(event.least)) if event.least > 1 else None
    return Pattern("ManaAdded", (party("by_tapping", scope), kind, enough))


emits(m.SpendsMana)(lambda event, s: Pattern("ManaSpent"))
emits(m.PaysLife)(lambda event, s: Pattern("LifePaid"))
emits(m.Expends)(lambda event, s: Pattern("SpellCast", (s.of_event("expends(ctx.game, $0, $1)", number(event.total)),)))
emits(m.LoseMana)(lambda effect, s: s.do(py("$0.pool.clear()", s.actor.code)))


@emits(m.ProducesInstead)
def emit_produces_instead(change: m.ProducesInstead, scope: Scope, conditions: Conditions) -> list[Expr]:
    if change.kinds:
        template = "any_one_of($0, len(produced))" if change.factor else "any_one_of($0)"
        becomes = py(f"lambda produced: {template}", _kinds(change.kinds))
    else:
        becomes = py("lambda produced: [produced * $0]", number(change.factor))
    test = matcher(pattern_of(change.event, scope.expression()), change.event, scope)
    return [static_ability("ManaReplacement", scope, conditions, matches=test, becomes=becomes)]


def _players(players: Ref, scope: Scope) -> Expr:
    return predicate(players, scope, "player", "player")


@emits(m.KeepsMana)
def emit_keeps_mana(rule: m.KeepsMana, scope: Scope, conditions: Conditions) -> list[Expr]:
    players, becomes = _players(rule.players, scope), mana_symbol(rule.becomes) if rule.becomes else None
    return [static_ability("KeepsMana", scope, conditions, players=players, kinds=_kinds(rule.kinds), becomes=becomes)]


@emits(m.SpendsManaAs)
def emit_spends_mana_as(rule: m.SpendsManaAs, scope: Scope, conditions: Conditions) -> list[Expr]:
    fields: Fields = {
        "players": _players(rule.players, scope),
        "kinds": _kinds(rule.kinds),
        "as_though": _kinds(rule.as_though),
        "on": rule.on and expense_test(rule.on, scope),
    }
    return [static_ability("SpendsManaAs", scope, conditions, **fields)]


@emits(m.PaysLifeFor)
def emit_pays_life_for(rule: m.PaysLifeFor, scope: Scope, conditions: Conditions) -> list[Expr]:
    players = _players(rule.players, scope)
    return [static_ability("PaysLifeFor", scope, conditions, players=players, symbol=mana_symbol(rule.symbol))]


@emits(m.SpendsOnly)
def emit_spends_only(only: m.SpendsOnly, scope: Scope) -> list[Expr]:
    if only.on_x and not (scope.face.cost and scope.face.cost.xs):
        raise Problem(Code.UNDEFINED_X, "this card's mana cost has no {X}")
    made_by = (
        py("lambda ctx, source: False") if only.none else only.made_by and predicate(only.made_by, scope, "source")
    )
    return [call("SpendsOnly", text=string(scope.text), on_x=_kinds(only.on_x) if only.on_x else None, made_by=made_by)]


def _counted(units: Expr, kinds: tuple[str, ...], also: Expr | None = None) -> Expr:
    kind = (
        py("$0.kind == $1", _UNIT, mana_symbol(kinds[0]))
        if len(kinds) == 1
        else py("$0.kind in $1", _UNIT, _kinds(kinds))
    )
    return count(_UNIT, units, conjunction([None if kinds == MANA_TYPES else kind, also]))


@emits(m.ManaSpent)
def emit_mana_spent(amount: m.ManaSpent, scope: Scope) -> Expr:
    if amount.on is None and scope.kind is not a.Activated:
        raise Problem(Code.OUT_OF_SCOPE, "this is not an activated ability")
    if isinstance(amount.on, Each | Chosen):
        raise unsupported("the mana spent on several spells")
    units = call("mana_spent", scope.ref(amount.on).code) if amount.on else py("mana_spent_on_ability(ctx)")
    if amount.distinct:
        return py("len({unit.kind for unit in $0} - {C})", units)
    return _counted(units, amount.kinds, amount.sources and scope.code(amount.sources, Attribute(_UNIT, "source")))


def _one(player: Ref, scope: Scope) -> Expr:
    if not (value := scope.ref(player)).one:
        raise unsupported("this measure of several players")
    return value.code


emits(m.SpentOnSpells)(lambda amount, s: py("spent_on_spells(ctx.game, $0)", _one(amount.player, s)))
emits(m.UnspentMana)(lambda amount, s: _counted(Attribute(_one(amount.player, s), "pool"), amount.kinds))

"""Adding mana, the strings attached to it, and what has been spent."""

from cardc.compiler import ir
from cardc.compiler.lower.continuous import standing
from cardc.compiler.lower.events import Pattern, matcher, pattern_of
from cardc.compiler.lower.filters import matches, require_choice
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, conjunction, constant, literal, tuple_of, unbracketed
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import flow as f
from cardc.dsl.ast import mana as m
from cardc.dsl.ast.base import Ability, Effect, EventPattern, Node, Ref, walk
from cardc.dsl.ast.events import alternatives
from cardc.dsl.ast.refs import Chosen, Each, Target, sort_of
from cardc.dsl.diagnostics import Code
from cardc.terms.mana import MANA_TYPES
from cardc.terms.words import COLORS


def _kinds(kinds: tuple[str, ...]) -> str:
    return "MANA_TYPES" if kinds == MANA_TYPES else "COLORS" if kinds == COLORS else tuple_of(kinds)


def _count(amount: str) -> list[str]:
    return [] if amount == "1" else [amount]


def _each_one_of(kinds: str, amount: str) -> str:
    """In "one mana of any color for each ...", each is chosen by itself."""
    return call("any_one_of", kinds) if amount == "1" else call("any_combination", amount, kinds)


@emits(m.Symbols)
def emit_symbols(mana: m.Symbols, scope: Scope, amount: str) -> str:
    if mana.ways[1:] and not amount.isdigit():  # "{B} or {G} for each ..."
        if any(len(way) != 1 for way in mana.ways):
            raise unsupported("a choice of several mana for each of something")
        return _each_one_of(tuple_of(way[0] for way in mana.ways), amount)
    amount = amount if amount.isdigit() else call("mana_count", unbracketed(amount))
    return f"[{', '.join(' * '.join([tuple_of(way), *_count(amount)]) for way in mana.ways)}]"


@emits(m.AnyMana)
def emit_any_mana(mana: m.AnyMana, scope: Scope, amount: str) -> str:
    match mana.how:
        case "chosen color":
            require_choice("color", scope)
            return call("any_one_of", "chosen_colors(ctx)", *_count(amount))
        case "commander's color":
            return _each_one_of("commander_colors(ctx.you)", amount)  # CR 903.4f
        case "one color":
            return call("any_color", *_count(amount))
        case "different colors":
            return call("different_colors", amount)
        case "combination":
            if not set(mana.kinds) <= set(MANA_TYPES):
                raise Problem(Code.IMPOSSIBLE, "only {W}, {U}, {B}, {R}, {G} and {C} can be added")
            if amount == "1" and not mana.kinds:
                return "any_color()"
            return call("any_combination", amount, *([tuple_of(mana.kinds)] if mana.kinds else []))


@emits(m.KindsOf)
def emit_kinds_of(mana: m.KindsOf, scope: Scope, amount: str) -> str:
    objects = scope.ref(mana.objects).code
    kinds = {
        "colors": call("colors_among", objects),
        "colors producible": call("could_produce", "ctx", objects, "COLORS"),
        "types producible": call("could_produce", "ctx", objects),
    }
    return _each_one_of(kinds[mana.how], amount)


@emits(m.Produced)
def emit_produced(mana: m.Produced, scope: Scope, amount: str) -> str:
    meant = ir.meant_by(mana.source)
    events = [part for ability in scope.face.abilities for part in walk(ability)]
    if not any(isinstance(e, m.TapsForMana) and r.node is e.subject for e in events for r in meant):
        raise unsupported("the mana produced by something other than what was tapped")
    return _each_one_of("distinct(ctx.event_as(ManaAdded).mana)", amount)


emits(m.EitherMana)(lambda mana, s, amount: f"[*{s.code(mana.one, amount)}, *{s.code(mana.other, amount)}]")


def _ways(effect: m.AddMana, scope: Scope) -> str:
    return scope.code(effect.mana, scope.code(effect.amount))


def _terms(effect: m.AddMana, scope: Scope) -> str | None:
    def rider(ability: Ability | None) -> str | None:
        return ability and scope.module.constant("on spending", scope.detached().but(keyword="").emit(ability)[0])

    later = scope.detached() if scope.function else scope.expression()
    terms = call(
        "ManaTerms",
        only_for=effect.only_for and f"lambda ctx, expense: {later.code(effect.only_for)}",
        if_spent=rider(effect.if_spent),
        when_spent=rider(effect.when_spent),
        lasts=constant(effect.lasts) if effect.lasts else None,
    )
    return None if terms == "ManaTerms()" else terms


@emits(m.AddMana)
def emit_add_mana(effect: m.AddMana, scope: Scope) -> None:
    terms = _terms(effect, scope)
    scope.line(f"await {call('add_mana', 'ctx', scope.actor.code, _ways(effect, scope), terms=terms)}")


def _foreseen(effect: Effect, scope: Scope) -> str | None:
    """The ways in which an instruction that only adds mana would do so, as one expression."""
    match effect:
        case m.AddMana():
            return _ways(effect, scope)
        case f.Where(inner, _):
            return _foreseen(inner, scope)
        case f.If(condition, m.AddMana() as then, Effect() as otherwise) if rest := _foreseen(otherwise, scope):
            return f"{_ways(then, scope)} if {scope.code(condition)} else {rest}"
    return None


def mana_ability_fields(body: a.Instructions, scope: Scope) -> dict[str, str | None]:
    """Split off what a mana ability adds, where that is known before its cost is paid, so that payment can plan."""
    first, *rest = body.effect.steps if isinstance(body.effect, f.Steps) else (body.effect,)
    added = [part for part in walk(first) if isinstance(part, m.AddMana)]
    is_uniform = len({_strings_attached(one) for one in added}) == 1
    is_needed_later = bool(rest) and (isinstance(first, f.Where) or bool(scope.asked_of(first, "outcome")))
    ways = _foreseen(first, scope.expression()) if is_uniform and not is_needed_later else None
    if ways is None or "ctx.kept" in ways or "amount_paid" in ways:
        kinds = {kind for part in walk(body) if isinstance(part, m.Symbols) for way in part.ways for kind in way}
        if any(isinstance(part, m.ManaWays) and not isinstance(part, m.Symbols) for part in walk(body)):
            kinds.update(COLORS)
        return {"kinds": _kinds(tuple(kind for kind in MANA_TYPES if kind in kinds)), "effect": scope.code(body)}
    return {
        "produces": f"lambda ctx: {ways}" if "ctx" in ways else ways,
        "terms": _terms(added[0], scope),
        "effect": scope.code(body, f.steps(*rest)) if rest else None,
    }


def _strings_attached(effect: m.AddMana) -> object:
    return effect.only_for, effect.if_spent, effect.when_spent, effect.lasts


def mana_trigger_fields(ability: a.Triggered, scope: Scope) -> dict[str, str | None] | None:
    """None unless it is a mana ability (CR 605.1b)."""
    events = alternatives(ability.event) if isinstance(ability.event, EventPattern) else ()
    parts = list(walk(ability.body))
    if not any(isinstance(event, m.TapsForMana) for event in events) or not any(
        isinstance(p, m.AddMana) for p in parts
    ):
        return None
    if any(isinstance(part, Target) for part in parts):
        return None
    if len(events) > 1 or ability.per_turn or not isinstance(ability.body, a.Instructions):
        raise unsupported("this kind of triggered mana ability")
    effect, inner = ability.body.effect, scope.expression()
    first, recipients = effect.steps[0] if isinstance(effect, f.Steps) else effect, "[ctx.you]"
    if isinstance(first, f.Does) and sort_of(first.subject) == "player":
        recipients = inner.ref(first.subject).many
        first = first.effect
    if not isinstance(first, m.AddMana) or first.only_for is not None:
        return {}
    return {"produces": f"lambda ctx: {_ways(first, inner)}", "recipients": f"lambda ctx: {recipients}"}


@emits(m.TapsForMana)
def emit_taps_for_mana(event: m.TapsForMana, scope: Scope) -> Pattern:
    kind = f"{event.kind} in event.mana" if event.kind else ""
    if event.kind == "chosen":
        require_choice("color", scope)
        kind = "any(color in event.mana for color in chosen_colors(ctx))"
    return Pattern("ManaAdded", ("event.by_tapping", kind, f"len(event.mana) >= {event.least}" * (event.least > 1)))


emits(m.SpendsMana)(lambda event, s: Pattern("ManaSpent"))
emits(m.PaysLife)(lambda event, s: Pattern("LifePaid"))
emits(m.Expends)(lambda event, s: Pattern("SpellCast", (f"expends(ctx.game, event, {event.total})",)))
emits(m.LoseMana)(lambda effect, s: s.line(f"{s.actor.code}.pool.clear()"))


@emits(m.ProducesInstead)
def emit_produces_instead(change: m.ProducesInstead, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    becomes = f"[produced * {change.factor}]"
    if change.kinds:
        becomes = call("any_one_of", _kinds(change.kinds), *(["len(produced)"] if change.factor else []))
    test = matcher(pattern_of(change.event, scope.expression()), change.event, scope)
    return [standing("ManaReplacement", scope, conditions, matches=test, becomes=f"lambda produced: {becomes}")]


def players_test(players: Ref, scope: Scope) -> str:
    return f"lambda ctx, player: {matches(players, scope.expression(), 'player', 'player') or 'True'}"


@emits(m.KeepsMana)
def emit_keeps_mana(rule: m.KeepsMana, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    players = players_test(rule.players, scope)
    return [standing("KeepsMana", scope, conditions, players=players, kinds=_kinds(rule.kinds), becomes=rule.becomes)]


@emits(m.SpendsManaAs)
def emit_spends_mana_as(rule: m.SpendsManaAs, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    fields = {
        "players": players_test(rule.players, scope),
        "kinds": _kinds(rule.kinds),
        "as_though": _kinds(rule.as_though),
        "on": rule.on and f"lambda ctx, expense: {scope.expression().code(rule.on)}",
    }
    return [standing("SpendsManaAs", scope, conditions, **fields)]


@emits(m.PaysLifeFor)
def emit_pays_life_for(rule: m.PaysLifeFor, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    return [standing("PaysLifeFor", scope, conditions, players=players_test(rule.players, scope), symbol=rule.symbol)]


@emits(m.SpendsOnly)
def emit_spends_only(only: m.SpendsOnly, scope: Scope) -> list[str]:
    if only.on_x and not (scope.face.cost and scope.face.cost.xs):
        raise Problem(Code.UNDEFINED_X, "this card's mana cost has no {X}")
    made_by = only.made_by and f"lambda ctx, source: {matches(only.made_by, scope.expression(), 'source', 'object')}"
    made_by = "lambda ctx, source: False" if only.none else made_by
    return [
        call("SpendsOnly", text=literal(scope.text), on_x=_kinds(only.on_x) if only.on_x else None, made_by=made_by)
    ]


def _counted(units: str, kinds: tuple[str, ...], also: str = "") -> str:
    kind = (
        ""
        if kinds == MANA_TYPES
        else f"unit.kind == {kinds[0]}"
        if len(kinds) == 1
        else f"unit.kind in {_kinds(kinds)}"
    )
    test = conjunction([kind, also])
    return f"count(unit for unit in {units} if {test})" if test else f"len({units})"


@emits(m.ManaSpent)
def emit_mana_spent(amount: m.ManaSpent, scope: Scope) -> str:
    if amount.on is None and not scope.stem.startswith("activated"):
        raise Problem(Code.OUT_OF_SCOPE, "this is not an activated ability")
    if isinstance(amount.on, Each | Chosen):
        raise unsupported("the mana spent on several spells")
    units = call("mana_spent", scope.ref(amount.on).code) if amount.on else "mana_spent_on_ability(ctx)"
    if amount.distinct:
        return f"len({{unit.kind for unit in {units}}} - {{C}})"
    return _counted(units, amount.kinds, scope.code(amount.sources, "unit.source") if amount.sources else "")


@emits(m.SpentOnSpells)
def emit_spent_on_spells(amount: m.SpentOnSpells, scope: Scope) -> str:
    if not (player := scope.ref(amount.player)).one:
        raise unsupported("this measure of several players")
    return f"spent_on_spells(ctx.game, {player.code})"


@emits(m.UnspentMana)
def emit_unspent_mana(amount: m.UnspentMana, scope: Scope) -> str:
    if not (player := scope.ref(amount.player)).one:
        raise unsupported("this measure of several players")
    return _counted(f"{player.code}.pool", amount.kinds)

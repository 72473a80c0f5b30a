"""Noun phrases as values, filters as tests, and amounts as numbers."""

from cardc.compiler.emit.python import (
    call,
    conjunction,
    constant,
    constants,
    counter_kind,
    disjunction,
    literal,
    negation,
)
from cardc.compiler.emit.scope import SOURCE, YOU, Scope, Value, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.base import Amount, Node, Quality, Ref
from cardc.dsl.diagnostics import Code
from cardc.terms.keywords import RULES_KEYWORDS
from cardc.terms.words import Zone

_FIXED = {
    r.You: YOU,
    r.Defending: Value("defending_players(ctx)", "player"),
    r.Active: Value("ctx.game.active", "player", True),
}
emits(*_FIXED)(lambda ref, scope: _FIXED[type(ref)])
emits(r.Actor)(lambda ref, scope: scope.actor)
emits(r.Host)(lambda ref, scope: Value("ctx.host_player" if ref.noun == "player" else "ctx.host", r.sort_of(ref)))
emits(r.TopCards)(lambda ref, s: Value(call("top_cards", s.ref(ref.player).code, s.code(ref.count)), "object"))


@emits(r.This)
def emit_this(ref: r.This, scope: Scope) -> Value:
    if ref.by_name and scope.granted:
        raise unsupported("a card's name inside an ability that it grants")  # CR 201.5a
    return SOURCE


@emits(r.Subject, r.Pronoun)
def emit_pronoun(ref: r.Subject | r.Pronoun, scope: Scope) -> Value:
    referent = scope.bindings.meaning[id(ref)][0]
    value = scope.value_of(referent)
    if isinstance(ref, r.Subject):
        return value
    if isinstance(referent.node, r.Each) and referent.origin == "mention" and not ref.plural and not value.one:
        raise unsupported("a singular pronoun for each of several things here")
    if value.sort == "any" and ref.sort != "any":
        return Value(call(f"{ref.sort}s_among", value.code), ref.sort)
    return value


@emits(r.ControllerOf, r.OwnerOf)
def emit_player_of(ref: r.ControllerOf | r.OwnerOf, scope: Scope) -> Value:
    what, word = scope.ref(ref.what), "controller" if isinstance(ref, r.ControllerOf) else "owner"
    if what.one and what.sort == "object":
        return Value(f"{what.code}.{word}", "player", True)
    return Value(call(f"{word}s_of", what.code), "player")


@emits(r.Several)
def emit_several(ref: r.Several, scope: Scope) -> Value:
    values = [scope.ref(part) for part in ref.parts]
    items = ", ".join(value.code if value.one else f"*{value.code}" for value in values)
    return Value(
        f"list[Entity](distinct(({items})))" if r.sort_of(ref) == "any" else f"distinct([{items}])", r.sort_of(ref)
    )


@emits(r.Located)
def emit_located(ref: r.Located, scope: Scope) -> Value:
    name, inner = scope.variable("object")
    test = inner.code(q.InZone(ref.zone, ref.owner), name)
    return Value(f"[{name} for {name} in ctx.locate({scope.ref(ref.what).code}) if {test}]", "object")


@emits(r.Rest)
def emit_rest(ref: r.Rest, scope: Scope) -> Value:
    pool, *picks = (scope.value_of(referent) for referent in scope.bindings.meaning[id(ref)])
    name, _ = scope.variable("object")
    return Value(
        f"[{name} for {name} in {pool.many} if {conjunction(f'{name} not in {p.many}' for p in picks)}]", "object"
    )


emits(r.Each)(lambda ref, scope: matching(ref.quality, scope))


@emits(r.Chosen)
def emit_chosen(ref: r.Chosen, scope: Scope, *, also: Quality | None = None, default: Zone | None = None) -> Value:
    if scope.function is None:
        raise unsupported("a choice in this place")
    options = matching(q.all_of(ref.quality, also), scope, default)
    least, most = quantity(ref.quantity, scope)
    if ref.at_random:
        if least != most:
            raise unsupported("a random choice of a number that is not fixed")
        return Value(call("at_random", "ctx", options.code, least), options.sort)
    counts = () if least == most == "1" else (least, most)
    what = literal(scope.quote(ref, "one"))
    return Value(f"await {call('choose', 'ctx', scope.actor.code, what, options.code, *counts)}", options.sort)


def quantity(how_many: a.Quantity, scope: Scope) -> tuple[str, str]:
    return scope.code(how_many.least), "None" if how_many.most is None else scope.code(how_many.most)


def matching(quality: Quality, scope: Scope, default: Zone | None = None) -> Value:
    """Everything that has the quality, looked for where its words say (CR 109.2)."""
    sort, parts = q.sort_of_quality(quality), list(q.conjuncts(quality))
    for part in parts:
        if isinstance(part, q.AnyOf) and len(places := _by_place(part)) > 1:
            rest = [other for other in parts if other is not part]
            lists = [matching(q.all_of(q.any_of(*options), *rest), scope, default) for options in places]
            joined = f"[{', '.join(f'*{value.code}' for value in lists)}]"
            return Value(f"list[Entity]({joined})" if sort == "any" else joined, sort)
    pool, said = _pool(parts, sort, scope, default)
    name, inner = scope.variable(sort)
    test = conjunction(inner.code(part, name) for part in parts if part not in said)
    return Value(f"[{name} for {name} in {pool} if {test}]" if test else _snapshot(pool), sort)


def _snapshot(pool: str) -> str:
    return f"[*{pool}]" if pool in ("ctx.battlefield", "ctx.stack") else pool


def _by_place(choice: q.AnyOf) -> list[list[Quality]]:
    places: dict[object, list[Quality]] = {}
    for option in choice.parts:
        kinds = {part.kind for part in q.asserted(option) if isinstance(part, q.Kind)}
        zones = tuple(part for part in q.conjuncts(option) if isinstance(part, q.InZone))
        places.setdefault((q.sort_of_quality(option), bool(kinds & {"spell", "ability"}), zones), []).append(option)
    return list(places.values())


def _pool(parts: list[Quality], sort: str, scope: Scope, default: Zone | None) -> tuple[str, list[Quality]]:
    """Where to look, and the tests that this makes needless."""
    if sort == "player":
        return ("ctx.opponents", [q.Kind("opponent")]) if q.Kind("opponent") in parts else ("ctx.players", [])
    for part in parts:
        if isinstance(part, q.Among):
            return scope.ref(part.group).many, [part]
    for part in parts:
        if isinstance(part, q.InZone):
            if part.zone == "battlefield":
                return "ctx.battlefield", [part]
            if isinstance(part.owner, r.Chosen):
                return call("ctx.cards_in", constant(part.zone)), [q.Kind("card")]
            owners = [scope.ref(part.owner).code] if part.owner else []
            return call("ctx.cards_in", constant(part.zone), *owners), [part, q.Kind("card")]
    kinds = {part.kind for quality in parts for part in q.asserted(quality) if isinstance(part, q.Kind)}
    if kinds & {"spell", "ability"}:
        return "ctx.stack", []
    if default is not None:
        return call("ctx.cards_in", constant(default), scope.actor.code), [q.Kind("card")]
    if kinds & {"card", "source"}:
        raise unsupported("a card or source with no zone to look in")
    return "ctx.battlefield", [q.Kind("permanent")]


def matches(ref: Ref, scope: Scope, name: str, sort: str) -> str:
    """A test of whether the thing called `name`, of this sort, is one that the phrase describes. Empty if any is."""
    if isinstance(ref, r.Several):
        return disjunction(matches(part, scope, name, sort) for part in ref.parts)
    if isinstance(ref, r.Chosen | r.Each):
        if isinstance(ref, r.Chosen) and (ref.at_random or ref.quantity.least != a.Num(1)):
            raise unsupported("this number of things here")
        wanted = q.sort_of_quality(ref.quality)
        if wanted == "any":
            if not isinstance(ref.quality, q.AnyOf):
                raise unsupported("this mix of players and objects")
            return disjunction(matches(r.Each(option), scope, name, sort) for option in ref.quality.parts)
        if sort not in (wanted, "any"):
            raise Problem(Code.IMPOSSIBLE, f"this can only be a {sort}")
        if sort == "any":
            pool = call(f"{wanted}s_among", name)
            name, inner = scope.variable(wanted)
            test = inner.code(ref.quality, name)
            return f"any({test} for {name} in {pool})" if test else f"bool({pool})"
        return scope.code(ref.quality, name)
    value = scope.ref(ref)
    if "any" not in (sort, value.sort) and sort != value.sort:
        raise Problem(Code.IMPOSSIBLE, f"this can only be a {sort}")
    return f"{name} is {value.code}" if value.one else f"{name} in {value.code}"


_STATUSES = {
    "tapped": "{0}.tapped",
    "token": "{0}.token",
    "attacking": "{0}.attacking is not None",
    "blocking": "bool({0}.blocking)",
    "blocked": "{0}.blocked",
    "colorless": "not {0}.colors",
    "multicolored": "len({0}.colors) > 1",
    "monocolored": "len({0}.colors) == 1",
    "historic": '(ARTIFACT in {0}.types or LEGENDARY in {0}.supertypes or "Saga" in {0}.subtypes)',
    "enchanted": 'any(aura.attached_to is {0} and "Aura" in aura.subtypes for aura in ctx.battlefield)',
    "equipped": 'any(gear.attached_to is {0} and "Equipment" in gear.subtypes for gear in ctx.battlefield)',
    "kicked": '"kicker" in {0}.cast.paid',
    "monstrous": '"monstrous" in {0}.notes',
    "renowned": '"renowned" in {0}.notes',
    "cast": "{0}.cast.origin is not None",
}
_KINDS = {
    "permanent": "bool({0}.types & PERMANENT_TYPES)",
    "card": "not {0}.token",
    "spell": "{0}.is_spell",
    "ability": "{0}.ability is not None",
    "source": "",
    "player": "",
    "opponent": "{0} is not ctx.you",
}


@emits(q.Status)
def emit_status(status: q.Status, scope: Scope, name: str) -> str:
    if status.word not in _STATUSES:
        raise unsupported(f'"{status.word}" as a quality')
    return _STATUSES[status.word].format(name)


def keyword_name(keyword: str) -> str:
    return constant(keyword) if keyword in RULES_KEYWORDS else literal(keyword)


emits(q.Kind)(lambda kind, s, name: _KINDS[kind.kind].format(name))
emits(q.AllOf)(lambda joined, s, name: conjunction(s.code(part, name) for part in joined.parts))
emits(q.AnyOf)(lambda joined, s, name: disjunction(s.code(part, name) for part in joined.parts))
emits(q.Not)(lambda test, s, name: negation(s.code(test.quality, name) or "True"))
emits(q.IsType)(lambda test, s, name: f"{constant(test.type)} in {name}.types")
emits(q.IsSupertype)(lambda test, s, name: f"{constant(test.supertype)} in {name}.supertypes")
emits(q.IsSubtype)(lambda test, s, name: f"{literal(test.subtype)} in {name}.subtypes")
emits(q.IsColor)(lambda test, s, name: f"{constant(test.color)} in {name}.colors")
emits(q.HasKeyword)(lambda test, s, name: f"{keyword_name(test.keyword)} in {name}.keywords")
emits(q.HasStat)(lambda test, s, name: f"{name}.{test.stat} {test.comparison} {s.code(test.amount)}")
emits(q.HasCounters)(lambda test, s, name: f"{_counters(name, test.kind)} {test.comparison} {s.code(test.amount)}")
emits(q.ControlledBy)(lambda test, s, name: matches(test.player, s, f"{name}.controller", "player"))
emits(q.OwnedBy)(lambda test, s, name: matches(test.player, s, f"{name}.owner", "player"))
emits(q.Among)(lambda test, s, name: matches(test.group, s, name, "object"))
emits(q.Named)(lambda test, s, name: f"{name}.name == {literal(test.name or s.face.source.name)}")


@emits(q.AttachedTo)
def emit_attached_to(test: q.AttachedTo, scope: Scope, name: str) -> str:
    host, inner = scope.variable("object")
    found = conjunction([f"{name}.attached_to is {host}", matches(test.host, inner, host, "object")])
    return f"any({found} for {host} in ctx.battlefield)"


@emits(q.InCombatWith)
def emit_in_combat_with(test: q.InCombatWith, scope: Scope, name: str) -> str:
    other, inner = scope.variable("object")
    group = "blocking" if test.how == "blocking" else "blockers"
    return f"any({matches(test.creature, inner, other, 'object') or 'True'} for {other} in {name}.{group})"


@emits(q.Targets)
def emit_targets(test: q.Targets, scope: Scope, name: str) -> str:
    target, inner = scope.variable("object")
    return f"any({matches(test.what, inner, target, 'any') or 'True'} for {target} in targets_of({name}))"


@emits(q.InZone)
def emit_in_zone(test: q.InZone, scope: Scope, name: str) -> str:
    owner = matches(test.owner, scope, f"{name}.owner", "player") if test.owner else ""
    return conjunction([f"{name}.live", f"{name}.zone == {constant(test.zone)}", owner])


@emits(q.OtherThan)
def emit_other_than(test: q.OtherThan, scope: Scope, name: str) -> str:
    if test.what is not None:
        values = [scope.ref(test.what)]
    elif id(test) in scope.bindings.meaning:
        values = [scope.value_of(referent) for referent in scope.bindings.meaning[id(test)]]
    else:
        raise unsupported('"other" in this place')
    return conjunction(
        f"{name} not in list[Entity]({v.many})"
        if name.startswith("p") != (v.sort == "player")
        else f"{name} is not {v.code}"
        if v.one
        else f"{name} not in {v.code}"
        for v in values
    )


@emits(q.OfChosen)
def emit_of_chosen(test: q.OfChosen, scope: Scope, name: str) -> str:
    require_choice(test.what, scope)
    if test.what == "color":
        return f"bool({name}.colors.intersection(chosen_colors(ctx)))"
    return f"bool({name}.subtypes.intersection(chosen_types(ctx)))"


def require_choice(what: str, scope: Scope) -> None:
    text = " ".join(paragraph.passage.words.lower() for paragraph in scope.face.paragraphs)
    wordings = ("a color",) if what == "color" else ("a creature type", "a basic land type")
    if scope.granted or not any(f"choose {wording}" in text for wording in wordings):
        raise Problem(Code.NO_ANTECEDENT, f"nothing on this card chooses a {what}")


def _counters(name: str, kind: str | None) -> str:
    return f"{name}.counter_count({counter_kind(kind) if kind else ''})"


def total(things: Ref, scope: Scope, measure: str, combine: str = "sum({})") -> str:
    """`measure` has a `{0}` for the thing measured."""
    value = scope.ref(things)
    if value.one:
        return measure.replace("{0}", value.code)
    name, _ = scope.variable(value.sort)
    return combine.format(f"{measure.replace('{0}', name)} for {name} in {value.code}")


def _single(player: Ref) -> Ref:
    if isinstance(player, r.Each | r.Chosen):
        raise unsupported("this measure of several players")
    return player


@emits(a.Variable)
def emit_x(x: a.Variable, scope: Scope) -> str:
    if (definition := scope.bindings.x.get(id(x))) is not None:
        known = scope.find(id(definition))
        return known.code if known else f"max({scope.code(definition)}, 0)"  # CR 107.1b
    if scope.x is None:
        raise Problem(Code.UNDEFINED_X, "nothing gives X a value", 'put {X} in the cost, or add ", where X is ..."')
    return scope.x


@emits(a.ThatMuch)
def emit_that_much(amount: a.ThatMuch, scope: Scope) -> str:
    value = scope.value_of(scope.bindings.meaning[id(amount)][0])
    return value.code if value.sort == "number" else f"len({value.many})"


@emits(a.Arithmetic)
def emit_arithmetic(amount: a.Arithmetic, scope: Scope) -> str:
    if amount.left == a.Num(-1) and amount.operator == "*":
        return f"-{scope.code(amount.right)}"
    code = f"{scope.code(amount.left)} {amount.operator} {scope.code(amount.right)}"
    return code if amount.operator == "*" else f"({code})"


@emits(a.StatOf)
def emit_stat(amount: a.StatOf, scope: Scope) -> str:
    combine = "sum({})" if amount.combine == "total" else "max(({}), default=0)"
    return total(amount.objects, scope, f"{{0}}.{amount.stat}", combine)


@emits(a.CountersOn)
def emit_counters_on(amount: a.CountersOn, scope: Scope) -> str:
    if r.sort_of(amount.holders) == "object":
        return total(amount.holders, scope, _counters("{0}", amount.kind))
    return total(_single(amount.holders), scope, f"{{0}}.counters.get({counter_kind(amount.kind or '')}, 0)")


@emits(a.KindsAmong)
def emit_kinds_among(amount: a.KindsAmong, scope: Scope) -> str:
    field = {"card types": "types", "colors": "colors", "basic land types": "subtypes & BASIC_LAND_TYPES.keys()"}
    name, _ = scope.variable("object")
    return f"len({{kind for {name} in {scope.ref(amount.objects).many} for kind in {name}.{field[amount.kinds]}}})"


@emits(a.TimesPaid)
def emit_times_paid(amount: a.TimesPaid, scope: Scope) -> str:
    spell = scope.ref(amount.spell)
    if spell is SOURCE and not scope.keyword and amount.keyword not in _keywords_of(scope):
        raise Problem(Code.IMPOSSIBLE, f"this card has no {amount.keyword} cost")
    kinds = [amount.keyword, "multikicker"] if amount.keyword == "kicker" else [amount.keyword]  # CR 702.33c
    kinds = [kind for kind in kinds if spell is not SOURCE or kind in _keywords_of(scope)] or kinds[:1]
    code = " + ".join(call("times_paid", spell.code, literal(kind)) for kind in kinds)
    return f"({code})" if len(kinds) > 1 else code


def _keywords_of(scope: Scope) -> set[str]:
    names = {getattr(ability, "name", "") for paragraph in scope.face.paragraphs for ability in paragraph.abilities}
    return names | ({"kicker"} if "multikicker" in names else set())


emits(a.Num)(lambda amount, s: str(amount.value))
emits(a.CountOf)(lambda amount, s: f"len({s.ref(amount.things).many})")
emits(a.LifeOf)(lambda amount, s: total(_single(amount.player), s, "{0}.life"))
emits(a.Half)(lambda amount, s: f"(({s.code(amount.amount)}{' + 1' * amount.round_up}) // 2)")
emits(a.Devotion)(
    lambda amount, s: total(_single(amount.player), s, f"devotion(ctx, {{0}}, {constants(amount.colors)})")
)


def deferred(amount: Amount | Node, scope: Scope, parameters: str = "ctx") -> str:
    """An amount for a definition: a number, or a lambda that measures it."""
    code = scope.expression().code(amount)
    return code if isinstance(amount, a.Num) else f"lambda {parameters}: {code}"

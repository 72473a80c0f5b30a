"""Filters as tests, and as lists of what passes them."""

import re
from collections.abc import Callable

from cardc.compiler import ir
from cardc.compiler.lower.scope import SOURCE, Scope, Value, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import (
    call,
    conjunction,
    constant,
    counter_kind,
    disjunction,
    literal,
    mana_cost,
    negation,
    tuple_of,
)
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.abilities import RulesKeyword
from cardc.dsl.ast.base import Node, Quality, Ref, children, walk_all
from cardc.dsl.ast.comparisons import OwnStats, Shares
from cardc.dsl.ast.exiled import ExileFaceDown
from cardc.dsl.ast.forms import IsFaceDown
from cardc.dsl.ast.results import WentTo
from cardc.dsl.ast.verbs import ChooseWord
from cardc.dsl.ast.zone_verbs import Exile
from cardc.dsl.diagnostics import Code
from cardc.terms.keywords import DELVE, RULES_KEYWORDS
from cardc.terms.words import Zone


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
    is_card = q.Kind("card") in parts
    # "A creature card put into a graveyard this way" describes the card, not the permanent that it was.
    # "An artifact put onto the battlefield this way" describes the permanent (CR 109.2).
    is_as_moved = any(isinstance(part, WentTo) and (is_card or part.zone == "battlefield") for part in parts)
    card = f"({name}.successor or {name})" if is_as_moved else name
    tests = (
        emit_other_than(part, inner, name, is_card)
        if isinstance(part, q.OtherThan | ir.Besides)
        else inner.code(part, card if _is_printed(part) else name)
        for part in parts
        if part not in said
    )
    test = conjunction(tests)
    return Value(f"[{name} for {name} in {pool} if {test}]" if test else _snapshot(pool), sort)


def _is_printed(quality: Quality) -> bool:
    """It is about the characteristics that a card has in any zone."""
    if isinstance(quality, q.AllOf | q.AnyOf):
        return all(map(_is_printed, quality.parts))
    if isinstance(quality, q.Not):
        return _is_printed(quality.quality)
    return isinstance(quality, q.IsType | q.IsSupertype | q.IsSubtype | q.IsColor | q.HasStat | q.HasKeyword)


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
        if isinstance(part, q.ExiledWith):
            return _exiled_with(part, scope), [part, q.Kind("card")]
    for part in parts:
        if isinstance(part, q.InZone):
            if part.zone == "battlefield":
                return "ctx.battlefield", [part]
            if isinstance(part.owner, r.Chosen):
                return call("ctx.cards_in", constant(part.zone)), [q.Kind("card")]
            owners = [scope.ref(part.owner).code] if part.owner else []
            return call("ctx.cards_in", constant(part.zone), *owners), [part, q.Kind("card")]
    for part in parts:
        if isinstance(part, q.AttachedTo) and not isinstance(part.host, r.Chosen | r.Each) and default is None:
            return call("attachments_of", "ctx", scope.ref(part.host).code), [part, q.Kind("permanent")]
    kinds = {part.kind for quality in parts for part in q.asserted(quality) if isinstance(part, q.Kind)}
    if kinds & {"spell", "ability"}:
        return "ctx.stack", []
    if default is not None:
        return call("ctx.cards_in", constant(default), scope.actor.code), [q.Kind("card")]
    if kinds & {"card", "source"}:
        raise unsupported("a card or source with no zone to look in")
    return "ctx.battlefield", [q.Kind("permanent")]


def means_permanents(quality: Quality) -> bool:
    """A type with no "card", "spell" or zone means a permanent of that type (CR 109.2)."""
    return not any(
        isinstance(part, q.InZone | q.Among | q.ExiledWith) or (isinstance(part, q.Kind) and part.kind != "permanent")
        for part in q.asserted(quality)
    )


def matches(ref: Ref, scope: Scope, name: str, sort: str, *, then: bool = False) -> str:
    """A test of whether the thing called `name`, of this sort, is one that the phrase describes. Empty if any is.

    With `then`, an object is taken as `event` saw it.
    """
    if isinstance(ref, r.Several):
        return disjunction(matches(part, scope, name, sort, then=then) for part in ref.parts)
    if isinstance(ref, r.Chosen | r.Each):
        if isinstance(ref, r.Chosen) and (ref.at_random or ref.quantity.least != a.Num(1)):
            raise unsupported("this number of things here")
        wanted = q.sort_of_quality(ref.quality)
        if wanted == "any":
            if not isinstance(ref.quality, q.AnyOf):
                raise unsupported("this mix of players and objects")
            return disjunction(matches(r.Each(option), scope, name, sort, then=then) for option in ref.quality.parts)
        if sort not in (wanted, "any"):
            raise Problem(Code.IMPOSSIBLE, f"this can only be a {sort}")
        test_of = _as_seen if then and wanted == "object" else lambda quality, s, one: s.code(quality, one)
        if sort == "any":
            pool = call(f"{wanted}s_among", name)
            name, inner = scope.variable(wanted)
            placed = f"{name}.zone == BATTLEFIELD" if wanted == "object" and means_permanents(ref.quality) else ""
            test = conjunction([placed, test_of(ref.quality, inner, name)])
            return f"any({test} for {name} in {pool})" if test else f"bool({pool})"
        return test_of(ref.quality, scope, name)
    value = scope.ref(ref)
    if "any" not in (sort, value.sort) and sort != value.sort:
        raise Problem(Code.IMPOSSIBLE, f"this can only be a {sort}")
    return f"{name} is {value.code}" if value.one else f"{name} in {value.code}"


_CHANGEABLE = (
    *(
        q.IsType,
        q.IsSupertype,
        q.IsSubtype,
        q.IsColor,
        q.HasKeyword,
        q.HasStat,
        q.HasKinds,
        q.HasParity,
        q.HasTotalSize,
    ),
    *(q.HasSymbols, q.HasManaCost, q.HasCounters, q.ControlledBy, q.Named, q.OfChosen, q.Attacking, Shares, OwnStats),
    IsFaceDown,
)
_NOT_REMEMBERED = ("enchanted", "equipped", "modified", "attacking alone", "monstrous", "renowned")


def _as_seen(quality: Quality, scope: Scope, name: str) -> str:
    """What can change is asked of the object as it was, and which one it is of the object itself (CR 608.2i)."""
    match quality:
        case q.AllOf(parts):
            return conjunction(_as_seen(part, scope, name) for part in parts)
        case q.AnyOf(parts):
            return disjunction(_as_seen(part, scope, name) for part in parts)
        case q.Not(inner):
            return negation(_as_seen(inner, scope, name) or "True")
    word = quality.word if isinstance(quality, q.Status) else ""
    if word in _NOT_REMEMBERED or isinstance(quality, q.Wearing | q.AttachedTo | q.InCombatWith):
        raise unsupported("what an object was like in this way earlier")
    changes = isinstance(quality, _CHANGEABLE) or word not in ("", "token", "commander", "cast in own main phase")
    return scope.code(quality, f"event.saw({name})" if changes else name)


_STATUSES = {
    "tapped": "{0}.tapped",
    "token": "{0}.token",
    "commander": "{0}.is_commander",
    "attacking": "{0}.attacking is not None",
    "blocking": "bool({0}.blocking)",
    "blocked": "{0}.blocked and {0}.attacking is not None",
    "colorless": "not {0}.colors",
    "multicolored": "len({0}.colors) > 1",
    "monocolored": "len({0}.colors) == 1",
    "historic": '(ARTIFACT in {0}.types or LEGENDARY in {0}.supertypes or "Saga" in {0}.subtypes)',
    "enchanted": 'any("Aura" in worn.subtypes for worn in attachments_of(ctx, {0}))',
    "equipped": 'any("Equipment" in worn.subtypes for worn in attachments_of(ctx, {0}))',
    "modified": "is_modified(ctx, {0})",
    "activated": "isinstance({0}.ability, Activated)",
    "kicked": '"kicker" in {0}.cast.paid',
    "monstrous": '"monstrous" in {0}.notes',
    "renowned": '"renowned" in {0}.notes',
    "cast": "{0}.cast.origin is not None",
    "cast by its owner": "{0}.cast.seat == {0}.owner.seat",
    "cast in own main phase": "cast_in_own_main_phase(ctx, {0})",
    "loyalty": "isinstance({0}.ability, Activated) and {0}.ability.loyalty",
    "warped": '"warp" in {0}.cast.paid',  # CR 702.185c
    "cast by you": "{0}.cast.origin is not None and {0}.cast.seat == ctx.you.seat",
    "named": "bool({0}.name)",
    "with X": "has_x_in_cost({0})",
    "adventurer": "has_adventure({0})",
    "vanilla": "not {0}.abilities.all",
    "makes mana": "bool(mana_abilities(ctx, {0}))",
    "attacking alone": "[creature for creature in ctx.battlefield if creature.attacking is not None] == [{0}]",  # CR 506.5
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
emits(q.HasOwnType)(lambda test, s, name: f"{constant(test.type)} in {name}.copiable.types")
emits(q.IsSupertype)(lambda test, s, name: f"{constant(test.supertype)} in {name}.supertypes")
emits(q.IsColor)(lambda test, s, name: f"{constant(test.color)} in {name}.colors")
emits(q.HasKeyword)(lambda test, s, name: f"{keyword_name(test.keyword)} in {name}.keywords")
emits(q.HasStat)(lambda test, s, name: f"{name}.{test.stat} {test.comparison} {s.code(test.amount)}")
emits(q.HasCounters)(lambda test, s, name: f"{counters_held(name, test.kind)} {test.comparison} {s.code(test.amount)}")
emits(q.ControlledBy)(lambda test, s, name: matches(test.player, s, f"{name}.controller", "player"))
emits(q.OwnedBy)(lambda test, s, name: matches(test.player, s, f"{name}.owner", "player"))
emits(q.Among)(lambda test, s, name: matches(test.group, s, name, "object"))
emits(q.Named)(lambda test, s, name: f"{name}.name == {literal(test.name or s.face.source.name)}")


emits(q.HasKinds)(
    lambda test, s, name: f"len({aspect_of(test.aspect, s)}({name})) {test.comparison} {s.code(test.amount)}"
)
emits(q.HasParity)(
    lambda test, s, name: f"{name}.{'counter_count()' if test.stat == 'counters' else test.stat} % 2 == {int(test.odd)}"
)
emits(q.HasSymbols)(
    lambda test, s, name: f"mana_symbols({name}, [{constant(test.color)}]) {test.comparison} {s.code(test.amount)}"
)
emits(q.Above)(
    lambda test, s, name: f"height_above({name}, {s.ref(test.card).code}) {'== 1' if test.directly else '> 0'}"
)
emits(q.HasTotalSize)(lambda test, s, name: f"{name}.power + {name}.toughness {test.comparison} {s.code(test.amount)}")
emits(q.HasManaCost)(lambda test, s, name: f"{name}.copiable.cost == {mana_cost(test.cost)}")
emits(q.TargetCount)(lambda test, s, name: f"len(targets_of({name})) {test.comparison} {s.code(test.amount)}")
emits(q.ExiledWith)(lambda test, s, name: f"{name} in {_exiled_with(test, s)}")
emits(q.AbilityOf)(
    lambda test, s, name: conjunction(
        [f"{name}.ability is not None", matches(test.source, s, f"source_of({name})", "object")]
    )
)


def aspect_of(aspect: a.Aspect, scope: Scope) -> str:
    name = f"Aspect.{aspect.replace(' ', '_')}"
    declared = aspect in ("creature type", "land type") and declared_subtypes(scope)
    return f"(lambda it: {name}(it, {declared}))" if declared else name


def declared_subtypes(scope: Scope) -> str | None:
    pairs = [tuple_of(map(literal, pair)) for pair in sorted(scope.module.own_subtypes.items())]
    return scope.module.constant("declared subtypes", tuple_of(pairs)) if pairs else None


def asking_of(name: str, write: Callable[[str], str]) -> str:
    """A test of `name` that may loop over events, whose variable must not hide an `event` in `name`."""
    if renamed(name, "") == name:
        return write(name)
    stand_in = f"\0{len(name)}\0"
    code = write(stand_in)
    free = next(word for word in ("earlier", "past", "before") if not re.search(rf"for {word} in", code))
    return renamed(code, free).replace(stand_in, name)


def renamed(code: str, name: str) -> str:
    """The code with another name for `event`."""
    return _EVENT.sub(lambda found: found[1] or name, code)


_EVENT = re.compile(r'("(?:[^"\\]|\\.)*")|(?<![.\w])event\b')


def _exiled_with(test: q.ExiledWith, scope: Scope) -> str:
    if scope.ref(test.source) is not SOURCE or scope.granted:
        raise unsupported("cards exiled with another object")
    parts = [part for one in scope.face.abilities for part in _all_nodes(one)]
    if RulesKeyword(DELVE) not in parts and not any(isinstance(part, Exile | ExileFaceDown) for part in parts):
        raise Problem(Code.NO_ANTECEDENT, "nothing on this card exiles anything")
    return scope.exiled_cards


@emits(q.CreatedWith)
def emit_created_with(test: q.CreatedWith, scope: Scope, name: str) -> str:
    if scope.granted:
        raise unsupported("tokens created with another object")
    return f"{name}.notes.get(CREATED_BY) is ctx.source"


def _all_nodes(root: Node) -> list[Node]:
    return [root, *(inner for child in children(root) for inner in _all_nodes(child))]


@emits(q.CastFrom)
def emit_cast_from(test: q.CastFrom, scope: Scope, name: str) -> str:
    owner = matches(test.owner, scope, f"{name}.owner", "player") if test.owner else ""
    there = conjunction([f"{name}.cast.origin == {constant(test.zone)}", owner])
    return f"{name}.cast.origin is not None and {negation(there)}" if test.elsewhere else there


@emits(q.EnteredFrom)
def emit_entered_from(test: q.EnteredFrom, scope: Scope, name: str) -> str:
    owner = matches(test.owner, scope, f"{name}.owner", "player") if test.owner else ""
    return conjunction([f"entered_from(ctx, {name}) == {constant(test.zone)}", owner])


@emits(q.Attacking)
def emit_attacking(test: q.Attacking, scope: Scope, name: str) -> str:
    defender, inner = scope.variable("object")
    return f"any({matches(test.defender, inner, defender, 'any') or 'True'} for {defender} in attacked_by({name}))"


@emits(q.Wearing)
def emit_wearing(test: q.Wearing, scope: Scope, name: str) -> str:
    worn, inner = scope.variable("object")
    found = matches(test.attachments, inner, worn, "object") or "True"
    return f"any({found} for {worn} in attachments_of(ctx, {name}))"


@emits(q.AttachedTo)
def emit_attached_to(test: q.AttachedTo, scope: Scope, name: str) -> str:
    if not isinstance(test.host, r.Chosen | r.Each):
        return f"{name} in attachments_of(ctx, {scope.ref(test.host).code})"
    host, inner = scope.variable("object")
    sort = "object" if r.sort_of(test.host) == "object" else "any"
    hosts = "ctx.battlefield" if sort == "object" else "list[Entity]([*ctx.players, *ctx.battlefield])"
    found = conjunction([f"{name}.attached_to is {host}", matches(test.host, inner, host, sort)])
    return f"any({found} for {host} in {hosts})"


@emits(q.InCombatWith)
def emit_in_combat_with(test: q.InCombatWith, scope: Scope, name: str) -> str:
    other, inner = scope.variable("object")
    group = "blocking" if test.how == "blocking" else "blockers"
    return f"any({matches(test.creature, inner, other, 'object') or 'True'} for {other} in {name}.{group})"


@emits(q.Targets)
def emit_targets(test: q.Targets, scope: Scope, name: str) -> str:
    target, inner = scope.variable("object")
    found = f"any({matches(test.what, inner, target, 'any') or 'True'} for {target} in current_targets({name}))"
    return f"len(distinct(targets_of({name}))) == 1 and {found}" if test.only else found


@emits(q.InZone)
def emit_in_zone(test: q.InZone, scope: Scope, name: str) -> str:
    owner = matches(test.owner, scope, f"{name}.owner", "player") if test.owner else ""
    return conjunction([f"{name}.live", f"{name}.zone == {constant(test.zone)}", owner])


@emits(q.OtherThan, ir.Besides)
def emit_other_than(test: q.OtherThan | ir.Besides, scope: Scope, name: str, is_card: bool = False) -> str:
    """A card is not other than the permanent that it was, if the ability saw it go (CR 400.7e)."""
    if isinstance(test, ir.Besides):
        values = [scope.value_of(referent) for referent in test.referents]
        if test.as_arrived and not is_card:
            values = [Value(f"ctx.as_arrived({value.code})", "object") for value in values]
        # A group, and what was picked from it, both hold the cards as they were.
        is_card &= not any(test.referent in group.picks for group in scope.ability.definitions.values())
    elif test.what is None:
        raise unsupported('"other" in this place')
    elif isinstance(test.what, r.Chosen | r.Each | r.Several):
        return negation(matches(test.what, scope, name, r.sort_of(test.what)) or "True")
    else:
        values = [scope.ref(test.what)]
    if is_card:
        values = [Value(f"ctx.locate({v.code})", v.sort) if v.sort == "object" else v for v in values]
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
    if "card type" in _words_chosen(scope):
        return f"bool({name}.types.intersection(chosen_types(ctx)))"
    return of_chosen_subtype(name, scope)


def declared_types(family: str, scope: Scope) -> str | None:
    """What the author's files add to a family of subtypes."""
    own = [name for name, kind in scope.module.own_subtypes.items() if family == f"{kind.lower()} type"]
    return tuple_of(map(literal, sorted(own))) if own else None


def of_chosen_subtype(name: str, scope: Scope) -> str:
    if declared := declared_types("creature type", scope):
        return call("has_chosen_type", "ctx", name, also=declared)
    return f"bool({name}.subtypes.intersection(chosen_types(ctx)))"


def _words_chosen(scope: Scope) -> set[str]:
    abilities = [ability for ability in scope.face.abilities]
    return {part.what for ability in abilities for part in walk_all(ability) if isinstance(part, ChooseWord)}


def require_choice(what: str, scope: Scope) -> None:
    chosen = [word for word in _words_chosen(scope) if word.endswith(what)]
    if scope.granted or not chosen:
        raise Problem(Code.NO_ANTECEDENT, f"nothing on this card chooses a {what}")
    if len(chosen) > 1:
        raise Problem(Code.AMBIGUOUS_PRONOUN, f"this card chooses more than one {what}")


def counters_held(name: str, kind: str | None) -> str:
    return f"{name}.counter_count({counter_kind(kind) if kind else ''})"


@emits(q.IsSubtype)
def is_subtype(test: q.IsSubtype, scope: Scope, name: str) -> str:
    listed = f"{literal(test.subtype)} in {name}.subtypes"
    if scope.module.own_subtypes.get(test.subtype) == "Creature":  # CR 702.73a
        return f"({listed} or CREATURE_TYPES <= {name}.subtypes)"
    return listed

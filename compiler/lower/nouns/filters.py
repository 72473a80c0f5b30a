"""Filters as lists of what passes them, and noun phrases as tests."""

from collections.abc import Callable

from cardc.compiler import ir
from cardc.compiler.lower.naming import noun_of
from cardc.compiler.lower.scope import Scope
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import (
    call,
    conjunction,
    disjunction,
    lazily,
    list_of,
    negation,
    some,
    spread,
    those,
)
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, TRUE, Attribute, Expr, Infix
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.base import Quality, Ref, Sort
from cardc.dsl.ast.comparisons import OwnStats, Shares
from cardc.dsl.ast.forms import IsFaceDown
from cardc.dsl.ast.results import WentTo
from cardc.dsl.diagnostics import Code
from cardc.terms.words import Zone

AsItWas = Callable[[Expr], Expr]
_BATTLEFIELD, _STACK = py("ctx.battlefield"), py("ctx.stack")
ANY_TARGET = py("any_target(ctx)")
_ANY_TARGET = q.AnyOf((q.IsType("Creature"), q.IsType("Planeswalker"), q.IsType("Battle"), q.Kind("player")))
PLAYERS, OPPONENTS = py("ctx.players"), py("ctx.opponents")


def matching(quality: Quality, scope: Scope, default: Zone | None = None) -> Value:
    """Everything that has the quality, looked for where its words say (CR 109.2)."""
    sort, parts = q.sort_of_quality(quality), list(q.conjuncts(quality))
    for part in parts:
        if isinstance(part, q.AnyOf) and len(places := _by_place(part)) > 1:
            rest = [other for other in parts if other is not part]
            if part == _ANY_TARGET and all(isinstance(other, ir.Besides) for other in rest):
                name, inner = scope.variable("any")
                return Value(those(name, ANY_TARGET, conjunction(inner.code(other, name) for other in rest)), sort)
            lists = [matching(q.all_of(q.any_of(*options), *rest), scope, default) for options in places]
            joined = list_of([spread(value.code) for value in lists])
            return Value(py("list[Entity]($0)", joined) if sort == "any" else joined, sort)
    pool, said = _pool(parts, sort, scope, default)
    noun = _noun_for(parts) or ("permanent" if pool == _BATTLEFIELD else None)
    if pool == _BATTLEFIELD:
        pool = _permanents(parts, said, scope)
    name, inner = scope.variable(sort, noun)
    is_card = q.Kind("card") in parts
    # "A creature card put into a graveyard this way" describes the card, not the permanent that it was.
    # "An artifact put onto the battlefield this way" describes the permanent (CR 109.2).
    is_as_moved = any(isinstance(part, WentTo) and (is_card or part.zone == "battlefield") for part in parts)
    card = py("$0.successor or $0", name) if is_as_moved else name
    test = conjunction(
        inner.code(part, name, is_card)
        if isinstance(part, q.OtherThan | ir.Besides)
        else inner.code(part, card if _is_printed(part) else name)
        for part in parts
        if part not in said
    )
    is_the_zone_itself = test == TRUE and pool in (_BATTLEFIELD, _STACK)  # which changes as it is acted on
    return Value(list_of([spread(pool)]) if is_the_zone_itself else those(name, pool, test), sort)


def _permanents(parts: list[Quality], said: list[Quality], scope: Scope) -> Expr:
    """The runtime has words for those of a card type, and for a player's. What they say is added to `said`."""
    for part in parts:
        if isinstance(part, q.ControlledBy) and _may_be_last_known(part.player, scope):
            said.append(part)
            if (player := scope.ref(part.player)).is_you:
                return _of_a_type(parts, said, is_yours=True)
            return call("permanents_of", CTX, player.code)
    yours = [part for part in parts if isinstance(part, q.ControlledBy) and isinstance(part.player, r.You)]
    said += yours
    return _of_a_type(parts, said, is_yours=bool(yours))


def _of_a_type(parts: list[Quality], said: list[Quality], *, is_yours: bool) -> Expr:
    kinds = [part for part in parts if isinstance(part, q.IsType)][-1:]
    said += kinds
    if not kinds:
        return py("ctx.you_control()") if is_yours else _BATTLEFIELD
    return py("ctx.you_control($0)" if is_yours else "ctx.on_battlefield($0)", constant(kinds[0].type))


def _may_be_last_known(player: Ref, scope: Scope) -> bool:
    """Whether it is information about particular players, who may have left the game (CR 800.4i)."""
    return scope.is_measuring and not isinstance(player, r.You | r.Each | r.Chosen | r.Several)


def _noun_for(parts: list[Quality]) -> str | None:
    """What each of them is, if the words say just one thing."""
    nouns = [
        part.kind if isinstance(part, q.Kind) else part.type.lower()
        for part in parts
        if isinstance(part, q.Kind | q.IsType)
    ]
    return noun_of(nouns)


def _is_printed(quality: Quality) -> bool:
    """It is about the characteristics that a card has in any zone."""
    if isinstance(quality, q.AllOf | q.AnyOf):
        return all(map(_is_printed, quality.parts))
    if isinstance(quality, q.Not):
        return _is_printed(quality.quality)
    return isinstance(quality, q.IsType | q.IsSupertype | q.IsSubtype | q.IsColor | q.HasStat | q.HasKeyword)


def _by_place(choice: q.AnyOf) -> list[list[Quality]]:
    places: dict[object, list[Quality]] = {}
    for option in choice.parts:
        kinds = {part.kind for part in q.asserted(option) if isinstance(part, q.Kind)}
        zones = tuple(part for part in q.conjuncts(option) if isinstance(part, q.InZone))
        places.setdefault((q.sort_of_quality(option), bool(kinds & {"spell", "ability"}), zones), []).append(option)
    return list(places.values())


def _pool(parts: list[Quality], sort: str, scope: Scope, default: Zone | None) -> tuple[Expr, list[Quality]]:
    """Where to look, and the tests that this makes needless."""
    if sort == "player":
        return (OPPONENTS, [q.Kind("opponent")]) if q.Kind("opponent") in parts else (PLAYERS, [])
    for part in parts:
        if isinstance(part, q.Among):
            return scope.ref(part.group).many, [part]
        if isinstance(part, q.ExiledWith):
            return exiled_with(part, scope), [part, q.Kind("card")]
    for part in parts:
        if isinstance(part, q.InZone):
            if part.zone == "battlefield":
                return _BATTLEFIELD, [part]
            if part.owner is None or isinstance(part.owner, r.Chosen):
                return py("ctx.cards_in($0)", constant(part.zone)), [*[part] * (part.owner is None), q.Kind("card")]
            owner = scope.ref(part.owner)
            may_have_left = _may_be_last_known(part.owner, scope) and not owner.is_you
            cards = "cards_of(ctx, $0, $1)" if may_have_left else "ctx.cards_in($0, $1)"
            return py(cards, constant(part.zone), owner.code), [part, q.Kind("card")]
    for part in parts:
        if isinstance(part, q.AttachedTo) and not isinstance(part.host, r.Chosen | r.Each) and default is None:
            return call("attachments_of", CTX, scope.ref(part.host).code), [part, q.Kind("permanent")]
    kinds = {part.kind for quality in parts for part in q.asserted(quality) if isinstance(part, q.Kind)}
    if kinds & {"spell", "ability"}:
        return _STACK, []
    if default is not None:
        return py("ctx.cards_in($0, $1)", constant(default), scope.actor.code), [q.Kind("card")]
    if kinds & {"card", "source"}:
        raise unsupported("a card or source with no zone to look in")
    return _BATTLEFIELD, [q.Kind("permanent")]


def exiled_with(test: q.ExiledWith, scope: Scope) -> Expr:
    if not scope.ref(test.source).is_source:
        raise unsupported("cards exiled with another object")
    return scope.exiled_cards


def means_permanents(quality: Quality) -> bool:
    """A type with no "card", "spell" or zone means a permanent of that type (CR 109.2)."""
    return not any(
        isinstance(part, q.InZone | q.Among | q.ExiledWith) or (isinstance(part, q.Kind) and part.kind != "permanent")
        for part in q.asserted(quality)
    )


def on_battlefield(name: Expr) -> Expr:
    return py("$0.zone == BATTLEFIELD", name)


def matches(ref: Ref | None, scope: Scope, name: Expr, sort: Sort, *, then: AsItWas | None = None) -> Expr:
    """A test of whether `name`, of this sort, is one that the phrase describes. With no phrase, any is."""
    if ref is None:
        return TRUE
    if isinstance(ref, r.Several):
        return disjunction(matches(part, scope, name, sort, then=then) for part in ref.parts)
    if not isinstance(ref, r.Chosen | r.Each):
        value = scope.ref(ref)
        if "any" not in (sort, value.sort) and sort != value.sort:
            raise Problem(Code.IMPOSSIBLE, f"this can only be a {sort}")
        return Infix(name, "is" if value.one else "in", value.code)
    if isinstance(ref, r.Chosen) and (ref.at_random or ref.quantity.least != a.Num(1)):
        raise unsupported("this number of things here")
    wanted = q.sort_of_quality(ref.quality)
    if wanted == "any":
        if not isinstance(ref.quality, q.AnyOf):
            raise unsupported("this mix of players and objects")
        return disjunction(matches(r.Each(option), scope, name, sort, then=then) for option in ref.quality.parts)
    if sort not in (wanted, "any"):
        raise Problem(Code.IMPOSSIBLE, f"this can only be a {sort}")

    def test_of(one: Expr, inner: Scope) -> Expr:
        return _as_seen(ref.quality, inner, one, then) if then and wanted == "object" else inner.code(ref.quality, one)

    if sort != "any":
        return test_of(name, scope if scope.tested == sort else scope.but(tested=sort))
    pool, (one, inner) = call(f"{wanted}s_among", name), scope.variable(wanted)
    placed = on_battlefield(one) if wanted == "object" and means_permanents(ref.quality) else None
    test = conjunction([placed, test_of(one, inner)])
    return call("bool", pool) if test == TRUE else some(one, pool, test)


def is_turn_of(ref: Ref, scope: Scope, active: Expr) -> Expr:
    """A turn that goes on without its player is no opponent's (CR 800.4j)."""
    if isinstance(ref, r.Chosen | r.Each) and ref.quality == q.Kind("opponent"):
        return Infix(active, "in", OPPONENTS)
    return matches(ref, scope, active, "player")


def predicate(described: Ref | Quality, scope: Scope, parameter: str, sort: Sort = "object") -> Expr:
    """A function of `ctx` and one thing, that says whether the words describe it."""
    name, inner = scope.parameter(parameter)
    return lazily(
        matches(described, inner, name, sort) if isinstance(described, Ref) else inner.code(described, name), name
    )


def any_in(source: Expr, ref: Ref | None, scope: Scope, sort: Sort = "object") -> Expr:
    name, inner = scope.variable("object")
    return some(name, source, matches(ref, inner, name, sort))


def owned_by(owner: Ref | None, scope: Scope, name: Expr) -> Expr:
    return matches(owner, scope, Attribute(name, "owner"), "player")


_CHANGEABLE = (
    *(q.IsType, q.IsSupertype, q.IsSubtype, q.IsColor, q.HasKeyword, q.HasStat, q.HasKinds, q.HasParity, OwnStats),
    *(q.HasTotalSize, q.HasSymbols, q.HasManaCost, q.HasCounters, q.ControlledBy, q.Named, q.OfChosen, q.Attacking),
    *(Shares, IsFaceDown),
)
_NOT_REMEMBERED = ("enchanted", "equipped", "modified", "attacking alone", "monstrous", "renowned")


def _as_seen(quality: Quality, scope: Scope, name: Expr, then: AsItWas) -> Expr:
    """What can change is asked of the object as it was, and which one it is of the object itself (CR 608.2i)."""
    match quality:
        case q.AllOf(parts):
            return conjunction(_as_seen(part, scope, name, then) for part in parts)
        case q.AnyOf(parts):
            return disjunction(_as_seen(part, scope, name, then) for part in parts)
        case q.Not(inner):
            return negation(_as_seen(inner, scope, name, then))
    word = quality.word if isinstance(quality, q.Status) else ""
    if word in _NOT_REMEMBERED or isinstance(quality, q.Wearing | q.AttachedTo | q.InCombatWith):
        raise unsupported("what an object was like in this way earlier")
    changes = isinstance(quality, _CHANGEABLE) or word not in ("", "token", "commander", "cast in own main phase")
    return scope.code(quality, then(name) if changes else name)

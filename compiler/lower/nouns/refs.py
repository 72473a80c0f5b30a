"""Noun phrases as values."""

from collections.abc import Sequence

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.lower.naming import noun_name
from cardc.compiler.lower.nouns.comparisons import refuse_unbounded_extreme, split_joint
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.lower.values import SOURCE, YOU, Value, as_arrived, located
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import ONE, awaited, call, conjunction, list_of, spread, string, those, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, NONE, Assign, Attribute, Expr, Infix
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.base import Quality, rewritten, walk
from cardc.dsl.ast.events import Enters
from cardc.dsl.ast.replacements import IsEntering
from cardc.terms.words import Zone

CHOSEN_OPPONENT = py("await choose_opponent(ctx)")
_FIXED = {
    r.You: YOU,
    r.Defending: Value(py("defending_players(ctx)"), "player"),
    r.Active: Value(py("ctx.game.active"), "player", True),
}
emits(*_FIXED)(lambda ref, scope: _FIXED[type(ref)])
emits(r.Actor)(lambda ref, scope: scope.actor)
emits(r.Host)(lambda ref, scope: Value(py("ctx.host_player" if ref.noun == "player" else "ctx.host"), r.sort_of(ref)))
emits(r.TopCards)(lambda ref, s: Value(call("top_cards", s.ref(ref.player).code, s.code(ref.count)), "object"))
emits(r.Each, r.EachInTurn)(lambda ref, scope: matching(ref.quality, scope))


@emits(r.This)
def emit_this(ref: r.This, scope: Scope) -> Value:
    if ref.by_name and scope.granted and not scope.grants_to_itself:
        raise unsupported("a card's name inside an ability that it grants")  # CR 201.5a
    return SOURCE


@emits(ir.Subject, ir.Pronoun)
def emit_reference(ref: ir.Reference, scope: Scope) -> Value:
    referent = ref.referent
    value = scope.value_of(referent)
    if ref.as_arrived:
        value = as_arrived(value.code)
    if ref.only_creatures:
        name, _ = scope.variable("object")
        return Value(those(name, call("objects_among", value.code), py("CREATURE in $0.types", name)), "object")
    if isinstance(ref, ir.Subject):
        is_any_target = value.sort == "any" and isinstance(referent.node, r.Target)
        return Value(call("objects_among", value.code), "object") if is_any_target else value
    if isinstance(referent.node, r.Each) and referent.origin == "mention" and not ref.plural and not value.one:
        raise unsupported("a singular pronoun for each of several things here")
    if value.sort == "any" and ref.sort != "any":
        return Value(call(f"{ref.sort}s_among", value.code), ref.sort)
    return value


@emits(r.ControllerOf, r.OwnerOf)
def emit_player_of(ref: r.ControllerOf | r.OwnerOf, scope: Scope) -> Value:
    what, word = scope.ref(ref.what), "controller" if isinstance(ref, r.ControllerOf) else "owner"
    if what.one and what.sort == "object":
        return Value(Attribute(what.code, word), "player", True)
    return Value(call(f"{word}s_of", what.code), "player")


@emits(r.Several)
def emit_several(ref: r.Several, scope: Scope) -> Value:
    values: list[Value] = []
    for part in ref.parts:
        picked = [v for v, earlier in zip(values, ref.parts, strict=False) if isinstance(earlier, r.Chosen)]
        referent = scope.ability.defined(part, "mention")
        later = _needed_next(ref, scope) if not values else None
        if isinstance(part, r.Chosen) and (picked or later) and referent and referent not in scope.values:
            scope.assign(referent, noun_name(referent), emit_chosen(part, scope, besides=picked, sparing=later))
        values.append(scope.ref(part))
    items, sort = [value.code if value.one else spread(value.code) for value in values], r.sort_of(ref)
    if sort == "any":
        return Value(py("list[Entity](distinct($0))", tuple_of(items)), sort)
    return Value(call("distinct", list_of(items)), sort)


def _needed_next(ref: r.Several, scope: Scope) -> Value | None:
    """In "a Human and an artifact", what the second can be."""
    match ref.parts:
        case (r.Chosen() as one, r.Chosen() as other) if one.quantity == other.quantity == a.exactly(1):
            is_simple = not any(
                isinstance(part, ir.Pronoun | ir.Besides | q.OtherThan | q.Kind) for part in walk(other)
            )
            return matching(other.quality, scope.expression()) if is_simple and r.sort_of(ref) == "object" else None
    return None


@emits(r.Located)
def emit_located(ref: r.Located, scope: Scope) -> Value:
    name, inner = scope.variable("object")
    test = inner.code(q.InZone(ref.zone, ref.owner), name)
    return Value(those(name, located(scope.ref(ref.what).code).code, test), "object")


@emits(ir.Rest)
def emit_rest(ref: ir.Rest, scope: Scope) -> Value:
    pool, *picks = map(scope.value_of, ref.referents)
    if pool.gathered and not all(pick.gathered for pick in picks) and not scope.actor.is_you:
        raise unsupported("one player's rest of what several players have gathered")
    return Value(leaving_out(pool.many, [pick.many for pick in picks], scope), "object")


def leaving_out(things: Expr, taken: Sequence[Expr], scope: Scope) -> Expr:
    if not taken:
        return things
    one, _ = scope.variable("object")
    return those(one, things, conjunction(Infix(one, "not in", some) for some in taken))


def not_entering(ref: r.Chosen, scope: Scope) -> Quality | None:
    """What is moved for a permanent's entering can't be entering itself (CR 614.13a)."""
    mention = scope.ability.defined(ref, "mention")
    is_moved = mention and mention.moved and scope.replacing and isinstance(scope.replacing.event, Enters)
    return q.Not(IsEntering()) if is_moved else None


@emits(r.Chosen)
def emit_chosen(
    ref: r.Chosen,
    scope: Scope,
    *,
    also: Quality | None = None,
    default: Zone | None = None,
    besides: Sequence[Value] = (),
    sparing: Value | None = None,
    chooser: Expr | None = None,
) -> Value:
    """`besides` are the earlier picks of the same phrase, as one object cannot be two of them."""
    if scope.function is None:
        raise unsupported("a choice in this place")
    for part in q.conjuncts(ref.quality):
        if isinstance(part, q.InZone) and isinstance(part.owner, r.EachInTurn):
            return _from_each(ref, part.owner, scope)
    if also is not None:
        refuse_unbounded_extreme(ref.quality)
    mention = scope.ability.defined(ref, "mention")
    if (unmoved := not_entering(ref, scope)) is not None:
        also = q.all_of(unmoved, also)
    each, together = (ref.quality, None) if ref.at_random else split_joint(ref.quality, scope)
    fitting = matching(q.all_of(each, also), scope, default)
    if mention and mention.moved and not besides:
        besides = _moved_before(mention, scope)
    options = leaving_out(fitting.code, [value.code for value in besides if value.sort == fitting.sort], scope)
    if sparing is not None:
        options = call("sparing_last", options, sparing.code)
    least, most = quantity(ref.quantity, scope)
    if ref.at_random:
        if least != most:
            raise unsupported("a random choice of a number that is not fixed")
        return Value(call("at_random", CTX, options, least), fitting.sort)
    counts = () if least == most == ONE else (least, most)
    what = string(scope.quote(ref, "one"))
    choice = call("choose", CTX, chooser or _chooser(ref, scope), what, options, *counts, together=together)
    return Value(awaited(choice), fitting.sort)


def _moved_before(pick: Referent, scope: Scope) -> list[Value]:
    """What earlier instructions took out of the same group is no longer "one of them"."""
    if not any(isinstance(part, q.Among) for part in walk(pick.node)):
        return []
    pools = [pool.picks for pool in scope.ability.definitions.values() if pick in pool.picks]
    earlier = [one for picks in pools for one in picks[: picks.index(pick)] if one.moved]
    return [value for one in earlier if (value := scope.find(one))]


def _from_each(ref: r.Chosen, owners: r.EachInTurn, scope: Scope) -> Value:
    chosen, owner = scope.start_list("chosen", "object").code, scope.local("owner")
    with scope.loop(owner, scope.expression().ref(owners).code):
        one = rewritten(ref, lambda part: r.Actor() if part is owners else None)
        picks = emit_chosen(one, scope.but(actor=Value(owner, "player", True)), chooser=_chooser(ref, scope))
        scope.write(Assign(chosen, picks.code, "+="))
    return Value(chosen, "object")


def _chooser(ref: r.Chosen, scope: Scope) -> Expr:
    if ref.by is None:
        return scope.actor.code
    if ref.by == r.Chosen(q.Kind("opponent"), a.exactly(1)):
        return CHOSEN_OPPONENT
    if not (player := scope.ref(ref.by)).one or player.is_you:
        raise unsupported("a choice by this player")
    return player.code


def quantity(how_many: a.Quantity, scope: Scope) -> tuple[Expr, Expr]:
    return scope.code(how_many.least), NONE if how_many.most is None else scope.code(how_many.most)


reads(a.Quantity)

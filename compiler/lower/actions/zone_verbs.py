"""Verbs that move cards, or look through them."""

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.lower.actions.doing import act, call_by, call_on, plain_verb
from cardc.compiler.lower.actions.possibility import own_choice
from cardc.compiler.lower.changes import changes_code
from cardc.compiler.lower.naming import noun_name
from cardc.compiler.lower.nouns.filters import matching, predicate
from cardc.compiler.lower.nouns.refs import leaving_out
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.lower.values import YOU, Value
from cardc.compiler.lower.vocabulary import counter_kind
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import number, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import FALSE, NONE, Display, Expr, Infix
from cardc.dsl.ast import zone_verbs as z
from cardc.dsl.ast.base import Node, Ref
from cardc.dsl.ast.qualities import Among, InZone, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Several, Target

plain_verb(z.Mill, "mill", acted=True)
plain_verb(z.Scry, "scry", acted=True)
plain_verb(z.Surveil, "surveil", acted=True)
plain_verb(z.Reveal, "reveal", acted=True, wait=False)
plain_verb(z.LookAt, "look_at", acted=True, wait=False)
emits(z.Destroy)(lambda e, s: act(e, s, call_on("destroy", e.what, s, regenerable=None if e.regenerable else FALSE)))
emits(z.Exile)(lambda e, s: act(e, s, call_on("exile", e.what, s, until_source_leaves=e.until_this_leaves)))


@emits(z.Draw)
def emit_draw(effect: z.Draw, scope: Scope) -> None:
    """What is then done to "it" is not done to a card that a replacement effect draws (CR 121.6c)."""
    drawn = scope.ability.defined(effect, "result")
    template = "draw_cards(ctx.game, $0, $1)" if drawn and drawn.salient else "draw(ctx, $0, $1)"
    act(effect, scope, py(template, scope.actor.code, scope.code(effect.amount)))


@emits(z.Sacrifice, z.Discard)
def emit_give_up(effect: z.Sacrifice | z.Discard, scope: Scope) -> None:
    for part in effect.what.parts if isinstance(effect.what, Several) else (effect.what,):
        referent = scope.ability.defined(part, "mention")
        if referent and isinstance(part, Chosen):
            scope.assign(referent, noun_name(referent), own_choice(effect, part, scope))
        elif referent and isinstance(part, Each) and isinstance(effect, z.Discard) and referent not in scope.values:
            scope.values[referent] = matching(part.quality, scope, "hand")
            if referent.used:
                scope.assign(referent, "cards", scope.values[referent])
    if isinstance(effect, z.Sacrifice):
        act(effect, scope, call_on("sacrifice", effect.what, scope, scope.actor.code))
    else:
        act(effect, scope, call_on("discard", effect.what, scope))


def counters_by_kind(counters: tuple[z.Counters, ...], scope: Scope) -> Expr | None:
    entries = tuple(Infix(counter_kind(some.kind), ":", scope.code(some.amount)) for some in counters)
    return Display("{}", entries) if entries else None


def _controller(player: str | Ref, scope: Scope) -> Expr:
    if isinstance(player, str):
        return {"actor": scope.actor.code, "you": YOU.code, "owner": NONE}[player]
    if not (value := scope.ref(player)).one:
        raise unsupported("a controller who may not be there")
    return value.code


def _group_sorted(move: Node) -> list[Referent]:
    """In "put all land cards revealed this way ...", the cards revealed."""
    parts = conjuncts(move.what.quality) if isinstance(move, z.Move) and isinstance(move.what, Each) else ()
    return [meant for part in parts if isinstance(part, Among) for meant in ir.meant_by(part.group)]


def _sorting_moves(effect: z.Move, scope: Scope) -> list[Referent]:
    """The results of all the instructions that sort the same group by kind, if this is one of them."""
    group = _group_sorted(effect)
    results = [one for one in scope.ability.definitions.values() if one.origin == "result"] if group else []
    moves = [one for one in results if _group_sorted(one.node) == group]
    return moves if scope.ability.defined(effect, "result") in moves else []


def _leave_out_moved(effect: z.Move, moves: list[Referent], scope: Scope) -> None:
    """A card of two kinds goes where the first instruction puts it (CR 608.2c)."""
    own = scope.ability.referent(effect, "result")
    if earlier := [value.code for one in moves[: moves.index(own)] if (value := scope.find(one))]:
        cards = Value(leaving_out(scope.ref(effect.what).code, earlier, scope), "object")
        scope.assign(scope.ability.referent(effect.what, "mention"), "cards", cards)


@emits(z.Move)
def emit_move(effect: z.Move, scope: Scope) -> None:
    if moves := _sorting_moves(effect, scope):
        _leave_out_moved(effect, moves, scope)
    to = effect.to
    if isinstance(to, z.ToZone):
        code = call_on(f"put_into_{to.zone}", effect.what, scope)
    elif isinstance(to, z.ToLibrary):
        code = _to_library(effect.what, to, scope)
    else:
        assert isinstance(to, z.ToBattlefield)
        code = call_on(
            "put_onto_battlefield",
            effect.what,
            scope,
            _controller(to.controller, scope),
            by=None if scope.actor.is_you else scope.actor.code,
            tapped=to.tapped,
            attacking=to.attacking,
            transformed=to.transformed,
            counters=counters_by_kind(to.counters, scope),
            attached_to=scope.ref(to.attached_to).code if to.attached_to else None,
            being=tuple_of(changes_code(to.being, scope, False)) if to.being else None,
            being_if=to.being_if and predicate(to.being_if, scope.detached(), "it"),
        )
    act(effect, scope, code, keep=bool(moves) and moves[-1].node is not effect)


def _to_library(what: Ref, to: z.ToLibrary, scope: Scope) -> Expr:
    if to.depth == "top or bottom":
        return call_on("put_on_top_or_bottom", what, scope, scope.actor.code)
    depth, by = NONE if to.depth is None else number(to.depth), scope.actor.code if to.order == "any" else None
    return call_on("put_into_library", what, scope, depth, random_order=to.order == "random", by=by)


@emits(z.Shuffle)
def emit_shuffle(effect: z.Shuffle, scope: Scope) -> None:
    if effect.what is None:
        scope.do(call_by("shuffle", scope))
        return
    is_theirs = effect.into == "their" and not scope.actor.is_you
    also = YOU.code if effect.into == "your" else scope.actor.code if is_theirs else None
    zones = conjuncts(effect.what.quality) if isinstance(effect.what, Each) and also is None else ()
    for zone in zones:  # one player's library is shuffled even with nothing to put into it (CR 701.24d)
        if isinstance(zone, InZone) and isinstance(zone.owner, Target | ir.Pronoun):
            also = scope.ref(zone.owner).code
    act(effect, scope, call_on("shuffle_into_library", effect.what, scope, also=also))


reads(z.Counters, z.ToBattlefield, z.ToLibrary, z.ToZone)

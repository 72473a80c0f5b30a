"""Replacement effects: the event that one watches for, and what it makes of it."""

from functools import partial

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import instruct
from cardc.compiler.lower.definitions import Conditions, cast_x, static_fields, zones
from cardc.compiler.lower.events.parties import matcher, pattern_of, with_roles
from cardc.compiler.lower.events.patterns import Pattern, counter_is, party
from cardc.compiler.lower.nouns.filters import matches
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import constants
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, call, number, string, those
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Assign, Attribute, Expr, Name
from cardc.dsl.ast import events as e
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.base import Effect, EventPattern, Node, Ref, walk
from cardc.dsl.ast.choices import ChooseName, ChooseNumber
from cardc.dsl.ast.copying import EnterAsCopy
from cardc.dsl.ast.flow import Does, Lasting, Steps
from cardc.dsl.ast.prevention import ChosenSource, Prevent, Redirect
from cardc.dsl.ast.qualities import Status, all_of, conjuncts
from cardc.dsl.ast.refs import This
from cardc.dsl.ast.tokens import TokenFace
from cardc.dsl.ast.verbs import ChooseWord, DealDamage, Regenerate
from cardc.dsl.ast.zone_verbs import Exile, Move, Shuffle

_MOVES = (e.Leaves, e.IsPutInto, r.ForcedDiscard)
_WAYS_TO_ENTER = (
    *(r.EntersSo, r.EnterTapped, r.EnterUnderControl, r.EnterChanged, r.EnterWithCounters, EnterAsCopy, r.Forbid),
    *(r.ChooseAnchor, ChooseWord, ChooseName, ChooseNumber, Lasting),
)
_REPLACEABLE = (
    *(e.DealsDamage, e.ChangesLife, r.WouldDraw, r.WouldMill, r.WouldLose, r.WouldCreate, r.WouldPutCounters),
    *(r.WouldBeDestroyed, r.DamageWouldLowerLife, r.ForcedDiscard, r.WouldSacrifice, r.WouldDrawSeveral),
    r.WouldEnterFrom,
)
_MEASURED: dict[r.Measured, tuple[type, ...]] = {
    "damage": (e.DealsDamage,),
    "life gained": (e.ChangesLife,),
    "life lost": (r.DamageWouldLowerLife,),
    "counters": (r.WouldPutCounters,),
    "cards drawn": (r.WouldDrawSeveral,),
    "cards milled": (r.WouldMill,),
}
_CANCEL = py("ctx.event.cancel()")

emits(r.WouldDrawSeveral)(lambda ev, s: Pattern("Draws", (s.of_event("$0.amount >= $1", number(ev.least)),)))
emits(r.WouldMill)(lambda ev, s: Pattern("Milling"))
emits(r.WouldLose)(lambda ev, s: Pattern("Defeat", (s.of_event("not $0.by_a_win"),)))
emits(r.WouldBeDestroyed)(lambda ev, s: Pattern("Destruction"))
emits(r.WouldCreate)(lambda ev, s: Pattern("TokenCreation", (call("bool", _tokens_meant(ev, s.event, s)),)))


@emits(r.DamageWouldLowerLife)
def emit_damage_would_lower_life(event: r.DamageWouldLowerLife, scope: Scope) -> Pattern:
    test = scope.of_event("$0.by_damage and 0 <= $0.player.life - $1 < $0.amount", number(event.floor))
    return Pattern("LifeLoss", (test,))


@emits(r.WouldDraw)
def emit_would_draw(event: r.WouldDraw, scope: Scope) -> Pattern:
    so_far = scope.of_event("count(draw for draw in ctx.game.this_turn(Draw) if draw.player is $0.player)")
    drawn = scope.of_event("$1 + $0.after >= $2", so_far, number(event.after)) if event.after else None
    return Pattern(
        "Draw", (scope.of_event("not $0.is_first_of_draw_step(ctx.game)") if event.but_first else None, drawn)
    )


@emits(r.WouldPutCounters)
def emit_would_put_counters(event: r.WouldPutCounters, scope: Scope) -> Pattern:
    return Pattern(
        "CountersPut", (counter_is(event.kind, scope), party("by_effect", scope) if event.by_effect else None)
    )


@emits(r.WouldSacrifice, r.ForcedDiscard)
def emit_forced(event: r.WouldSacrifice | r.ForcedDiscard, scope: Scope) -> Pattern:
    is_discard = isinstance(event, r.ForcedDiscard)
    how = scope.of_event('$0.cause == "discard" and $0.player is ctx.you' if is_discard else '$0.cause == "sacrifice"')
    by = matches(event.by, scope, party("caused_by", scope), "player")
    return Pattern("ZoneChange", (how, scope.of_event("bool($0.caused_by)"), by))


@emits(r.WouldEnterFrom)
def emit_would_enter_from(event: r.WouldEnterFrom, scope: Scope) -> Pattern:
    way = scope.of_event("$0.destination == BATTLEFIELD and $0.origin in $1", constants(event.origins))
    return Pattern("ZoneChange", (way, scope.code(event.card, party("subject", scope))))


def _tokens_meant(event: r.WouldCreate, creation: Expr, scope: Scope) -> Expr:
    name, inner = scope.variable("object")
    test = inner.code(all_of(*(part for part in conjuncts(event.kind) if part != Status("token"))), name)
    return those(name, Attribute(creation, "tokens"), test)


def _replaced(event: EventPattern, scope: Scope) -> Pattern:
    """Replacement effects see an event before it happens, which for some is another class."""
    pattern = pattern_of(event, scope.expression())
    if isinstance(event, e.Enters):
        return Pattern("Entry", pattern.tests[1:])
    if isinstance(event, e.Leaves | e.IsPutInto):
        return pattern._replace(kind="ZoneChange")
    if not isinstance(event, _REPLACEABLE):
        raise unsupported("replacing this event")
    return pattern


def _grouping(event: EventPattern) -> Expr | None:
    """Simultaneous damage is one event to an effect that names no source, or that names one chosen source."""
    if not isinstance(event, e.DealsDamage):
        return None
    if event.subject is None:
        return string("recipient")
    return string("subject") if isinstance(event.subject, ChosenSource) else None


def _rank(effect: Effect) -> Expr | None:
    kinds = set(map(type, walk(effect)))
    ranks = {r.Forbid: "CANT_RANK", r.EnterUnderControl: "CONTROL_RANK", EnterAsCopy: "COPY_RANK"}
    return next((Name(rank) for kind, rank in ranks.items() if kind in kinds), None)


def _acts(effect: Effect) -> bool:
    """Whether it does more than choose something, and say how a permanent enters."""
    instructions = [part for part in walk(effect) if isinstance(part, Effect) and not part.composite]
    return not all(isinstance(part, _WAYS_TO_ENTER) for part in instructions)


@emits(r.Replace)
def emit_replace(replace: r.Replace, scope: Scope, conditions: Conditions) -> list[Expr]:
    event, pattern = replace.event, _replaced(replace.event, scope)
    subject = e.roles_of(event).get("subject")
    own = scope.outer is None and isinstance(subject, This | ir.Pronoun) and scope.expression().ref(subject).is_source
    entering = isinstance(event, e.Enters)
    inner = with_roles(replace, scope)
    inner.replacing = replace
    if own and entering:
        inner.x = cast_x(scope) or inner.x  # CR 107.3m
    places: dict[type, Expr] = {e.IsPutInto: Name("ZONES"), r.ForcedDiscard: zones("hand")}
    fields: Fields = {
        "zones": places.get(type(event)) if own else None,
        "own_entry": own and entering,
        "own_counters": isinstance(event, r.WouldPutCounters) and isinstance(event.recipient, This),
        "acts": entering and _acts(replace.effect),
        "rank": _rank(replace.effect),
        "per": _grouping(event) if isinstance(replace.effect, Steps | r.Instead) else None,
        "shield": any(isinstance(part, Prevent | Redirect) and bool(part.shield) for part in walk(replace.effect)),
    }
    watched = Name(pattern.kind), matcher(pattern, event, scope)
    fields = static_fields(inner, (*conditions, *filter(None, [replace.condition])), fields)
    decorator = call("replacement", string(scope.text), *watched, **fields)
    return [inner.define(replace, partial(instruct, replace.effect), decorator)]


def require_replacing(scope: Scope, *kinds: type) -> r.Replace:
    if scope.replacing is None or not isinstance(scope.replacing.event, kinds):
        raise unsupported("this outside a replacement of the right event")
    return scope.replacing


def counting(replace: r.Replace, amount: Expr, scope: Scope) -> Scope:
    """A scope in which "that much" is this, and not the amount of the event."""
    numbers = [role for role in scope.ability.roles(replace) if role.origin == "number"]
    return scope.but(values={**scope.values, **dict.fromkeys(numbers, Value(amount, "number"))})


def _is_subject(what: Ref | None, replace: r.Replace, scope: Scope) -> bool:
    if not isinstance(what, This | ir.Pronoun):
        return False
    value = scope.expression().ref(what)
    return value.is_event_subject or (value.is_source and isinstance(e.roles_of(replace.event)["subject"], This))


@emits(r.Instead)
def emit_instead(instead: r.Instead, scope: Scope) -> None:
    replace, effect = require_replacing(scope, EventPattern), instead.effect
    if isinstance(effect, Regenerate):
        if not isinstance(replace.event, r.WouldBeDestroyed) or not _is_subject(effect.what, replace, scope):
            raise unsupported("regenerating in place of this")
        scope.do(py("await regenerate_now(ctx)"))
        return
    if isinstance(replace.event, (*_MOVES, e.Enters)):
        moves = [part for part in walk(replace.effect) if isinstance(part, Exile | Move | Shuffle)]
        if not any(_is_subject(move.what, replace, scope) for move in moves):
            raise unsupported("this in place of a zone change")
    elif isinstance(replace.event, r.WouldCreate | r.WouldPutCounters | r.WouldMill):
        raise unsupported("this in place of such an event")
    if not isinstance(_first_instruction(effect), r.SkipDraw):
        scope.do(_CANCEL)
    if isinstance(replace.event, e.DealsDamage):
        if any(isinstance(part, DealDamage) for part in walk(effect)):
            raise unsupported("new damage in place of damage")
        scope.do(py("await afterwards()"))
    instruct(effect, scope)


def _first_instruction(effect: Effect) -> Node:
    return next(part for part in walk(effect) if isinstance(part, Effect) and not isinstance(part, Steps | Does))


@emits(r.SkipDraw)
def emit_skip_draw(effect: r.SkipDraw, scope: Scope) -> None:
    require_replacing(scope, r.WouldDraw)
    scope.do(_CANCEL)


@emits(r.NewAmount)
def emit_new_amount(effect: r.NewAmount, scope: Scope) -> None:
    require_replacing(scope, *_MEASURED[effect.of])
    scope.write(Assign(py("ctx.event.amount"), scope.code(effect.amount)))


@emits(r.NewTokens)
def emit_new_tokens(effect: r.NewTokens, scope: Scope) -> None:
    replace = require_replacing(scope, r.WouldCreate)
    assert isinstance(replace.event, r.WouldCreate)
    tokens = scope.local("tokens")
    if effect.times != 1 or any(isinstance(part, ir.Measure) for extra in effect.extra for part in walk(extra.amount)):
        scope.write(Assign(tokens, _tokens_meant(replace.event, py("ctx.event_as(TokenCreation)"), scope)))
    if effect.times != 1:
        scope.do(call("multiply_tokens", CTX, tokens, number(effect.times)))
    for extra in effect.extra:
        if not isinstance(extra.token, TokenFace) or extra.tapped:
            raise unsupported("these tokens in place of others")
        amount = counting(replace, call("len", tokens), scope).code(extra.amount)
        scope.do(call("add_tokens", CTX, scope.code(extra.token), amount))


emits(r.Forbid)(lambda effect, scope: scope.do(_CANCEL))

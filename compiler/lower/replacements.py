"""Replacement effects: the event that one watches for, and what it makes of it."""

from cardc.compiler import ir
from cardc.compiler.ir import Pronoun
from cardc.compiler.lower.characteristics import changes_code
from cardc.compiler.lower.continuous import standing
from cardc.compiler.lower.events import Pattern, matcher, pattern_of, with_roles
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.flow import instruct
from cardc.compiler.lower.scope import RESOLVER, SOURCE, Scope, Value, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, conjunction, constants, counter_kind, literal
from cardc.dsl.ast import events as e
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.amounts import Arithmetic
from cardc.dsl.ast.base import Effect, EventPattern, Node, Ref, walk
from cardc.dsl.ast.copying import EnterAsCopy
from cardc.dsl.ast.flow import Does, Steps
from cardc.dsl.ast.prevention import ChosenSource, Prevent, Redirect
from cardc.dsl.ast.qualities import Status, all_of, conjuncts
from cardc.dsl.ast.refs import This
from cardc.dsl.ast.tokens import TokenFace
from cardc.dsl.ast.verbs import DealDamage, Regenerate
from cardc.dsl.ast.zone_verbs import Exile, Move, Shuffle

_MOVES = (e.Leaves, e.IsPutInto, r.ForcedDiscard)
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

emits(r.WouldDrawSeveral)(lambda ev, s: Pattern("Draws", (f"event.amount >= {ev.least}",)))
emits(r.WouldMill)(lambda ev, s: Pattern("Milling"))
emits(r.WouldLose)(lambda ev, s: Pattern("Defeat", ("not event.by_a_win",)))
emits(r.WouldBeDestroyed)(lambda ev, s: Pattern("Destruction"))
emits(r.WouldCreate)(lambda ev, s: Pattern("TokenCreation", (f"bool({_tokens_meant(ev, 'event', s)})",)))
emits(r.DamageWouldLowerLife)(
    lambda ev, s: Pattern("LifeLoss", ("event.by_damage", f"0 <= event.player.life - {ev.floor} < event.amount"))
)


@emits(r.WouldDraw)
def emit_would_draw(event: r.WouldDraw, scope: Scope) -> Pattern:
    so_far = "count(draw for draw in ctx.game.this_turn(Draw) if draw.player is event.player)"
    drawn = f"{so_far} + event.after >= {event.after}"
    return Pattern("Draw", ("not event.is_first_of_draw_step(ctx.game)" * event.but_first, drawn * bool(event.after)))


@emits(r.WouldPutCounters)
def emit_would_put_counters(event: r.WouldPutCounters, scope: Scope) -> Pattern:
    kind = f"event.kind == {counter_kind(event.kind)}" if event.kind else ""
    return Pattern("CountersPut", (kind, "event.by_effect" * event.by_effect))


@emits(r.WouldSacrifice)
def emit_would_sacrifice(event: r.WouldSacrifice, scope: Scope) -> Pattern:
    by = matches(event.by, scope, "event.caused_by", "player")
    return Pattern("ZoneChange", ('event.cause == "sacrifice"', "bool(event.caused_by)", by))


@emits(r.ForcedDiscard)
def emit_forced_discard(event: r.ForcedDiscard, scope: Scope) -> Pattern:
    by = matches(event.by, scope, "event.caused_by", "player")
    return Pattern("ZoneChange", ('event.cause == "discard"', "event.player is ctx.you", "bool(event.caused_by)", by))


def _tokens_meant(event: r.WouldCreate, creation: str, scope: Scope) -> str:
    name, inner = scope.variable("object")
    test = inner.code(all_of(*(part for part in conjuncts(event.kind) if part != Status("token"))), name)
    return f"[{name} for {name} in {creation}.tokens if {test}]" if test else f"{creation}.tokens"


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


def _grouping(event: EventPattern) -> str | None:
    """Simultaneous damage is one event to an effect that names no source, or that names one chosen source."""
    if not isinstance(event, e.DealsDamage):
        return None
    return '"recipient"' if event.subject is None else '"subject"' if isinstance(event.subject, ChosenSource) else None


def _rank(effect: Effect) -> str | None:
    kinds = set(map(type, walk(effect)))
    ranks = {r.Forbid: "CANT_RANK", r.EnterUnderControl: "CONTROL_RANK", EnterAsCopy: "COPY_RANK"}
    return next((rank for kind, rank in ranks.items() if kind in kinds), None)


@emits(r.Replace)
def emit_replace(replace: r.Replace, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    event, pattern = replace.event, _replaced(replace.event, scope)
    subject = e.roles_of(event).get("subject")
    own = scope.outer is None and isinstance(subject, This | Pronoun) and scope.expression().ref(subject) is SOURCE
    entering = isinstance(event, e.Enters)
    inner = with_roles(replace, scope)
    inner.replacing = replace
    if own and entering and scope.face.cost and scope.face.cost.xs and not scope.granted:
        inner.x = "ctx.source.cast.x"  # CR 107.3m
    signature = RESOLVER
    zones = {e.IsPutInto: "ZONES", r.ForcedDiscard: "(HAND,)"}.get(type(event))
    fields: dict[str, str | bool | None] = {
        "zones": zones if own else None,
        "event": pattern.kind,
        "matches": matcher(pattern._replace(tests=(conjunction(pattern.tests),)), event, scope),
        "replace": inner.define(f"{scope.stem}_replace", signature, scope.text, lambda s: instruct(replace.effect, s)),
        "own_entry": own and entering,
        "rank": _rank(replace.effect),
        "per": _grouping(event) if isinstance(replace.effect, Steps | r.Instead) else None,
        "shield": any(isinstance(part, Prevent | Redirect) and bool(part.shield) for part in walk(replace.effect)),
    }
    return [standing("Replacement", inner, (*conditions, *filter(None, [replace.condition])), **fields)]


def require_replacing(scope: Scope, *kinds: type) -> r.Replace:
    if not isinstance(scope.replacing, r.Replace) or not isinstance(scope.replacing.event, kinds):
        raise unsupported("this outside a replacement of the right event")
    return scope.replacing


def counting(replace: r.Replace, amount: str, scope: Scope) -> Scope:
    """A scope in which "that much" is this, and not the amount of the event."""
    numbers = [role for role in scope.ability.roles(replace) if role.origin == "number"]
    return scope.but(values={**scope.values, **dict.fromkeys(numbers, Value(amount, "number"))})


def _is_subject(what: Ref | None, replace: r.Replace, scope: Scope) -> bool:
    if not isinstance(what, This | Pronoun):
        return False
    value = scope.expression().ref(what)
    return value.code == "ctx.event.subject" or (
        value is SOURCE and isinstance(e.roles_of(replace.event)["subject"], This)
    )


@emits(r.Instead)
def emit_instead(instead: r.Instead, scope: Scope) -> None:
    replace, effect = require_replacing(scope, EventPattern), instead.effect
    if isinstance(effect, Regenerate):
        if not isinstance(replace.event, r.WouldBeDestroyed) or not _is_subject(effect.what, replace, scope):
            raise unsupported("regenerating in place of this")
        scope.line("await regenerate_now(ctx)")
        return
    if isinstance(replace.event, (*_MOVES, e.Enters)):
        moves = [part for part in walk(replace.effect) if isinstance(part, Exile | Move | Shuffle)]
        if not any(_is_subject(move.what, replace, scope) for move in moves):
            raise unsupported("this in place of a zone change")
    elif isinstance(replace.event, r.WouldCreate | r.WouldPutCounters | r.WouldMill):
        raise unsupported("this in place of such an event")
    if not isinstance(_first_instruction(effect), r.SkipDraw):
        scope.line("ctx.event.cancel()")
    if isinstance(replace.event, e.DealsDamage):
        if any(isinstance(part, DealDamage) for part in walk(effect)):
            raise unsupported("new damage in place of damage")
        scope.line("await afterwards()")
    instruct(effect, scope)


def _first_instruction(effect: Effect) -> Node:
    return next(part for part in walk(effect) if isinstance(part, Effect) and not isinstance(part, Steps | Does))


@emits(r.SkipDraw)
def emit_skip_draw(effect: r.SkipDraw, scope: Scope) -> None:
    require_replacing(scope, r.WouldDraw)
    scope.line("ctx.event.cancel()")


@emits(r.NewAmount)
def emit_new_amount(effect: r.NewAmount, scope: Scope) -> None:
    require_replacing(scope, *_MEASURED[effect.of])
    amount = scope.code(effect.amount)
    is_sum = isinstance(effect.amount, Arithmetic) and effect.amount.operator != "*" and amount.startswith("(")
    scope.line(f"ctx.event.amount = {amount[1:-1] if is_sum else amount}")


@emits(r.NewTokens)
def emit_new_tokens(effect: r.NewTokens, scope: Scope) -> None:
    replace = require_replacing(scope, r.WouldCreate)
    assert isinstance(replace.event, r.WouldCreate)
    tokens = scope.local("tokens")
    lines = [call("multiply_tokens", "ctx", tokens, str(effect.times))] if effect.times != 1 else []
    for extra in effect.extra:
        if not isinstance(extra.token, TokenFace) or extra.tapped:
            raise unsupported("these tokens in place of others")
        count = counting(replace, f"len({tokens})", scope).code(extra.amount)
        lines.append(call("add_tokens", "ctx", scope.code(extra.token), count))
    if effect.times != 1 or any(f"len({tokens})" in line for line in lines):
        scope.line(f"{tokens} = {_tokens_meant(replace.event, 'ctx.event_as(TokenCreation)', scope)}")
    for line in lines:
        scope.line(line)


@emits(r.EntersSo)
def emit_enters_so(effect: r.EntersSo, scope: Scope) -> None:
    meant = ir.meant_by(effect.what)
    if any("spell" in referent.nouns for referent in meant) and isinstance(how := effect.how, r.EnterWithCounters):
        scope.line(call("will_enter_with", scope.ref(effect.what).code, counter_kind(how.kind), scope.code(how.amount)))
        return
    if scope.ref(effect.what) is not SOURCE:
        raise unsupported("how something else enters")
    instruct(effect.how, scope)


@emits(r.EnterTapped)
def emit_enter_tapped(effect: r.EnterTapped, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    scope.line(f"ctx.event.subject.tapped = {effect.tapped}")


@emits(r.EnterUnderControl)
def emit_enter_under_control(effect: r.EnterUnderControl, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    player = "ctx.you" if effect.yours else "await choose_opponent(ctx)"
    scope.line(f"ctx.event.subject.controller = ctx.event.subject.base_controller = {player}")


@emits(r.EnterChanged)
def emit_enter_changed(effect: r.EnterChanged, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    scope.line(call("modify", "ctx", "ctx.event.subject", *changes_code(effect.changes, scope, False), until="FOREVER"))


@emits(r.EnterWithCounters)
def emit_enter_with_counters(effect: r.EnterWithCounters, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    scope.line(call("ctx.event_as(Entry).add_counters", counter_kind(effect.kind), scope.code(effect.amount)))


emits(r.Forbid)(lambda effect, scope: scope.line("ctx.event.cancel()"))
emits(r.EnterAfterAll)(lambda effect, scope: scope.line("ctx.event.cancelled = False"))


@emits(r.WouldEnterFrom)
def emit_would_enter_from(event: r.WouldEnterFrom, scope: Scope) -> Pattern:
    origin = f"event.origin in {constants(event.origins)}"
    return Pattern("ZoneChange", ("event.destination == BATTLEFIELD", origin, scope.code(event.card, "event.subject")))


emits(r.ChooseAnchor)(lambda x, s: s.line(f"await {call('choose_anchor', 'ctx', *map(literal, x.words))}"))
emits(r.AnchorChosen)(lambda x, s: f'ctx.source.notes.get("anchor word") == {literal(x.word)}')


@emits(r.IsEntering)
def emit_is_entering(quality: r.IsEntering, scope: Scope, name: str) -> str:
    require_replacing(scope, e.Enters)
    return call("is_entering", "ctx", name)

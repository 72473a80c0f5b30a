"""Event patterns as tests of the runtime's events."""

from typing import NamedTuple

from cardc.compiler.emit.filters import matches
from cardc.compiler.emit.python import breakable, conjunction, constant, counter_kind, literal
from cardc.compiler.emit.scope import Scope, Value, emits
from cardc.compiler.problem import unsupported
from cardc.dsl.ast import events as e
from cardc.dsl.ast.amounts import Num, Quantity, Tally
from cardc.dsl.ast.base import EventPattern, Node, Quality, Ref, walk
from cardc.dsl.ast.qualities import InZone, OtherThan, all_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Located, Several, This, is_plural

_SORTS = {"subject": "object", "other": "object", "recipient": "any", "player": "player"}


class Pattern(NamedTuple):
    """A runtime event class, what must be true of `event` besides its roles, and which of a batch trigger as one."""

    kind: str
    tests: tuple[str, ...] = ()
    per: str = "event"


def _owner(owner: Ref | None, scope: Scope) -> str:
    return matches(owner, scope, "event.subject.owner", "player") if owner else ""


def _zone(field: str, zone: str | None) -> str:
    return f"event.{field} == {constant(zone)}" if zone else ""


emits(e.Enters)(lambda ev, s: Pattern("Arrived", (_zone("destination", "battlefield"),)))
emits(e.Leaves)(
    lambda ev, s: Pattern(
        "ZoneChange", (_zone("origin", ev.origin), _zone("destination", ev.destination), _owner(ev.owner, s))
    )
)
emits(e.IsPutInto)(
    lambda ev, s: Pattern(
        "Arrived", (_zone("destination", ev.destination), _zone("origin", ev.origin), _owner(ev.owner, s))
    )
)
emits(e.PlayerMoves)(
    lambda ev, s: Pattern("Arrived" if ev.how == "play" else "ZoneChange", (f'event.cause == "{ev.how}"',))
)
emits(e.Casts)(lambda ev, s: Pattern("SpellCast"))
emits(e.ActivatesKeyword)(
    lambda ev, s: Pattern("Activation", (f"event.ability.keyword.endswith({literal(ev.keyword)})",))
)
emits(e.TakesAction)(lambda ev, s: Pattern("PlayerAction", (f"event.name == {literal(ev.action)}",)))
emits(e.StepBegins)(lambda ev, s: Pattern("StepBegins", (f"event.step == {constant(ev.step)}",)))
emits(e.Attacks)(lambda ev, s: Pattern("Attack", ("len(ctx.game.attackers) == 1",) * ev.alone))
emits(e.PlayerAttacks)(lambda ev, s: Pattern("Attack", per="batch"))
emits(e.Blocks)(lambda ev, s: Pattern("Block", per="event" if ev.other else "subject"))
emits(e.IsUnblocked)(lambda ev, s: Pattern("Unblocked"))
emits(e.ChangesLife)(lambda ev, s: Pattern("LifeGain" if ev.gain else "LifeLoss"))
emits(e.BecomesTapped)(lambda ev, s: Pattern("Tapping" if ev.tapped else "Untapping"))
emits(e.BecomesTarget)(lambda ev, s: Pattern("Targeting"))
emits(e.GetsCounters)(
    lambda ev, s: Pattern("CountersPut", (f"event.kind == {counter_kind(ev.kind)}" if ev.kind else "",))
)
emits(e.Transforms)(lambda ev, s: Pattern("Transformation"))
emits(e.BecomesBlocked)(lambda ev, s: Pattern("BecomesBlocked", per="event" if ev.other else "subject"))


@emits(e.DealsDamage)
def emit_deals_damage(event: e.DealsDamage, scope: Scope) -> Pattern:
    combat = "" if event.combat is None else "event.combat" if event.combat else "not event.combat"
    return Pattern("Damage", (combat,), "recipient" if not event.subject else "event" if event.recipient else "subject")


@emits(e.Nth)
def emit_nth(event: e.Nth, scope: Scope) -> Pattern:
    pattern = pattern_of(event.event, scope)
    earlier = conjunction(pattern.tests).replace("event.", "earlier.")
    test = conjunction(["earlier.player is event.player", earlier])
    counted = f"count(earlier for earlier in ctx.game.this_turn({pattern.kind}) if {test}) == {event.ordinal}"
    return pattern._replace(tests=(*pattern.tests, counted))


def _role_test(event: EventPattern, role: str, ref: Ref, scope: Scope) -> str:
    origin = None
    if isinstance(event, e.ActivatesKeyword) and isinstance(ref, This):
        return "event.subject.successor is ctx.source"  # it triggers from where the cost put it (CR 702.29c)
    if isinstance(ref, Located):
        raise unsupported("a zone in this event")
    if isinstance(ref, Chosen | Each) and role == "subject":
        zones = [part for part in conjuncts(ref.quality) if isinstance(part, InZone)]
        if zones and not isinstance(event, e.Casts):
            raise unsupported("a zone in this event")
        if zones:
            rest: Quality = all_of(*(part for part in conjuncts(ref.quality) if part not in zones))
            origin, ref = zones[0], Each(rest)
    test = matches(ref, scope, f"event.{role}", _SORTS[role])
    if origin is None:
        return test
    return conjunction([test, f"event.subject.cast.origin == {constant(origin.zone)}", _owner(origin.owner, scope)])


def _counts_attackers(event: EventPattern, role: str, ref: Chosen) -> bool:
    """As in "attack with two or more creatures"."""
    several = ref.quantity.most is None and ref.quantity.least not in (Num(0), Num(1))
    return isinstance(event, e.PlayerAttacks) and role == "subject" and several


def pattern_of(event: EventPattern, scope: Scope, *, counted: bool = False) -> Pattern:
    """With `counted`, the number in "two or more spells" is the caller's to check."""
    if isinstance(event, e.EitherEvent):
        raise unsupported('"or" between events here')
    pattern: Pattern = scope.emit(event)
    if isinstance(event, e.Nth):
        return pattern
    roles, per = e.roles_of(event), pattern.per
    tests = list(pattern.tests)
    for role, ref in roles.items():
        parts = ref.parts if isinstance(ref, Several) else (ref,)
        if any(isinstance(part, Chosen) and is_plural(part) for part in parts):
            if isinstance(ref, Chosen) and not counted and _counts_attackers(event, role, ref):
                name, inner = scope.variable("object")
                attackers = f"{name} for {name} in ctx.game.attackers if {inner.code(ref.quality, name) or 'True'}"
                tests.append(f"count({attackers}) >= {scope.code(ref.quantity.least)}")
                ref = Chosen(ref.quality, Quantity(Num(1), None))
            if isinstance(ref, Chosen) and counted and ref.quantity.most in (None, ref.quantity.least):
                ref = Chosen(ref.quality, Quantity(Num(1), None))
            per = "recipient" if isinstance(event, e.DealsDamage) and role == "subject" and event.recipient else "batch"
        tests.append(_role_test(event, role, ref, scope))
    return Pattern(pattern.kind, tuple(filter(None, tests)), per)


def matcher(pattern: Pattern, event: Node, scope: Scope) -> str:
    signature = f"def {{}}(ctx: Context, event: {pattern.kind}) -> bool:"
    test = conjunction(pattern.tests) or "True"
    returned = f"return {breakable(test)}"
    return scope.define(f"{scope.stem}_when", signature, scope.quote(event, scope.text), lambda s: s.line(returned))


def with_roles(owner: Node, scope: Scope) -> Scope:
    """A scope in which pronouns can refer to the parts of the event."""
    inner = scope.but(values=dict(scope.values))
    for referent in scope.bindings.roles.get(id(owner), ()):
        role = referent.word
        if referent.origin == "number":
            value = Value("ctx.event_amount", "number")
        elif referent.plural:
            value = Value(f"distinct(event.{role} for event in ctx.events)", _SORTS[role])
        else:
            value = Value(f"ctx.event.{role}", _SORTS.get(role, "player"), True)
        if value.sort == "any" and referent.sort != "any":
            value = Value(f"{referent.sort}s_among({value.code})", referent.sort)
        inner.values[referent] = value
    return inner


@emits(Tally)
def emit_tally(tally: Tally, scope: Scope) -> str:
    others = isinstance(tally.event, e.Casts) and any(isinstance(part, OtherThan) for part in walk(tally.event))
    if others and not {"Instant", "Sorcery"} & set(scope.face.types):
        raise unsupported("spells other than the one that became this permanent")
    pattern = pattern_of(tally.event, scope.expression(), counted=True)
    test = f" if {conjunction(pattern.tests)}" if pattern.tests else ""
    events = f"event in ctx.game.{'this_turn' if tally.turn == 'this' else 'during_last_turn'}({pattern.kind}){test}"
    return f"sum(event.amount for {events})" if tally.summed else f"count(event for {events})"

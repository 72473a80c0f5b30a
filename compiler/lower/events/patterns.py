"""Which of the runtime's events each event pattern is about, apart from its parties."""

from typing import NamedTuple

from cardc.compiler.lower.nouns.filters import means_permanents, on_battlefield, owned_by
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.vocabulary import constant, counter_kind, designation
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import conjunction, number, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Attribute, Expr, Infix
from cardc.dsl.ast import events as e
from cardc.dsl.ast.refs import Chosen, Each, Several, This


class Pattern(NamedTuple):
    """A runtime event class, what must be true of such an event, and which of a batch trigger as one."""

    kind: str
    tests: tuple[Expr | None, ...] = ()
    per: str | tuple[str, ...] = "event"

    def provided(self, test: Expr) -> "Pattern":
        return self._replace(tests=(*self.tests, test))

    @property
    def test(self) -> Expr:
        return conjunction(self.tests)


def field_is(name: str, value: Expr, scope: Scope) -> Expr:
    return Infix(Attribute(scope.event, name), "==", value)


def party(role: str, scope: Scope) -> Expr:
    return Attribute(scope.event, role)


def zone_is(name: str, zone: str | None, scope: Scope, elsewhere: bool = False) -> Expr | None:
    return Infix(Attribute(scope.event, name), "!=" if elsewhere else "==", constant(zone)) if zone else None


def counter_is(kind: str | None, scope: Scope) -> Expr | None:
    return field_is("kind", counter_kind(kind), scope) if kind else None


def _entering(scope: Scope, *tests: Expr | None) -> Pattern:
    return Pattern("Arrived", (zone_is("destination", "battlefield", scope), *tests))


@emits(e.Leaves)
def emit_leaves(event: e.Leaves, scope: Scope) -> Pattern:
    start, end = (
        zone_is("origin", event.origin, scope),
        zone_is("destination", event.destination, scope, event.elsewhere),
    )
    return Pattern("ZoneChange", (start, end, owned_by(event.owner, scope, party("subject", scope))))


@emits(e.IsPutInto)
def emit_is_put_into(event: e.IsPutInto, scope: Scope) -> Pattern:
    end, start = (
        zone_is("destination", event.destination, scope),
        zone_is("origin", event.origin, scope, event.elsewhere),
    )
    return Pattern("Arrived", (end, start, owned_by(event.owner, scope, party("subject", scope))))


@emits(e.PlayerMoves)
def emit_player_moves(event: e.PlayerMoves, scope: Scope) -> Pattern:
    if event.how == "create":
        return _entering(scope, zone_is("origin", "outside", scope), scope.of_event("$0.subject.token"))
    if event.how == "put":
        return _entering(scope)
    # A card that leaves a hidden zone has its abilities, and can be found, only once it has arrived.
    arrived = event.how == "play" or (event.how != "sacrifice" and isinstance(event.subject, This))
    return Pattern("Arrived" if arrived else "ZoneChange", (field_is("cause", string(event.how), scope),))


@emits(e.Activates)
def emit_activates(event: e.Activates, scope: Scope) -> Pattern:
    kind = "$0.ability.loyalty" if event.kind == "loyalty" else "$0.ability.keyword == $1"
    sources = event.subject.parts if isinstance(event.subject, Several) else (event.subject,)
    permanents = all(isinstance(source, Chosen) and means_permanents(source.quality) for source in sources)
    placed = on_battlefield(party("subject", scope)) if permanents else None
    return Pattern("Activation", (scope.of_event(kind, string(event.kind)) if event.kind else None, placed))


@emits(e.GetsCounters)
def emit_gets_counters(event: e.GetsCounters, scope: Scope) -> Pattern:
    held = scope.of_event("$0.recipient.counters.get($0.kind, 0)")
    reaches = scope.of_event("$1 - $0.amount < $2 <= $1", held, number(event.reaching)) if event.reaching else None
    per = "unit" if event.singly else "batch" if isinstance(event.recipient, Each) else "recipient"
    return Pattern("CountersPut", (counter_is(event.kind, scope), reaches), per)  # CR 122.7


@emits(e.LosesCounters)
def emit_loses_counters(event: e.LosesCounters, scope: Scope) -> Pattern:
    last = scope.of_event("$0.kind not in $0.recipient.counters") if event.last else None
    return Pattern("CountersRemoved", (counter_is(event.kind, scope), last), "unit" if event.singly else "recipient")


@emits(e.DealsDamage)
def emit_deals_damage(event: e.DealsDamage, scope: Scope) -> Pattern:
    combat = None if event.combat is None else scope.of_event("$0.combat" if event.combat else "not $0.combat")
    # A card or a spell can deal damage too, but is not "a creature" (CR 109.2).
    if not event.combat and isinstance(event.subject, Each | Chosen) and means_permanents(event.subject.quality):
        combat = conjunction([on_battlefield(party("subject", scope)), combat])
    per = "recipient" if not event.subject else "event" if event.recipient else "subject"
    if event.least is None:
        return Pattern("Damage", (combat,), per)
    if per != "event":
        raise unsupported("a total of damage here")
    return Pattern("Damage", (combat, scope.of_event("$0.amount >= $1", scope.code(event.least))))


emits(e.Enters)(lambda ev, s: _entering(s))
emits(e.EntersAs)(lambda ev, s: _entering(s, s.code(ev.quality, party("subject", s))))
emits(e.DrawsExtra)(
    lambda ev, s: Pattern("ZoneChange", (s.of_event('$0.cause == "draw" and not opens_draw_step(ctx, $0)'),))
)
emits(e.IsRemoved)(lambda ev, s: Pattern("ZoneChange", (field_is("cause", string(ev.how), s),)))
emits(e.Fights)(lambda ev, s: Pattern("Fighting"))
emits(e.LosesGame)(lambda ev, s: Pattern("Defeat"))
emits(e.BecomesAttached)(lambda ev, s: Pattern("Attachment"))
emits(e.BecomesDesignated)(lambda ev, s: Pattern("Designation", (field_is("name", designation(ev.designation), s),)))
emits(e.Casts)(lambda ev, s: Pattern("SpellCast"))
emits(e.ActivatesKeyword)(
    lambda ev, s: Pattern("Activation", (s.of_event("$0.ability.keyword.endswith($1)", string(ev.keyword)),))
)
emits(e.TakesAction)(lambda ev, s: Pattern("PlayerAction", (field_is("name", string(ev.action), s),)))
emits(e.StepBegins)(lambda ev, s: Pattern("StepBegins", (field_is("step", constant(ev.step), s),)))
emits(e.Attacks)(lambda ev, s: Pattern("Attack", (py("len(ctx.game.attackers) == 1"),) * ev.alone))
emits(e.PlayerAttacks)(lambda ev, s: Pattern("Attack", per="batch"))
emits(e.Blocks)(lambda ev, s: Pattern("Block", per="event" if ev.other else "subject"))
emits(e.IsUnblocked)(lambda ev, s: Pattern("Unblocked"))
emits(e.ChangesLife)(lambda ev, s: Pattern("LifeGain" if ev.gain else "LifeLoss"))
emits(e.BecomesTapped)(lambda ev, s: Pattern("Tapping" if ev.tapped else "Untapping"))
emits(e.BecomesTarget)(lambda ev, s: Pattern("Targeting"))
emits(e.Transforms)(lambda ev, s: Pattern("Transformation", (ev.into and s.code(ev.into, party("subject", s)),)))
emits(e.BecomesBlocked)(lambda ev, s: Pattern("BecomesBlocked", per="event" if ev.other else "subject"))

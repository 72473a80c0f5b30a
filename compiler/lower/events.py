"""Event patterns as tests of the runtime's events."""

from typing import NamedTuple

from cardc.compiler.bind.topics.events import is_anyones
from cardc.compiler.ir import Pronoun
from cardc.compiler.lower.filters import asking_of, matches, means_permanents, renamed
from cardc.compiler.lower.scope import Scope, Value, emits, reads
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import breakable, call, conjunction, constant, counter_kind, designation, literal
from cardc.dsl.ast import conditions as c
from cardc.dsl.ast import events as e
from cardc.dsl.ast.amounts import Num, Quantity, StatOf, Tally
from cardc.dsl.ast.base import EventPattern, Node, Ref
from cardc.dsl.ast.qualities import CastFrom, HasCounters, HasStat, InZone, Targets, all_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Located, Several, This, is_plural

_SORTS = {"stacked": "object", "subject": "object", "other": "object", "recipient": "any", "player": "player"}
# The runtime's events that keep their objects' characteristics.
_REMEMBERING = {
    *("Activation", "Arrived", "Attack", "BecomesBlocked", "Block", "CountersPut", "Damage", "SpellCast", "Targeting"),
}


class Pattern(NamedTuple):
    """A runtime event class, what must be true of `event` besides its roles, and which of a batch trigger as one."""

    kind: str
    tests: tuple[str, ...] = ()
    per: str | tuple[str, ...] = "event"


def _owner(owner: Ref | None, scope: Scope) -> str:
    return matches(owner, scope, "event.subject.owner", "player") if owner else ""


def _zone(field: str, zone: str | None, elsewhere: bool = False) -> str:
    return f"event.{field} {'!=' if elsewhere else '=='} {constant(zone)}" if zone else ""


def _counter(kind: str | None) -> str:
    return f"event.kind == {counter_kind(kind)}" if kind else ""


_ENTERS = _zone("destination", "battlefield")
emits(e.Enters)(lambda ev, s: Pattern("Arrived", (_ENTERS,)))
emits(e.EntersAs)(lambda ev, s: Pattern("Arrived", (_ENTERS, s.code(ev.quality, "event.subject"))))
emits(e.Leaves)(
    lambda ev, s: Pattern(
        "ZoneChange",
        (_zone("origin", ev.origin), _zone("destination", ev.destination, ev.elsewhere), _owner(ev.owner, s)),
    )
)
emits(e.IsPutInto)(
    lambda ev, s: Pattern(
        "Arrived", (_zone("destination", ev.destination), _zone("origin", ev.origin, ev.elsewhere), _owner(ev.owner, s))
    )
)


@emits(e.PlayerMoves)
def emit_player_moves(event: e.PlayerMoves, scope: Scope) -> Pattern:
    if event.how == "create":
        return Pattern("Arrived", (_ENTERS, _zone("origin", "outside"), "event.subject.token"))
    if event.how == "put":
        return Pattern("Arrived", (_ENTERS,))
    # A card that leaves a hidden zone has its abilities, and can be found, only once it has arrived.
    arrived = event.how == "play" or (event.how != "sacrifice" and isinstance(event.subject, This))
    return Pattern("Arrived" if arrived else "ZoneChange", (f'event.cause == "{event.how}"',))


@emits(e.Caused)
def emit_caused(event: e.Caused, scope: Scope) -> Pattern:
    player, inner = scope.variable("player")
    culprit = matches(event.culprit, inner, player, "player") or "True"
    pattern = pattern_of(event.event, scope)
    return pattern._replace(tests=(*pattern.tests, f"any({culprit} for {player} in event.culprits)"))


@emits(e.Activates)
def emit_activates(event: e.Activates, scope: Scope) -> Pattern:
    tests = {None: "", "loyalty": "event.ability.loyalty"}
    test = tests[event.kind] if event.kind in tests else f"event.ability.keyword == {literal(event.kind or '')}"
    sources = event.subject.parts if isinstance(event.subject, Several) else (event.subject,)
    permanents = all(isinstance(source, Chosen) and means_permanents(source.quality) for source in sources)
    placed = "event.subject.zone == BATTLEFIELD" if permanents else ""
    return Pattern("Activation", (test, placed))


@emits(e.GetsCounters)
def emit_gets_counters(event: e.GetsCounters, scope: Scope) -> Pattern:
    held = "event.recipient.counters.get(event.kind, 0)"
    reaches = f"{held} - event.amount < {event.reaching} <= {held}" if event.reaching else ""  # CR 122.7
    per = "unit" if event.singly else "batch" if isinstance(event.recipient, Each) else "recipient"
    return Pattern("CountersPut", (_counter(event.kind), reaches), per)


@emits(e.LosesCounters)
def emit_loses_counters(event: e.LosesCounters, scope: Scope) -> Pattern:
    last = "event.kind not in event.recipient.counters" if event.last else ""
    return Pattern("CountersRemoved", (_counter(event.kind), last), "unit" if event.singly else "recipient")


emits(e.DrawsExtra)(lambda ev, s: Pattern("ZoneChange", ('event.cause == "draw"', "not opens_draw_step(ctx, event)")))
emits(e.IsRemoved)(lambda ev, s: Pattern("ZoneChange", (f"event.cause == {literal(ev.how)}",)))
emits(e.Fights)(lambda ev, s: Pattern("Fighting"))
emits(e.LosesGame)(lambda ev, s: Pattern("Defeat"))
emits(e.BecomesAttached)(lambda ev, s: Pattern("Attachment"))
emits(e.BecomesDesignated)(lambda ev, s: Pattern("Designation", (f"event.name == {designation(ev.designation)}",)))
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
emits(e.Transforms)(lambda ev, s: Pattern("Transformation", (s.code(ev.into, "event.subject") if ev.into else "",)))
emits(e.BecomesBlocked)(lambda ev, s: Pattern("BecomesBlocked", per="event" if ev.other else "subject"))


@emits(e.DealsDamage)
def emit_deals_damage(event: e.DealsDamage, scope: Scope) -> Pattern:
    combat = "" if event.combat is None else "event.combat" if event.combat else "not event.combat"
    # A card or a spell can deal damage too, but is not "a creature" (CR 109.2).
    if not event.combat and isinstance(event.subject, Each | Chosen) and means_permanents(event.subject.quality):
        combat = conjunction(["event.subject.zone == BATTLEFIELD", combat])
    per = "recipient" if not event.subject else "event" if event.recipient else "subject"
    if event.least is None:
        return Pattern("Damage", (combat,), per)
    if per != "event":
        raise unsupported("a total of damage here")
    return Pattern("Damage", (combat, f"event.amount >= {scope.code(event.least)}"))


@emits(e.Provided)
def emit_provided(event: e.Provided, scope: Scope) -> Pattern:
    pattern = pattern_of(event.event, scope)
    if pattern.kind == "ZoneChange" and not _survives_the_move(event):
        raise unsupported("this condition on a trigger that looks back in time")
    return pattern._replace(tests=(*pattern.tests, _with_player(event, scope).code(event.condition)))


def _survives_the_move(event: e.Provided) -> bool:
    """Such a trigger asks how things were before the event (CR 603.10a), but is matched after it."""
    moving = e.plain(event)
    is_own = isinstance(e.roles_of(moving).get("subject"), This)
    if isinstance(moving, e.PlayerMoves) and moving.how != "sacrifice":
        return True  # these do not look back

    def holds_still(test: Node) -> bool:
        match test:
            case c.And(parts) | c.Or(parts):
                return all(map(holds_still, parts))
            case c.Negated(inner):
                return holds_still(inner)
            case c.Is(This(), InZone() | HasCounters()):
                return True
            case c.Is(This() | Pronoun(), HasStat(amount=Num())) | c.Compare(
                StatOf(objects=This() | Pronoun()), _, Num()
            ):
                return is_own
        return isinstance(test, c.DuringTurn | c.DuringStep)

    return holds_still(event.condition)


def _with_player(event: EventPattern, scope: Scope) -> Scope:
    return scope.expression(actor=Value("event.player", "player", True)) if is_anyones(event) else scope


def _of_earlier(event: EventPattern, scope: Scope) -> str:
    return renamed(conjunction(pattern_of(event, scope.but(past=True)).tests), "earlier")


@emits(e.FirstEachTurn)
def emit_first_each_turn(event: e.FirstEachTurn, scope: Scope) -> Pattern:
    pattern = pattern_of(event.event, scope)
    earlier = f"earlier for earlier in ctx.game.this_turn({pattern.kind}) if {_of_earlier(event.event, scope)}"
    first = "is_first" if pattern.per == "event" else "is_in_first_batch"
    return pattern._replace(tests=(*pattern.tests, f"{first}(event, ({earlier}))"))


@emits(e.Nth)
def emit_nth(event: e.Nth, scope: Scope) -> Pattern:
    pattern = pattern_of(event.event, scope)
    test = conjunction(["earlier.player is event.player", _of_earlier(event.event, scope)])
    counted = f"count(earlier for earlier in ctx.game.this_turn({pattern.kind}) if {test}) == {event.ordinal}"
    return pattern._replace(tests=(*pattern.tests, counted))


def _role_test(event: EventPattern, kind: str, role: str, ref: Ref, scope: Scope) -> str:
    if isinstance(event, e.ActivatesKeyword) and isinstance(ref, This):
        return "event.subject.successor is ctx.source"  # it triggers from where the cost put it (CR 702.29c)
    zoned = isinstance(ref, Chosen | Each) and any(isinstance(part, InZone) for part in conjuncts(ref.quality))
    if isinstance(event, e.PlayerMoves) and event.how == "play" and isinstance(ref, Chosen | Each):
        *rest, place = conjuncts(ref.quality)
        if isinstance(place, InZone | CastFrom):  # "play a land from exile"
            came = [_zone("origin", place.zone), _owner(place.owner, scope)]
            if isinstance(place, CastFrom) and place.elsewhere:
                came = [f"not ({conjunction(came)})"]
            return conjunction([matches(Each(all_of(*rest)), scope, "event.subject", "object"), *came])
    if isinstance(event, e.Casts) and role == "subject" and isinstance(ref, Pronoun):  # "when you cast that card"
        return call("came_from", "event.subject", scope.ref(ref).code)
    if isinstance(event, e.Activates) and isinstance(ref, Chosen | Each) and zoned:
        # The source is where it was as the ability was activated, though the cost may have moved it since.
        return conjunction(
            conjunction([_zone("subject.zone", part.zone), _owner(part.owner, scope)])
            if isinstance(part, InZone)
            else scope.code(part, "event.subject")
            for part in conjuncts(ref.quality)
        )
    if isinstance(ref, Located) or (zoned and role == "subject"):
        raise unsupported("a zone in this event")
    inner = _with_player(event, scope.but(past=False))
    if not scope.past or kind == "ZoneChange":  # an object that has moved is its own last known information
        return matches(ref, inner, f"event.{role}", _SORTS[role])
    test = matches(ref, inner, f"event.{role}", _SORTS[role], then=True)
    if "event.saw(" in test and kind not in _REMEMBERING:
        raise unsupported("what an object was like when this happened to it earlier")
    return test


def _counts_attackers(event: EventPattern, role: str, ref: Chosen) -> bool:
    """As in "attack with two or more creatures"."""
    several = ref.quantity.most is None and ref.quantity.least not in (Num(0), Num(1))
    is_any_attack = isinstance(event, e.PlayerAttacks | e.Attacks) and "recipient" not in e.roles_of(event)
    return is_any_attack and role == "subject" and several


def _unnamed(party: Ref) -> list[Chosen]:
    """Its "a creature" or "one or more creatures", as against "you" or "this creature"."""
    return [part for part in (party.parts if isinstance(party, Several) else (party,)) if isinstance(part, Chosen)]


def _per_single_party(event: EventPattern) -> str | tuple[str, ...]:
    """ "One or more" joins only its own party. Each different "a source" or "a player" is an occurrence (CR 603.2c)."""
    parties = {role: _unnamed(ref) for role, ref in (e.roles_of(event) | e.bystanders_of(event)).items()}
    single = tuple(role for role, parts in parties.items() if parts and not any(map(is_plural, parts)))
    return single[0] if len(single) == 1 else single or "batch"


def pattern_of(event: EventPattern, scope: Scope, *, counted: bool = False) -> Pattern:
    """With `counted`, the number in "two or more spells" is the caller's to check."""
    if isinstance(event, e.EitherEvent):
        raise unsupported('"or" between events here')
    pattern: Pattern = scope.emit(event)
    if e.plain(event) is not event:
        return pattern
    roles, per = e.roles_of(event), pattern.per
    tests = list(pattern.tests)
    for role, ref in roles.items():
        if any(map(is_plural, _unnamed(ref))):
            if isinstance(ref, Chosen) and not counted and _counts_attackers(event, role, ref):
                name, inner = scope.variable("object")
                attackers = f"{name} for {name} in ctx.game.attackers if {inner.code(ref.quality, name) or 'True'}"
                tests.append(f"count({attackers}) >= {scope.code(ref.quantity.least)}")
                ref = Chosen(ref.quality, Quantity(Num(1), None))
            if isinstance(ref, Chosen) and counted and ref.quantity.most in (None, ref.quantity.least):
                ref = Chosen(ref.quality, Quantity(Num(1), None))
            if per == "unit":
                raise unsupported("single counters on several things")
            per = _per_single_party(event)
        tests.append(_role_test(event, pattern.kind, role, ref, scope))
    return Pattern(pattern.kind, tuple(filter(None, tests)), per)


def matcher(pattern: Pattern, event: Node, scope: Scope) -> str:
    signature = f"def {{}}(ctx: Context, event: {pattern.kind}) -> bool:"
    test = conjunction(pattern.tests) or "True"
    returned = f"return {breakable(test)}"
    return scope.define(f"{scope.stem}_when", signature, scope.quote(event, scope.text), lambda s: s.line(returned))


def with_roles(owner: Node, scope: Scope) -> Scope:
    """A scope in which pronouns can refer to the parts of the event."""
    inner = scope.but(values=dict(scope.values))
    for referent in scope.ability.roles(owner):
        role = referent.word
        if referent.origin == "number":
            value = Value("ctx.event_amount", "number")
        elif role == "affected":
            party = "ctx.event.recipient if isinstance(ctx.event, Damage) else ctx.event.subject"
            value = Value(f"{referent.sort}s_among({party})", referent.sort)
        elif role == "culprit":
            value = Value("[*ctx.event.culprits]", "player")
        elif isinstance(targets := referent.node, Targets):
            name, testing = scope.variable("object")
            aimed = "first_targets(ctx.event.subject)"
            test = "" if targets.only else matches(targets.what, testing, name, "object")
            value = Value(f"[{name} for {name} in {aimed} if {test}]" if test else aimed, "object")
        elif referent.plural:
            value = Value(f"distinct(event.{role} for event in ctx.events)", _SORTS[role])
        elif role.endswith(".controller"):  # "that player" stays the one who controlled it then
            value = Value(f"ctx.event.saw(ctx.event.{role.removesuffix('.controller')}).controller", "player", True)
        else:
            value = Value(f"ctx.event.{role}", _SORTS.get(role, "player"), True)
        if value.sort == "any" and referent.sort != "any":
            value = Value(f"{referent.sort}s_among({value.code})", referent.sort)
        inner.values[referent] = value
    return inner


def over_past_events(form: str, event: EventPattern, scope: Scope, turn: str = "this") -> str:
    """`form` has a `{}` for what follows the `for` of a loop over a turn's such events."""

    def write(actor: str) -> str:
        inner = scope if actor == scope.actor.code else scope.but(actor=Value(actor, "player", True))
        return form.format(_past_events(event, inner, turn))

    return asking_of(scope.actor.code, write)


def _past_events(event: EventPattern, scope: Scope, turn: str) -> str:
    pattern = pattern_of(event, scope.expression(past=True), counted=True)
    tests = conjunction(pattern.tests)
    if isinstance(event, e.Casts) and not {"Instant", "Sorcery"} & set(scope.face.types):
        # "Another spell" is other than the one that became this permanent.
        tests = tests.replace("subject is not ctx.source", "subject is not spell_that_became(ctx, ctx.source)")
    test = f" if {tests}" if tests else ""
    return f"event in ctx.game.{'this_turn' if turn == 'this' else 'during_last_turn'}({pattern.kind}){test}"


@emits(Tally)
def emit_tally(tally: Tally, scope: Scope) -> str:
    form = "sum(event.amount for {})" if tally.summed else "count(event for {})"
    return over_past_events(form, tally.event, scope, tally.turn)


reads(e.EitherEvent)

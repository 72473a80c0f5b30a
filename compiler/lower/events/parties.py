"""The parties to an event: as tests of it, and as what pronouns mean afterwards."""

from cardc.compiler import ir
from cardc.compiler.bind.topics.events import is_anyones
from cardc.compiler.ir import Referent
from cardc.compiler.lower.events.patterns import Pattern, party, zone_is
from cardc.compiler.lower.naming import snake_case
from cardc.compiler.lower.nouns.filters import is_turn_of, matches, owned_by
from cardc.compiler.lower.nouns.qualities import compared
from cardc.compiler.lower.scope import Scope, reads
from cardc.compiler.lower.values import EVENT_SUBJECT, Value
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, conjunction, count, negation, those
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import EVENT, TRUE, Expr, Name
from cardc.dsl.ast import events as e
from cardc.dsl.ast.amounts import Num, Quantity
from cardc.dsl.ast.base import EventPattern, Node, Quality, Ref, Sort
from cardc.dsl.ast.qualities import CastFrom, InZone, Targets, all_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Located, Several, This, is_plural

_SORTS: dict[str, Sort] = {
    "stacked": "object",
    "subject": "object",
    "other": "object",
    "recipient": "any",
    "player": "player",
}
# The runtime's events that keep their objects' characteristics.
_REMEMBERING = {
    *("Activation", "Arrived", "Attack", "BecomesBlocked", "Block", "CountersPut", "Damage", "SpellCast", "Targeting"),
}


def pattern_of(event: EventPattern, scope: Scope, *, counted: bool = False) -> Pattern:
    """With `counted`, the number in "two or more spells" is the caller's to check."""
    if isinstance(event, e.EitherEvent):
        raise unsupported('"or" between events here')
    pattern: Pattern = scope.emit(event)
    if e.plain(event) is not event:
        return pattern
    per, tests = pattern.per, list(pattern.tests)
    for role, ref in e.roles_of(event).items():
        if any(map(is_plural, _unnamed(ref))):
            if isinstance(ref, Chosen) and not counted and _counts_attackers(event, role, ref):
                tests.append(compared(attackers_among(ref.quality, scope), ">=", ref.quantity.least, scope))
                ref = Chosen(ref.quality, Quantity(Num(1), None))
            if isinstance(ref, Chosen) and counted and ref.quantity.most in (None, ref.quantity.least):
                ref = Chosen(ref.quality, Quantity(Num(1), None))
            if per == "unit":
                raise unsupported("single counters on several things")
            per = _per_single_party(event)
        tests.append(_role_test(event, pattern.kind, role, ref, scope))
    return Pattern(pattern.kind, tuple(tests), per)


def matcher(pattern: Pattern, event: EventPattern, scope: Scope) -> Expr:
    kind, roles = snake_case(e.plain(event)), e.roles_of(event)
    if scope.quote(event, ""):
        name = scope.name_for(event)
    elif isinstance(roles.get("subject"), This) and len(roles) == 1:
        name = "this_would_enter" if pattern.kind == "Entry" else f"this_{kind}", ""
    else:
        name = scope.name_for(event, detail=f"on_{kind}")
    return scope.define_as(name, pattern.test, "bool", (EVENT, Name(pattern.kind)))


def attackers_among(quality: Quality, scope: Scope) -> Expr:
    name, inner = scope.variable("object")
    return count(name, py("ctx.game.attackers"), inner.code(quality, name))


def with_player(event: EventPattern, scope: Scope) -> Scope:
    return scope.expression(actor=Value(party("player", scope), "player", True)) if is_anyones(event) else scope


def _role_test(event: EventPattern, kind: str, role: str, ref: Ref, scope: Scope) -> Expr:
    subject = party("subject", scope)
    if isinstance(event, e.StepBegins) and not scope.past:
        return is_turn_of(ref, with_player(event, scope), party(role, scope))
    if isinstance(event, e.ActivatesKeyword) and isinstance(ref, This):
        return py("$0.successor is ctx.source", subject)  # it triggers from where the cost put it (CR 702.29c)
    zoned = isinstance(ref, Chosen | Each) and any(isinstance(part, InZone) for part in conjuncts(ref.quality))
    if isinstance(event, e.PlayerMoves) and event.how == "play" and isinstance(ref, Chosen | Each):
        *rest, place = conjuncts(ref.quality)
        if isinstance(place, InZone | CastFrom):  # "play a land from exile"
            came = conjunction([zone_is("origin", place.zone, scope), owned_by(place.owner, scope, subject)])
            elsewhere = isinstance(place, CastFrom) and place.elsewhere
            return conjunction(
                [matches(Each(all_of(*rest)), scope, subject, "object"), negation(came) if elsewhere else came]
            )
    if isinstance(event, e.Casts) and role == "subject" and isinstance(ref, ir.Pronoun):  # "when you cast that card"
        return call("came_from", subject, scope.ref(ref).code)
    if isinstance(event, e.Activates) and isinstance(ref, Chosen | Each) and zoned:
        # The source is where it was as the ability was activated, though the cost may have moved it since.
        return conjunction(
            conjunction([py("$0.zone == $1", subject, constant(part.zone)), owned_by(part.owner, scope, subject)])
            if isinstance(part, InZone)
            else scope.code(part, subject)
            for part in conjuncts(ref.quality)
        )
    if isinstance(ref, Located) or (zoned and role == "subject"):
        raise unsupported("a zone in this event")

    def as_it_was(one: Expr) -> Expr:
        if kind not in _REMEMBERING:
            raise unsupported("what an object was like when this happened to it earlier")
        return scope.of_event("$0.saw($1)", one)

    looks_back = scope.past and kind != "ZoneChange"  # an object that has moved is its own last known information
    inner = with_player(event, scope.but(past=False) if scope.past else scope)
    if scope.past and isinstance(event, e.Casts) and role == "subject":
        inner = inner.but(tests_earlier_spell={"Instant", "Sorcery"}.isdisjoint(scope.face.types))
    return matches(ref, inner, party(role, scope), _SORTS[role], then=as_it_was if looks_back else None)


def _counts_attackers(event: EventPattern, role: str, ref: Chosen) -> bool:
    """As in "attack with two or more creatures"."""
    several = ref.quantity.most is None and ref.quantity.least not in (Num(0), Num(1))
    is_any_attack = isinstance(event, e.PlayerAttacks | e.Attacks) and "recipient" not in e.roles_of(event)
    return is_any_attack and role == "subject" and several


def _unnamed(parties: Ref) -> list[Chosen]:
    """Its "a creature" or "one or more creatures", as against "you" or "this creature"."""
    return [
        part for part in (parties.parts if isinstance(parties, Several) else (parties,)) if isinstance(part, Chosen)
    ]


def _per_single_party(event: EventPattern) -> str | tuple[str, ...]:
    """ "One or more" joins only its own party. Each different "a source" or "a player" is an occurrence (CR 603.2c)."""
    parties = {role: _unnamed(ref) for role, ref in (e.roles_of(event) | e.bystanders_of(event)).items()}
    single = tuple(role for role, parts in parties.items() if parts and not any(map(is_plural, parts)))
    return single[0] if len(single) == 1 else single or "batch"


def with_roles(owner: Node, scope: Scope) -> Scope:
    """A scope in which pronouns can refer to the parts of the event."""
    inner = scope.but(values=dict(scope.values))
    for referent in scope.ability.roles(owner):
        value = _role_value(referent, scope)
        if value.sort == "any" and referent.sort != "any":
            value = Value(call(f"{referent.sort}s_among", value.code), referent.sort)
        inner.values[referent] = value
    return inner


def _role_value(referent: Referent, scope: Scope) -> Value:
    role = referent.word
    if referent.origin == "number":
        return Value(py("ctx.event_amount"), "number")
    if role == "affected":
        either = py("ctx.event.recipient if isinstance(ctx.event, Damage) else ctx.event.subject")
        return Value(call(f"{referent.sort}s_among", either), referent.sort)
    if role == "culprit":
        return Value(py("[*ctx.event.culprits]"), "player")
    if isinstance(targets := referent.node, Targets):
        name, testing = scope.variable("object")
        test = TRUE if targets.only else matches(targets.what, testing, name, "object")
        return Value(those(name, call("first_targets", EVENT_SUBJECT.code), test), "object")
    if referent.plural:
        return Value(py(f"distinct(event.{role} for event in ctx.events)"), _SORTS[role])
    if role.endswith(".controller"):  # "that player" stays the one who controlled it then
        return Value(py(f"ctx.event.saw(ctx.event.{role.removesuffix('.controller')}).controller"), "player", True)
    return EVENT_SUBJECT if role == "subject" else Value(py(f"ctx.event.{role}"), _SORTS.get(role, "player"), True)


reads(e.EitherEvent)

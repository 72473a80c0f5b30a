"""Questions about this turn's events."""

from cardc.compiler.lower.events.parties import pattern_of
from cardc.compiler.lower.events.patterns import Pattern, field_is, zone_is
from cardc.compiler.lower.nouns.amounts import total
from cardc.compiler.lower.nouns.filters import matches, on_battlefield
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import call, conjunction, disjunction, generator, number, some, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, EVENT, Attribute, Expr, Local, Name, Symbol
from cardc.dsl.ast import history as h
from cardc.dsl.ast.abilities import Activated, Instructions, Spell
from cardc.dsl.ast.amounts import Tally
from cardc.dsl.ast.base import EventPattern, walk
from cardc.dsl.ast.events import alternatives
from cardc.dsl.diagnostics import Code


def looking_back(scope: Scope) -> Scope:
    """A scope for testing each earlier event. Its variable hides no event that is already in reach."""
    name = "earlier" if scope.event == EVENT else f"{scope.event.id}_still"
    return scope.expression(past=True, event=Local(name))


def events_of(pattern: Pattern, turn: str = "this") -> Expr:
    return py("ctx.game.this_turn($0)" if turn == "this" else "ctx.game.during_last_turn($0)", Name(pattern.kind))


def _each_earlier(element: str, event: EventPattern, scope: Scope, turn: str = "this") -> Expr:
    """`element` is a template whose `$0` is one of a turn's such events."""
    before = looking_back(scope)
    pattern = pattern_of(event, before, counted=True)
    return generator(before.of_event(element), before.event, events_of(pattern, turn), pattern.test)


@emits(Tally)
def emit_tally(tally: Tally, scope: Scope) -> Expr:
    how, element = ("sum", "$0.amount") if tally.summed else ("count", "$0")
    return call(how, _each_earlier(element, tally.event, scope, tally.turn))


emits(h.Tested)(lambda tested, scope: scope.values[h.Tested])
emits(h.Involved)(lambda ref, s: Value(call("distinct", _each_earlier("$0.subject", ref.event, s)), "object"))
emits(h.NthOf)(lambda x, s, name: py("place_among($0, $1) == $2", name, s.ref(x.spells).code, number(x.ordinal)))


@emits(h.Arrives)
def emit_arrives(event: h.Arrives, scope: Scope) -> Pattern:
    cause = field_is("cause", string(event.cause), scope) if event.cause else None
    return Pattern("Arrived", (zone_is("origin", event.origin, scope), cause))


@emits(h.TookPart)
def emit_took_part(test: h.TookPart, scope: Scope, name: Expr) -> Expr:
    before = looking_back(scope)
    before.values[h.Tested] = Value(name, "object", True)
    patterns = [pattern_of(event, before) for event in alternatives(test.event)]
    return disjunction(some(before.event, events_of(pattern), pattern.test) for pattern in patterns)


@emits(h.TimesUsed)
def emit_times_used(times: h.TimesUsed, scope: Scope) -> Expr:
    own = [ability for ability in scope.face.abilities if any(part is times for part in walk(ability))]
    if times.abbreviated and not any(part == h.TimesUsed("resolved") for one in own for part in walk(one)):
        raise Problem(Code.NO_ANTECEDENT, "nothing earlier says what is being counted")
    if scope.outer is not None or any(isinstance(a, Activated) and a.is_mana for a in own):
        raise unsupported("counting the uses of this kind of ability")
    return call(f"times_{times.how}", CTX)


emits(h.TurnsBegun)(lambda amount, s: total(amount.player, s, "$0.turns_taken"))
emits(h.AsAnnounced)(lambda test, s, name: py("was_announced(ctx) or $0", s.code(test.quality, name)))
emits(h.NewSinceLastUpkeep)(lambda test, s: py("is_new_since_last_upkeep(ctx)"))


@emits(h.AsCast)
def emit_as_cast(amount: h.AsCast, scope: Scope) -> Expr:
    if (measure := scope.noted.get(id(amount))) is None:
        raise unsupported("something measured as a spell is cast, outside that spell's own instructions")
    return call("as_cast", CTX, measure)


def define_noted(body: Instructions, scope: Scope) -> dict[int, Symbol]:
    """A function for each thing that a spell's instructions measure as it is cast."""
    if scope.kind is not Spell or scope.outer is not None:
        return {}
    return {
        id(part): scope.define_as(scope.name_for(part, "measure_"), scope.code(part.amount), "int")
        for part in walk(body)
        if isinstance(part, h.AsCast)
    }


@emits(h.EnteredUnder)
def emit_entered_under(test: h.EnteredUnder, scope: Scope, name: Expr) -> Expr:
    """A card that was kept from entering has a controller too: its owner."""
    return conjunction(
        [on_battlefield(name), matches(test.player, scope, Attribute(name, "base_controller"), "player")]
    )

"""Questions about this turn's events."""

from cardc.compiler.lower.amounts import total
from cardc.compiler.lower.events import Pattern, over_past_events, pattern_of
from cardc.compiler.lower.filters import asking_of, matches
from cardc.compiler.lower.scope import Scope, Value, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import breakable, conjunction, constant, disjunction, literal
from cardc.dsl.ast import history as h
from cardc.dsl.ast.abilities import Activated, Instructions
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.events import alternatives
from cardc.dsl.diagnostics import Code

emits(h.Tested)(lambda tested, scope: scope.values[h.Tested])
emits(h.Involved)(lambda ref, s: Value(over_past_events("distinct(event.subject for {})", ref.event, s), "object"))
emits(h.NthOf)(lambda test, s, name: f"place_among({name}, {s.ref(test.spells).code}) == {test.ordinal}")


@emits(h.Arrives)
def emit_arrives(event: h.Arrives, scope: Scope) -> Pattern:
    origin = f"event.origin == {constant(event.origin)}" if event.origin else ""
    return Pattern("Arrived", (origin, f"event.cause == {literal(event.cause)}" if event.cause else ""))


@emits(h.TookPart)
def emit_took_part(test: h.TookPart, scope: Scope, name: str) -> str:
    def write(tested: str) -> str:
        inner = scope.expression(past=True)
        inner.values[h.Tested] = Value(tested, "object", True)
        patterns = [pattern_of(event, inner) for event in alternatives(test.event)]
        return disjunction(f"any({conjunction(p.tests)} for event in ctx.game.this_turn({p.kind}))" for p in patterns)

    return asking_of(name, write)


@emits(h.TimesUsed)
def emit_times_used(times: h.TimesUsed, scope: Scope) -> str:
    abilities = [ability for ability in scope.face.abilities]
    own = [ability for ability in abilities if any(part is times for part in walk(ability))]
    if times.abbreviated and not any(part == h.TimesUsed("resolved") for one in own for part in walk(one)):
        raise Problem(Code.NO_ANTECEDENT, "nothing earlier says what is being counted")
    if scope.outer is not None or any(isinstance(a, Activated) and a.is_mana for a in own):
        raise unsupported("counting the uses of this kind of ability")
    return f"times_{times.how}(ctx)"


emits(h.TurnsBegun)(lambda amount, s: total(amount.player, s, "turns_begun({0})"))
emits(h.AsAnnounced)(lambda test, s, name: f"(was_announced(ctx) or {s.code(test.quality, name)})")


@emits(h.AsCast)
def emit_as_cast(amount: h.AsCast, scope: Scope) -> str:
    if (measure := scope.noted.get(id(amount))) is None:
        raise unsupported("something measured as a spell is cast, outside that spell's own instructions")
    return f"as_cast(ctx, {measure})"


def define_noted(body: Instructions, scope: Scope) -> dict[int, str]:
    """A function for each thing that a spell's instructions measure as it is cast."""
    if scope.stem != "spell" or scope.outer is not None:
        return {}
    return {id(part): _measure(part, scope) for part in walk(body) if isinstance(part, h.AsCast)}


def _measure(amount: h.AsCast, scope: Scope) -> str:
    def write(inner: Scope) -> None:
        inner.line(f"return {breakable(inner.expression().code(amount.amount))}")

    return scope.define("as_cast_measure", "def {}(ctx: Context) -> int:", scope.quote(amount, scope.text), write)


emits(h.NewSinceLastUpkeep)(lambda test, s: "is_new_since_last_upkeep(ctx)")


@emits(h.EnteredUnder)
def emit_entered_under(test: h.EnteredUnder, scope: Scope, name: str) -> str:
    """A card that was kept from entering has a controller too: its owner."""
    whose = matches(test.player, scope, f"{name}.base_controller", "player")
    return conjunction([f"{name}.zone == BATTLEFIELD", whose])

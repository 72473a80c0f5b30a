"""Phasing and pairing."""

from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.filters import matches
from cardc.compiler.lower.scope import Scope, Value, emits
from cardc.compiler.python.spelling import call
from cardc.dsl.ast.statuses import Pair, PairedWith, PartnerOf, PhaseOut, Phases

emits(Phases)(lambda event, s: Pattern("Phasing", ("event.out" if event.out else "not event.out",)))
emits(Pair)(lambda pair, s: s.line(call("pair", "ctx", s.ref(pair.one).code, s.ref(pair.other).code)))
emits(PhaseOut)(
    lambda x, s: s.line(call("phase_out", "ctx", s.ref(x.what).code, until_source_leaves=x.until_this_leaves))
)


@emits(PartnerOf)
def emit_partner_of(partner: PartnerOf, scope: Scope) -> Value:
    return Value(call("paired_with", "ctx", scope.ref(partner.creature).code), "object")


@emits(PairedWith)
def emit_paired_with(test: PairedWith, scope: Scope, name: str) -> str:
    partners = call("paired_with", "ctx", name)
    other, inner = scope.variable("object")
    fits = matches(test.partner, inner, other, "object") if test.partner else ""
    return f"any({fits} for {other} in {partners})" if fits else f"bool({partners})"

"""Phasing and pairing."""

from cardc.compiler.binding.binder import Binder, binds
from cardc.compiler.binding.bindings import Referent
from cardc.compiler.emit.events import Pattern
from cardc.compiler.emit.filters import matches
from cardc.compiler.emit.python import call
from cardc.compiler.emit.scope import Scope, Value, emits
from cardc.dsl.ast.statuses import Pair, PairedWith, PartnerOf, PhaseOut, Phases

emits(Phases)(lambda event, s: Pattern("Phasing", ("event.out" if event.out else "not event.out",)))
emits(Pair)(lambda pair, s: s.line(call("pair", "ctx", s.ref(pair.one).code, s.ref(pair.other).code)))
emits(PhaseOut)(
    lambda x, s: s.line(call("phase_out", "ctx", s.ref(x.what).code, until_source_leaves=x.until_this_leaves))
)


@binds(PairedWith)
def bind_paired_with(test: PairedWith, binder: Binder) -> None:
    binder.visit_as_usual(test)
    if test.found is not None and test.partner is not None:
        binder.known.append(Referent(test.found, "mention", nouns=binder.nouns_of(test.partner)))


@emits(PartnerOf)
def emit_partner_of(partner: PartnerOf, scope: Scope) -> Value:
    return Value(call("paired_with", "ctx", scope.ref(partner.creature).code), "object")


@emits(PairedWith)
def emit_paired_with(test: PairedWith, scope: Scope, name: str) -> str:
    partners = call("paired_with", "ctx", name)
    other, inner = scope.variable("object")
    fits = matches(test.partner, inner, other, "object") if test.partner else ""
    return f"any({fits} for {other} in {partners})" if fits else f"bool({partners})"

"""Phasing and pairing."""

from cardc.compiler.lower.actions.doing import call_on
from cardc.compiler.lower.events.patterns import Pattern
from cardc.compiler.lower.nouns.filters import any_in
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.python.building import call
from cardc.compiler.python.tree import CTX, Expr
from cardc.dsl.ast.statuses import Pair, PairedWith, PartnerOf, PhaseOut, Phases

emits(Phases)(lambda event, s: Pattern("Phasing", (s.of_event("$0.out" if event.out else "not $0.out"),)))
emits(Pair)(lambda pair, s: s.do(call("pair", CTX, s.ref(pair.one).code, s.ref(pair.other).code)))
emits(PhaseOut)(lambda x, s: s.do(call_on("phase_out", x.what, s, until_source_leaves=x.until_this_leaves)))
emits(PartnerOf)(lambda partner, s: Value(call_on("paired_with", partner.creature, s), "object"))


@emits(PairedWith)
def emit_paired_with(test: PairedWith, scope: Scope, name: Expr) -> Expr:
    partners = call("paired_with", CTX, name)
    return any_in(partners, test.partner, scope) if test.partner else call("bool", partners)

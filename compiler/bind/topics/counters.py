"""Binding of the nodes in `dsl/ast/counters.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.problem import Problem
from cardc.dsl.ast import counters as c
from cardc.dsl.ast.amounts import CountersOn
from cardc.dsl.ast.conditions import Is
from cardc.dsl.ast.qualities import HasCounters
from cardc.dsl.diagnostics import Code


@binds(c.ThoseCounters)
def bind_those_counters(effect: c.ThoseCounters, binder: Binder) -> None:
    for earlier in reversed(binder.seen.values()):
        if isinstance(earlier, CountersOn) or (isinstance(earlier, Is) and isinstance(earlier.quality, HasCounters)):
            binder.out.meaning[id(effect)] = [Referent(earlier, "mention")]
            binder.visit_as_usual(effect)
            return
    raise Problem(Code.NO_ANTECEDENT, "no counters have been mentioned")


@binds(c.CountersRemoved)
def bind_counters_removed(amount: c.CountersRemoved, binder: Binder) -> None:
    binder.visit(amount.removed)
    removal = binder.out.meaning[id(amount.removed)][0].node
    if getattr(removal, "kind", None) != amount.kind:
        raise Problem(Code.NO_ANTECEDENT, "this is not the kind of counter that was removed")

"""Binding of the nodes in `dsl/ast/amounts.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.problem import Problem
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast.base import EventPattern
from cardc.dsl.ast.events import ChangesLife, DealsDamage, plain
from cardc.dsl.diagnostics import Code


@binds(a.EventAmount)
def bind_event_amount(amount: a.EventAmount, binder: Binder) -> None:
    for referent in reversed(binder.known):
        if referent.origin == "number":
            event = plain(referent.node) if isinstance(referent.node, EventPattern) else None
            life = "gained" if isinstance(event, ChangesLife) and event.gain else "lost"
            if amount.kind == {ChangesLife: life, DealsDamage: "dealt"}.get(type(event)):
                binder.mean(amount, referent)
                return
            break
    raise Problem(Code.NO_ANTECEDENT, "the ability is not about such an event")

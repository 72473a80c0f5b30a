"""Binding of the nodes in `dsl/ast/costs.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.dsl.ast import costs as c
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.abilities import Activated
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect
from cardc.dsl.ast.flow import Cost


def is_counted_later(part: Effect) -> bool:
    return isinstance(part, c.RemoveSomeCounters | v.RemoveCounters) and not (
        isinstance(part.amount, Num) and not getattr(part, "or_more", False)
    )


@binds(Cost)
def bind_cost(cost: Cost, binder: Binder) -> None:
    binder.visit_as_usual(cost)
    for part in filter(is_counted_later, cost.parts) if isinstance(binder.owner, Activated) else ():
        binder.introduce(Referent(part, "number", word="removed"), "result")

"""Binding of the nodes in `dsl/ast/prevention.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.problem import Problem
from cardc.dsl.ast import prevention as p
from cardc.dsl.diagnostics import Code


@binds(p.IfPrevented)
def bind_if_prevented(effect: p.IfPrevented, binder: Binder) -> None:
    if effect.source is not None:
        mark = len(binder.known)
        binder.visit(effect.source)
        binder.set_aside(mark)
    binder.visit(effect.effect)


@binds(p.DamagedThisWay)
def bind_damaged_this_way(test: p.DamagedThisWay, binder: Binder) -> None:
    if binder.dealer is None:
        raise Problem(Code.NO_ANTECEDENT, "nothing earlier in the ability deals damage")

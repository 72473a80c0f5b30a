"""Binding of the nodes in `dsl/ast/tokens.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.dsl.ast import tokens


@binds(tokens.CreateTogether)
def bind_create_together(effect: tokens.CreateTogether, binder: Binder) -> None:
    for part in effect.parts:
        binder.seen[id(part)] = part
        binder.visit_children(part)
    binder.visit_as_usual(effect)

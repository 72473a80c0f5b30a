"""Binding of the nodes in `dsl/ast/characteristics.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.dsl.ast import characteristics as k


@binds(k.Choice)
def bind_choice(choice: k.Choice, binder: Binder) -> None:
    mark = len(binder.known)
    binder.visit_children(choice)
    binder.set_aside(mark)

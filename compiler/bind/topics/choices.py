"""Binding of the nodes in `dsl/ast/choices.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.dsl.ast import choices as c


@binds(c.HasChosenName)
def bind_has_chosen_name(test: c.HasChosenName, binder: Binder) -> None:
    """ "That name" is a chosen one if the ability chose one, and otherwise the name of a card that it mentioned."""
    if test.or_else is not None and not any(isinstance(part, c.ChooseName) for part in binder.seen.values()):
        binder.visit(test.or_else)

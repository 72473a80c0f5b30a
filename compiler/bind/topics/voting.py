"""Binding of the nodes in `dsl/ast/voting.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.dsl.ast import voting as v
from cardc.dsl.ast.flow import Does
from cardc.dsl.ast.refs import Each


@binds(v.VillainousChoice)
def bind_villainous_choice(choice: v.VillainousChoice, binder: Binder) -> None:
    """Only one option happens, so nothing can refer to what the other did."""
    known, clause = binder.known, binder.clause
    if isinstance(clause, Does) and isinstance(clause.subject, Each) and (each := binder.referent_of(clause.subject)):
        binder.out.loops[id(clause)] = each  # CR 701.55d
    for option in (choice.one, choice.other):
        binder.known = list(known)
        with binder.perhaps(option):
            binder.visit(option)
    binder.known = known

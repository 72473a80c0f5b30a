"""Binding of the nodes in `dsl/ast/combat.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.dsl.ast import combat as c
from cardc.dsl.ast.continuous import Restriction
from cardc.dsl.ast.refs import Each, Pronoun


@binds(Restriction)
def bind_restriction(rule: Restriction, binder: Binder) -> None:
    """In "small creatures can't block it", the pronoun is not the subject, which would be "itself"."""
    if not isinstance(rule.against, Pronoun):
        binder.visit_children(rule)
        return
    known = binder.known
    binder.known = [referent for referent in known if referent is not binder.subject]
    binder.visit_children(rule)
    binder.known = known


@binds(c.AttacksWith)
def bind_attacks_with(event: c.AttacksWith, binder: Binder) -> None:
    binder.visit(event.subject)
    binder.visit(Each(event.fellows))

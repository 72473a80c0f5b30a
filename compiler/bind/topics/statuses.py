"""Binding of the nodes in `dsl/ast/statuses.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.dsl.ast.statuses import PairedWith


@binds(PairedWith)
def bind_paired_with(test: PairedWith, binder: Binder) -> None:
    binder.visit_as_usual(test)
    if test.found is not None and test.partner is not None:
        binder.known.append(Referent(test.found, "mention", nouns=binder.nouns_of(test.partner), is_oblique=True))

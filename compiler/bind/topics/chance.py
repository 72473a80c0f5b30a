"""Binding of the nodes in `dsl/ast/chance.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.dsl.ast import chance as c


@binds(c.ResultTable)
def bind_result_table(table: c.ResultTable, binder: Binder) -> None:
    """Only one row happens, so none can refer to what another did."""
    binder.visit(table.roll)
    known, action = binder.known, binder.action
    for row in table.rows:
        binder.known, binder.action = list(known), action
        with binder.perhaps(row):
            binder.visit(row.effect)
    binder.known = known

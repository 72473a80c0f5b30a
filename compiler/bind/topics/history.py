"""Binding of the nodes in `dsl/ast/history.py` that need more than the usual."""

from cardc.compiler.bind.binder import binds
from cardc.dsl.ast import history as h

binds(h.Tested)(lambda tested, binder: None)  # no pronoun means it

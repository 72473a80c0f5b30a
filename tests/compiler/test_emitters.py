"""The registry of emitters is exhaustive, which a type checker cannot prove."""

import pkgutil
from importlib import import_module

from compiler.unbound import SYNTAX_ONLY

import cardc.compiler.compile
import cardc.dsl.ast
from cardc.compiler import ir
from cardc.compiler.lower.scope import EMITTERS, PARTS
from cardc.dsl.ast.base import Node


def test_every_node_has_an_emitter():
    modules = [import_module(found.name) for found in pkgutil.iter_modules(cardc.dsl.ast.__path__, "cardc.dsl.ast.")]
    kinds = {kind for module in (*modules, ir) for kind in vars(module).values() if isinstance(kind, type)}
    nodes = {kind for kind in kinds if issubclass(kind, Node)}
    leaves = nodes - {base for kind in nodes for base in kind.__bases__}
    assert leaves - EMITTERS.keys() == PARTS | SYNTAX_ONLY

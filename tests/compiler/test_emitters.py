"""The registry of emitters is exhaustive, which a type checker cannot prove."""

import pkgutil
from importlib import import_module

import cardc.compiler.compile
import cardc.dsl.ast
from cardc.compiler.emit.scope import EMITTERS
from cardc.dsl.ast.base import Node

# Nodes that are read by the emitter of the node that holds them.
PARTS = {
    "UnroundedHalf",
    *("Counters", "DamageTo", "EitherEvent", "Quantity", "Restriction", "Target"),
    *("OwnManaCost", "ThroughTheirNextTurn", "UntilAnotherExiled", "WhileExiled"),
    *("ToBattlefield", "ToLibrary", "ToZone"),
    *("CountsAs", "Discount", "Discounting", "EitherCost", "ExileForValue", "ModeCount", "RemoveSomeCounters"),
    *("Assisted", "NonzeroX", "RepeatedCost"),
    *("Loyalty", "Pay", "PayEnergy", "PayLife", "PayMana", "TapForPower", "TapSymbol"),
}


def test_every_node_has_an_emitter():
    modules = [import_module(found.name) for found in pkgutil.iter_modules(cardc.dsl.ast.__path__, "cardc.dsl.ast.")]
    kinds = {kind for module in modules for kind in vars(module).values() if isinstance(kind, type)}
    nodes = {kind for kind in kinds if issubclass(kind, Node)}
    leaves = nodes - {base for kind in nodes for base in kind.__bases__}
    assert {kind.__name__ for kind in leaves - EMITTERS.keys()} - PARTS == set()

"""The intermediate representation (IR): what a card means, once every word that points back has been settled.

It keeps the syntax tree's nodes for verbs, filters, amounts and events, which mean the same wherever they stand. All
that depends on other words is one of the nodes in `nodes.py`, and holds its typed referents.
"""

from cardc.compiler.ir.cards import BoundAbility, Card, Face, Paragraph, Use
from cardc.compiler.ir.nodes import (
    AmongDoers,
    Besides,
    DefinedX,
    Difference,
    Instructions,
    IsNow,
    Loop,
    Measure,
    Pronoun,
    Reference,
    Rest,
    Subject,
    TargetSlot,
    ThoseCounters,
    WasDone,
    Word,
    meant_by,
)
from cardc.compiler.ir.referents import Product, Referent

__all__ = [
    "AmongDoers",
    "Besides",
    "BoundAbility",
    "Card",
    "DefinedX",
    "Difference",
    "Face",
    "Instructions",
    "IsNow",
    "Loop",
    "Measure",
    "Paragraph",
    "Product",
    "Pronoun",
    "Reference",
    "Referent",
    "Rest",
    "Subject",
    "TargetSlot",
    "ThoseCounters",
    "Use",
    "WasDone",
    "Word",
    "meant_by",
]

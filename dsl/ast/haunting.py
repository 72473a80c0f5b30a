"""Haunt (CR 702.55)."""

from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.base import Ability, Ref, node


@node
class Haunted(Ref):
    """The creature that this card haunts."""


@node
class WhileHaunting(Ability):
    """It triggers from exile (CR 702.55c)."""

    ability: Triggered

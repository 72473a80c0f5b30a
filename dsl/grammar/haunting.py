"""Abilities that trigger on the death of a haunted creature."""

from copy import deepcopy

from cardc.dsl.ast.abilities import Body, Triggered
from cardc.dsl.ast.base import Ability, Ref
from cardc.dsl.ast.events import Enters, Leaves
from cardc.dsl.ast.haunting import Haunted, WhileHaunting
from cardc.dsl.grammar.abilities import PARAGRAPH
from cardc.dsl.grammar.rules import CARD_ABILITY


@CARD_ABILITY.phrase("when the creature this card haunts dies , <body>")
def when_haunted_dies(body: Body) -> Ability:
    return WhileHaunting(Triggered(Leaves(Haunted(), "battlefield", "graveyard"), None, body))


@PARAGRAPH.phrase("when <this> enters or the creature it haunts dies , <body>")
def enters_or_haunted_dies(this: Ref, body: Body) -> tuple[Ability, ...]:
    """Each half works from its own zone."""
    return Triggered(Enters(this), None, body), when_haunted_dies(deepcopy(body))

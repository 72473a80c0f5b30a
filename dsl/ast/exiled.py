"""Setting a card aside from a hand, to be cast later or at once: the parts that such keywords are declared with."""

from typing import Literal

from cardc.dsl.ast.abilities import Instructions, Triggered
from cardc.dsl.ast.base import Ability, Condition, Effect, EventPattern, Quality, Ref, Result, node
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.zones import zone


@node
class SpecialAction(Ability):
    """One that a card offers from its owner's hand (CR 116.2)."""

    timing: Literal["your turn", "sorcery", "could cast"]
    cost: Cost
    body: Instructions


@node
class ExileFaceDown(Effect):
    what: Ref

    def result(self) -> Result:
        return Result("exiled", moves=self.what, counted=True, zones=zone("exile"))


@node
class BecomeReady(Effect):
    what: Ref
    how: Literal["plotted", "foretold"]


@node
class IsReady(Quality):
    how: Literal["plotted", "foretold"]


@node
class BecomesPlotted(EventPattern):
    subject: Ref


@node
class DiscardedThisTurn(Condition):
    """Said of this card."""


@node
class ExiledIfDiscarded(Ability):
    trigger: Triggered


@node
class RevealedAsDrawn(Ability):
    trigger: Triggered


@node
class Encode(Effect):
    gains: tuple[Ability, ...]


@node
class EncodedCard(Ref):
    pass


@node
class Haunted(Ref):
    """The creature that this card haunts."""


@node
class WhileHaunting(Ability):
    """It triggers from exile (CR 702.55c)."""

    ability: Triggered

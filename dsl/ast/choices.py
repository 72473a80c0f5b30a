"""What was chosen earlier, in this ability or in one that it is linked to (CR 607.2d)."""

from cardc.dsl.ast.base import Amount, Effect, Quality, Ref, node
from cardc.dsl.ast.refs import PlayerRef


@node
class ChooseName(Effect):
    """CR 201.4"""

    quality: Quality | None


@node
class ChooseNumber(Effect):
    least: int
    most: int


@node
class HasChosenName(Quality):
    or_else: Quality | None = None
    """What it means when no name has been chosen."""


@node
class ChosenNumber(Amount):
    pass


@node
class LinkedPlayer(PlayerRef):
    """The player that another of the card's abilities chose."""


@node
class LinkedObjects(Ref):
    """The objects that another of the card's abilities chose."""

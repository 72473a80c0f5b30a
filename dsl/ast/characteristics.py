"""Changes to characteristics whose values are not printed, but chosen or taken from other objects (CR 613)."""

from typing import Literal

from cardc.dsl.ast.base import Change, Condition, Effect, Node, Quality, Ref, Result, contains, node
from cardc.dsl.ast.needs import BothPresent
from cardc.dsl.ast.refs import Chosen
from cardc.terms.words import Color

Family = Literal["creature type", "land type", "basic land type", "nonbasic land type"]


@node
class Choice(Node):
    """ "The chosen color" or, with a `chooser`, "the color of your choice"."""

    what: Literal["color", "colors", "type", "creature type", "basic land type"]
    chooser: Ref | None = None


@node
class BecomeChosen(Change):
    choice: Choice
    adding: bool


@node
class BecomeEvery(Change):
    family: Family


@node
class LoseEvery(Change):
    family: Family


@node
class LoseOthers(Change):
    """All but those that the same effect gives."""

    what: Literal["abilities", "card types", "creature types"]


@node
class GainProtection(Change):
    """With `spares_source`, it does not remove the Aura that gives it (CR 702.16n)."""

    colors: Choice | tuple[Color, ...]
    spares_source: bool = False


@node
class GainVariants(Change):
    """Each variant of the keyword that these objects have (CR 702.1c)."""

    keyword: str
    of: Ref


@node
class GainActivated(Change):
    """All the activated abilities of these objects."""

    of: Ref


@node
class CantHave(Change):
    keywords: tuple[str, ...]


@node
class OffBattlefield(Ref):
    """The cards in every other zone."""


@node
class ExchangeControl(Effect):
    permanents: Ref

    def result(self) -> Result:
        return Result("exchanged")

    def needs(self) -> tuple[Condition, ...]:
        return () if contains(self, Chosen) else (BothPresent(self.permanents),)  # CR 701.12a


@node
class OfYourChoice(Quality):
    """ "Of the color of your choice", chosen once, as the effect that it is in begins."""

    what: Literal["color", "creature type"]

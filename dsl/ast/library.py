"""Looking through libraries, and sorting cards into piles."""

from cardc.dsl.ast.base import Effect, Quality, Ref, Result, node
from cardc.dsl.ast.refs import Chosen
from cardc.dsl.ast.results import sent_to
from cardc.dsl.ast.zones import zone


@node
class TurnOverUntil(Effect):
    """Reveal, or exile, cards from the top of a library until enough of them are `wanted`."""

    exile: bool
    owner: Ref
    wanted: Chosen

    def result(self) -> Result:
        word, also = ("exiled", sent_to("exile")) if self.exile else ("revealed", frozenset[str]())
        return Result(
            word,
            new=True,
            plural=True,
            nouns=frozenset({"card"}),
            also=also,
            zones=zone("exile" if self.exile else "library"),
        )


@node
class BottomCard(Ref):
    player: Ref


@node
class EndOfGraveyard(Ref):
    """The card with this quality that is nearest the top, or the bottom (CR 404.2)."""

    top: bool
    quality: Quality
    player: Ref


@node
class OutsideCards(Ref):
    """The cards in the players' sideboards (CR 400.11a)."""


@node
class Separate(Effect):
    """Into two piles (CR 700.3)."""

    what: Ref

    def result(self) -> Result:
        return Result("separated", plural=True)


@node
class Pile(Ref):
    """The one of two piles that a player now chooses."""

    chooser: Ref

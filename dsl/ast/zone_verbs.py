"""Instructions that move cards, or look through them."""

from typing import Literal

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Change, Condition, Effect, Node, Permanents, Quality, Ref, Result, node
from cardc.dsl.ast.needs import CardsInLibrary, MayDraw, Taking
from cardc.dsl.ast.qualities import Among, InZone, conjuncts, nouns_of
from cardc.dsl.ast.refs import Chosen, Each, Several, is_plural
from cardc.dsl.ast.results import sent_to
from cardc.dsl.ast.zones import ANYWHERE, OF_CARDS, Zones, zone
from cardc.terms.words import Zone

_CARD = frozenset({"card"})


@node
class Destroy(Effect):
    what: Permanents
    regenerable: bool = True

    def result(self) -> Result:
        return Result("destroyed", counted=True, also=sent_to("graveyard"), zones=zone("graveyard"))


@node
class Exile(Taking):
    what: Ref
    until_this_leaves: bool = False

    def result(self) -> Result:
        return Result("exiled", moves=self.what, counted=True, also=sent_to("exile"), zones=zone("exile"))

    def takes(self) -> list[tuple[Ref, Zones]]:
        return [(self.what, ANYWHERE - zone("exile"))]

    @property
    def is_done_regardless(self) -> bool:
        """Even an empty hand can be exiled."""
        tests = conjuncts(self.what.quality) if isinstance(self.what, Each) else ()
        return {test.zone for test in tests if isinstance(test, InZone)} == {"hand"}


@node
class Sacrifice(Taking):
    state = "theirs to sacrifice"
    what: Permanents

    def result(self) -> Result:
        return Result("sacrificed", moves=self.what, counted=True, also=sent_to("graveyard"), zones=zone("graveyard"))

    @property
    def may_come_to_nothing(self) -> bool:
        """ "One of them" may have left the battlefield."""
        return isinstance(self.what, Chosen) and any(isinstance(part, Among) for part in conjuncts(self.what.quality))


@node
class Discard(Taking):
    taken_from = "hand"
    what: Ref

    def result(self) -> Result:
        return Result("discarded", counted=True, also=sent_to("graveyard"), zones=zone("graveyard"))

    def takes(self) -> list[tuple[Ref, Zones]]:
        return [(self.what, zone("hand"))]

    @property
    def is_done_regardless(self) -> bool:
        """Even an empty hand can be discarded."""
        return isinstance(self.what, Each)


@node
class Counters(Node):
    kind: str
    amount: Amount


class Destination(Node):
    __slots__ = ()
    zone: Zone


@node
class ToZone(Destination):
    zone: Literal["hand", "graveyard"]


@node
class ToLibrary(Destination):
    zone = "library"
    depth: int | Literal["top or bottom"] | None
    """How many cards go above it, or None for the bottom."""
    order: Literal["owner's", "any", "random"] = "owner's"


@node
class ToBattlefield(Destination):
    zone = "battlefield"
    controller: Literal["actor", "you", "owner"] | Ref = "actor"
    tapped: bool = False
    attacking: bool = False
    transformed: bool = False
    counters: tuple[Counters, ...] = ()
    attached_to: Ref | None = None
    being: tuple[Change, ...] = ()
    """What it is from the moment that it enters (CR 611.2e)."""
    being_if: Quality | None = None
    """What it must enter as for `being` to apply."""


@node
class Move(Taking):
    what: Ref
    to: Destination

    def result(self) -> Result:
        return Result("returned", moves=self.what, counted=True, also=sent_to(self.to.zone), zones=zone(self.to.zone))

    def takes(self) -> list[tuple[Ref, Zones]]:
        return [(self.what, OF_CARDS)] if isinstance(self.to, ToBattlefield) else []

    @property
    def may_come_to_nothing(self) -> bool:
        """What cannot enter stays where it is (CR 303.4g, i), but all of none can be put."""
        return isinstance(self.to, ToBattlefield) and (bool(self.to.attached_to) or not isinstance(self.what, Each))


@node
class Shuffle(Effect):
    """Shuffle the acting player's library or, given objects, shuffle them into their owners'."""

    what: Ref | None = None
    into: Literal["your", "their"] | None = None
    """The library is named, so it is shuffled even if there are no objects (CR 701.24d)."""

    def result(self) -> Result | None:
        return self.what and Result("shuffled", counted=True, also=sent_to("library"), zones=zone("library"))


@node
class Draw(Effect):
    amount: Amount

    def result(self) -> Result:
        return Result("drawn", plural=self.amount != Num(1), nouns=_CARD, counted=True, zones=zone("hand"))

    def needs(self) -> tuple[Condition, ...]:
        return (MayDraw(self.amount),)


@node
class Mill(Effect):
    amount: Amount

    def result(self) -> Result:
        return Result(
            "milled",
            new=True,
            plural=self.amount != Num(1),
            nouns=_CARD,
            counted=True,
            also=sent_to("graveyard"),
            zones=zone("graveyard"),
        )

    def needs(self) -> tuple[Condition, ...]:
        return (CardsInLibrary(self.amount),)  # CR 701.17b


@node
class Scry(Effect):
    amount: Amount


@node
class Surveil(Effect):
    amount: Amount


@node
class Search(Effect):
    owner: Ref
    zones: tuple[Zone, ...]
    wanted: Ref
    optional: bool = False
    """The player chooses which of the zones to search."""

    def result(self) -> Result:
        kinds = self.wanted.parts if isinstance(self.wanted, Several) else (self.wanted,)
        nouns = _CARD.union(*(nouns_of(kind.quality) for kind in kinds if isinstance(kind, Chosen | Each)))
        return Result("found", new=True, plural=is_plural(self.wanted), nouns=nouns, zones=frozenset(self.zones))

    def picks(self) -> list[Ref]:
        return []  # CR 701.23g


@node
class Reveal(Taking):
    what: Ref

    def result(self) -> Result:
        return Result("revealed")


@node
class LookAt(Effect):
    what: Ref

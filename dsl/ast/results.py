"""What earlier instructions did: "destroyed this way", "if you search your library this way"."""

from cardc.dsl.ast.base import Amount, Condition, Quality, Ref, node
from cardc.terms.words import Zone


def sent_to(zone: Zone) -> frozenset[str]:
    """What an instruction that moves objects to a zone answers to, besides its own verb."""
    return frozenset({f"sent to {zone}"})


@node
class WentTo(Quality):
    """It did end up there, with no replacement effect sending it elsewhere."""

    zone: Zone


@node
class DoneBy(Quality):
    """It is one of the `results` that this player's part of the instruction left."""

    player: Ref
    results: Ref


@node
class ExcessDamage(Amount):
    """CR 120.10"""

    to_creatures: bool = False


@node
class CameFrom(Quality):
    """It was in this zone when it was moved."""

    zone: Zone
    owner: Ref | None


@node
class SearchedThisWay(Condition):
    player: Ref


@node
class TurnedOut(Condition):
    """A test of results. With `of_one`, it is only right for an instruction that acts on one object."""

    condition: Condition
    of_one: bool = False

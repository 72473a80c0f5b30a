"""Sets of zones, by which a verb says what it can act on and where it leaves it."""

from typing import Final

from cardc.terms.words import ZONES, Zone

Zones = frozenset[Zone]


def zone(name: Zone) -> Zones:
    return frozenset((name,))


ANYWHERE: Final[Zones] = frozenset(ZONES)
IN_PLAY: Final = zone("battlefield")
ON_STACK: Final = zone("stack")
OF_CARDS: Final = ANYWHERE - IN_PLAY - ON_STACK
"""Where an object is called a card (CR 109.2a)."""

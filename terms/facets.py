"""Facets: the parts of a game that an ability can read, and that an event or an effect can change."""

from typing import Final


class Facet:
    """Each is one bit, and several are joined with `|`. They are plain numbers because `enum.Flag` is slow."""

    # What is in each zone, in whatever order.
    BATTLEFIELD: Final = 1 << 0
    STACK: Final = 1 << 1
    HAND: Final = 1 << 2
    LIBRARY: Final = 1 << 3
    GRAVEYARD: Final = 1 << 4
    EXILE: Final = 1 << 5

    # What the layers work out (CR 613.1).
    CONTROL: Final = 1 << 6
    NAME: Final = 1 << 7
    COST: Final = 1 << 8
    TYPES: Final = 1 << 9
    """Card types and supertypes."""
    SUBTYPES: Final = 1 << 10
    COLORS: Final = 1 << 11
    ABILITIES: Final = 1 << 12
    SIZE: Final = 1 << 13

    COUNTERS: Final = 1 << 14
    TAPPED: Final = 1 << 15
    ATTACHMENTS: Final = 1 << 16
    COMBAT: Final = 1 << 17
    CHOICES: Final = 1 << 18
    """The colour, type, name and so on that were chosen for an object."""
    DESIGNATIONS: Final = 1 << 19
    LIFE: Final = 1 << 20
    TURN: Final = 1 << 21
    HISTORY: Final = 1 << 22
    """What has happened this turn, which every event changes."""
    OTHER: Final = 1 << 23
    """Whatever has no facet of its own. Nothing need say that it changed this: what reads it is always asked again."""

    EFFECTS: Final = 1 << 24
    """Which continuous effects there are, and in what order."""
    LASTING: Final = 1 << 25
    """Which effects resolved spells and abilities have left in force."""
    RULES: Final = 1 << 26
    """Which triggered abilities, replacement effects and changes to the rules stand."""

    NOTHING: Final = 0
    CHARACTERISTICS: Final = NAME | COST | TYPES | SUBTYPES | COLORS | ABILITIES | SIZE
    EVERYTHING: Final = (1 << 27) - 1

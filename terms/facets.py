"""Facets: the parts of a game that an ability can read, and that an event or an effect can change."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Final

from cardc.terms.keywords import COUNTER_KEYWORDS
from cardc.terms.words import BATTLEFIELD, EXILE, GRAVEYARD, HAND, LIBRARY, STACK


class Facet:
    """Each is one bit, and several are joined with `|`. They are plain numbers because `enum.Flag` is slow."""

    # What is in each zone, in whatever order.
    BATTLEFIELD: Final = 1 << 0
    STACK: Final = 1 << 1
    HAND: Final = 1 << 2
    LIBRARY: Final = 1 << 3
    GRAVEYARD: Final = 1 << 4
    EXILE: Final = 1 << 5
    ZONES: Final = (1 << 6) - 1

    # What the layers work out (CR 613.1).
    CONTROL: Final = 1 << 6
    NAME: Final = 1 << 7
    COST: Final = 1 << 8
    TYPES: Final = 1 << 9
    """Card types and supertypes."""
    SUBTYPES: Final = 1 << 10
    COLORS: Final = 1 << 11
    SIZE: Final = 1 << 12
    SOME_ABILITY: Final = 1 << 13
    """Any ability but the commonest keywords, which have a facet each."""
    ABILITIES: Final = SOME_ABILITY | ((1 << len(COUNTER_KEYWORDS)) - 1) << 29
    CHARACTERISTICS: Final = NAME | COST | TYPES | SUBTYPES | COLORS | SIZE | ABILITIES

    COUNTERS: Final = 1 << 14
    """Those on objects. Whatever changes these, or `TAPPED`, says of which object."""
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
    UNLISTED: Final = 1 << 23
    """Whatever has no facet of its own. Nothing need say that it changed this: what reads it is always asked again."""

    # These are only changed.
    EFFECTS: Final = 1 << 24
    """Which continuous effects there are."""
    LASTING: Final = 1 << 25
    """Which effects resolved spells and abilities have left in force."""
    RULES: Final = 1 << 26
    """Which triggered abilities, replacement effects and changes to the rules stand."""

    # These are only read. An ability that reads neither comes to the same for all of one player's objects.
    SOURCE: Final = 1 << 27
    """Which object has the ability, or which one is being affected."""
    ANOTHER: Final = 1 << 28
    """Which object has the ability, only so as to leave it out of those affected."""

    # These say what a static ability can affect away from the battlefield. They are no part of EVERYTHING.
    SPELLS: Final = 1 << 29 + len(COUNTER_KEYWORDS)
    CARDS: Final = SPELLS << 1

    NOTHING: Final = 0
    EVERYTHING: Final = ABILITIES | (1 << 29) - 1


_KEYWORDS = {keyword.replace(" ", "_"): 1 << bit for bit, keyword in enumerate(COUNTER_KEYWORDS, 29)}
_NAMED: dict[str, int] = {name.lower(): bits for name, bits in vars(Facet).items() if name.isupper()} | _KEYWORDS
ZONE_FACETS = {zone: _NAMED[zone] for zone in (BATTLEFIELD, STACK, HAND, LIBRARY, GRAVEYARD, EXILE)}
_WIDEST_FIRST = sorted(_NAMED.items(), key=lambda pair: -pair[1].bit_count())


def joined(facets: Iterable[int]) -> int:
    return reduce(or_, facets, Facet.NOTHING)


def keyword_facet(keyword: str) -> int:
    return _KEYWORDS.get(keyword.replace(" ", "_"), Facet.SOME_ABILITY)


@cache
def facets_named(words: str) -> int:
    """Generated code names facets in lower case, with spaces between: "battlefield control types"."""
    return joined(_NAMED[word] for word in words.split())


@cache
def names_of(facets: int) -> str:
    """As few words as say it."""
    words = []
    for word, bits in _WIDEST_FIRST:
        if bits and facets & bits == bits:
            words.append(word)
            facets &= ~bits
    return " ".join(words) or "nothing"

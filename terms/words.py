"""Colours, card types, zones and steps.

They are literal strings, not enums: as fast as constants can be, checked by mypy, and JSON as they stand.
"""

from typing import Final, Literal, get_args

# CR 105.1
Color = Literal["W", "U", "B", "R", "G"]
WHITE: Final = "W"
BLUE: Final = "U"
BLACK: Final = "B"
RED: Final = "R"
GREEN: Final = "G"
COLORS: tuple[Color, ...] = get_args(Color)

COLOR_NAMES: dict[Color, str] = {WHITE: "white", BLUE: "blue", BLACK: "black", RED: "red", GREEN: "green"}

# CR 205.2a, less the types of the casual variants
CardType = Literal[
    "Artifact", "Battle", "Creature", "Enchantment", "Instant", "Kindred", "Land", "Planeswalker", "Sorcery"
]
ARTIFACT: Final = "Artifact"
BATTLE: Final = "Battle"
CREATURE: Final = "Creature"
ENCHANTMENT: Final = "Enchantment"
INSTANT: Final = "Instant"
KINDRED: Final = "Kindred"
LAND: Final = "Land"
PLANESWALKER: Final = "Planeswalker"
SORCERY: Final = "Sorcery"
CARD_TYPES: tuple[CardType, ...] = get_args(CardType)

PERMANENT_TYPES: frozenset[CardType] = frozenset({ARTIFACT, BATTLE, CREATURE, ENCHANTMENT, LAND, PLANESWALKER})

# CR 205.4a
Supertype = Literal["Basic", "Legendary", "Snow", "World"]
BASIC: Final = "Basic"
LEGENDARY: Final = "Legendary"
SNOW: Final = "Snow"
WORLD: Final = "World"
SUPERTYPES: tuple[Supertype, ...] = get_args(Supertype)

# CR 400.1. Outside the game is no zone (CR 400.11), but tokens come from there and end there.
Zone = Literal["library", "hand", "battlefield", "graveyard", "stack", "exile", "command", "outside"]
LIBRARY: Final = "library"
HAND: Final = "hand"
BATTLEFIELD: Final = "battlefield"
GRAVEYARD: Final = "graveyard"
STACK: Final = "stack"
EXILE: Final = "exile"
COMMAND: Final = "command"
OUTSIDE: Final = "outside"
ZONES: tuple[Zone, ...] = get_args(Zone)

# CR 500.1. A main phase has no steps and counts as one here.
Step = Literal[
    "untap",
    "upkeep",
    "draw",
    "main1",
    "begin_combat",
    "declare_attackers",
    "declare_blockers",
    "first_strike_damage",
    "combat_damage",
    "end_combat",
    "main2",
    "end",
    "cleanup",
]
UNTAP: Final = "untap"
UPKEEP: Final = "upkeep"
DRAW: Final = "draw"
MAIN1: Final = "main1"
BEGIN_COMBAT: Final = "begin_combat"
DECLARE_ATTACKERS: Final = "declare_attackers"
DECLARE_BLOCKERS: Final = "declare_blockers"
FIRST_STRIKE_DAMAGE: Final = "first_strike_damage"
COMBAT_DAMAGE: Final = "combat_damage"
END_COMBAT: Final = "end_combat"
MAIN2: Final = "main2"
END: Final = "end"
CLEANUP: Final = "cleanup"
STEPS: tuple[Step, ...] = get_args(Step)
COMBAT_STEPS = STEPS[STEPS.index(BEGIN_COMBAT) : STEPS.index(MAIN2)]

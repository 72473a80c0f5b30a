"""The keywords that change the rules themselves, so that the runtime must know them. `rules/std` declares the rest."""

from typing import Final

BANDING: Final = "banding"
DEATHTOUCH: Final = "deathtouch"
DEFENDER: Final = "defender"
DOUBLE_STRIKE: Final = "double strike"
FIRST_STRIKE: Final = "first strike"
FLASH: Final = "flash"
FLYING: Final = "flying"
HASTE: Final = "haste"
HEXPROOF: Final = "hexproof"
INDESTRUCTIBLE: Final = "indestructible"
LIFELINK: Final = "lifelink"
MENACE: Final = "menace"
REACH: Final = "reach"
SHROUD: Final = "shroud"
TRAMPLE: Final = "trample"
VIGILANCE: Final = "vigilance"
INFECT: Final = "infect"
WITHER: Final = "wither"
CONVOKE: Final = "convoke"
DELVE: Final = "delve"
IMPROVISE: Final = "improvise"
SPLIT_SECOND: Final = "split second"
FUSE: Final = "fuse"
CHANGELING: Final = "changeling"
DEVOID: Final = "devoid"
PHASING: Final = "phasing"

RULES_KEYWORDS = (
    BANDING,
    DEATHTOUCH,
    DEFENDER,
    DOUBLE_STRIKE,
    FIRST_STRIKE,
    FLASH,
    FLYING,
    HASTE,
    HEXPROOF,
    INDESTRUCTIBLE,
    LIFELINK,
    MENACE,
    REACH,
    SHROUD,
    TRAMPLE,
    VIGILANCE,
    INFECT,
    WITHER,
    CONVOKE,
    DELVE,
    IMPROVISE,
    SPLIT_SECOND,
    FUSE,
    CHANGELING,
    DEVOID,
    PHASING,
)

COUNTER_KEYWORDS = (
    *(FLYING, FIRST_STRIKE, DOUBLE_STRIKE, DEATHTOUCH, HASTE, HEXPROOF),
    *(INDESTRUCTIBLE, LIFELINK, MENACE, REACH, TRAMPLE, VIGILANCE),
)
"""Those of them that a counter can give (CR 122.1b)."""

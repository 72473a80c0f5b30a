"""The words of a log: each one's pattern, and how users' text is spelled as one."""

import json
import re
import zlib
from collections.abc import Callable
from functools import lru_cache

from cardc.terms.words import ZONES, Step, Zone

VERSION = 2
PLAYER_COUNTS = range(2, 5)

STEP_HEADINGS: dict[Step, str] = {
    "untap": "Untap step",
    "upkeep": "Upkeep step",
    "draw": "Draw step",
    "main1": "First main phase",
    "begin_combat": "Beginning of combat step",
    "declare_attackers": "Declare attackers step",
    "declare_blockers": "Declare blockers step",
    "first_strike_damage": "First-strike damage step",
    "combat_damage": "Combat damage step",
    "end_combat": "End of combat step",
    "main2": "Second main phase",
    "end": "End step",
    "cleanup": "Cleanup step",
}
PLACES: dict[Zone, str] = {zone: f"in {zone}" for zone in ZONES} | {
    "battlefield": "on the battlefield",
    "stack": "on the stack",
    "command": "in the command zone",
    "outside": "outside the game",
}
ZONES_BY_PLACE = {place: zone for zone, place in PLACES.items()}
JOINER = "& "
"""Starts a line that happened at once with the line before."""

# What a terminal or an editor would obey, and what UTF-8 cannot hold.
_UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"

# Each pattern matches a text in one way only, which keeps matching linear. None may be possessive or atomic: Python
# 3.11.2, which is Debian 12's, gets those wrong.
_PLAIN = rf'[^"\\{_UNPRINTABLE}]*'
QUOTED = rf'"{_PLAIN}(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{{4}}){_PLAIN})*"'
NUMBER = r"(?:0|[1-9][0-9]*)"
ID = r"(?:0|[1-9][0-9]{0,8})"

# A bare name is in title case, so that none can hold one of the log's own verbs.
_CAPITALISED = r"[A-ZÀ-ÖØ-Þ][A-Za-zÀ-ÖØ-öø-ÿ0-9',.!-]*"
_BARE_NAME = rf"{_CAPITALISED}(?: (?:{_CAPITALISED}|//|(?:an?|and|at|by|for|from|in|into|of|on|the|to|with)\b))*"
_BARE_PLAYER = r"[A-Za-z][A-Za-z0-9_]*"
_BARE_WORD = r"[A-Za-z0-9{}=/+'-]+"
_BARE_PHRASE = rf"{_BARE_WORD}(?: {_BARE_WORD})*"

NAME = rf"(?:{_BARE_NAME}|{QUOTED})"
PLAYER = rf"(?:{_BARE_PLAYER}|{QUOTED})"
WORD = rf"(?:{_BARE_WORD}|{QUOTED})"
PHRASE = rf"(?:{_BARE_PHRASE}|{QUOTED})"
OBJECT = rf"(?:(?:{NAME}|trigger|ability) #{ID})"
TARGET = rf"(?:{OBJECT}|{PLAYER})"

_needs_escape = re.compile(f"[{_UNPRINTABLE}]")
QUOTED_OR_ID = re.compile(rf"{QUOTED}|#({ID})")


@lru_cache(maxsize=4096)
def quote(text: str) -> str:
    """`text` as a JSON string on one line."""
    return _needs_escape.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def unquote(token: str) -> str:
    """The text that a bare or quoted token stands for."""
    return str(json.loads(token)) if token.startswith('"') else token


def _speller(bare: str) -> Callable[[str], str]:
    pattern = re.compile(bare)
    return lru_cache(maxsize=4096)(lambda text: text if pattern.fullmatch(text) else quote(text))


spell_name = _speller(_BARE_NAME)
spell_player = _speller(_BARE_PLAYER)
spell_word = _speller(_BARE_WORD)
spell_phrase = _speller(_BARE_PHRASE)


def ids_in(text: str) -> list[int]:
    """The ids that a stretch of a line mentions. A `#12` within quotes is text."""
    return [int(digits) for digits in QUOTED_OR_ID.findall(text) if digits]


def split(pattern: str, text: str) -> list[str]:
    """The tokens of a list that has already been parsed."""
    return re.findall(pattern, text)


def extend_seal(seal: int, line: str) -> int:
    """The CRC-32 so far, carried over one more line (given without its indentation)."""
    return zlib.crc32(f"{line}\n".encode(), seal)

"""Reading what is printed around a face's text: its cost, type line and numbers."""

import re
from functools import lru_cache
from typing import NamedTuple

from cardc.dsl.sources import limits
from cardc.dsl.sources.model import FaceSource
from cardc.terms.mana import ManaCost
from cardc.terms.words import CARD_TYPES, SUPERTYPES, CardType, Supertype

_NUMBER = re.compile(rf"[+-]?[0-9]{{1,{limits.DIGITS}}}")
_DEFINED_BY_TEXT = re.compile(r"(?:[0-9][+-])?\*(?:\+[0-9])?")


class Frame(NamedTuple):
    cost: ManaCost | None
    supertypes: tuple[Supertype, ...]
    types: tuple[CardType, ...]
    subtypes: tuple[str, ...]
    power: int
    toughness: int
    loyalty: int
    defense: int


class BadFace(Exception):
    """The message says what is wrong; `gap` is the same for every face with that kind of fault."""

    def __init__(self, message: str, gap: str) -> None:
        super().__init__(message)
        self.gap = gap


def read_frame(face: FaceSource) -> Frame:
    try:
        cost = ManaCost.parse(face.mana_cost) if face.mana_cost else None
    except ValueError:
        raise BadFace(f"`{face.mana_cost}` is not a mana cost", "mana cost") from None
    supertypes, types, subtypes = _read_type_line(face.type_line)
    if "Creature" in types and (face.power is None or face.toughness is None):
        raise BadFace("a creature needs a power and toughness, such as `2/2`", "size")
    return Frame(
        cost,
        supertypes,
        types,
        subtypes,
        _number("power", face.power, starred=True),
        _number("toughness", face.toughness, starred=True),
        _number("loyalty", face.loyalty),
        _number("defense", face.defense),
    )


@lru_cache(maxsize=4096)
def _read_type_line(type_line: str) -> tuple[tuple[Supertype, ...], tuple[CardType, ...], tuple[str, ...]]:
    left, _, right = type_line.partition("—")
    words = ["Kindred" if word == "Tribal" else word for word in left.split() if word != "Token"]
    for word in words:
        if word not in CARD_TYPES and word not in SUPERTYPES:
            raise BadFace(f"`{word}` is not a card type or supertype", f"type {word}")
    types = tuple(kind for word in words for kind in CARD_TYPES if kind == word)
    if not types:
        raise BadFace("the type line, such as `Creature — Elf`, has no card type", "type line")
    supertypes = tuple(kind for word in words for kind in SUPERTYPES if kind == word)
    return supertypes, types, tuple(re.findall(r"Time Lord|\S+", right))


def _number(what: str, printed: str | None, starred: bool = False) -> int:
    if printed is None or (starred and _DEFINED_BY_TEXT.fullmatch(printed)):
        return 0
    if not _NUMBER.fullmatch(printed):
        raise BadFace(f"the {what} `{printed}` is not a whole number of at most {limits.DIGITS} digits", what)
    return int(printed)

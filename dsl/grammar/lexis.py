"""Closed vocabularies and single tokens: numbers, colours, types, symbols, counters and names."""

import re
from functools import cache

from cardc.dsl.ast.amounts import Arithmetic, Num, Variable
from cardc.dsl.ast.base import Amount
from cardc.dsl.grammar.phrases import ANY_WORD, Match, Rule, Text, series
from cardc.dsl.spelling import slips
from cardc.terms.mana import SYMBOL_PATTERN, ManaCost
from cardc.terms.subtypes import SUBTYPES
from cardc.terms.words import CARD_TYPES, COLOR_NAMES, SUPERTYPES, CardType, Color, Supertype

MOST_DIGITS = 7

NUMBER: Rule[int] = Rule("number")
_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty"""
NUMBER.words({word: value for value, word in enumerate(_NUMBER_WORDS.split())})
NUMBER.words({"twenty-five": 25, "thirty": 30, "forty": 40, "fifty": 50, "one hundred": 100})


@NUMBER.reader("0")
def read_digits(text: Text, at: int) -> Match:
    word = text.word(at)
    return (at + len(word) + 1, int(word)) if word.isascii() and len(word) <= MOST_DIGITS else None


ORDINAL: Rule[int] = Rule("ordinal")
ORDINAL.words({"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7})

COLOR: Rule[Color] = Rule("color")
COLOR.words({name: color for color, name in COLOR_NAMES.items()})
COLORS = series("colors", "color", "and")

_IRREGULAR = {
    "Child": "Children", "Cyclops": "Cyclopes", "Dwarf": "Dwarves", "Elf": "Elves", "Fungus": "Fungi", "Hero": "Heroes",
    "Homunculus": "Homunculi", "Locus": "Loci", "Mouse": "Mice", "Octopus": "Octopuses", "Ox": "Oxen",
    "Pegasus": "Pegasi", "Werewolf": "Werewolves", "Wolf": "Wolves",
}  # fmt: skip


def plural(noun: str) -> str:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("x", "ch", "sh")) else "" if noun.endswith("s") else "s")


CARD_TYPE: Rule[CardType] = Rule("card_type")
CARD_TYPE.words({spelling: card_type for card_type in CARD_TYPES for spelling in (card_type, plural(card_type))})
SUPERTYPE: Rule[Supertype] = Rule("supertype")
SUPERTYPE.words({supertype: supertype for supertype in SUPERTYPES})

SUBTYPE: Rule[str] = Rule("subtype")
SUBTYPE.words({spelling: subtype for subtype in sorted(SUBTYPES) for spelling in (subtype, plural(subtype))})

_SIZE = re.compile(rf"([+-]?)(\d{{1,{MOST_DIGITS}}}|x)/([+-]?)(\d{{1,{MOST_DIGITS}}}|x) ", re.ASCII)
SIZE: Rule[tuple[Amount, Amount]] = Rule("size")  # 2/2
SIZE_CHANGE: Rule[tuple[Amount, Amount]] = Rule("size_change")  # +2/-2


def _signed(sign: str, digits: str) -> Amount:
    if digits != "x":
        return Num(int(sign + digits))
    return Arithmetic(Num(-1), "*", Variable()) if sign == "-" else Variable()


def _read_size(text: Text, at: int, signed: bool) -> Match:
    found = _SIZE.match(text, at)
    if found is None or bool(found[1]) != signed or bool(found[3]) != signed:
        return None
    return found.end(), (_signed(found[1], found[2]), _signed(found[3], found[4]))


SIZE.reader("/")(lambda text, at: _read_size(text, at, False))
SIZE_CHANGE.reader("/")(lambda text, at: _read_size(text, at, True))

MANA: Rule[ManaCost] = Rule("mana")
_SYMBOLS = re.compile(rf"(?:{SYMBOL_PATTERN} ?)+(?<= )", re.IGNORECASE | re.ASCII)


@MANA.reader("{")
def read_mana(text: Text, at: int) -> Match:
    found = _SYMBOLS.match(text, at)
    return found and (found.end(), ManaCost.parse(found[0].replace(" ", "").upper()))


COUNTER_KIND: Rule[str] = Rule("counter")  # "+1/+1 counters", with the noun
_COUNTER = re.compile(r"([+-]\d{1,3}/[+-]\d{1,3}|first strike|double strike|[a-z]+) counters? ", re.ASCII)
_NOT_KINDS = re.compile(
    r"a|an|all|another|additional|any|and|each|fewer|its|many|more|no|of|or|other|that|the|then|those|to|may|with|x"
    # These have rules of their own that the runtime does not know (CR 122.1b, i, j).
    r"|decayed|exalted|shadow|hone"
)
RULED_COUNTERS = {
    "deathtouch", "energy", "finality", "flying", "hexproof", "indestructible", "lifelink", "loyalty", "menace",
    "poison", "shield", "trample", "vigilance",
}  # fmt: skip
"""Kinds with rules of their own (CR 122.1). Any word can be a kind, so a slip in one of these would quietly do nothing."""


@cache
def _is_misspelt(kind: str) -> bool:
    return not RULED_COUNTERS.isdisjoint(slips(kind))


def is_counter_kind(name: str) -> bool:
    return _COUNTER.fullmatch(f"{name} counter ") is not None and not _NOT_KINDS.fullmatch(name)


@COUNTER_KIND.reader(ANY_WORD)
def read_counter_kind(text: Text, at: int) -> Match:
    found = _COUNTER.match(text, at)
    if found is None or _NOT_KINDS.fullmatch(found[1]) or found[1] in NUMBER.table or _is_misspelt(found[1]):
        return None
    return found.end(), found[1]


NAME: Rule[str] = Rule("name")
_NAME = re.compile(r"[A-Z][\w'-]* (?:(?:'s |' |, (?=[A-Z]|the [A-Z]))?(?:(?:of|the|to|in) )*[A-Z][\w'-]* )*")


@NAME.reader(ANY_WORD)
def read_name(text: Text, at: int) -> Match:
    """A run of capitalised words."""
    found = _NAME.match(text.cased, at)
    return found and (found.end(), re.sub(r" (?=[',])", "", found[0].strip()))


END: Rule[bool] = Rule("end")  # for <&end>: nothing is left of the sentence


@END.reader("", ".", "”", "•")
def read_end(text: Text, at: int) -> Match:
    return (at, True) if text.classes[at] in ("", ".", "”", "•") else None

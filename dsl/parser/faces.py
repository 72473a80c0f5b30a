"""Reading what is printed around a face's text: its cost, type line and numbers."""

import re
from dataclasses import dataclass
from functools import lru_cache

from cardc.dsl.diagnostics import Code, Diagnostic, Label
from cardc.dsl.sources import limits
from cardc.dsl.sources.model import FaceSource, Field
from cardc.dsl.spelling import near_words
from cardc.terms.mana import ManaCost
from cardc.terms.subtypes import SUBTYPES
from cardc.terms.words import CARD_TYPES, SUPERTYPES, CardType, Supertype

_NUMBER = re.compile(rf"[+-]?[0-9]{{1,{limits.DIGITS}}}")
_DEFINED_BY_TEXT = re.compile(r"(?:[0-9][+-])?\*(?:\+[0-9])?")
_TYPE_WORDS = {word.lower(): word for word in (*CARD_TYPES, *SUPERTYPES)}
_FORM_OF_TYPE_LINE = "a type line gives the card types, then a dash and any subtypes: `Creature — Elf`"


@dataclass(frozen=True)
class Frame:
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

    def __init__(self, message: str, gap: str, field: Field | None = None, words: str = "", hint: str = "") -> None:
        """`words` is a pattern for what is at fault in the line of `field`, or else in the face's header."""
        super().__init__(message)
        self.gap, self.field, self.words, self.hint = gap, field, words, hint

    def diagnostic(self, face: FaceSource, card: str | None = None) -> Diagnostic:
        line = next((line for field, line in face.field_lines if field == self.field), None)
        found = self.words and (line or not self.field) and re.search(self.words, (line or face.at).text)
        at = Label(line or face.at, *found.span()) if found else Label.whole(line or face.at)
        return Diagnostic(Code.BAD_CARD, str(self), at, card, self.hint, gap=self.gap, known_by=face.at.text)


def read_frame(face: FaceSource) -> Frame:
    try:
        cost = ManaCost.parse(face.mana_cost) if face.mana_cost else None
    except ValueError:
        hint = "write each symbol in braces, as in `{2}{W}{U/B}`"
        raise BadFace(f"`{face.mana_cost}` is not a mana cost", "mana cost", words=r"\{.*", hint=hint) from None
    supertypes, types, subtypes = _read_type_line(face.type_line)
    if "Creature" in types and (face.power is None or face.toughness is None):
        raise BadFace("a creature needs a power and toughness, such as `2/2`", "size")
    return Frame(
        cost,
        supertypes,
        types,
        subtypes,
        _number("power", face.power, r"^[^/\s]+", starred=True),
        _number("toughness", face.toughness, r"[^/\s]+$", starred=True),
        _number("loyalty", face.loyalty, r"[^:\s][^:]*$"),
        _number("defense", face.defense, r"[^:\s][^:]*$"),
    )


@lru_cache(maxsize=4096)
def _read_type_line(type_line: str) -> tuple[tuple[Supertype, ...], tuple[CardType, ...], tuple[str, ...]]:
    left, _, right = type_line.partition("—")
    words = ["Kindred" if word == "Tribal" else word for word in left.split() if word != "Token"]
    for word in words:
        if word not in CARD_TYPES and word not in SUPERTYPES:
            message, alone = f"`{word}` is not a card type or supertype", rf"(?<!\S){re.escape(word)}(?!\w)"
            raise BadFace(message, f"type {word}", "type line", alone, _type_hint(word, type_line))
    types = tuple(kind for word in words for kind in CARD_TYPES if kind == word)
    if not types:
        message = "the type line, such as `Creature — Elf`, has no card type"
        raise BadFace(message, "type line", "type line", hint=_FORM_OF_TYPE_LINE)
    supertypes = tuple(kind for word in words for kind in SUPERTYPES if kind == word)
    return supertypes, types, tuple(re.findall(r"Time Lord|\S+", right))


def _type_hint(word: str, type_line: str) -> str:
    words = type_line.replace("—", " ").split()
    types, rest = words[: words.index(word)], words[words.index(word) :]
    head, _, tail = word.partition("-")
    if head in CARD_TYPES and tail in SUBTYPES:
        return f"did you mean `{' '.join([*types, head, '—', tail, *rest[1:]])}`?"
    follows_types = bool(types) and types[-1] in CARD_TYPES
    near = [word.lower()] if word.lower() in _TYPE_WORDS else near_words(word.lower(), _TYPE_WORDS, ())
    if near and not (follows_types and word in SUBTYPES):
        return f"did you mean `{near[0].title()}`?"
    return f"did you mean `{' '.join([*types, '—', *rest])}`?" if follows_types else _FORM_OF_TYPE_LINE


def _number(what: Field, printed: str | None, words: str, starred: bool = False) -> int:
    if printed is None or (starred and _DEFINED_BY_TEXT.fullmatch(printed)):
        return 0
    if not _NUMBER.fullmatch(printed):
        message = f"the {what} `{printed}` is not a whole number of at most {limits.DIGITS} digits"
        raise BadFace(message, what, what, words)
    return int(printed)

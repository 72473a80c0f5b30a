"""What the card-data readers share: building a face, and filing it as a card, a token, a dungeon or none."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.dungeon_records import dungeon_in
from cardc.dsl.sources.fields import clean_mana_cost, clean_name, clean_stat, clean_type_line
from cardc.dsl.sources.layouts import infer_layout
from cardc.dsl.sources.model import CardSource, FaceSource, SetAside, Sources

Stat = str | int | float | None

TOKEN_LAYOUTS = frozenset({"token", "double_faced_token"})
_VARIANT = "variant card"
_NOT_CARD_LAYOUTS = {"art_series": "art card", "emblem": "emblem", "planar": _VARIANT}
_NOT_CARD_TYPES = {
    "Emblem": "emblem",
    "Stickers": "sticker sheet",
    **dict.fromkeys(("Card", "Booster"), "helper card"),
    **dict.fromkeys(("Conspiracy", "Phenomenon", "Plane", "Scheme", "Vanguard"), _VARIANT),  # CR 311 to 315
}
_LAYOUT_NAMES = {"aftermath": "split", "omen": "adventure", "normal": "", "reversible_card": ""}
"""Other formats' names for a layout. Where it is empty, the faces decide."""

_BLANK = " \t\r\xa0\u200b\ufeff"
_LOYALTY_COST = re.compile(r"\[([+−–-]?)([0-9]+|X)\]:|([–-])([0-9]+|X):")
_NAME_SHOWN = 80


def text_lines(text: str, file: str, number: int) -> tuple[Line, ...]:
    """The abilities in a string that stands on one line of its file."""
    return tuple([line for raw in text.split("\n") if (line := ability_line(raw, file, number))])


def ability_line(raw: str, file: str, number: int, column: int = 1) -> Line | None:
    """The line without its margins and with a loyalty cost as Scryfall spells it; None if it is blank."""
    text = raw.strip(_BLANK)
    if not text:
        return None
    if text is not raw:
        column += raw.index(text[0])
    if text[0] in "[-–" and (found := _LOYALTY_COST.match(text)):
        sign = found[1] or found[3] or ""
        cost = f"{sign if sign in ('', '+') else '−'}{found[2] or found[4]}:"
        text, column = cost + text[found.end() :], column + found.end() - len(cost)
    return Line(text, file, number, column)


def make_face(
    name: str,
    file: str,
    number: int,
    mana_cost: str,
    type_line: str,
    text: tuple[Line, ...],
    stats: tuple[Stat, Stat, Stat, Stat],
    color_indicator: Sequence[str] | None = None,
    colors: Sequence[str] | None = None,
) -> FaceSource:
    """`stats` are the power, toughness, loyalty and defense."""
    name, mana_cost, type_line = clean_name(name), clean_mana_cost(mana_cost), clean_type_line(type_line)
    # Colours that no cost explains are a token's or an indicator's (CR 204). Exporters also give lands their frame's.
    if colors and not color_indicator and mana_cost in ("", "{0}"):
        color_indicator = colors if "Land" not in type_line or "Creature" in type_line else None
    power, toughness, loyalty, defense = map(clean_stat, stats)
    indicator = tuple(sorted(color_indicator)) if color_indicator else ()
    return FaceSource(
        name, Line(name, file, number), mana_cost, type_line, text, power, toughness, loyalty, defense, indicator
    )


def file_card(
    sources: Sources,
    faces: Sequence[FaceSource],
    layout: str = "",
    keywords: Iterable[str] = (),
    set_aside_as: str = "",
) -> None:
    """Add what these faces are to `sources`. A reader that knows them for no tournament card says what they are."""
    name = faces[0].name if len(faces) == 1 else " // ".join([face.name for face in faces])
    types = faces[0].type_line.partition("—")[0].split()
    other = _NOT_CARD_LAYOUTS.get(layout) or next(filter(None, map(_NOT_CARD_TYPES.get, types)), "")
    fault = next(filter(None, map(_fault, faces)), None)
    is_token = not other and (layout in TOKEN_LAYOUTS or types[:1] == ["Token"])
    if "Dungeon" in types and not fault:
        if dungeon := dungeon_in(faces[0]):
            return sources.declarations.append(dungeon)
        other = "dungeon with no `Leads to`"
    elif is_token and not fault:
        for face in faces:
            token = replace(face, type_line=face.type_line.removeprefix("Token "))
            sources.tokens.append(CardSource(face.name, "token", (token,), tuple(keywords)))
        return
    if fault := fault or _missing_number(faces[0]):
        card = _faulty(Line(name, faces[0].at.file, faces[0].at.number), fault[1], fault[0])
    else:
        layout = _LAYOUT_NAMES.get(layout, layout) or infer_layout(faces)
        card = CardSource(name, layout, _with_costs_in_place(faces, layout), tuple(keywords))
    if kind := other or set_aside_as:
        sources.set_aside.append(SetAside(kind, card))
    else:
        sources.cards.append(card)


def _with_costs_in_place(faces: Sequence[FaceSource], layout: str) -> tuple[FaceSource, ...]:
    """Data gives a land its Adventure's cost, as the card's only one. A land is never cast (CR 305.9)."""
    if layout == "adventure" and len(faces) == 2 and "Land" in faces[0].type_line.split():
        land, spell = faces
        if land.mana_cost and spell.mana_cost in ("", land.mana_cost):
            return replace(land, mana_cost=""), replace(spell, mana_cost=land.mana_cost)
    return tuple(faces)


def file_fault(sources: Sources, at: Line, message: str, code: Code = Code.BAD_CARD) -> None:
    """List the card that `at` names, with the reason why it cannot be read."""
    sources.cards.append(_faulty(at, message, code))


def _faulty(at: Line, message: str, code: Code) -> CardSource:
    name = clean_name(at.text[:_NAME_SHOWN] if len(at.text) > limits.LINE_LENGTH else at.text)
    at = at._replace(text=name or f"(unnamed, line {at.number})")
    problem = Diagnostic(code, message, Label.whole(at), at.text)
    return CardSource(at.text, "normal", (FaceSource(at.text, at, "", "", ()),), problems=(problem,))


def _missing_number(front: FaceSource) -> tuple[Code, str] | None:
    if front.defense is None and "Battle" in front.type_line.split():
        return Code.BAD_CARD, "the file gives no defense for this battle; some exporters leave it out, so add it there"
    return None


def _fault(face: FaceSource) -> tuple[Code, str] | None:
    if not face.name:
        return Code.BAD_CARD, "the card has no name"
    if not face.type_line:
        return Code.BAD_CARD, "the card has no type line"
    if len(face.text) > limits.TEXT_LINES:
        return Code.LIMIT, f"the card has more lines of text than the limit of {limits.TEXT_LINES}"
    longest = max(len(face.name), len(face.mana_cost), len(face.type_line))
    for line in face.text:
        longest = max(longest, len(line.text))
    if longest > limits.LINE_LENGTH:
        return Code.LIMIT, f"a line of the card is longer than the limit of {limits.LINE_LENGTH} characters"
    for stat in (face.power, face.toughness, face.loyalty, face.defense):
        if stat and len(stat) > limits.DIGITS and sum(map(str.isdigit, stat)) > limits.DIGITS:
            return Code.LIMIT, f"a number on the card has more digits than the limit of {limits.DIGITS}"
    return None

"""Cockatrice card databases, versions 3 and 4. Each side of a double-faced card is an entry of its own."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest

from cardc.dsl.diagnostics import Line
from cardc.dsl.sources.cockatrice_xml import Entry, read_entries
from cardc.dsl.sources.fields import clean_name
from cardc.dsl.sources.flat import UnreadableCard, flat_faces
from cardc.dsl.sources.imported import file_card, file_fault
from cardc.dsl.sources.layouts import double_faced_layout, turns_over
from cardc.dsl.sources.model import FaceSource, Sources

_FIELDS = ("name", "manacost", "type", "pt", "loyalty", "defense")
_TWO_SIDED = ("transform", "modal_dfc", "flip")
_OTHER_SIDE = re.compile(r"\((?P<side>Back|Front)\): (?P<named>.+)|\(Transforms into (?P<into>.+?)\.?\)")


@dataclass(slots=True, eq=False)
class _Side:
    """An entry, and what it says of another side."""

    fields: dict[str, str]
    faces: list[FaceSource]
    layout: str
    is_back: bool
    other: str
    """The name of the other side, where the entry states it."""
    related: list[str]
    picture: str

    @property
    def name(self) -> str:
        return self.faces[0].name


def read_cockatrice(data: bytes, file: str) -> Sources:
    sources = Sources()
    sides = []
    for entry in read_entries(data, file):
        try:
            sides.append(_side(entry, file))
        except UnreadableCard as error:
            file_fault(sources, Line(entry.text("name"), file, entry.number), str(error))
    pairs = _pair(sides)
    for front, back in pairs:
        _file_pair(sources, front, back)
    paired = {side for pair in pairs for side in pair}
    for side in sides:
        if side in paired:
            continue
        if _has_sides(side) and (side.is_back or side.other or side.layout in _TWO_SIDED):
            missing = "front" if side.is_back else "back"
            file_fault(sources, side.faces[0].at, f"the file has no {missing} face for this double-faced card")
        else:
            file_card(sources, side.faces, side.layout)
    sources.cards.sort(key=lambda card: card.faces[0].at.number)
    return sources


def _side(entry: Entry, file: str) -> _Side:
    fields = {tag: entry.text(tag) for tag in _FIELDS}
    fields["colors"] = entry.text("colors") or entry.text("color")
    layout = entry.text("layout").lower()
    if entry.text("token").lower() in ("1", "true"):
        layout = "token"
        for code in entry.all("set"):  # exporters add the set's code to keep tokens' names apart
            fields["name"] = fields["name"].removesuffix(f" {code.text}")

    related = entry.all("related")
    other = next((link.text for link in related if link.attributes.get("attach") == "transform"), "")
    is_back = entry.text("side").lower() == "back"
    text = [line for element in entry.all("text") for line in element.lines(file)]
    if text and (note := _OTHER_SIDE.fullmatch(text[-1].text)):
        other, is_back = note["named"] or note["into"], is_back or note["side"] == "Front"
        del text[-2 if len(text) > 1 and text[-2].text == "---" else -1 :]

    pictures = [value for code in entry.all("set") for key, value in code.attributes.items() if key.lower() == "picurl"]
    picture = pictures[0].partition("?")[0] if pictures else ""
    # Spoiler files link the sides only through Scryfall's picture addresses.
    is_back |= "scryfall" in picture and "/back/" in picture
    is_back |= any(line.text.startswith("(Transforms from ") for line in text)
    if "Battle" in fields["type"].split() and not fields["defense"]:  # older programs show only a loyalty
        fields["defense"], fields["loyalty"] = fields["loyalty"], ""
    faces = flat_faces(fields, text, file, entry.number, merged=True)
    return _Side(
        fields, faces, layout, is_back, clean_name(other), [clean_name(link.text) for link in related], picture
    )


def _has_sides(side: _Side) -> bool:
    """Tokens and meld cards link to other entries too, but stand alone."""
    return len(side.faces) == 1 and side.layout not in ("token", "meld")


def _pair(sides: list[_Side]) -> list[tuple[_Side, _Side]]:
    """Fronts with their backs. Of two sides that do not say which they are, the first in the file is the front."""
    sides = list(filter(_has_sides, sides))
    by_name: dict[str, list[_Side]] = {}
    for side in sides:
        by_name.setdefault(side.name, []).append(side)
    by_picture = {side.picture: side for side in sides if side.is_back and side.picture}
    naming = {side.other: side for side in sides if side.is_back and side.other}

    def back_of(front: _Side) -> _Side | None:
        if stated := by_name.get(front.other):
            return stated[0]
        for name in front.related:
            for other in by_name.get(name, [])[:1]:
                both = front.faces + other.faces
                if other.is_back or (front.name in other.related and turns_over(both)):
                    return other
        return naming.get(front.name) or by_picture.get(front.picture.replace("/front/", "/back/"))

    back_names: dict[str, str] = {}
    taken: set[str] = set()
    for side in sides:
        if not side.is_back and side.name not in taken and (back := back_of(side)) and back.name != side.name:
            back_names[side.name] = back.name
            taken |= {side.name, back.name}
    # Every printing of either side is in some pair, so that one which differs is noticed.
    return [
        (front or by_name[front_name][0], back or by_name[back_name][0])
        for front_name, back_name in back_names.items()
        for front, back in zip_longest(by_name[front_name], by_name[back_name])
    ]


def _file_pair(sources: Sources, front: _Side, back: _Side) -> None:
    faces = front.faces + back.faces
    flips = front.layout == "flip"
    if faces[1].mana_cost == faces[0].mana_cost and front.layout != "modal_dfc" and (flips or turns_over(faces)):
        # This is the front's cost, repeated to give the mana value (CR 712.8e).
        faces[1:] = flat_faces(back.fields | {"manacost": ""}, faces[1].text, faces[1].at.file, faces[1].at.number)
    if flips:
        faces[1] = replace(faces[1], color_indicator=faces[0].color_indicator)  # CR 710.1c
    # Exporters call every double-faced card `transform`.
    file_card(sources, faces, front.layout if front.layout in ("flip", "modal_dfc") else double_faced_layout(faces))

"""Cards as Cockatrice and spreadsheets hold them: one set of fields, with `//` and `---` between the faces."""

import re
from collections.abc import Iterable, Mapping

from cardc.dsl.diagnostics import Line
from cardc.dsl.sources.fields import clean_colors, clean_stat
from cardc.dsl.sources.imported import make_face
from cardc.dsl.sources.model import FaceSource

_FACE_BREAK = re.compile(r"-{3,}|//")
_TYPES_WITH_STAT = {
    "pt": ("Creature", "Vehicle", "Spacecraft"),
    "power": ("Creature", "Vehicle", "Spacecraft"),
    "toughness": ("Creature", "Vehicle", "Spacecraft"),
    "loyalty": ("Planeswalker",),
    "defense": ("Battle",),
}


class UnreadableCard(Exception):
    """The fields do not make a card. The message says why."""


def flat_faces(
    fields: Mapping[str, str], text: Iterable[Line], file: str, number: int, *, merged: bool = False
) -> list[FaceSource]:
    """`fields` may hold name, manacost, type, pt, power, toughness, loyalty, defense, colors and indicator.

    Cockatrice's fields are `merged`: what two faces share is written once, and an empty text is left out.
    """
    # A name can hold `//` without being two: then it has no spaces round it, and the card has one cost.
    names = fields.get("name", "").split(
        "//" if "//" in fields.get("manacost", "") + fields.get("type", "") else " // "
    )

    def each_face(key: str, label: str, spread: list[str] | None = None) -> list[str]:
        values = fields.get(key, "").split("//")
        if len(values) == len(names):
            return values
        if len(values) == 1 and spread is not None:
            return spread
        raise UnreadableCard(
            f"the name has {len(names)} face(s) but the {label} has {len(values)}; put // between faces"
        )

    def first_face(key: str, label: str, index: int = 0) -> list[str]:
        return each_face(key, label, [fields.get(key, "") if face == index else "" for face in range(len(names))])

    texts: list[list[Line]] = [[]]
    for line in text:
        if len(names) > 1 and _FACE_BREAK.fullmatch(line.text):
            texts.append([])
        else:
            texts[-1].append(line)
    types = each_face("type", "type line", [fields.get("type", "")] * len(names))
    is_spell = ["Instant" in line or "Sorcery" in line for line in types]
    if merged and len(texts) == 1 and sum(is_spell) == 1:  # only a permanent can do without text
        texts = [texts[0] if spell else [] for spell in is_spell]
    if len(texts) != len(names):
        raise UnreadableCard(
            f"the name has {len(names)} faces but the text has {len(texts)}; put a --- line between faces"
        )

    cost = fields.get("manacost", "")
    halves = len(set(types)) == 1 and (is_spell[0] or "Room" in types[0])
    costs = each_face("manacost", "mana cost", [cost] * len(names) if merged or halves or not cost.strip() else None)
    stats = {
        key: first_face(key, key, next((i for i, line in enumerate(types) if any(w in line for w in words)), 0))
        for key, words in _TYPES_WITH_STAT.items()
    }
    colors, indicators = first_face("colors", "colour"), first_face("indicator", "colour indicator")

    faces = []
    for i, name in enumerate(names):
        apart = stats["power"][i], stats["toughness"][i]
        power, toughness = together = _power_and_toughness(stats["pt"][i]) or apart
        if any(clean_stat(one) not in (None, clean_stat(other)) for one, other in zip(apart, together, strict=True)):
            raise UnreadableCard("the P/T cell disagrees with the Power and Toughness cells; clear one")
        numbers = power, toughness, stats["loyalty"][i], stats["defense"][i]
        indicator, face_colors = clean_colors(indicators[i]), clean_colors(colors[i])
        faces.append(
            make_face(name, file, number, costs[i], types[i], tuple(texts[i]), numbers, indicator, face_colors)
        )
    return faces


def _power_and_toughness(text: str) -> tuple[str, str] | None:
    if not text.strip(" /"):
        return None
    if text.count("/") != 1:
        raise UnreadableCard(
            f"{text.strip()[:40]!r} is not a power and toughness like 2/3; a spreadsheet may have turned it into a date"
        )
    power, toughness = text.split("/")
    return power, toughness

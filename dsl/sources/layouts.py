"""Scryfall's layout names, worked out from the faces where the data gives none."""

import re
from collections.abc import Sequence

from cardc.dsl.sources.model import FaceSource

_BY_SUBTYPE = {"Saga": "saga", "Class": "class", "Case": "case"}
_BY_OPENING = {"Level up": "leveler", "Mutate ": "mutate", "Prototype ": "prototype", "(Melds with ": "meld"}
_OPENINGS = tuple(_BY_OPENING)
_TURNS_OVER = re.compile(r"\b(?:transform(?:s|ed)?|convert|craft with)\b", re.IGNORECASE)


def infer_layout(faces: Sequence[FaceSource]) -> str:
    if len(faces) == 1:
        return _single_faced_layout(faces[0])
    front, back = faces[0], faces[-1]
    front_types, back_types = set(front.type_line.split()), set(back.type_line.split())
    if back_types & {"Adventure", "Omen"}:  # CR 715, 720
        return "adventure"
    if all(types & {"Instant", "Sorcery", "Room"} for types in (front_types, back_types)):  # CR 709
        return "split"
    if back_types & {"Instant", "Sorcery"} and re.search(r"\bprepared\b", _text([front])):
        return "prepare"
    if not back.mana_cost and re.search(r"\b[Ff]lip(?:ped\b| (?!a |\w+ coins))", _text([front])):  # CR 710
        return "flip"
    return double_faced_layout(faces)


def _single_faced_layout(face: FaceSource) -> str:
    if "Enchantment" in face.type_line:
        for word in face.type_line.split():
            if word in _BY_SUBTYPE:
                return _BY_SUBTYPE[word]
    for line in face.text:
        if line.text.startswith(_OPENINGS):
            return next(layout for opening, layout in _BY_OPENING.items() if line.text.startswith(opening))
        if "meld them into " in line.text:
            return "meld"
    return "normal"


def double_faced_layout(faces: Sequence[FaceSource]) -> str:
    """A back face that can be cast, or a land that nothing turns to, makes the card modal (CR 712.2, 712.3)."""
    back = faces[-1]
    modal = back.mana_cost or ("Land" in back.type_line.split() and not turns_over(faces))
    return "modal_dfc" if modal else "transform"


def turns_over(faces: Sequence[FaceSource]) -> bool:
    return _TURNS_OVER.search(_text(faces)) is not None


def _text(faces: Sequence[FaceSource]) -> str:
    return "\n".join(line.text for face in faces for line in face.text)

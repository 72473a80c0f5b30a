"""What the card-data readers share: building a face, and filing a card as a card, a token or neither."""

from collections.abc import Iterable, Sequence

from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.sources.fields import clean_mana_cost, clean_type_line
from cardc.dsl.sources.model import CardSource, FaceSource, Sources

Stat = str | int | None

_TOKEN_LAYOUTS = frozenset({"token", "double_faced_token"})
_NOT_CARD_LAYOUTS = {"art_series": "an art card", "emblem": "an emblem"}


def text_lines(text: str, file: str, number: int) -> tuple[Line, ...]:
    """The abilities in a string that stands on one line of its file."""
    return tuple([Line(line, file, number) for raw in text.split("\n") if (line := raw.strip())])


def make_face(
    at: Line,
    mana_cost: str,
    type_line: str,
    text: tuple[Line, ...],
    power: Stat = None,
    toughness: Stat = None,
    loyalty: Stat = None,
    defense: Stat = None,
    color_indicator: Iterable[str] = (),
) -> FaceSource:
    """A face whose name is the text of `at`."""
    return FaceSource(
        at.text,
        at,
        clean_mana_cost(mana_cost),
        clean_type_line(type_line),
        text,
        None if power is None else str(power).strip() or None,
        None if toughness is None else str(toughness).strip() or None,
        None if loyalty is None else str(loyalty).strip() or None,
        None if defense is None else str(defense).strip() or None,
        tuple(color_indicator),
    )


def file_card(sources: Sources, faces: Sequence[FaceSource], layout: str, keywords: Iterable[str] = ()) -> None:
    name = faces[0].name if len(faces) == 1 else " // ".join(face.name for face in faces)
    card = CardSource(name, layout, tuple(faces), tuple(keywords))
    if layout in _NOT_CARD_LAYOUTS:
        message = f"{name} is {_NOT_CARD_LAYOUTS[layout]}, so it is left out"
        sources.diagnostics.append(Diagnostic(Code.BAD_CARD, message, Label.whole(faces[0].at), severity="warning"))
    elif layout in _TOKEN_LAYOUTS:
        sources.tokens.append(card)
    else:
        sources.cards.append(card)

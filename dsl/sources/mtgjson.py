"""MTGJSON's card records, versions 4 and 5. A record is one face of one printing."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec

from cardc.dsl.sources.fields import clean_name
from cardc.dsl.sources.imported import TOKEN_LAYOUTS, Stat, file_card, file_fault, make_face, text_lines
from cardc.dsl.sources.json_file import JsonFile, Piece
from cardc.dsl.sources.model import FaceSource, Sources


class _Record(msgspec.Struct, gc=False, rename="camel"):
    name: str
    """The full name in version 5, the face's in version 4."""
    face_name: str | None = None
    names: tuple[str, ...] | None = None
    layout: str | None = None
    mana_cost: str | None = None
    type: str | None = None
    text: str | None = None
    power: Stat = None
    toughness: Stat = None
    loyalty: Stat = None
    defense: Stat = None
    color_indicator: tuple[str, ...] | None = None
    colors: tuple[str, ...] | None = None
    keywords: tuple[str, ...] | None = None


@dataclass(slots=True)
class _Card:
    """The records of one card: for each face's name, that face in each printing."""

    layout: str
    printings: dict[str, list[FaceSource]]
    keywords: dict[str, None] = field(default_factory=dict)


_RECORD = msgspec.json.Decoder(_Record)
_TEXT_KEY = b'"text"'


def read_mtgjson(file: JsonFile, records: Iterable[Piece], tokens: Iterable[Piece]) -> Sources:
    sources = Sources()
    cards: dict[tuple[str, ...], _Card] = {}
    for piece in records:
        if record := file.card(_RECORD, piece, sources):
            face, layout = _face(file, piece, record), record.layout or ""
            if layout in TOKEN_LAYOUTS:
                file_card(sources, [face], layout, record.keywords or ())
                continue
            # Each card of a meld pair, and the result, is a card of its own, as in Scryfall.
            names = [face.name] if layout == "meld" else record.names or record.name.split(" // ")
            key = tuple(dict.fromkeys(map(clean_name, names)))
            card = cards.setdefault(key, _Card(layout, {name: [] for name in key}))
            card.printings.setdefault(face.name, []).append(face)
            card.keywords |= dict.fromkeys(record.keywords or ())
    for key, card in cards.items():
        _file_printings(sources, " // ".join(key), card)
    for piece in tokens:
        if record := file.card(_RECORD, piece, sources):
            layout = "art_series" if record.layout == "art_series" else "token"
            file_card(sources, [_face(file, piece, record)], layout, record.keywords or ())
    return sources


def _file_printings(sources: Sources, name: str, card: _Card) -> None:
    sides = list(card.printings.values())
    if missing := [face for face, printed in card.printings.items() if not printed]:
        at = next(side[0].at for side in sides if side)
        return file_fault(sources, at._replace(text=name), f"the file has no record of the face {missing[0][:80]}")
    for printing in range(max(map(len, sides))):
        file_card(sources, [side[min(printing, len(side) - 1)] for side in sides], card.layout, card.keywords)


def _face(file: JsonFile, piece: Piece, record: _Record) -> FaceSource:
    number = file.line_at(piece.start)
    return make_face(
        record.face_name or record.name,
        file.name,
        number,
        record.mana_cost or "",
        record.type or "",
        text_lines(record.text or "", file.name, file.line_at(_text_offset(file, piece))),
        (record.power, record.toughness, record.loyalty, record.defense),
        record.color_indicator,
        record.colors if record.layout in TOKEN_LAYOUTS or (record.type or "").startswith("Token") else None,
    )


class _Text(msgspec.Struct):
    text: msgspec.Raw = msgspec.Raw()


_TEXT = msgspec.json.Decoder(_Text)


def _text_offset(file: JsonFile, piece: Piece) -> int:
    """Rulings and translations have a `text` too, and `originalText` may repeat it, so key and value must match."""
    value = bytes(file.decode(_TEXT.decode, piece).text)
    offset = piece.start
    while (found := file.find(_TEXT_KEY, piece, offset)) != offset:
        offset = found
        if file.data.startswith(value, file.find(b'"', piece, offset + len(_TEXT_KEY))):
            return offset
    return piece.start

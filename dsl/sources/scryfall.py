"""Scryfall's card objects."""

from collections.abc import Iterable

import msgspec

from cardc.dsl.sources.imported import TOKEN_LAYOUTS, Stat, file_card, make_face, text_lines
from cardc.dsl.sources.json_file import JsonFile, Piece
from cardc.dsl.sources.model import Sources


class _Face(msgspec.Struct, gc=False):
    name: str
    mana_cost: str | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    power: Stat = None
    toughness: Stat = None
    loyalty: Stat = None
    defense: Stat = None
    color_indicator: tuple[str, ...] | None = None
    colors: tuple[str, ...] | None = None


class _Card(_Face, gc=False):
    layout: str | None = None
    card_faces: tuple[_Face, ...] | None = None
    keywords: tuple[str, ...] | None = None


_CARD = msgspec.json.Decoder(_Card)


def read_scryfall(file: JsonFile, records: Iterable[Piece]) -> Sources:
    sources = Sources()
    for record in records:
        card = file.card(_CARD, record, sources)
        if card is None:
            continue
        number, offset = file.line_at(record.start), record.start
        faces = []
        for face in card.card_faces or (card,):
            offset = file.find(b'"oracle_text"', record, offset)
            faces.append(
                make_face(
                    face.name,
                    file.name,
                    number,
                    face.mana_cost or "",
                    face.type_line or "",
                    text_lines(face.oracle_text or "", file.name, file.line_at(offset)),
                    (face.power, face.toughness, face.loyalty, face.defense),
                    face.color_indicator,
                    face.colors if card.layout in TOKEN_LAYOUTS else None,
                )
            )
        if card.layout == "reversible_card":  # one card, printed on both sides
            faces = list({face.name: face for face in faces}.values())
        file_card(sources, faces, card.layout or "", card.keywords or ())
    return sources

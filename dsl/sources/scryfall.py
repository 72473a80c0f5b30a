"""Scryfall's card objects."""

from collections.abc import Iterable

import msgspec

from cardc.dsl.sources.imported import TOKEN_LAYOUTS, Stat, make_face, text_lines
from cardc.dsl.sources.json_records import Record, Records
from cardc.dsl.sources.legality import Printing, file_printings, legality_of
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
    legalities: dict[str, str | None] | None = None
    set_type: str | None = None
    border_color: str | None = None
    security_stamp: str | None = None
    promo_types: tuple[str, ...] | None = None


_CARD = msgspec.json.Decoder(_Card)


def read_scryfall(file: Records, records: Iterable[Record]) -> Sources:
    sources, printings = Sources(), []
    for record in records:
        card = file.decode(_CARD, record, sources)
        if card is None:
            continue
        offset, faces = 0, []
        for face in card.card_faces or (card,):
            offset = max(record.text.find('"oracle_text"', offset + 1), offset)
            faces.append(
                make_face(
                    face.name,
                    file.file,
                    record.line,
                    face.mana_cost or "",
                    face.type_line or "",
                    text_lines(face.oracle_text or "", file.file, record.line_at(offset)),
                    (face.power, face.toughness, face.loyalty, face.defense),
                    face.color_indicator,
                    face.colors if card.layout in TOKEN_LAYOUTS else None,
                )
            )
        if card.layout == "reversible_card":  # one card, printed on both sides
            faces = list({face.name: face for face in faces}.values())
        marks = (card.set_type, card.border_color, card.security_stamp, *(card.promo_types or ()))
        legality = legality_of(card.name, card.legalities, marks)
        printings.append(Printing(faces, card.layout or "", card.keywords or (), legality))
    file_printings(sources, printings)
    return sources

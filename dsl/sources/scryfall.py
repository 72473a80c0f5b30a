"""Scryfall's card objects."""

from collections.abc import Iterable

import msgspec

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources.imported import Stat, file_card, make_face, text_lines
from cardc.dsl.sources.json_file import JsonFile, Piece
from cardc.dsl.sources.model import Sources


class _Face(msgspec.Struct, gc=False):
    name: str
    layout: str | None = None
    mana_cost: str | None = None
    type_line: str | None = None
    oracle_text: str | None = None
    power: Stat = None
    toughness: Stat = None
    loyalty: Stat = None
    defense: Stat = None
    color_indicator: tuple[str, ...] | None = None


class _Card(_Face, gc=False):
    card_faces: tuple[_Face, ...] | None = None
    keywords: tuple[str, ...] | None = None


_CARD = msgspec.json.Decoder(_Card)


def read_scryfall(file: JsonFile, records: Iterable[Piece]) -> Sources:
    sources = Sources()
    for record in records:
        number = file.line_at(record.start)
        try:
            card = file.decode(_CARD.decode, record)
        except msgspec.ValidationError as error:
            raise InputError(f"{file.name}:{number}: {error}") from None
        text_numbers = file.key_lines(record, b'"oracle_text"')
        faces = [
            make_face(
                Line(face.name.strip(), file.name, number),
                face.mana_cost or "",
                face.type_line or "",
                text_lines(face.oracle_text or "", file.name, next(text_numbers)),
                face.power,
                face.toughness,
                face.loyalty,
                face.defense,
                face.color_indicator or (),
            )
            for face in card.card_faces or (card,)
        ]
        file_card(sources, faces, card.layout or "normal", card.keywords or ())
    return sources

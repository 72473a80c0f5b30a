"""MTGJSON's card records, versions 4 and 5. A record is one face of one printing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import msgspec

from cardc.dsl.sources.fields import clean_name
from cardc.dsl.sources.imported import TOKEN_LAYOUTS, Stat, file_card, file_fault, make_face, text_lines
from cardc.dsl.sources.json_records import Record, Records
from cardc.dsl.sources.legality import Legality, Printing, file_printings, legality_of
from cardc.dsl.sources.model import FaceSource, Sources


class _Fields(msgspec.Struct, gc=False, rename="camel"):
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
    legalities: dict[str, str | None] | None = None
    is_funny: bool | None = None
    border_color: str | None = None
    security_stamp: str | None = None
    promo_types: tuple[str, ...] | None = None


@dataclass(slots=True)
class _Card:
    """The records of one card: for each face's name, that face in each printing."""

    layout: str
    printings: dict[str, list[FaceSource]]
    keywords: dict[str, None] = field(default_factory=dict)


_FIELDS = msgspec.json.Decoder(_Fields)
_TEXT_KEY = '"text"'


def read_mtgjson(file: Records, records: Iterable[Record]) -> Sources:
    sources = Sources()
    cards: dict[tuple[tuple[str, ...], Legality], _Card] = {}
    for record in records:
        fields = file.decode(_FIELDS, record, sources)
        if fields is None:
            continue
        face, layout = _face(fields, record, file.file), fields.layout or ""
        if record.in_tokens or layout in TOKEN_LAYOUTS:
            file_card(sources, [face], layout if layout == "art_series" else "token", fields.keywords or ())
            continue
        # Each card of a meld pair, and the result, is a card of its own, as in Scryfall.
        listed = [face.name] if layout == "meld" else fields.names or fields.name.split(" // ")
        names = tuple(dict.fromkeys(map(clean_name, listed)))
        card = cards.setdefault((names, _legality(fields)), _Card(layout, {name: [] for name in names}))
        card.printings.setdefault(face.name, []).append(face)
        card.keywords |= dict.fromkeys(fields.keywords or ())
    file_printings(sources, [one for key, card in cards.items() for one in _printings(sources, card, *key)])
    return sources


def _legality(fields: _Fields) -> Legality:
    funny = "funny" if fields.is_funny else None
    marks = (funny, fields.border_color, fields.security_stamp, *(fields.promo_types or ()))
    return legality_of(fields.name, fields.legalities, marks)


def _printings(sources: Sources, card: _Card, names: tuple[str, ...], legality: Legality) -> Iterator[Printing]:
    sides = list(filter(None, card.printings.values()))
    missing = [face for face, printed in card.printings.items() if not printed]
    if missing and not legality.set_aside_as:
        at = sides[0][0].at._replace(text=" // ".join(names))
        file_fault(sources, at, f"the file has no record of the face {missing[0][:80]}")
        return
    for number in range(max(map(len, sides))):
        yield Printing([side[min(number, len(side) - 1)] for side in sides], card.layout, card.keywords, legality)


def _face(fields: _Fields, record: Record, file: str) -> FaceSource:
    return make_face(
        fields.face_name or fields.name,
        file,
        record.line,
        fields.mana_cost or "",
        fields.type or "",
        text_lines(fields.text or "", file, _text_line(record)),
        (fields.power, fields.toughness, fields.loyalty, fields.defense),
        fields.color_indicator,
        fields.colors if fields.layout in TOKEN_LAYOUTS or (fields.type or "").startswith("Token") else None,
    )


class _Text(msgspec.Struct):
    text: msgspec.Raw = msgspec.Raw()


_TEXT = msgspec.json.Decoder(_Text)


def _text_line(record: Record) -> int:
    """Rulings and translations have a `text` too, and `originalText` may repeat it, so key and value must match."""
    if "\n" not in record.text:
        return record.line
    value, offset = bytes(_TEXT.decode(record.text).text).decode(), 0
    while (offset := record.text.find(_TEXT_KEY, offset + 1)) > 0:
        if record.text.startswith(value, record.text.find('"', offset + len(_TEXT_KEY))):
            break
    return record.line_at(offset)

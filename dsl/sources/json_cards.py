"""Finds the card records in a JSON or JSON Lines file, and tells whose they are."""

import codecs

import msgspec
from msgspec import Raw

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources.files import NotCardData
from cardc.dsl.sources.json_file import JsonFile, Piece
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.mtgjson import read_mtgjson
from cardc.dsl.sources.scryfall import read_scryfall


class _Keys(msgspec.Struct, gc=False):
    """The members that tell what an object is. One that is missing is empty."""

    data: Raw = Raw()
    cards: Raw = Raw()
    tokens: Raw = Raw()
    script: Raw = Raw()
    expect: Raw = Raw()
    object: Raw = Raw()
    type_line: Raw = Raw()
    oracle_text: Raw = Raw()
    card_faces: Raw = Raw()
    name: Raw = Raw()
    type: Raw = Raw()
    types: Raw = Raw()
    text: Raw = Raw()
    colors: Raw = Raw()
    mana_cost: Raw = msgspec.field(default=Raw(), name="manaCost")

    @property
    def is_scryfall(self) -> bool:
        return bool(self.type_line or self.oracle_text or self.card_faces) or bytes(self.object) == b'"card"'

    @property
    def is_mtgjson(self) -> bool:
        # A package.json can have a name, a type and types, but its types are a string.
        described = self.text or self.colors or bytes(self.types).startswith(b"[")
        return bool(self.mana_cost or (self.name and self.type and described))


_KEYS = msgspec.json.Decoder(_Keys)


def read_json(data: bytes, name: str) -> Sources:
    """The cards in the file. A file of scenarios has none."""
    file = JsonFile(data.removeprefix(codecs.BOM_UTF8), name)
    no_cards = f"{name}: this JSON holds no Scryfall or MTGJSON cards"
    records: list[Piece] = []
    tokens: list[Piece] = []
    try:
        documents = file.documents()
        for document in documents:
            _gather(file, document, records, tokens)
    except msgspec.ValidationError as error:
        if b'"type_line"' in data or b'"manaCost"' in data:
            raise InputError(f"{name}: something that is not a card stands among the cards: {error}") from None
        raise NotCardData(no_cards) from None
    for record in records + tokens:
        keys = _keys(file, record)
        if keys.is_scryfall:
            return read_scryfall(file, records + tokens)
        if keys.is_mtgjson:
            return read_mtgjson(file, records, tokens)
    if records or tokens or not documents:
        raise NotCardData(no_cards)
    return Sources()


def _gather(file: JsonFile, piece: Piece, records: list[Piece], tokens: list[Piece], in_data: bool = False) -> None:
    file.check_count(len(records) + len(tokens), piece)
    if file.is_array(piece):
        records += file.items(piece)
        return
    keys = _keys(file, piece)
    if keys.script and keys.expect:
        return
    if keys.data and not in_data:  # a Scryfall list page, or any file of MTGJSON 5
        data = file.part(piece, keys.data)
        if file.is_object(data) and not _keys(file, data).cards:  # cards by name, or sets by code
            for value in file.values(data):
                _gather(file, value, records, tokens, in_data=True)
        else:
            _gather(file, data, records, tokens, in_data=True)
    elif keys.cards and file.is_array(cards := file.part(piece, keys.cards)):
        records += file.items(cards)
        if keys.tokens and file.is_array(listed := file.part(piece, keys.tokens)):
            tokens += file.items(listed)
    else:
        records.append(piece)


def _keys(file: JsonFile, piece: Piece) -> _Keys:
    return file.decode(_KEYS.decode, piece) if file.is_object(piece) else _Keys()

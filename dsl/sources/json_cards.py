"""Finds the card records in a JSON file, and tells whose they are."""

import codecs

from cardc.dsl.sources.files import NotCardData
from cardc.dsl.sources.json_file import JsonFile
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.scryfall import read_scryfall


def read_json(data: bytes, name: str) -> Sources:
    file = JsonFile(data.removeprefix(codecs.BOM_UTF8), name)
    records = []
    for document in file.documents():
        members = file.members(document)
        if {"script", "expect"} <= members.keys():
            continue
        listed = members.get("data", document)
        records += file.items(listed) if file.is_array(listed) else [document]
    if records and not any({"type_line", "card_faces"} & file.members(record).keys() for record in records):
        raise NotCardData(f"{name}: this JSON holds no Scryfall or MTGJSON cards")
    return read_scryfall(file, records)

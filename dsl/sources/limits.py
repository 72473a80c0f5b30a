"""How much the readers accept. Each limit is well above real use; `docs/card-data.md` lists them."""

from typing import Final

MIB: Final = 1 << 20

DATA_BYTES: Final = 256 * MIB
"""A JSON or XML file, on disk or decompressed. Scryfall's full Oracle file has to fit."""
TEXT_BYTES: Final = 32 * MIB
"""A rule file, spreadsheet or decklist, on disk or decompressed."""
RECORDS: Final = 200_000
"""Cards in a JSON or XML file; lines in a spreadsheet or decklist."""
RECORD_BYTES: Final = MIB
"""One card's JSON object or XML element, or one line of a spreadsheet."""
XML_DEPTH: Final = 32
LINE_LENGTH: Final = 5_000
"""Characters in a line of ability text, in any other field of a card, or in a line of a decklist."""
TEXT_LINES: Final = 200
"""Lines of ability text on one face."""
DIGITS: Final = 7
"""Digits in a power, toughness, loyalty or defense."""
DECK_CARDS: Final = 10_000
"""Cards in a decklist, all sections together."""

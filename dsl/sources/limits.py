"""How much the readers accept. Each limit is well above real use; `docs/limits.md` lists them."""

from typing import Final

MIB: Final = 1 << 20

JSON_BYTES: Final = 2048 * MIB
"""A JSON file, on disk or decompressed. Scryfall's Default Cards and MTGJSON's AllPrintings have to fit."""
JSON_VALUE: Final = 8 * MIB
"""Characters in a JSON value that is no list of cards, and so is held whole."""
JSON_WITHOUT_CARDS: Final = 64 * MIB
"""Characters of JSON from one card to the next."""
DATA_BYTES: Final = 256 * MIB
"""An XML file, on disk or decompressed, and all the fields that are kept from a JSON file."""
TEXT_BYTES: Final = 32 * MIB
"""A rule file, spreadsheet or decklist, on disk or decompressed."""
WORKBOOK_CELLS: Final = 2_000_000
"""Cells in a workbook, with the empty ones that lie before others."""
RECORDS: Final = 200_000
"""Cards in a JSON or XML file; lines in a spreadsheet, decklist or JSON Lines file of scenarios."""
RULE_FILE_LINES: Final = 1_000_000
STRAY_LINES: Final = 1_000
"""Lines of a rule file that start no block. With more it is some other kind of file, and one error says so."""
FOLDER_DEPTH: Final = 100
RECORD_BYTES: Final = MIB
"""One card's JSON object or XML element, one line of a spreadsheet, or one scenario's JSON."""
XML_DEPTH: Final = 32
LINE_LENGTH: Final = 5_000
"""Characters in a line of ability text, in any other field of a card, or in a line of a rule file or decklist."""
TEXT_LENGTH: Final = 20_000
"""Characters of ability text on one face, or in one declaration."""
EXPANDED_LENGTH: Final = 50_000
"""Characters that the declarations in one ability expand to, all together."""
CARD_EXPANDED_LENGTH: Final = 100_000
"""The same for all of a card's abilities."""
COPIED_PARTS: Final = 5_000
"""Phrases, and lists of them, in a piece of wording that applies twice and so is copied."""
CARD_PHRASES: Final = 30_000
"""Phrases in one ability, and in a card's Python, each counted as often as it applies."""
TREE_DEPTH: Final = 50
"""Phrases within phrases, with declarations expanded. The deepest real cards reach about 20."""
TEXT_LINES: Final = 200
"""Lines of ability text on one face."""
KEYWORDS: Final = 100
"""Keywords in one cell of a spreadsheet. Each is looked for in the card's text."""
DIGITS: Final = 7
"""Digits in a power, toughness, loyalty or defense."""
DECK_CARDS: Final = 10_000
"""Cards in a decklist, all sections together."""

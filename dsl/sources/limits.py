"""How much the readers accept. Each limit is well above real use; `docs/card-data.md` lists them."""

from typing import Final

MIB: Final = 1 << 20

JSON_BYTES: Final = 256 * MIB
"""A JSON file, on disk or decompressed. Scryfall's full Oracle file has to fit."""
FILE_BYTES: Final = 64 * MIB
"""Any other file, on disk or decompressed."""
LINE_LENGTH: Final = 10_000
"""Characters in a line of ability text, in any other field of a card, or in a line of a decklist."""

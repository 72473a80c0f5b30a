"""A JSON file decoded piece by piece, so that each piece knows its line and unused fields cost no memory."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

import msgspec

from cardc.dsl.diagnostics import InputError

T = TypeVar("T")

_BYTE_OFFSET = re.compile(r" \(byte (\d+)\)")
_ITEMS = msgspec.json.Decoder(list[msgspec.Raw])
_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_DOCUMENTS = msgspec.json.Decoder(msgspec.Raw)


class Piece(NamedTuple):
    """One undecoded value, and the offset of its first byte in the file."""

    raw: msgspec.Raw
    start: int


class JsonFile:
    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        self.name = name
        self._offset = 0
        self._line = 1

    def line_at(self, offset: int) -> int:
        """Counts from the last offset asked for, so reading through the file is linear."""
        if offset >= self._offset:
            self._line += self.data.count(b"\n", self._offset, offset)
        else:
            self._line -= self.data.count(b"\n", offset, self._offset)
        self._offset = offset
        return self._line

    def key_lines(self, piece: Piece, key: bytes) -> Iterator[int]:
        """The line of each `key` in the piece, in turn, and then for ever the last line given."""
        found, end = piece.start, piece.start + len(piece.raw)
        line = self.line_at(found)
        while (found := self.data.find(key, found + 1, end)) >= 0:
            yield (line := self.line_at(found))
        while True:
            yield line

    def is_array(self, piece: Piece) -> bool:
        return self.data.startswith(b"[", piece.start)

    def is_object(self, piece: Piece) -> bool:
        return self.data.startswith(b"{", piece.start)

    def documents(self) -> list[Piece]:
        """The top-level values: one, or one a line."""
        return self._locate(self.decode(_DOCUMENTS.decode_lines, Piece(msgspec.Raw(self.data), 0)), 0)

    def items(self, array: Piece) -> list[Piece]:
        return self._locate(self.decode(_ITEMS.decode, array), array.start + 1)

    def members(self, piece: Piece) -> dict[str, Piece]:
        """An object's values by key; none if the piece is not an object."""
        if not self.is_object(piece):
            return {}
        members, offset = {}, piece.start + 1
        for key, raw in self.decode(_MEMBERS.decode, piece).items():
            # A repeated key leaves the values out of order; any place with the same bytes will do then.
            start = self.data.find(raw, offset, piece.start + len(piece.raw))
            members[key] = Piece(raw, start if start >= 0 else self.data.find(raw, piece.start))
            offset = members[key].start + len(raw)
        return members

    def decode(self, decoder: Callable[[msgspec.Raw], T], piece: Piece) -> T:
        """Raises msgspec.ValidationError for sound JSON of the wrong shape, and InputError for the rest."""
        try:
            return decoder(piece.raw)
        except msgspec.ValidationError:
            raise
        except msgspec.DecodeError as error:
            byte = _BYTE_OFFSET.search(str(error))
            offset = piece.start + (int(byte[1]) if byte else len(piece.raw))
            cause = _BYTE_OFFSET.sub("", str(error)) if byte else "the JSON stops before its end"
        except UnicodeDecodeError:
            offset, cause = piece.start, "this is not UTF-8 text; save the file as UTF-8"
        except RecursionError:
            offset, cause = piece.start, "the JSON is nested deeper than the limit"
        column = len(self.data[self.data.rfind(b"\n", 0, offset) + 1 : offset].decode(errors="replace")) + 1
        raise InputError(f"{self.name}:{self.line_at(offset)}:{column}: {cause}")

    def _locate(self, values: Iterable[msgspec.Raw], offset: int) -> list[Piece]:
        """Only commas and spaces lie between the values, so a value starts at the next byte like its first."""
        pieces = []
        for raw in values:
            offset = self.data.find(memoryview(raw)[0], offset)
            pieces.append(Piece(raw, offset))
            offset += len(raw)
        return pieces

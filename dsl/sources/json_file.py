"""A JSON file decoded piece by piece, so that each piece knows its line and unused fields cost no memory."""

import itertools
import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from cardc.dsl.diagnostics import Code, InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NOT_UTF8
from cardc.dsl.sources.imported import file_fault
from cardc.dsl.sources.model import Sources

T = TypeVar("T")

_BYTE_OFFSET = re.compile(r" \(byte (\d+)\)")
_KEY = re.compile(rb'[\s,]*+"(?:[^"\\]++|\\.)*+"\s*:\s*')
_ITEMS = msgspec.json.Decoder(list[msgspec.Raw])
_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_NOT_EMPTY = msgspec.Meta(min_length=1)
_DOCUMENTS = msgspec.json.Decoder(msgspec.Raw)


class Piece(NamedTuple):
    """One undecoded value, and the offset of its first byte in the file."""

    raw: msgspec.Raw
    start: int


class _Named(msgspec.Struct):
    name: object = None


class JsonFile:
    """Its methods raise InputError for broken JSON, and msgspec.ValidationError for sound JSON of the wrong shape."""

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

    def find(self, text: bytes, piece: Piece, after: int) -> int:
        """The offset of the next `text` in the piece, or `after` if there is none."""
        return max(self.data.find(text, after + 1, piece.start + len(piece.raw)), after)

    def is_array(self, piece: Piece) -> bool:
        return self.data.startswith(b"[", piece.start)

    def is_object(self, piece: Piece) -> bool:
        return self.data.startswith(b"{", piece.start)

    def documents(self) -> list[Piece]:
        """The top-level values: one array, or objects one after another."""
        first = re.search(rb"\S", self.data)
        if first is None:
            return []
        whole = Piece(msgspec.Raw(memoryview(self.data)[first.start() :]), first.start())
        if self.is_array(whole):
            return [whole]
        self._count(whole, lambda counted: msgspec.json.Decoder(counted).decode_lines)
        return self._locate(self.decode(_DOCUMENTS.decode_lines, whole), 0)

    def items(self, array: Piece) -> list[Piece]:
        self._count(array, lambda counted: msgspec.json.Decoder(list[counted]).decode)  # type: ignore[valid-type]
        return self._locate(self.decode(_ITEMS.decode, array), array.start + 1)

    def values(self, piece: Piece) -> list[Piece]:
        """The values of an object that holds only objects and arrays."""
        self._count(piece, lambda one: msgspec.json.Decoder(dict[str, one | Annotated[list[one], _NOT_EMPTY]]).decode)  # type: ignore[valid-type]
        pieces, offset = [], piece.start + 1
        for raw in self.decode(_MEMBERS.decode, piece).values():
            key = _KEY.match(self.data, offset)
            if not key or not self.data.startswith(raw, key.end()):
                break
            pieces.append(Piece(raw, key.end()))
            offset = key.end() + len(raw)
        # The decoder keeps only the last value of a repeated key, which would lose a card.
        if left := _KEY.match(self.data, offset):
            raise InputError(f"{self.name}:{self.line_at(left.end())}: this key appears twice in its object")
        return pieces

    def part(self, whole: Piece, raw: msgspec.Raw) -> Piece:
        return Piece(raw, self.data.find(raw, whole.start))

    def card(self, decoder: "msgspec.json.Decoder[T]", record: Piece, sources: Sources) -> T | None:
        """The record decoded; or None, once it is listed in `sources` as a card that cannot be read."""
        if len(record.raw) > limits.RECORD_BYTES:
            message = f"the card's record is larger than the limit of {limits.RECORD_BYTES // limits.MIB} MiB"
            file_fault(sources, Line("", self.name, self.line_at(record.start)), message, Code.LIMIT)
            return None
        try:
            return self.decode(decoder.decode, record)
        except msgspec.ValidationError as error:
            try:
                name = self.decode(msgspec.json.Decoder(_Named).decode, record).name
            except msgspec.ValidationError:
                name = None
            at = Line(name if isinstance(name, str) else "", self.name, self.line_at(record.start))
            file_fault(sources, at, f"the card's record cannot be read: {error}")
            return None

    def decode(self, decoder: Callable[[msgspec.Raw], T], piece: Piece) -> T:
        try:
            return decoder(piece.raw)
        except msgspec.ValidationError:
            raise
        except msgspec.DecodeError as error:
            byte = _BYTE_OFFSET.search(str(error))
            offset, cause = piece.start + (int(byte[1]) if byte else 0), _BYTE_OFFSET.sub("", str(error))
            if "truncated" in cause:
                offset, cause = piece.start + len(piece.raw), "the JSON stops before its end"
            elif "UTF-8" in cause:
                cause = NOT_UTF8
        except UnicodeDecodeError:
            offset, cause = piece.start, NOT_UTF8
        except RecursionError:
            offset, cause = piece.start, "the JSON is nested deeper than the limit"
        if b"\0" in self.data[:4]:  # UTF-16 or UTF-32
            cause = NOT_UTF8
        column = offset - self.data.rfind(b"\n", 0, offset)
        raise InputError(f"{self.name}:{self.line_at(offset)}:{column}: {cause}")

    def check_count(self, records: int, piece: Piece) -> None:
        if records > limits.RECORDS:
            raise InputError(
                f"{self.name}:{self.line_at(piece.start)}: more records than the limit of {limits.RECORDS}"
            )

    def _count(self, piece: Piece, decoder_of: Callable[[Any], Callable[[msgspec.Raw], object]]) -> None:
        """Stop at the first object past the limit, before millions of tiny values fill the memory."""
        if len(piece.raw) <= 2 * limits.RECORDS:
            return
        seen = itertools.count(1)
        check_count = self.check_count

        class Counted(msgspec.Struct, gc=False):
            def __post_init__(self) -> None:
                check_count(next(seen), piece)

        self.decode(decoder_of(Counted), piece)

    def _locate(self, values: Iterable[msgspec.Raw], offset: int) -> list[Piece]:
        """Only commas and spaces lie between the values, so a value starts at the next byte like its first."""
        pieces = []
        for raw in values:
            offset = self.data.find(memoryview(raw)[0], offset)
            pieces.append(Piece(raw, offset))
            offset += len(raw)
        return pieces

"""Finds the records in a JSON or JSON Lines file, wherever Scryfall and MTGJSON put them, and tells whose they are."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeVar

import msgspec

from cardc.dsl.diagnostics import Code, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.imported import file_fault
from cardc.dsl.sources.json_stream import JsonStream, Value
from cardc.dsl.sources.model import Sources, Unread

T = TypeVar("T")
Kind = Literal["scryfall", "mtgjson", "scenario", "baseline", "unknown"]
_LISTS = ("cards", "tokens")


class Record(NamedTuple):
    kind: Kind
    name: str
    text: str
    """Empty if it is past the limit."""
    line: int
    in_tokens: bool = False
    """Whether it stands in a set's list of tokens."""

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, max(offset, 0))


class Records:
    def __init__(self, stream: JsonStream) -> None:
        self.file = stream.name
        self.unread: list[Unread] = []
        self._stream = stream
        self._records = self._members = self._kept = 0

    def __iter__(self) -> Iterator[Record]:
        while self._stream.peek():
            yield from self._within(at_top=True)

    def decode(self, decoder: "msgspec.json.Decoder[T]", record: Record, sources: Sources) -> T | None:
        """The record's fields; or None, once it is listed in `sources` as a card that cannot be read."""
        at = Line(record.name, self.file, record.line)
        if not record.text:
            message = f"the card's record is larger than the limit of {limits.RECORD_BYTES // limits.MIB} MiB"
            file_fault(sources, at, message, Code.LIMIT)
            return None
        try:
            fields = decoder.decode(record.text)
        except msgspec.DecodeError as error:
            file_fault(sources, at, f"the card's record cannot be read: {error}")
            return None
        self._kept += len(msgspec.msgpack.encode(fields))
        if self._kept > limits.DATA_BYTES:
            self._stream.refuse(f"the cards' own fields are larger than the limit of {limits.DATA_BYTES >> 20} MiB")
        return fields

    def _within(self, *, at_top: bool) -> Iterator[Record]:
        """The next value is a record, a list of them, a set or, at the top, a wrapper round `data`."""
        stream = self._stream
        if stream.peek() == "[":
            yield from self._list()
        elif stream.peek() != "{":
            yield self._record(stream.value())
        elif (short := stream.look_ahead()) and not _holds_records(short.data):
            stream.skip(short)
            yield self._record(short)
        else:
            line, fields, size, holds_records, other_lists = stream.line, {}, 0, False, []
            for key in self._keys():
                if key in _LISTS and stream.peek() == "[":
                    holds_records = True
                    yield from self._list(in_tokens=key == "tokens")
                elif key == "data" and at_top and stream.peek() in ("[", "{"):
                    holds_records = True
                    yield from self._list() if stream.peek() == "[" else self._data()
                else:
                    member = stream.value()
                    other_lists += [key] if _has_cards(member.data) else []
                    if (size := size + len(member.text)) <= limits.RECORD_BYTES:
                        fields[key] = member.data
            if holds_records:
                self.unread += [Unread(self.file, f"the cards under {key[:80]!r}") for key in other_lists]
                if fields.get("has_more") is True:
                    self.unread.append(Unread(self.file, "the list's later pages", "each is a download of its own"))
            else:
                record = self._record(Value(fields, json.dumps(fields), line))
                yield record if size <= limits.RECORD_BYTES else record._replace(text="")

    def _data(self) -> Iterator[Record]:
        """MTGJSON's `data`: one set, sets by code, or cards by name. A set's other members are about the set."""
        is_set, others = False, []
        for key in self._keys():
            if key in _LISTS and self._stream.peek() == "[":
                is_set = True
                yield from self._list(in_tokens=key == "tokens")
                continue
            is_list = self._stream.peek() == "["
            for record in self._within(at_top=False):
                if record.kind == "unknown":
                    others += [record] if is_list or not record.text or record.text[0] == "{" else []
                else:
                    yield record
        yield from () if is_set else others

    def _list(self, *, in_tokens: bool = False) -> Iterator[Record]:
        return (self._record(self._stream.value(), in_tokens) for _ in self._stream.items())

    def _keys(self) -> Iterator[str]:
        for key in self._stream.members():
            self._members = self._count(self._members)
            yield key

    def _record(self, value: Value, in_tokens: bool = False) -> Record:
        self._records = self._count(self._records)
        fields = value.data if isinstance(value.data, dict) else {}
        if (kind := _kind(fields)) != "unknown":
            self._stream.barren = 0
        name = fields.get("name")
        name = name[: limits.LINE_LENGTH + 1].encode(errors="replace").decode() if isinstance(name, str) else ""
        return Record(kind, name, value.text if len(value.text) <= limits.RECORD_BYTES else "", value.line, in_tokens)

    def _count(self, so_far: int) -> int:
        if so_far == limits.RECORDS:
            self._stream.refuse(f"more records than the limit of {limits.RECORDS}")
        return so_far + 1


def _kind(fields: dict[str, object]) -> Kind:
    if "type_line" in fields or "oracle_text" in fields or "card_faces" in fields or fields.get("object") == "card":
        return "scryfall"
    if "script" in fields and "expect" in fields:
        return "scenario"
    if "cardc_baseline" in fields:
        return "baseline"
    # A package.json can have a name, a type and types, but its types are a string.
    described = "text" in fields or "colors" in fields or isinstance(fields.get("types"), list)
    return "mtgjson" if "manaCost" in fields or ("name" in fields and "type" in fields and described) else "unknown"


def _has_cards(member: object) -> bool:
    """It is a card or a set, or a list of them."""
    items = member if isinstance(member, list) else [member]
    return any(isinstance(one, dict) and (_kind(one) in ("scryfall", "mtgjson") or "cards" in one) for one in items)


def _holds_records(fields: object) -> bool:
    assert isinstance(fields, dict)
    return ("data" in fields or isinstance(fields.get("cards"), list)) and _kind(fields) != "scenario"

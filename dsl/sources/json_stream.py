"""JSON read a value at a time, so that a file of any length takes little memory and each value knows its line."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NOT_UTF8

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()
_SHORT = 1 << 16


class Value(NamedTuple):
    data: object
    text: str
    line: int


class JsonStream:
    """A cursor in the text. Its methods raise InputError for broken JSON, and at a limit."""

    def __init__(self, chunks: Iterator[bytes], name: str) -> None:
        self.name = name
        self.barren = 0
        """Characters taken in since the caller last found something that it wanted, and set this back to 0."""
        self._chunks = chunks
        self._decoder: codecs.IncrementalDecoder | None = None
        self._text = ""
        self._at = 0
        self._counted, self._line = 0, 1
        self._columns_dropped = 0

    @property
    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def peek(self) -> str:
        """The first character of what comes next; empty at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space is not None
            self._at = space.end()
            if len(self._text) - self._at >= _SHORT or not self._read_more(1):
                return self._text[self._at : self._at + 1]

    def value(self) -> Value:
        self.peek()
        while True:
            try:
                data, end = self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # A cut can fall anywhere in a string, or within the few letters of a word or an escape.
                is_cut = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 10
                held = len(self._text) - self._at
                if is_cut and held > limits.JSON_VALUE:
                    self.refuse(f"this value is longer than the limit of {limits.JSON_VALUE // limits.MIB} MiB")
                if not is_cut or not self._read_more(min(held, limits.JSON_VALUE + 1 - held)):
                    self._at = len(self._text) if error.msg.startswith("Unterminated") else error.pos
                    self._malformed(error.msg.removesuffix(" at").lower())
            else:
                found = Value(data, self._text[self._at : end], self.line)
                self._at = end
                return found

    def look_ahead(self) -> Value | None:
        """The next value if it is short and sound. The cursor stays before it, until `skip`."""
        self.peek()
        window = self._text[self._at : self._at + _SHORT]
        try:
            data, end = self._decode(window, 0)
        except json.JSONDecodeError:
            return None
        return Value(data, window[:end], self.line)

    def skip(self, value: Value) -> None:
        self._at += len(value.text)

    def items(self) -> Iterator[None]:
        """Steps through an array. The caller reads each item."""
        return self._entries("[", "]")

    def members(self) -> Iterator[str]:
        """The keys of an object. The caller reads the value of each."""
        for _ in self._entries("{", "}"):
            if self.peek() != '"':
                self._malformed("expecting a key in double quotes")
            key = str(self.value().data)
            self._expect(":")
            yield key

    def refuse(self, cause: str) -> NoReturn:
        start = self._text.rfind("\n", 0, self._at)
        column = self._at - start + (self._columns_dropped if start < 0 else 0)
        raise InputError(f"{self.name}:{self.line}:{column}: {cause}") from None

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() != closing:
                self._expect(",")
                yield
        self._at += 1

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            self._malformed(f"expecting '{mark}'")
        self._at += 1

    def _malformed(self, cause: str) -> NoReturn:
        self.refuse(
            f"JSON is malformed: {cause}" if self._text[self._at :].strip() else "the JSON stops before its end"
        )

    def _decode(self, text: str, start: int) -> tuple[object, int]:
        try:
            return _DECODER.raw_decode(text, start)
        except RecursionError:
            self.refuse("the JSON is nested deeper than the limit")
        except json.JSONDecodeError:
            raise
        except ValueError:
            self.refuse("a number has more digits than the limit")

    def _read_more(self, wanted: int) -> bool:
        """Takes in about this many more characters, and drops those before the cursor. False at the end of the file."""
        more = ""
        while len(more) < wanted:
            chunk = next(self._chunks, b"")
            self._decoder = self._decoder or codecs.getincrementaldecoder(json.detect_encoding(chunk))()
            try:
                more += self._decoder.decode(chunk, final=not chunk)
            except UnicodeDecodeError as error:
                self._text += more + error.object[: error.start].decode(error.encoding)
                self._at = len(self._text)
                self.refuse(NOT_UTF8)
            if not chunk:
                break
        if not more:
            return False
        self.barren += len(more)
        if self.barren > limits.JSON_WITHOUT_CARDS:
            self.refuse(f"a stretch with no card is longer than the limit of {limits.JSON_WITHOUT_CARDS >> 20} MiB")
        start = self._text.rfind("\n", 0, self._at)
        self._columns_dropped = self._at - start - 1 + (self._columns_dropped if start < 0 else 0)
        self._line, self._text, self._at, self._counted = self.line, self._text[self._at :] + more, 0, 0
        return True

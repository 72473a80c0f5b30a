"""The `<card>` elements of a Cockatrice database, with their places."""

from dataclasses import dataclass, field

from cardc.dsl.diagnostics import Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NotCardData
from cardc.dsl.sources.imported import ability_line
from cardc.dsl.sources.xml_file import XmlReader

_ROOT = "cockatrice_carddatabase"
_CARD_PATH = [_ROOT, "cards", "card"]


@dataclass(slots=True)
class Element:
    attributes: dict[str, str]
    chunks: list[tuple[str, int, int]] = field(default_factory=list)
    """Its character data, with the line and column of each piece. Expat ends a piece at each line's end."""

    @property
    def text(self) -> str:
        return "".join(chunk[0] for chunk in self.chunks).strip()

    def lines(self, file: str) -> list[Line]:
        lines, start = [], 0
        for end, (text, _, _) in enumerate([*self.chunks, ("\n", 0, 0)]):
            if text == "\n":
                raw = "".join(chunk[0] for chunk in self.chunks[start:end])
                if raw and (line := ability_line(raw, file, *self.chunks[start][1:])):
                    lines.append(line)
                start = end + 1
        return lines


@dataclass(slots=True)
class Entry:
    """One `<card>`. Version 4 keeps some elements inside `<prop>`; here they are all on one level."""

    number: int
    elements: dict[str, list[Element]] = field(default_factory=dict)

    def all(self, tag: str) -> list[Element]:
        return self.elements.get(tag, [])

    def text(self, tag: str) -> str:
        return " ".join(element.text for element in self.all(tag))


def read_entries(data: bytes, file: str) -> list[Entry]:
    reader = _Reader(file)
    reader.parse(data)
    return reader.entries


class _Reader(XmlReader):
    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.entries: list[Entry] = []
        self.card_start = 0
        self.element: Element | None = None
        self.element_depth = 0
        self.parser.CharacterDataHandler = self.characters

    def start(self, attributes: dict[str, str]) -> None:
        tag = self.path[-1]
        if self.path[0] != _ROOT:
            raise NotCardData(self.file, "this XML is not a Cockatrice card database")
        if self.path == _CARD_PATH:
            if len(self.entries) == limits.RECORDS:
                self.refuse(f"more cards than the limit of {limits.RECORDS}")
            self.entries.append(Entry(self.parser.CurrentLineNumber))
            self.card_start = self.parser.CurrentByteIndex
        elif tag == "card":
            self.refuse("this <card> is not directly inside <cards>")
        elif self.path[:3] == _CARD_PATH:
            self.check_card_size()
            if self.element is None and tag != "prop":
                self.element, self.element_depth = Element(attributes), len(self.path)
                self.entries[-1].elements.setdefault(tag, []).append(self.element)
            elif tag == "br":
                self.characters("\n")

    def end(self) -> None:
        if len(self.path) == self.element_depth:
            self.element = None

    def characters(self, text: str) -> None:
        if self.element is not None:
            self.check_card_size(len(text))
            self.element.chunks.append((text, self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber + 1))

    def check_card_size(self, more: int = 0) -> None:
        if self.parser.CurrentByteIndex + more - self.card_start > limits.RECORD_BYTES:
            self.refuse(f"this card is larger than the limit of {limits.RECORD_BYTES // limits.MIB} MiB")

"""Decklists in XML, as MTGO's `.dek` and Cockatrice's `.cod`, and in tables, as the sites' CSV."""

from collections.abc import Sequence

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.decks.lines import section_of_categories
from cardc.dsl.sources.decks.sections import Section, Sections, refusal, section_named
from cardc.dsl.sources.fields import clean_name, clean_stat
from cardc.dsl.sources.tables import Table, by_key, column_key
from cardc.dsl.sources.xml_file import XmlReader

_FIELDS = by_key(
    {
        "count": "count quantity qty amount copies",
        "name": "cardname name card",
        "board": "board section zone",
        "categories": "category categories",
        "commanders": "commander iscommander",
        "sideboard": "sideboard issideboard sideboarded",
        "maybeboard": "maybeboard",
    }
)
_FLAGS: tuple[Section, ...] = ("commanders", "sideboard", "maybeboard")
_BOARDS: dict[str, Section] = {
    "token": "extras",
    "tokens": "extras",
    "lands": "main",  # this and the rest are in Scryfall's Commander decks
    "nonlands": "main",
    "outside": "sideboard",
}
_YES, _NO = ("true", "yes", "y", "x", "1"), ("false", "no", "n", "0", "")


def is_deck_header(cells: Sequence[str]) -> bool:
    fields = {_FIELDS[key][0] for cell in cells if (key := column_key(cell)) in _FIELDS}
    return {"count", "name"} <= fields and not cells[0].startswith(("//", "# "))


def read_table(table: Table, sections: Sections) -> None:
    ranked = [(_FIELDS[key], index) for index, key in enumerate(map(column_key, table.header)) if key in _FIELDS]
    columns = {field: index for (field, _), index in sorted(ranked, reverse=True)}
    if len({key for key, _ in ranked}) < len(ranked):
        at = Line("", table.file, table.number)
        raise refusal(at, "the header names a column twice; put all the cards in one list, with a Board column")
    for number, cells in table.rows:
        at = Line(", ".join(cells), table.file, number)
        if any(cell.strip() for cell in cells[len(table.header) :]):
            raise refusal(at, "the row has more cells than the header; put quotes round a name with a comma in it")
        fields = {field: clean_name(cells[index]) if index < len(cells) else "" for field, index in columns.items()}
        flagged = [flag for flag in _FLAGS if _is_set(fields.get(flag, ""), at)]
        board = _section(fields["board"], at) if fields.get("board") else "main"
        section = flagged[0] if flagged else _category(fields.get("categories", "")) or board
        sections.add(section, (clean_stat(fields["count"]) or "").rstrip("xX"), fields["name"], at)
    sections.unread += table.unread(columns.values())


def read_xml(text: str, sections: Sections) -> None:
    _Reader(sections).parse(text)


class _Reader(XmlReader):
    def __init__(self, sections: Sections) -> None:
        super().__init__(sections.file)
        self.sections = sections
        self.zone: Section = "main"
        self.elements = 0

    def start(self, attributes: dict[str, str]) -> None:
        if self.path[0] not in ("Deck", "cockatrice_deck"):
            raise InputError(f"{self.file}: this XML is not a deck from MTGO or Cockatrice")
        self.elements += 1
        if self.elements > limits.RECORDS:
            self.refuse(f"more elements than the limit of {limits.RECORDS}")
        given = {key.lower(): clean_name(value) for key, value in attributes.items()}
        count, name = given.get("quantity") or given.get("number", ""), given.get("name", "")
        at = Line(f"{count} {name}", self.file, self.parser.CurrentLineNumber, self.parser.CurrentColumnNumber + 1)
        if self.path[-1] == "zone":
            self.zone = _section(name, at)
        elif self.path[-1] in ("Cards", "card"):
            self.sections.add("sideboard" if _is_set(given.get("sideboard", ""), at) else self.zone, count, name, at)


def _category(cell: str) -> Section | None:
    named = section_named(cell)
    return named if named in ("sideboard", "maybeboard") else section_of_categories(cell)


def _section(name: str, at: Line) -> Section:
    if section := _BOARDS.get(name.lower()) or section_named(name):
        return section
    raise refusal(at, f"{name[:80]!r} is not a part of a deck, such as main, side or commander")


def _is_set(flag: str, at: Line) -> bool:
    if flag.lower() not in _YES + _NO:
        raise refusal(at, f"expected true or false, not {flag[:80]!r}")
    return flag.lower() in _YES

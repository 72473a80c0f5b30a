"""A spreadsheet's CSV or TSV: one card a row, under a header with ordinary column names."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NotCardData
from cardc.dsl.sources.flat import UnreadableCard, flat_faces
from cardc.dsl.sources.imported import ability_line, file_card, file_fault
from cardc.dsl.sources.model import Sources

_COLUMN_NAMES = {
    "name": "cardname name cardtitle title card",
    "manacost": "manacost castingcost cost mana",
    "type": "typeline cardtype cardtypes type types",
    "supertypes": "supertypes supertype",
    "subtypes": "subtypes subtype creaturetypes creaturetype",
    "text": "oracletext rulestext ruletext cardtext abilitytext text oracle rules abilities ability effect textbox",
    "pt": "pt powertoughness powtou powtough",
    "power": "power pow p",
    "toughness": "toughness tough tou t",
    "loyalty": "loyalty startingloyalty",
    "defense": "defense defence",
    "colors": "colors colours color colour",
    "indicator": "colorindicator colourindicator",
    "layout": "layout",
    "keywords": "keywords",
}
"""Each field's column names, in lower case and letters only. Of two, the earlier is read; two of text are an error."""
_FIELDS = {name: (field, rank) for field, names in _COLUMN_NAMES.items() for rank, name in enumerate(names.split())}

_DELIMITERS = ",;\t|"
_HEADER_ROWS = 50
_NOTHING = frozenset({"-", "–", "—", "n/a", "na", "none", "null"})
_TYPED_BREAK = re.compile(r"\\n|<br ?/?>")


class _Header(NamedTuple):
    delimiter: str
    number: int
    cells: list[str]


def read_spreadsheet(text: str, file: str) -> Sources:
    if text.count("\n") > limits.RECORDS:
        raise InputError(f"{file}: more lines than the limit of {limits.RECORDS}")
    lines = io.StringIO(text).readlines()
    for number, line in enumerate(lines, 1):
        if len(line) > limits.RECORD_BYTES:
            raise InputError(f"{file}:{number}: the line is longer than the limit of {limits.RECORD_BYTES} characters")
    header = _find_header(lines, file)
    columns = _columns(header, file)
    sources = Sources()
    for number, cells in _rows(lines, header, file):
        if any(cell.strip() for cell in cells) and cells != header.cells:
            _read_row(sources, cells, columns, len(header.cells), file, number)
    return sources


def _column_key(cell: str) -> str:
    return re.sub(r"[\W\d_]", "", cell.lower())


def _find_header(lines: list[str], file: str) -> _Header:
    """The first row that names three fields, split by whichever delimiter makes it so."""
    for (number, line), delimiter in itertools.product(enumerate(lines[:_HEADER_ROWS], 1), _DELIMITERS):
        cells = next(csv.reader([line[: limits.LINE_LENGTH]], delimiter=delimiter, skipinitialspace=True), [])
        if len({_FIELDS[key][0] for cell in cells if (key := _column_key(cell)) in _FIELDS}) >= 3:
            return _Header(delimiter, number, cells)
    raise NotCardData(
        f"{file}: this is not card data: its first {_HEADER_ROWS} lines have no header such as Name, Cost, Type, Text"
    )


def _columns(header: _Header, file: str) -> dict[str, int]:
    keys = [_column_key(cell) for cell in header.cells]
    columns: dict[str, int] = {}
    for (field, _), index in sorted((_FIELDS[key], index) for index, key in enumerate(keys) if key in _FIELDS):
        first = columns.setdefault(field, index)
        if first != index and (field == "text" or keys[first] == keys[index]):
            both = f"{header.cells[first].strip()} and {header.cells[index].strip()}"
            raise InputError(f"{file}:{header.number}: the columns {both} hold the same field; join them or rename one")
    # Were a column of text or costs passed over for its name, every card would compile as something it is not.
    unknown = [cell.strip() for cell, key in zip(header.cells, keys, strict=True) if key and key not in _FIELDS]
    for field, name in {"name": "Name", "type": "Type", "text": "Text", "manacost": "Mana Cost"}.items():
        if field not in columns and (unknown or field in ("name", "type")):
            passed_over = f" (not read: {', '.join(unknown)})" if unknown else ""
            raise InputError(f"{file}:{header.number}: the header has no column called {name}{passed_over}")
    return columns


def _rows(lines: list[str], header: _Header, file: str) -> Iterator[tuple[int, list[str]]]:
    """The rows under the header, each with the line that it starts on."""
    reader = csv.reader(lines[header.number :], delimiter=header.delimiter, skipinitialspace=True, strict=True)
    number = header.number + 1
    try:
        for cells in reader:
            yield number, cells
            number = header.number + reader.line_num + 1
    except csv.Error as error:
        cause = "a cell is longer than the limit" if "limit" in str(error) else "the quotes in this row do not pair up"
        raise InputError(f"{file}:{number}: {cause} ({error})") from None


def _read_row(sources: Sources, cells: list[str], columns: dict[str, int], width: int, file: str, number: int) -> None:
    cells = cells + [""] * (width - len(cells))
    fields = {
        field: "" if field != "name" and cells[index].strip().lower() in _NOTHING else cells[index]
        for field, index in columns.items()
    }
    fields["type"] = _type_line(fields)
    first = number + sum(cell.count("\n") for cell in cells[: columns.get("text", 0)])
    text = [
        line
        for offset, row in enumerate(fields.get("text", "").split("\n"))
        for raw in _TYPED_BREAK.split(row)
        if (line := ability_line(raw, file, first + offset))
    ]
    try:
        if any(cell.strip() for cell in cells[width:]):
            raise UnreadableCard(
                "the row has more cells than the header; put quotes round a cell with a delimiter in it"
            )
        faces = flat_faces(fields, text, file, number)
    except UnreadableCard as error:
        return file_fault(sources, Line(fields["name"], file, number), str(error))
    keywords = [word.strip() for word in re.split("[,;]", fields.get("keywords", "")) if word.strip()]
    file_card(sources, faces, fields.get("layout", "").strip().lower(), keywords)


def _type_line(fields: dict[str, str]) -> str:
    """The type line, with whatever the supertype and subtype columns add to it."""
    line = fields["type"]
    present = set(line.split())
    supertypes, subtypes = (
        " ".join(word for word in fields.get(field, "").replace(",", " ").split() if word not in present)
        for field in ("supertypes", "subtypes")
    )
    return f"{supertypes} {line} — {subtypes}" if subtypes else f"{supertypes} {line}"

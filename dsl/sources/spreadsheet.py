"""A spreadsheet: one card a row, under a header with ordinary column names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.fields import clean_type_line
from cardc.dsl.sources.files import NotCardData, content_suffix, read_text
from cardc.dsl.sources.flat import UnreadableCard, flat_faces
from cardc.dsl.sources.imported import ability_line, file_card, file_fault
from cardc.dsl.sources.keyword_column import listed_keywords, mostly_repeats_text, with_keywords
from cardc.dsl.sources.model import FaceSource, Sources
from cardc.dsl.sources.tables import HEADER_ROWS, Table, by_key, column_key, delimited_table

_FIELDS = by_key(
    {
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
        "keywords": "keywords keyword keywordabilities keywordability",
    }
)
"""Of two columns for one field, the one listed earlier is read; two of abilities are an error."""

_NOTHING = frozenset({"-", "–", "—", "n/a", "na", "none", "null"})
_TYPED_BREAK = re.compile(r"\\n|<br ?/?>")


class _Row(NamedTuple):
    at: Line
    fields: dict[str, str]
    text: list[Line]
    keywords: list[list[Line]]
    """For each face that the cell speaks of."""
    fault: str

    @property
    def whole_text(self) -> str:
        return "\n".join(line.text for line in self.text)


def read_spreadsheet(path: Path) -> Sources:
    sources = Sources()
    if content_suffix(path) == ".xlsx":
        from cardc.dsl.sources.workbook import workbook_tables

        tables, sources.unread = workbook_tables(path, _is_header)
    else:
        tables = list(filter(None, [delimited_table(read_text(path), str(path), _is_header)]))
    if not tables:
        cause = f"this is not card data: its first {HEADER_ROWS} lines have no header such as Name, Cost, Type, Text"
        raise NotCardData(path, cause)
    for table in tables:
        columns = _columns(table)
        rows = [_row(table, columns, number, cells) for number, cells in table.rows]
        repeats_text = mostly_repeats_text(
            (row.fields.get("keywords", ""), row.whole_text) for row in rows if not row.fault
        )
        for row in rows:
            _file_row(sources, row, repeats_text)
        sources.unread += table.unread(columns.values())
    return sources


def _is_header(cells: Sequence[str]) -> bool:
    return len({_FIELDS[key][0] for cell in cells if (key := column_key(cell)) in _FIELDS}) >= 3


def _columns(table: Table) -> dict[str, int]:
    place, keys = f"{table.file}:{table.number}", [column_key(cell) for cell in table.header]
    columns: dict[str, int] = {}
    for (field, _), index in sorted((_FIELDS[key], index) for index, key in enumerate(keys) if key in _FIELDS):
        first = columns.setdefault(field, index)
        if first != index and (field in ("text", "keywords") or keys[first] == keys[index]):
            both = f"{table.header[first].strip()} and {table.header[index].strip()}"
            raise InputError(f"{place}: the columns {both} hold the same field; join them or rename one")
    # Were a column of text or costs passed over for its name, every card would compile as something it is not.
    unknown = [cell.strip() for cell, key in zip(table.header, keys, strict=True) if key and key not in _FIELDS]
    for field, name in {"name": "Name", "type": "Type", "text": "Text", "manacost": "Mana Cost"}.items():
        if field not in columns and (unknown or field in ("name", "type")):
            passed_over = f" (not read: {', '.join(unknown)})" if unknown else ""
            raise InputError(f"{place}: the header has no column called {name}{passed_over}")
    return columns


def _row(table: Table, columns: dict[str, int], number: int, cells: list[str]) -> _Row:
    width = len(table.header)
    given = {field: cells[index] if index < len(cells) else "" for field, index in columns.items()}
    fields = {
        field: "" if field != "name" and cell.strip().lower() in _NOTHING else cell for field, cell in given.items()
    }

    def lines_in(field: str, cell: str) -> list[Line]:
        first = sum(before.count("\n") for before in cells[: columns.get(field, 0)])
        return [
            line
            for offset, row in enumerate(cell.split("\n"), first)
            for raw in _TYPED_BREAK.split(row)
            if (line := ability_line(raw, table.file, number + offset * table.in_text))
        ]

    fault = ""
    if any(cell.strip() for cell in cells[width:]):
        advice = "put quotes round a cell with a delimiter in it" if table.in_text else "give each column a name"
        fault = f"the row has more cells than the header; {advice}"
    elif formula := next((cell for cell in fields.values() if cell.startswith("=")), None):
        fault = f"the file does not hold the result of the formula {formula[:40]}; type its value"
    elif len(listed_keywords(fields.get("keywords", ""))) > limits.KEYWORDS:
        fault = f"the Keywords cell lists more than the limit of {limits.KEYWORDS}"
    keywords = [lines_in("keywords", cell) for cell in fields.get("keywords", "").split("//")]
    at = Line(fields["name"], table.file, number)
    return _Row(at, fields, lines_in("text", fields.get("text", "")), keywords, fault)


def _file_row(sources: Sources, row: _Row, repeats_text: bool) -> None:
    try:
        faces = _faces(row, repeats_text)
    except UnreadableCard as error:
        return file_fault(sources, row.at, str(error))
    keywords = [keyword for lines in row.keywords for line in lines for keyword in listed_keywords(line.text)]
    file_card(sources, faces, row.fields.get("layout", "").strip().lower(), keywords)


def _faces(row: _Row, repeats_text: bool) -> list[FaceSource]:
    if row.fault:
        raise UnreadableCard(row.fault)
    faces = flat_faces(row.fields | {"type": _type_line(row.fields)}, row.text, row.at.file, row.at.number)
    if len(row.keywords) == len(faces):
        texts = [with_keywords(own, face.text, repeats_text) for face, own in zip(faces, row.keywords, strict=True)]
        return [replace(face, text=tuple(text)) for face, text in zip(faces, texts, strict=True)]
    if list(with_keywords([line for lines in row.keywords for line in lines], row.text, repeats_text)) != row.text:
        counts = f"the name has {len(faces)} face(s) but the keywords have {len(row.keywords)}"
        raise UnreadableCard(f"{counts}; put // between faces")
    return faces


def _type_line(fields: dict[str, str]) -> str:
    """Each face's type line, with whatever the supertype and subtype columns add to it."""
    faces = fields["type"].split("//")
    columns = [fields.get(field, "").replace(",", " ").split("//") for field in ("supertypes", "subtypes")]
    present = set(fields["type"].split())
    if all(len(column) == 1 and present.issuperset(column[0].split()) for column in columns):
        return fields["type"]  # an export's columns only repeat it
    count = max(map(len, (faces, *columns)))
    if len(faces) not in (1, count) or any(len(column) != count and "".join(column).strip() for column in columns):
        raise UnreadableCard("the type, supertype and subtype cells differ in their faces; put // between faces")
    spread = (cells if len(cells) == count else cells[:1] * count for cells in (faces, *columns))
    return "//".join(map(_face_type_line, *spread))


def _face_type_line(line: str, *cells: str) -> str:
    line = clean_type_line(line)
    present = set(line.split())
    supertypes, subtypes = (" ".join(word for word in cell.split() if word not in present) for cell in cells)
    return f"{supertypes} {line} {'—' if subtypes and '—' not in present else ''} {subtypes}"

"""The sheets of an `.xlsx` workbook, as tables of what each cell shows."""

import io
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple
from xml.etree import ElementTree

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import read_bytes
from cardc.dsl.sources.model import Unread
from cardc.dsl.sources.tables import HEADER_ROWS, HeaderTest, Table, table_of


class _Sheet(NamedTuple):
    title: str
    is_hidden: bool
    rows: list[list[str]]


def workbook_tables(path: Path, is_header: HeaderTest) -> tuple[list[Table], list[Unread]]:
    """A table for each visible sheet that has a header, and the other sheets that hold something."""
    found, unread = [], []
    for sheet in _sheets(path):
        header = next((n for n, cells in enumerate(sheet.rows[:HEADER_ROWS]) if is_header(cells)), None)
        if header is not None and not sheet.is_hidden:
            found.append((sheet, header))
        elif any(map(any, sheet.rows)):
            unread.append(Unread(str(path), f"the {'hidden ' * sheet.is_hidden}sheet {sheet.title}"))
    tables = []
    for sheet, header in found:
        file = str(path) if len(found) == 1 else f"{path}[{sheet.title}]"
        rows = list(enumerate(sheet.rows, 1))
        tables.append(table_of(file, sheet.rows[:header], rows[header], rows[header + 1 :], in_text=False))
    return tables, unread


def _sheets(path: Path) -> list[_Sheet]:
    content = io.BytesIO(read_bytes(path))
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles and the like
            return list(_read_sheets(ExcelReader(content, read_only=True, data_only=True, keep_links=False), path))
    except InputError:
        raise
    except Exception as error:  # noqa: BLE001 - a damaged workbook can make the library raise anything
        raise InputError(f"{path}: this is not a whole .xlsx workbook without a password ({error})") from None


def _read_sheets(reader: ExcelReader, path: Path) -> Iterator[_Sheet]:
    unpacked = sum(part.file_size for part in reader.archive.infolist() if "/media/" not in part.filename)
    if unpacked > limits.TEXT_BYTES:
        raise InputError(f"{path}: the contents are larger than the limit of {limits.TEXT_BYTES // limits.MIB} MiB")
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    cells = 0

    def count(more: int) -> None:
        nonlocal cells
        if (cells := cells + more) > limits.WORKBOOK_CELLS:
            raise InputError(f"{path}: more cells than the limit of {limits.WORKBOOK_CELLS:,}")

    for sheet in reader.wb.worksheets:
        sheet.reset_dimensions()  # some programs state too small a range
        rows = []
        for values in sheet.values:
            count(len(values) + 1)
            rows.append(["" if value is None else unescape(str(value)).replace("\r\n", "\n") for value in values])
        with reader.archive.open(parts[sheet.title]) as part:
            for area, fills in _blanks_that_show_something(part):
                count(area.size["rows"] * area.min_col)
                _fill(rows, area, fills)
        yield _Sheet(sheet.title, sheet.sheet_state != "visible", rows)


def _blanks_that_show_something(sheet: IO[bytes]) -> Iterator[tuple[CellRange, str | None]]:
    """The library gives no value for merged cells but the first, or for a formula that was saved without its result."""
    for _, element in ElementTree.iterparse(sheet):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            yield CellRange(element.attrib["ref"]), None
        elif tag == "c" and (formula := element.find("{*}f")) is not None:
            if not element.findtext("{*}v") and element.get("t") != "str":
                yield CellRange(element.attrib["r"]), f"={formula.text or ''}"
        elif tag == "row":
            element.clear()


def _fill(rows: list[list[str]], area: CellRange, text: str | None) -> None:
    """Down the area's first column. With no text, that of its first cell."""
    for cells in rows[area.min_row - 1 : area.max_row]:
        cells += [""] * (area.min_col - len(cells))
        text = cells[area.min_col - 1] = cells[area.min_col - 1] if text is None else text

"""Rows of cells under a header, from delimited text or from a workbook's sheets."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.model import Unread

HEADER_ROWS = 50
_HEADER_LINES = 20
"""A column's name may be broken over lines, within quotes."""
_DELIMITERS = ",;\t|"

Row = tuple[int, list[str]]
"""The line or row where it starts, and its cells."""
HeaderTest = Callable[[Sequence[str]], bool]


class Table(NamedTuple):
    file: str
    above: int
    """How many rows that are not blank stand above the header."""
    number: int
    header: list[str]
    rows: list[Row]
    """Without those that are blank or repeat the header."""
    in_text: bool
    """Whether a line break in a cell is one in the file."""

    def unread(self, read: Collection[int]) -> Iterator[Unread]:
        """What holds something, apart from the columns at these positions."""
        if self.above:
            yield Unread(self.file, f"the {f'{self.above} rows' if self.above > 1 else 'row'} above the header")
        filled = {index for _, cells in self.rows for index, cell in enumerate(cells) if cell.strip()}
        for index, title in enumerate(self.header):
            if index in filled and index not in read:
                yield Unread(self.file, f"the column {' '.join(title.split())[:80] or f'number {index + 1}'}")


def column_key(cell: str) -> str:
    """Case, spaces, digits and punctuation do not matter in a column's name."""
    return re.sub(r"[\W\d_]", "", cell.casefold())


def by_key(names: Mapping[str, str]) -> dict[str, tuple[str, int]]:
    """For each of the column keys that are listed for some fields: the field, and the key's place in its list."""
    return {key: (field, rank) for field, keys in names.items() for rank, key in enumerate(keys.split())}


def table_of(file: str, above: Iterable[Sequence[str]], header: Row, rows: Iterable[Row], *, in_text: bool) -> Table:
    kept = [(number, cells) for number, cells in rows if _is_filled(cells) and cells != header[1]]
    return Table(file, sum(map(_is_filled, above)), *header, kept, in_text)


def delimited_table(text: str, file: str, is_header: HeaderTest) -> Table | None:
    """The header is the first line that passes the test, split by whichever delimiter makes it so."""
    if text.count("\n") > limits.RECORDS:
        raise InputError(f"{file}: more lines than the limit of {limits.RECORDS}")
    lines = io.StringIO(text).readlines()
    for start, delimiter in itertools.product(range(min(len(lines), HEADER_ROWS)), _DELIMITERS):
        first = [line[: limits.LINE_LENGTH] for line in lines[start : start + _HEADER_LINES]]
        if is_header(next(csv.reader(first, delimiter=delimiter, skipinitialspace=True), [])):
            above = [[line.strip(f'{delimiter}"\n')] for line in lines[:start] if line != f"sep={delimiter}\n"]
            rows = _rows(lines, start, delimiter, file)
            return table_of(file, above, next(rows), rows, in_text=True)
    return None


def _is_filled(cells: Sequence[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _rows(lines: list[str], start: int, delimiter: str, file: str) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if len(line) > limits.RECORD_BYTES:
            raise InputError(f"{file}:{number}: the line is longer than the limit of {limits.RECORD_BYTES} characters")
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for cells in reader:
            yield number, cells
            number = start + reader.line_num + 1
    except csv.Error as error:
        cause = "a cell is longer than the limit" if "limit" in str(error) else "the quotes in this row do not pair up"
        raise InputError(f"{file}:{number}: {cause} ({error})") from None

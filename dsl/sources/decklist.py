"""Reads a decklist. Its contents tell the format, as `.txt` and `.dck` are each used for several."""

from pathlib import Path

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources.decks.exports import is_deck_header, read_table, read_xml
from cardc.dsl.sources.decks.sections import Decklist, Sections
from cardc.dsl.sources.decks.text import read_lines
from cardc.dsl.sources.files import format_suffix, read_text
from cardc.dsl.sources.tables import delimited_table


def load_decklist(path: Path) -> Decklist:
    """Raises InputError, naming the line, for what cannot be read or could mean two things."""
    if format_suffix(path) != ".xlsx":
        return read_decklist(read_text(path), str(path))
    from cardc.dsl.sources.workbook import workbook_tables

    sections = Sections(str(path))
    tables, sections.unread = workbook_tables(path, is_deck_header)
    if len(tables) != 1:
        raise InputError(f"{path}: {len(tables)} sheets have the columns Count and Name, and a deck is one sheet")
    read_table(tables[0], sections)
    return sections.decklist()


def read_decklist(text: str, file: str) -> Decklist:
    sections = Sections(file)
    if text.lstrip().startswith("<"):
        read_xml(text, sections)
    elif table := delimited_table(text, file, is_deck_header):
        read_table(table, sections)
    else:
        read_lines(text, sections)
    return sections.decklist()

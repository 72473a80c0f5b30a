"""Decklists in the Arena and MTGO text forms."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.fields import clean_name
from cardc.dsl.sources.files import read_text

_SECTIONS = {
    "deck": "main",
    "main": "main",
    "maindeck": "main",
    "mainboard": "main",
    "sideboard": "sideboard",
    "commander": "commanders",
    "commanders": "commanders",
    "companion": "companions",
    "maybeboard": "maybe",
    "about": "about",
}
_HEADING = re.compile(r"(?://|#)? ?([a-z]+(?: deck)?):?(?: ?\([0-9]+\))?:?", re.IGNORECASE)
_ENTRY = re.compile(r"(?P<side>SB: ?)?(?P<count>[0-9]+)(?: ?[x×])? (?P<name>.+)", re.IGNORECASE)
# `(NEO) 123`, `[NEO]`, `<foil>`, `*F*`. A set code is short and in one case, unlike the brackets in some names.
_PRINTING = re.compile(
    r" (?:\((?:[A-Z0-9]{2,6}|[a-z0-9]{2,6})\)(?: \S+)?|\[[\w:]{0,12}\]|<[^<>]{1,40}>|\*[A-Z]\*|\(F\))$"
)
_DECK_SIZES = (40, 60, 100)  # CR 100.2a, 100.2b, 903.5a
_SIDEBOARD_SIZE = 15  # CR 100.4a


class DeckEntry(NamedTuple):
    copies: int
    name: str
    """As typed, less the set code. Look it up by `fold_name`; it may be the name of the front face alone."""
    at: Line


@dataclass(frozen=True, slots=True)
class Decklist:
    main: tuple[DeckEntry, ...]
    sideboard: tuple[DeckEntry, ...]
    commanders: tuple[DeckEntry, ...]
    companions: tuple[DeckEntry, ...]
    """Arena lists a companion in the sideboard as well."""


def load_decklist(path: Path) -> Decklist:
    return read_decklist(read_text(path), str(path))


def read_decklist(text: str, file: str) -> Decklist:
    """Raises InputError, naming the line, for one that is not a count and a name, a heading or a comment."""
    if text.count("\n") > limits.RECORDS:
        raise InputError(f"{file}: more lines than the limit of {limits.RECORDS}")
    sections: dict[str, list[DeckEntry]] = {section: [] for section in _SECTIONS.values()}
    section, labelled, total = "main", False, 0
    block_starts: list[int] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > limits.LINE_LENGTH:
            raise InputError(f"{file}:{number}: the line is longer than the limit of {limits.LINE_LENGTH} characters")
        line = clean_name(raw)
        heading = _HEADING.fullmatch(line)
        if heading and (named := _SECTIONS.get(heading[1].lower().replace(" ", ""))):
            section, labelled = named, labelled or named == "sideboard"
        elif not line:
            if section == "main":
                block_starts.append(len(sections["main"]))
            elif section in ("commanders", "companions", "about") and (sections[section] or section == "about"):
                section = "main"
        elif not line.startswith(("//", "#")) and not (section == "about" and line.startswith("Name ")):
            entry, in_sideboard = _entry(line, Line(raw.strip(), file, number, len(raw) - len(raw.lstrip()) + 1))
            section, labelled = "main" if section == "about" else section, labelled or in_sideboard
            sections["sideboard" if in_sideboard else section].append(entry)
            if (total := total + entry.copies) > limits.DECK_CARDS:
                raise InputError(f"{file}:{number}: more cards than the limit of {limits.DECK_CARDS}")
    main, sideboard = sections["main"], sections["sideboard"]
    if not main:
        raise InputError(f"{file}: the decklist has no main deck")
    if not labelled and not sections["commanders"]:  # CR 903.5e
        main, sideboard = _split_at_gap(main, block_starts)
    return Decklist(tuple(main), tuple(sideboard), tuple(sections["commanders"]), tuple(sections["companions"]))


def _entry(line: str, at: Line) -> tuple[DeckEntry, bool]:
    found = _ENTRY.fullmatch(line)
    if not found:
        raise InputError(f"{at.file}:{at.number}: expected a count and a name, like '4 Forest', not {line[:80]!r}")
    if len(found["count"]) > limits.DIGITS:
        raise InputError(f"{at.file}:{at.number}: more cards than the limit of {limits.DECK_CARDS}")
    name = found["name"]
    for _ in range(3):
        name = _PRINTING.sub("", name)
    return DeckEntry(int(found["count"]), name, at), bool(found["side"])


def _split_at_gap(entries: list[DeckEntry], starts: list[int]) -> tuple[list[DeckEntry], list[DeckEntry]]:
    """MTGO puts the sideboard after a blank line, but people also put blank lines between groups of cards."""
    gaps = sorted({start for start in starts if 0 < start < len(entries)})
    if not gaps:
        return entries, []
    main, last = entries[: gaps[-1]], entries[gaps[-1] :]
    before, after = (sum(entry.copies for entry in part) for part in (main, last))
    if before + after in _DECK_SIZES and before not in _DECK_SIZES and (len(gaps) > 1 or after > _SIDEBOARD_SIZE):
        return entries, []
    if len(gaps) == 1 or (before in _DECK_SIZES and after <= _SIDEBOARD_SIZE):
        return main, last
    raise InputError(
        f"{last[0].at.file}:{last[0].at.number}: the blank lines leave it unclear whether a sideboard starts here; "
        "put a Sideboard line before the sideboard, or at the end if there is none"
    )

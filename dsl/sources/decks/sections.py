"""A decklist's entries, gathered by section, whatever the format."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.model import Unread
from cardc.dsl.sources.tables import column_key

Section = Literal["main", "sideboard", "commanders", "companions", "maybeboard", "extras"]
"""The last two are no part of the deck. Extras are tokens and the like."""

COMMANDER_DECK = 100  # CR 903.5a
_NAMES: dict[Section, str] = {
    "main": "deck main maindeck mainboard decklist",
    "sideboard": "sideboard side sb sidedeck",
    "commanders": "commander commanders commandzone",
    "companions": "companion companions",
    "maybeboard": "maybeboard maybe considering wishlist acquire acquireboard",
    "extras": "tokensextras stickers attractions contraptions planes schemes conspiracy avatar dungeon",
}
_SECTIONS = {name: section for section, names in _NAMES.items() for name in names.split()}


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
    unread: tuple[Unread, ...] = ()
    """What the file holds besides, such as a maybeboard."""


def section_named(name: str) -> Section | None:
    return _SECTIONS.get(column_key(name))


def size(entries: list[DeckEntry] | tuple[DeckEntry, ...]) -> int:
    return sum(entry.copies for entry in entries)


def could_command(entries: list[DeckEntry]) -> bool:
    """One card, or two partners (CR 702.124)."""
    return 0 < len(entries) <= 2 and all(entry.copies == 1 for entry in entries)


def refusal(at: Line, cause: str) -> InputError:
    return InputError(f"{at.file}:{at.number}: {cause}")


class Sections:
    def __init__(self, file: str) -> None:
        self.file = file
        self.entries: dict[Section, list[DeckEntry]] = {section: [] for section in _NAMES}
        self.unread: list[Unread] = []
        self._total = 0

    def add(self, section: Section, count: str, name: str, at: Line) -> DeckEntry:
        if not (count.isascii() and count.isdigit() and name):
            raise refusal(at, f"expected a count and a name, like '4 Forest', not {at.text[:80]!r}")
        self._total += int(count[: limits.DIGITS])
        if self._total > limits.DECK_CARDS or len(count) > limits.DIGITS:
            raise refusal(at, f"more cards than the limit of {limits.DECK_CARDS}")
        self.entries[section].append(entry := DeckEntry(int(count), name, at))
        return entry

    def decklist(self) -> Decklist:
        main, sideboard, commanders = self.entries["main"], self.entries["sideboard"], self.entries["commanders"]
        if not main:
            raise InputError(f"{self.file}: the decklist has no main deck")
        if sideboard and not commanders and size(main) in (COMMANDER_DECK - 2, COMMANDER_DECK - 1):
            # MTGO, Cockatrice and XMage keep the commander there, as such a deck has no sideboard (CR 903.5e).
            if not could_command(sideboard) or size(main + sideboard) != COMMANDER_DECK:
                cause = (
                    f"the deck has {size(main)} cards, so its commander may be in this sideboard, but not which card"
                )
                raise refusal(sideboard[0].at, f"{cause}; put the commander under a Commander line")
            commanders, sideboard = sideboard, []
        for section, title in (("maybeboard", "the maybeboard"), ("extras", "the tokens and extras")):
            if count := sum(size(entries) for name, entries in self.entries.items() if name == section):
                self.unread.append(Unread(self.file, f"{title} ({count})"))
        companions = self.entries["companions"]
        return Decklist(tuple(main), tuple(sideboard), tuple(commanders), tuple(companions), tuple(self.unread))

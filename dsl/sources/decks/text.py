"""Decklists as lines of text: those of Arena, MTGO, Forge, XMage and the deck-building sites."""

import re
from dataclasses import dataclass, field

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.decks.lines import COMMENT_MARKS, Heading, entry_in, heading_in
from cardc.dsl.sources.decks.sections import COMMANDER_DECK, DeckEntry, Section, Sections, could_command, refusal, size
from cardc.dsl.sources.fields import clean_name
from cardc.terms.subtypes import BASIC_LAND_TYPES

_ABOUT_HEADING = re.compile(r"\W*(?:about|metadata)\W*", re.IGNORECASE)
_ABOUT = re.compile(r"Name |[\w ]+=")  # under that heading, in Arena's lists and Forge's
_XMAGE_SETTING = re.compile(r"(?:NAME|AUTHOR|LAYOUT (?:MAIN|SIDEBOARD)):")
_DECK_SIZES = (40, 60, 80, COMMANDER_DECK)  # CR 100.2a, 100.2b; a companion can ask for twenty more
_SIDEBOARD_SIZE = 15  # CR 100.4a
_BASICS = {f"{snow}{land}".lower() for land in (*BASIC_LAND_TYPES, "Wastes") for snow in ("", "Snow-Covered ")}


@dataclass(slots=True)
class _Block:
    """The entries between one heading or blank line and the next."""

    section: Section
    at: Line | None = None
    """The line of its group heading, such as `// Lands`."""
    entries: list[DeckEntry] = field(default_factory=list)


def read_lines(text: str, sections: Sections) -> None:
    if text.count("\n") > limits.RECORDS:
        raise InputError(f"{sections.file}: more lines than the limit of {limits.RECORDS}")
    reader = _Reader(sections)
    for number, raw in enumerate(text.split("\n"), 1):
        at = Line(raw.strip(), sections.file, number, len(raw) - len(raw.lstrip()) + 1)
        if len(raw) > limits.LINE_LENGTH:
            raise refusal(at, f"the line is longer than the limit of {limits.LINE_LENGTH} characters")
        reader.read(clean_name(raw), at)
    reader.finish()


class _Reader:
    def __init__(self, sections: Sections) -> None:
        self.sections = sections
        self.blocks = [_Block("main")]
        self.in_about = False
        self.is_labelled = False
        """Whether the list says which cards are outside the main deck, so that blank lines need not."""
        self.stated: int | None = None
        """The size that the heading of this section gave."""
        self.to_check: list[tuple[Heading, _Block]] = []

    def read(self, line: str, at: Line) -> None:
        block, heading, is_comment = self.blocks[-1], heading_in(line), line.startswith(COMMENT_MARKS)
        if not line:
            if block.entries:
                self.blocks.append(_Block("main" if self._is_complete() else block.section))
        elif _ABOUT_HEADING.fullmatch(line):
            self.in_about = True
        elif _XMAGE_SETTING.match(line) or (self.in_about and _ABOUT.match(line)):
            pass
        elif heading and (section := self._section_of(heading, line)):
            self.blocks.append(_Block(section))
            self.is_labelled |= section == "sideboard"
            self.stated = heading.stated
        elif is_comment or (heading and heading.names_types and _may_be_title(heading, line)):
            self._start_group(at)
        elif entry := entry_in(line):
            self.in_about = False
            section = entry.section or block.section
            self.is_labelled |= entry.section == "sideboard"
            added = self.sections.add(section, entry.copies, entry.name, at)
            block.entries += [added] if section == block.section else []
        elif heading and line.endswith((":", ")")):
            self._start_group(at)
            self.to_check.append((heading, self.blocks[-1]))
        else:
            raise refusal(
                at, f"expected a count and a name, like '4 Forest', not {line[:80]!r}; start a heading with //"
            )

    def finish(self) -> None:
        for heading, block in self.to_check:
            # `Forest (24)` is a card with its count, which must not be dropped as a heading.
            if block.at and not (block.entries and heading.stated in (None, size(block.entries), len(block.entries))):
                cause = f"{block.at.text[:80]!r} is not a count and a name, nor the heading of the cards under it"
                raise refusal(block.at, f"{cause}; write a card like '4 Forest', and start a heading with //")
        self._check_groups_outside_main()
        entries, blocks = self.sections.entries, [block for block in self.blocks if block.entries]
        if entries["commanders"] or len(blocks) < 2:
            return
        for block in (blocks[-1], blocks[0]):
            if self._is_commander(block, is_last=block is blocks[-1]):
                return self._move(block, "commanders")
        main = [block for block in blocks if block.section == "main"]
        if not self.is_labelled and len(main) > 1 and _is_sideboard(main):
            self._move(main[-1], "sideboard")

    def _section_of(self, heading: Heading, line: str) -> Section | None:
        if heading.title.lower() == "tokens":  # within the main deck, it heads the cards that make them
            return "extras" if self.blocks[-1].section in ("sideboard", "maybeboard") else None
        return heading.section if _may_be_title(heading, line) else None

    def _is_complete(self) -> bool:
        section = self.blocks[-1].section
        held = self.sections.entries[section]
        return bool(held) and (section in ("commanders", "companions") or size(held) == self.stated)

    def _start_group(self, at: Line) -> None:
        section = "main" if self._is_complete() else self.blocks[-1].section
        self.blocks.append(_Block(section, at if self.sections.entries[section] or section == "main" else None))

    def _check_groups_outside_main(self) -> None:
        """Sites that sort groups by name put some after the sideboard, and people set out a sideboard in groups."""
        later = [block for block in self.blocks if block.at and block.entries and block.section != "main"]
        deck = size(self.sections.entries["main"] + self.sections.entries["commanders"])
        with_them = deck + sum(size(block.entries) for block in later)
        if later and later[0].at and deck not in _DECK_SIZES and (deck < _DECK_SIZES[0] or with_them in _DECK_SIZES):
            cause = f"it is unclear whether this group is still in the {later[0].section} or back in the main deck"
            raise refusal(later[0].at, f"{cause}; put a Deck or {later[0].section.capitalize()} line under it")

    def _is_commander(self, block: _Block, *, is_last: bool) -> bool:
        """Exports that do not label the commander set it apart, first or last."""
        rest = size([entry for entry in self.sections.entries["main"] if entry not in block.entries])
        is_apart = could_command(block.entries) and not block.at and (block.section == "main" or is_last)
        return is_apart and block.section in ("main", "sideboard") and rest + size(block.entries) == COMMANDER_DECK

    def _move(self, block: _Block, section: Section) -> None:
        entries, moved = self.sections.entries, set(block.entries)
        entries[block.section] = [entry for entry in entries[block.section] if entry not in moved]
        entries[section] += block.entries


def _may_be_title(heading: Heading, line: str) -> bool:
    """`15 Sideboard` and `24 Lands` are headings, but `1 Commander` or `4 Spell` could be a card."""
    return not line[0].isdigit() or (heading.stated != 1 and heading.title.lower().endswith(("s", "board", "deck")))


def _is_sideboard(blocks: list[_Block]) -> bool:
    """MTGO puts the sideboard after a blank line, but people also put blank lines between groups of cards."""
    rest, last = [entry for block in blocks[:-1] for entry in block.entries], blocks[-1].entries
    before, after = size(rest), size(last)
    is_whole_before, is_whole_with = before in _DECK_SIZES, before + after in _DECK_SIZES
    if blocks[-1].at:
        return False
    if after <= _SIDEBOARD_SIZE and (is_whole_before or (before > _DECK_SIZES[1] and not is_whole_with)):
        return True
    if _has_basics(last) and not _has_basics(rest):
        return False
    if is_whole_with and not is_whole_before and (len(blocks) > 2 or after > _SIDEBOARD_SIZE):
        return False
    has_its_lands = before >= _DECK_SIZES[0] and len(blocks) == 2 and _has_basics(rest) and not _has_basics(last)
    if has_its_lands and (is_whole_before or (after <= _SIDEBOARD_SIZE and not is_whole_with)):
        return True
    cause = f"the blank line leaves it unclear whether these {after} cards are a sideboard or join the {before} above"
    raise refusal(last[0].at, f"{cause}; put a Sideboard line before the sideboard, or at the end if there is none")


def _has_basics(entries: list[DeckEntry]) -> bool:
    return any(entry.name.lower() in _BASICS for entry in entries)

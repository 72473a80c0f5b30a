"""Decklists as lines of text: those of Arena, MTGO, Forge, XMage and the deck-building sites."""

import re
from itertools import pairwise

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.decks.blocks import Block, move, settle_blocks
from cardc.dsl.sources.decks.lines import COMMENT_MARKS, Heading, entry_in, heading_in, suggested_section
from cardc.dsl.sources.decks.sections import Section, Sections, could_command, refusal, size
from cardc.dsl.sources.fields import clean_name

_ABOUT_HEADING = re.compile(r"\W*(?:about|metadata)\W*", re.IGNORECASE)
_ABOUT = re.compile(r"Name |[\w ]+=")  # under that heading, in Arena's lists and Forge's
_XMAGE_SETTING = re.compile(r"(?:NAME|AUTHOR|LAYOUT (?:MAIN|SIDEBOARD)):")


def read_lines(text: str, sections: Sections) -> None:
    if text.count("\n") > limits.RECORDS:
        raise InputError(f"{sections.file}: more lines than the limit of {limits.RECORDS}")
    reader = _Reader(sections)
    for number, (raw, following) in enumerate(pairwise([*text.split("\n"), ""]), 1):
        at = Line(raw.strip(), sections.file, number, len(raw) - len(raw.lstrip()) + 1)
        if len(raw) > limits.LINE_LENGTH:
            raise refusal(at, f"the line is longer than the limit of {limits.LINE_LENGTH} characters")
        reader.read(clean_name(raw), at, following[: limits.LINE_LENGTH])
    reader.finish()


class _Reader:
    def __init__(self, sections: Sections) -> None:
        self.sections = sections
        self.blocks = [Block("main")]
        self.in_about = False
        self.names_sideboard = False
        self.stated: int | None = None
        """The size that the heading of this section gave."""
        self.held = 0
        """The cards since that heading."""
        self.suggested: tuple[Section | None, int] = None, 0
        """What a comment such as `// 3 Tokens` suggests, and what `held` will be at the end of its cards."""
        self.to_check: list[tuple[Heading, Line, Block]] = []

    def read(self, line: str, at: Line, following: str) -> None:
        block, heading = self.blocks[-1], heading_in(line)
        if not line:
            if block.entries:
                self.blocks.append(Block(self._next_section(), after_gap=True))
            elif block.at and not block.after_gap:  # a remark under the last cards heads nothing
                block.after_gap, block.at = True, block.at if block.names_types or block.suggests else None
        elif _ABOUT_HEADING.fullmatch(line):
            self.in_about = True
        elif _XMAGE_SETTING.match(line) or (self.in_about and _ABOUT.match(line)):
            pass
        elif heading and (section := self._section_of(heading)):
            self._start_section(section, heading.stated)
        elif line.startswith(COMMENT_MARKS):
            self._start_group(line, at, heading)
        elif heading and heading.names_types and heading.may_be_title:
            self._start_group(line, at, heading)
            self.to_check += [(heading, at, self.blocks[-1])] if line[0].isdigit() else []
        elif entry := entry_in(line):
            self.in_about = False
            section = entry.section or block.section
            self.names_sideboard |= entry.section == "sideboard"
            added = self.sections.add(section, entry.copies, entry.name, at)
            if section == block.section:
                block.entries.append(added)
                self.held += added.copies
        elif (below := entry_in(clean_name(following))) and line in below.categories:  # Archidekt's
            self._start_section("main", None)
            self._start_group("", at, None)
        elif heading and line.endswith((":", ")")):
            self._start_group(line, at, heading)
            self.to_check.append((heading, at, self.blocks[-1]))
        else:
            raise refusal(
                at, f"expected a count and a name, like '4 Forest', not {line[:80]!r}; start a heading with //"
            )

    def finish(self) -> None:
        for heading, at, block in self.to_check:
            # `Forest (24)` and `2 Spells` can be cards with their counts, which must not be dropped as headings.
            if not (block.entries and heading.stated in (None, size(block.entries), len(block.entries))):
                cause = f"{at.text[:80]!r} is not a count and a name, nor the heading of the cards under it"
                raise refusal(at, f"{cause}; write a card like '4 Forest', and start a heading with //")
        settle_blocks(self.blocks, self.sections, names_sideboard=self.names_sideboard)

    def _section_of(self, heading: Heading) -> Section | None:
        if heading.title.lower() == "tokens" and self.blocks[-1].section in ("sideboard", "maybeboard"):
            return "extras"
        return heading.section

    def _next_section(self) -> Section:
        """The main deck goes on after the commanders, the companion, or as many cards as a heading stated."""
        section = self.blocks[-1].section
        is_complete = self.held and (section in ("commanders", "companions") or self.held == self.stated)
        return "main" if is_complete else section

    def _start_section(self, section: Section, stated: int | None) -> None:
        if section == "main":
            self._rejoin_partner()
        self.blocks.append(Block(section))
        self.names_sideboard |= section == "sideboard"
        self.stated, self.held, self.suggested = stated, 0, (None, 0)

    def _rejoin_partner(self) -> None:
        """If the deck starts only now, a comment among the commanders did not end them."""
        last = [block for block in self.blocks[-3:] if block.entries][-2:]
        is_split = [block.section for block in last] == ["commanders", "main"] and not last[1].after_gap
        if is_split and last[1].at and could_command(last[0].entries + last[1].entries):
            move(last[1:], "commanders", self.sections)

    def _start_group(self, line: str, at: Line, heading: Heading | None) -> None:
        """Headings and comments with no card between them head one group."""
        if self.blocks[-1].entries:
            self.blocks.append(Block(self._next_section()))
        block = self.blocks[-1]
        if block.section == "main" or self.held:
            block.at = block.at or at
        block.names_types |= bool(heading and heading.names_types)
        if section := suggested_section(line):
            self.suggested = section, self.held + ((heading and heading.stated) or 1)
        block.suggests = self.suggested[0] if self.held < self.suggested[1] else None

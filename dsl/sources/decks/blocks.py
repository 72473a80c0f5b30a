"""Decides what a decklist's text only suggests: which cards that are set apart are commanders, or outside the deck."""

from dataclasses import dataclass, field
from itertools import accumulate

from cardc.dsl.diagnostics import InputError, Line
from cardc.dsl.sources.decks.sections import COMMANDER_DECK, DeckEntry, Section, Sections, could_command, refusal, size
from cardc.terms.subtypes import BASIC_LAND_TYPES

_LIMITED_DECK, _CONSTRUCTED_DECK = 40, 60  # CR 100.2a, 100.2b
_DECK_SIZES = (_LIMITED_DECK, _CONSTRUCTED_DECK, 80, COMMANDER_DECK)  # a companion can ask for twenty more
_SIDEBOARD_SIZE = 15  # CR 100.4a
_BASICS = {f"{snow}{land}".lower() for land in (*BASIC_LAND_TYPES, "Wastes") for snow in ("", "Snow-Covered ")}


@dataclass(slots=True)
class Block:
    """The entries between one heading, comment or blank line and the next."""

    section: Section
    after_gap: bool = False
    at: Line | None = None
    """The line of its group heading or comment."""
    names_types: bool = False
    """Whether that is one such as `// Lands`."""
    suggests: Section | None = None
    """The section that it may stand for, as `// Tokens` or `// side` may."""
    entries: list[DeckEntry] = field(default_factory=list)


def settle_blocks(blocks: list[Block], sections: Sections, *, names_sideboard: bool) -> None:
    """Where the list `names_sideboard`, blank lines do not start one."""
    blocks = [block for block in blocks if block.entries]
    _check_groups_outside_main(blocks, sections)
    says_none_is_apart = names_sideboard and not sections.entries["sideboard"]
    if not (sections.entries["commanders"] or says_none_is_apart) and len(blocks) > 1:
        _find_commanders(blocks, sections)
    _follow_suggestions(blocks, sections)
    if not (names_sideboard or sections.entries["commanders"] or sections.entries["sideboard"]):
        move(_sideboard([block for block in blocks if block.section == "main"]), "sideboard", sections)


def move(blocks: list[Block], section: Section, sections: Sections) -> None:
    moved = {entry for block in blocks for entry in block.entries}
    for old in {block.section for block in blocks}:
        sections.entries[old] = [entry for entry in sections.entries[old] if entry not in moved]
    for block in blocks:
        block.section = section
        sections.entries[section] += block.entries


def _check_groups_outside_main(blocks: list[Block], sections: Sections) -> None:
    """Sites that sort groups by name put some after the sideboard, and people set out a sideboard in groups."""
    later = [block for block in blocks if block.at and block.section != "main"]
    deck = _deck_size(sections)
    if later and deck not in _DECK_SIZES and (deck < _LIMITED_DECK or deck + _size(later) in _DECK_SIZES):
        raise _unclear(later[0], f"is still in the {later[0].section} or back in the main deck", later[0].section)


def _find_commanders(blocks: list[Block], sections: Sections) -> None:
    """Exports that do not label them set them apart by a blank line, last or first."""
    for block, is_apart in (blocks[-1], blocks[-1].after_gap), (blocks[0], blocks[1].after_gap):
        is_unlabelled = not block.at and (block.section == "main" or block.after_gap)
        deck = _deck_size(sections) + (0 if block.section == "main" else size(block.entries))
        if is_apart and is_unlabelled and could_command(block.entries) and deck == COMMANDER_DECK:
            return move([block], "commanders", sections)


def _follow_suggestions(blocks: list[Block], sections: Sections) -> None:
    """`// Tokens` heads either tokens or the cards that make them. The deck's size tells which."""
    main = [block for block in blocks if block.section == "main"]
    doubtful = [block for block in main[1:] if block.suggests]
    whole = _deck_size(sections)
    rest = whole - _size(doubtful)
    if not doubtful or rest < _LIMITED_DECK or (sections.entries["commanders"] and whole == COMMANDER_DECK):
        return
    if rest in _DECK_SIZES and whole not in _DECK_SIZES:
        for section in dict.fromkeys(filter(None, (block.suggests for block in doubtful))):
            move([block for block in doubtful if block.suggests == section], section, sections)
    elif rest in _DECK_SIZES or not (whole in _DECK_SIZES or (rest < _CONSTRUCTED_DECK and not main[-1].suggests)):
        raise _unclear(doubtful[0], "is part of the main deck", doubtful[0].suggests)


def _sideboard(main: list[Block]) -> list[Block]:
    """MTGO puts the sideboard after a blank line, but people also put blank lines between groups of cards."""
    gaps = [index for index, block in enumerate(main) if index and block.after_gap]
    if not gaps:
        return []
    above = list(accumulate((size(block.entries) for block in main), initial=0))
    whole = above[-1]
    start = next((gap for gap in gaps if above[gap] in _DECK_SIZES and whole - above[gap] <= _SIDEBOARD_SIZE), gaps[-1])
    rest, last, before, after = main[:start], main[start:], above[start], whole - above[start]
    is_whole_before, is_whole_with, is_only_gap = before in _DECK_SIZES, whole in _DECK_SIZES, len(gaps) == 1
    fits = after <= _SIDEBOARD_SIZE and not is_whole_with
    could_follow_a_deck = fits and before >= _LIMITED_DECK
    has_the_basics = _has_basics(last) and not _has_basics(rest)
    completes_the_deck = is_whole_with and not is_whole_before and (len(rest) > 1 or after > _SIDEBOARD_SIZE)
    if last[0].at:  # `// Lands`, `// Removal` or `// Against control`
        if is_whole_before and after == _SIDEBOARD_SIZE and not has_the_basics:
            return last
        is_grouped = any(block.at for block in rest)
        is_short = is_grouped and before < _CONSTRUCTED_DECK and not is_whole_before
        if not could_follow_a_deck or is_short or (last[0].names_types and (is_grouped or not is_whole_before)):
            return []
    elif fits and (is_whole_before or (before > _CONSTRUCTED_DECK and is_only_gap)):
        return last
    elif has_the_basics or completes_the_deck:
        return []
    elif is_only_gap and _has_basics(rest) and not _has_basics(last) and (is_whole_before or could_follow_a_deck):
        return last
    cause = f"the blank line leaves it unclear whether these {after} cards are a sideboard or join the {before} above"
    advice = "put a Sideboard line before the sideboard, or at the end if there is none"
    raise refusal(last[0].entries[0].at, f"{cause}; {advice}")


def _unclear(block: Block, doubt: str, section: Section | None) -> InputError:
    other = "Sideboard" if section == "sideboard" else "Maybeboard"
    cause = f"it is unclear whether this group {doubt}; put a Deck or {other} line under its heading"
    return refusal(block.at or block.entries[0].at, cause)


def _deck_size(sections: Sections) -> int:
    return size(sections.entries["main"] + sections.entries["commanders"])


def _size(blocks: list[Block]) -> int:
    return sum(size(block.entries) for block in blocks)


def _has_basics(blocks: list[Block]) -> bool:
    return any(entry.name.lower() in _BASICS for block in blocks for entry in block.entries)

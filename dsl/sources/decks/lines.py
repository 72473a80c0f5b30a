"""One line of a decklist in text: a heading, or an entry with whatever a site or a program writes round its name."""

import re
from typing import NamedTuple

from cardc.dsl.sources.decks.sections import Section, section_named
from cardc.terms.words import CARD_TYPES

COMMENT_MARKS = ("//", "#")
_HEADING = re.compile(
    r"[\W_]*(?:(?P<before>[0-9]{1,5})x? )?(?P<title>[^\W\d_][\w &/+'-]*?)"
    r"(?:\W+(?P<after>[0-9]{1,5})(?: (?:cards?|distinct|total))?)?[\W_]*",
    re.IGNORECASE,
)
_LONGEST_HEADING = 80
_GROUP_WORDS = {*map(str.lower, CARD_TYPES), "sorcerie", "spell", "other", "noncreature", "nonland", "and", "token"}
_ENTRY = re.compile(r"(?P<side>SB: ?)?(?P<count>[0-9]+)(?: ?[x×])? (?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<side>SB: ?)?(?P<name>.+) [x×](?P<count>[0-9]+)", re.IGNORECASE)
_SET_FIRST = re.compile(r"\[[^][]{0,24}\] ")  # XMage's `[NEO:123]`, Deckstats' `[NEO#123]`
_TAGS = re.compile(r" #(?![0-9]).*")  # a number after the mark belongs to the name
# A set code is short and in one case, unlike the brackets in some names.
_SUFFIX = re.compile(
    r" \((?:[A-Z0-9]{2,6}|[a-z0-9]{2,6}|F|)(?::[^\s()]+)?\)(?: [^\s*^\[<][^\s]*)?$"
    r"| \[(?P<categories>[^][]*)\]$| <[^<>]{1,40}>$| \*(?P<mark>[\w:-]{1,24})\*$| \^[^^]*\^$"
    r"|\+?\|[^|]*$"  # Forge's `Name|NEO|1`
)
_MARKS: dict[str, Section] = {"cmdr": "commanders", "cmpn": "companions"}  # TappedOut's


class Heading(NamedTuple):
    title: str
    stated: int | None
    """How many cards it says are under it."""

    @property
    def section(self) -> Section | None:
        return section_named(self.title)

    @property
    def names_types(self) -> bool:
        """As `Instants and Sorceries` does."""
        return all(word.removesuffix("s") in _GROUP_WORDS for word in re.findall(r"\w+", self.title.lower()))


class Entry(NamedTuple):
    copies: str
    name: str
    section: Section | None
    """Where the line itself says that the card belongs."""


def heading_in(line: str) -> Heading | None:
    """The line as a heading. Whether it is one depends on its title and its marks."""
    found = _HEADING.fullmatch(line) if len(line) <= _LONGEST_HEADING else None
    stated = found and (found["before"] or found["after"])
    return found and Heading(found["title"], int(stated) if stated else None)


def entry_in(line: str) -> Entry | None:
    found = _ENTRY.fullmatch(line) or _COUNT_LAST.fullmatch(line)
    if not found:
        return None
    name = found["name"]
    section: Section | None = "sideboard" if found["side"] else None
    if tags := _TAGS.search(name):
        name, section = name[: tags.start()], "commanders" if "#!commander" in tags[0].lower().split() else section
    if prefix := _SET_FIRST.match(name):
        name = name[prefix.end() :]
    for _ in range(8):
        if not (suffix := _SUFFIX.search(name)):
            break
        name = name[: suffix.start()]
        section = _MARKS.get((suffix["mark"] or "").lower()) or section_of_categories(suffix["categories"]) or section
    return Entry(found["count"], name, section)


def section_of_categories(categories: str | None) -> Section | None:
    """Archidekt's `Maybeboard{noDeck}{noPrice},Ramp`. Its first category can keep a card out of the deck."""
    listed = (categories or "").split(",")
    for category in listed:
        name = category.partition("{")[0].strip().lower()
        if name in ("commander", "commanders", "companion", "sideboard", "maybeboard"):
            return section_named(name)
    return "maybeboard" if "{nodeck}" in listed[0].lower() else None

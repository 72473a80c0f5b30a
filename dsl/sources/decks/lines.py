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
_SURE_IN_A_COMMENT = re.compile(
    r"deck|main(?: ?deck| ?board)?|(?:side|maybe) ?board|(?:commander|companion)s?", re.IGNORECASE
)
_BOARD = re.compile(r"\b(?:side|maybe) ?board\b", re.IGNORECASE)
_GROUP_WORDS = {*map(str.lower, CARD_TYPES), "sorcerie", "spell", "other", "noncreature", "nonland", "and", "token"}
_ENTRY = re.compile(r"(?P<side>SB: ?)?(?P<count>[0-9]+)(?: ?[x×])? (?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<side>SB: ?)?(?P<name>.+) [x×](?P<count>[0-9]+)", re.IGNORECASE)
_SET_FIRST = re.compile(r"\[[^][]{0,24}\] ")  # XMage's `[NEO:123]`, Deckstats' `[NEO#123]`
_TAGS = re.compile(r" #(?![0-9]).*")  # a number after the mark belongs to the name
_ENCLOSED = re.compile(r"\^[^^]*\^|\[[^][]*\]")  # Archidekt's labels and categories, which may hold a `#`
_MARK_IN_TAGS = re.compile(r"[ #]!(commander|companion)(?= [!#]|$)|\*(cmdr|cmpn)\*")  # Deckstats', TappedOut's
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
    line: str

    @property
    def may_be_title(self) -> bool:
        """`15 Sideboard` and `24 Lands` are headings, but `1 Commander` or `4 Spell` could be a card."""
        return not self.line[0].isdigit() or (self.stated != 1 and self.title.lower().endswith(("s", "board", "deck")))

    @property
    def section(self) -> Section | None:
        """A comment such as `// maybe`, `// Commander!` or `// Commander 2021` starts none."""
        section = section_named(self.title) if self.may_be_title else None
        if not self.line.startswith(COMMENT_MARKS):
            return section
        is_remark = self.line.endswith(("!", "?")) or (section == "commanders" and (self.stated or 0) > 2)
        return section if _SURE_IN_A_COMMENT.fullmatch(self.title) and not is_remark else None

    @property
    def names_types(self) -> bool:
        """As `Instants and Sorceries` does."""
        return all(word.removesuffix("s") in _GROUP_WORDS for word in re.findall(r"\w+", self.title.lower()))


class Entry(NamedTuple):
    copies: str
    name: str
    section: Section | None
    """Where the line itself says that the card belongs."""
    categories: list[str]


def heading_in(line: str) -> Heading | None:
    """The line as a heading. Whether it is one depends on its title and its marks."""
    found = _HEADING.fullmatch(line) if len(line) <= _LONGEST_HEADING else None
    stated = found and (found["before"] or found["after"])
    return found and Heading(found["title"], int(stated) if stated else None, line)


def suggested_section(line: str) -> Section | None:
    """The part outside the deck that a comment or a group's heading speaks of."""
    found = _BOARD.search(line) or heading_in(line)
    title = found.title if isinstance(found, Heading) else found[0] if found else ""
    section = "extras" if title.lower() in ("token", "tokens") else section_named(title)
    return section if section in ("sideboard", "maybeboard", "extras") else None


def entry_in(line: str) -> Entry | None:
    found = _ENTRY.fullmatch(line) or _COUNT_LAST.fullmatch(line)
    if not found:
        return None
    name = found["name"]
    section: Section | None = "sideboard" if found["side"] else None
    categories = []
    if tags := _TAGS.search(_ENCLOSED.sub(lambda enclosed: "_" * len(enclosed[0]), name)):
        if mark := _MARK_IN_TAGS.search(tags[0].lower()):
            section = _MARKS.get(mark[2]) or section_named(mark[1])
        name = name[: tags.start()]
    if prefix := _SET_FIRST.match(name):
        name = name[prefix.end() :]
    for _ in range(8):
        if not (suffix := _SUFFIX.search(name)):
            break
        name = name[: suffix.start()]
        section = _MARKS.get((suffix["mark"] or "").lower()) or section_of_categories(suffix["categories"]) or section
        categories += [each.partition("{")[0].strip() for each in (suffix["categories"] or "").split(",")]
    return Entry(found["count"], name, section, categories)


def section_of_categories(categories: str | None) -> Section | None:
    """Archidekt's `Maybeboard{noDeck}{noPrice},Ramp`. Its first category can keep a card out of the deck."""
    listed = (categories or "").split(",")
    for category in listed:
        name = category.partition("{")[0].strip().lower()
        if name in ("commander", "commanders", "companion", "sideboard", "maybeboard"):
            return section_named(name)
    return "maybeboard" if "{nodeck}" in listed[0].lower() else None

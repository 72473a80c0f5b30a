"""What every reader produces: cards and declarations as text, each line knowing where it came from."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardc.dsl.diagnostics import Diagnostic, Line

Field = Literal["type line", "power", "toughness", "loyalty", "defense", "color"]


@dataclass(frozen=True, slots=True)
class FaceSource:
    """One face as printed, in Scryfall's spelling: `{1}{W}`, `Creature — Human Cleric`, `*`."""

    name: str
    at: Line
    mana_cost: str
    type_line: str
    text: tuple[Line, ...]
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    color_indicator: tuple[str, ...] = ()
    field_lines: tuple[tuple[Field, Line], ...] = ()
    """Where each field is written, if it has a line of its own."""


@dataclass(frozen=True, slots=True)
class CardSource:
    name: str
    """The full name: `Fire // Ice`."""
    layout: str
    """One of Scryfall's layout names."""
    faces: tuple[FaceSource, ...]
    keywords: tuple[str, ...] = ()
    """The keywords that the data lists, which is how flavour words are known (CR 207.2d)."""
    problems: tuple[Diagnostic, ...] = ()
    """What the reader found wrong with it. Such a card is listed, and does not compile."""


DeclarationKind = Literal["keyword", "action", "condition", "trigger", "ability word", "subtype", "dungeon"]


@dataclass(frozen=True, slots=True)
class Declaration:
    """A piece of vocabulary declared in a rule file: `keyword Bloom <n>` and the lines under it."""

    kind: DeclarationKind
    header: Line
    """What follows the kind: `Bloom <n>`."""
    body: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Override:
    """New text for the imported card or face of this name."""

    name: Line
    text: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class ScenarioSource:
    title: Line
    body: tuple[Line, ...]


class SetAside(NamedTuple):
    """An imported record that is not a tournament card."""

    kind: str
    """What it is, in the singular: `art card`."""
    card: CardSource


class Unread(NamedTuple):
    """A file, or a part of one, that has no effect. Commands name each, so that nothing is lost unnoticed."""

    file: str
    part: str
    """Such as `the column Artist`. Empty for the whole file."""
    cause: str = ""


@dataclass(slots=True)
class Sources:
    cards: list[CardSource] = field(default_factory=list)
    tokens: list[CardSource] = field(default_factory=list)
    """Tokens declared by name, which `create a Treasure token` looks up."""
    declarations: list[Declaration] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    scenarios: list[ScenarioSource] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)

    @property
    def declared_tokens(self) -> list[CardSource]:
        """Card data has many tokens of one name. Only a rule file says which one a bare name means."""
        return [token for token in self.tokens if token.faces[0].at.in_rule_file]

    def extend(self, other: "Sources") -> None:
        self.cards += other.cards
        self.tokens += other.tokens
        self.declarations += other.declarations
        self.overrides += other.overrides
        self.scenarios += other.scenarios
        self.diagnostics += other.diagnostics
        self.set_aside += other.set_aside
        self.unread += other.unread

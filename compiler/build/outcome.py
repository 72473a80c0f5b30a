"""What compiling gives, without syntax trees, so that it is cheap to store and to send between processes."""

from dataclasses import dataclass
from typing import NamedTuple

from cardc.dsl.diagnostics import Diagnostic


class Outcome(NamedTuple):
    name: str
    python: str | None
    diagnostics: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        return self.python is not None


class Work(NamedTuple):
    outcome: Outcome
    uses: tuple[str, ...] = ()
    """The headings of the author's definitions whose bodies it may depend on."""


@dataclass(frozen=True, slots=True)
class Batch:
    cards: list[Outcome]
    general: list[Diagnostic]
    """What is wrong with the files and their declarations, apart from any card's text."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return list(dict.fromkeys([*self.general, *(found for card in self.cards for found in card.diagnostics)]))

    @property
    def ok(self) -> bool:
        return all(card.ok for card in self.cards) and all(found.severity != "error" for found in self.general)

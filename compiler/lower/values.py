"""Expressions with the type of what they stand for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from cardc.compiler.python.building import list_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr
from cardc.dsl.ast.base import Sort

ValueSort = Sort | Literal["number", "bool"]
TYPES: dict[ValueSort, Expr] = {
    "object": py("list[GameObject]"),
    "player": py("list[Player]"),
    "any": py("list[Entity]"),
    "number": py("int"),
    "bool": py("bool"),
}


@dataclass(slots=True)
class Value:
    """Objects and players are a list of them, unless it is known to be exactly `one`."""

    code: Expr
    sort: ValueSort
    one: bool = False
    on_use: Callable[[], None] | None = None
    """Writes the statements that were held back until something read it."""
    gathered: bool = False
    """It holds what every round of an earlier loop gave."""
    known_as: Literal["you", "source", "event's subject", "announced X"] | None = None
    """Which of the things that the rules treat apart it is, so that no emitter has to tell that from its code."""

    @property
    def many(self) -> Expr:
        return list_of([self.code]) if self.one else self.code

    @property
    def is_you(self) -> bool:
        return self.known_as == "you"

    @property
    def is_source(self) -> bool:
        return self.known_as == "source"

    @property
    def is_event_subject(self) -> bool:
        return self.known_as == "event's subject"


YOU = Value(py("ctx.you"), "player", True, known_as="you")
SOURCE = Value(py("ctx.source"), "object", True, known_as="source")
EVENT_SUBJECT = Value(py("ctx.event.subject"), "object", True, known_as="event's subject")
ANNOUNCED_X = Value(py("ctx.x"), "number", True, known_as="announced X")


def located(objects: Expr) -> Value:
    """What they are now, if the ability can follow them there (CR 400.7)."""
    return Value(py("ctx.locate($0)", objects), "object")


def as_arrived(objects: Expr) -> Value:
    return Value(py("ctx.as_arrived($0)", objects), "object")

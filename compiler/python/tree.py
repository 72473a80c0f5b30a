"""The part of Python's syntax that generated code uses.

Expressions are values: they can be compared, hashed and shared. Statements are objects, as a block is added to while it
is being written.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias


class Name(NamedTuple):
    """One of the runtime's names, or a built-in."""

    id: str


class Local(NamedTuple):
    """A variable or a parameter."""

    id: str


class Symbol:
    """One of the module's own definitions. The printer names it, as near to the hint as it can."""

    __slots__ = ("hint",)

    def __init__(self, hint: str) -> None:
        self.hint = hint


class Literal(NamedTuple):
    spelling: str


class Attribute(NamedTuple):
    value: Expr
    name: str


class Subscript(NamedTuple):
    value: Expr
    key: Expr


class Call(NamedTuple):
    function: Expr
    arguments: tuple[Expr, ...]


class Keyword(NamedTuple):
    """A named argument."""

    name: str
    value: Expr


class Display(NamedTuple):
    """A list, tuple, set or dictionary."""

    brackets: str
    items: tuple[Expr, ...]


class Prefix(NamedTuple):
    """`not`, `await`, `-` or `*`."""

    operator: str
    operand: Expr


class Infix(NamedTuple):
    """Arithmetic, a comparison, or the `:` of a dictionary's entry."""

    left: Expr
    operator: str
    right: Expr


class Chain(NamedTuple):
    """Several comparisons: `1 <= n < 5`."""

    operators: tuple[str, ...]
    operands: tuple[Expr, ...]


class Junction(NamedTuple):
    """`and` or `or`."""

    operator: str
    operands: tuple[Expr, ...]


class Conditional(NamedTuple):
    then: Expr
    test: Expr
    otherwise: Expr


class Lambda(NamedTuple):
    parameters: tuple[Local, ...]
    body: Expr


class Comprehension(NamedTuple):
    brackets: str
    element: Expr
    loops: tuple[tuple[Local, Expr], ...]
    test: Expr
    """Left out if it is `TRUE`."""


Expr: TypeAlias = (
    Name
    | Local
    | Symbol
    | Literal
    | Attribute
    | Subscript
    | Call
    | Keyword
    | Display
    | Prefix
    | Infix
    | Chain
    | Junction
    | Conditional
    | Lambda
    | Comprehension
)

TRUE, FALSE, NONE = Literal("True"), Literal("False"), Literal("None")
CTX, EVENT = Local("ctx"), Local("event")


def parts(whole: object) -> Iterator[object]:
    """An expression, and all that is in it."""
    pending = [whole]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, tuple):
            pending += part


def uses(code: Expr, variable: Local) -> bool:
    return variable in parts(code)


def waits(code: Expr | None) -> bool:
    return any(type(part) is Prefix and part.operator == "await" for part in parts(code))


@dataclass(slots=True)
class Line:
    """An expression, with or without a keyword such as `return`; or a keyword alone."""

    value: Expr | None
    keyword: str = ""


@dataclass(slots=True)
class Assign:
    target: Expr
    value: Expr
    operator: str = "="
    annotation: Expr | None = None


@dataclass(slots=True)
class Block:
    """`if`, `elif`, `else`, `with` or, given a variable, `for`."""

    keyword: str
    value: Expr | None
    variable: Local | None = None
    body: list[Statement] = field(default_factory=list)


@dataclass(slots=True)
class Gap:
    """A place kept for statements that only later words can show a need for."""

    body: list[Statement] = field(default_factory=list)


class Signature(NamedTuple):
    parameters: tuple[tuple[Local, Expr], ...]
    returns: Expr
    is_async: bool = False


@dataclass(slots=True)
class Def:
    name: Symbol | Local
    signature: Signature
    docstring: str = ""
    decorator: Expr | None = None
    body: list[Statement] = field(default_factory=list)


Statement: TypeAlias = Line | Assign | Block | Gap | Def


class Section(NamedTuple):
    """Definitions under one comment."""

    comment: str
    definitions: list[Assign | Def]

"""Making expressions. Users' text only ever reaches the output through `string` and a docstring."""

from collections.abc import Iterable
from functools import cache, lru_cache
from json.encoder import encode_basestring

from cardc.compiler.python.tree import (
    CTX,
    TRUE,
    Call,
    Comprehension,
    Display,
    Expr,
    Infix,
    Junction,
    Keyword,
    Lambda,
    Literal,
    Local,
    Name,
    Prefix,
)
from cardc.dsl.diagnostics import printable

Argument = Expr | int | None
"""As a named argument, None and False are left out."""
Fields = dict[str, Argument]

_OPPOSITES = {"in": "not in", "is": "is not", "==": "!=", "not in": "in", "is not": "is", "!=": "=="}
_runtime_name = cache(Name)


def string(text: str) -> Literal:
    if not text.isprintable() or "::" in text or "##" in text:
        text = " ".join(map(printable, text.split("\n"))).replace("\u200b", "")
    return Literal(encode_basestring(text))


@lru_cache(maxsize=256, typed=True)
def number(value: int) -> Expr:
    return Literal(str(value)) if value >= 0 else Prefix("-", Literal(str(-value)))


ZERO, ONE = number(0), number(1)
_IF_ANY = {(">=", ONE): True, (">", ZERO): True, ("<", ONE): False, ("==", ZERO): False, ("<=", ZERO): False}


def call(function: str, /, *arguments: Expr, **named: Argument) -> Call:
    """Of one of the runtime's functions or classes."""
    return Call(_runtime_name(function), arguments + named_arguments(named) if named else arguments)


def named_arguments(named: Fields) -> tuple[Expr, ...]:
    given = [(name, value) for name, value in named.items() if value is not None and value is not False]
    return tuple([Keyword(name, number(value) if isinstance(value, int) else value) for name, value in given])


def awaited(code: Expr) -> Expr:
    return Prefix("await", code)


def spread(items: Expr) -> Expr:
    return Prefix("*", items)


def tuple_of(items: Iterable[Expr]) -> Display:
    return Display("()", tuple(items))


def list_of(items: Iterable[Expr]) -> Display:
    return Display("[]", tuple(items))


def lazily(body: Expr, *parameters: Local) -> Lambda:
    """A function of `ctx`, and of any other parameters."""
    return Lambda((CTX, *parameters), body)


def generator(element: Expr, variable: Local, source: Expr, test: Expr = TRUE) -> Expr:
    return Comprehension("()", element, ((variable, source),), test)


def those(variable: Local, source: Expr, test: Expr) -> Expr:
    """A list of the items that pass a test, which with no test is the source itself."""
    return source if test == TRUE else Comprehension("[]", variable, ((variable, source),), test)


def some(variable: Local, source: Expr, test: Expr) -> Expr:
    return call("any", generator(test, variable, source))


def count(variable: Local, source: Expr, test: Expr) -> Expr:
    return call("len", source) if test == TRUE else call("count", generator(variable, variable, source, test))


def comparison(left: Expr, operator: str, right: Expr) -> Expr:
    """Whether there are any is asked as that, and not by counting."""
    if (holds := _IF_ANY.get((operator, right))) is not None:
        match left:
            case Call(Name("len" | "count"), (Comprehension("[]" | "()", _, ((variable, source),), test),)):
                return some(variable, source, test) if holds else negation(some(variable, source, test))
            case Call(Name("len"), (items,)):
                return call("bool", items) if holds else Prefix("not", items)
    return Infix(left, operator, right)


def conjunction(tests: Iterable[Expr | None]) -> Expr:
    """`TRUE` if there is nothing to test."""
    operands: list[Expr] = []
    for test in dict.fromkeys(tests):
        if isinstance(test, Junction) and test.operator == "and":
            operands += test.operands
        elif test is not None and test != TRUE:
            operands.append(test)
    return Junction("and", tuple(operands)) if len(operands) > 1 else operands[0] if operands else TRUE


def disjunction(tests: Iterable[Expr]) -> Expr:
    options = tuple(dict.fromkeys(tests))
    return TRUE if TRUE in options else options[0] if len(options) == 1 else Junction("or", options)


def negation(test: Expr) -> Expr:
    if isinstance(test, Infix) and test.operator in _OPPOSITES:
        return Infix(test.left, _OPPOSITES[test.operator], test.right)
    if isinstance(test, Prefix) and test.operator == "not":
        return call("bool", test.operand)
    return Prefix("not", as_test(test))


def as_test(value: Expr) -> Expr:
    """For a place where only its truth counts."""
    match value:
        case Call(Name("bool"), (inner,)):
            return inner
        case Junction(operator, operands):
            return Junction(operator, tuple(map(as_test, operands)))
    return value

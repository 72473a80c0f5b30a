"""The one place where Python becomes text. It names the module's definitions, finds its imports, and breaks its lines.

`templates/card.py.j2` lays out what it has spelled.
"""

import builtins
import keyword
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from cardc.compiler.python import tree as t
from cardc.compiler.python.building import string
from cardc.compiler.python.tree import Expr, Statement

WIDTH = 120
_SHORT = 40
_INDENT = "    "
_JINJA = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
_JINJA.globals.clear()  # the template needs none, and they would be copied for each card
_TEMPLATE = _JINJA.from_string(files("cardc.compiler").joinpath("templates/card.py.j2").read_text(encoding="utf-8"))
_BUILTINS = frozenset(vars(builtins))
_RESERVED = _BUILTINS | {*keyword.kwlist}

# How tightly each kind of expression holds together. One that is looser than its place needs is put in brackets.
_ANY, _OR, _AND, _NOT, _COMPARISON, _BITS, _SUM, _PRODUCT, _SIGN, _AWAIT, _ATOM = range(11)
_PREFIXES = {"not": _NOT, "-": _SIGN, "await": _AWAIT, "*": _BITS}
_OPERANDS = _PREFIXES | {"await": _ATOM}
_INFIXES = {":": _ANY, "&": _BITS, "+": _SUM, "-": _SUM, "*": _PRODUCT, "//": _PRODUCT, "%": _PRODUCT}
_LOOSE = frozenset({t.Prefix, t.Infix, t.Chain, t.Junction, t.Conditional, t.Lambda})

_MARK = re.compile("\x01(\\d+)\x02|\x03")
"""Around a node that is being looked for. No literal holds a control character."""
Stretch = tuple[int, int]


def print_module(docstring: str, sections: Sequence[t.Section]) -> str:
    return _Printer({}).module(docstring, sections)


def locate(docstring: str, sections: Sequence[t.Section], nodes: Sequence[object]) -> list[list[Stretch]]:
    """For each of these very nodes, where it stands in the printed module."""
    marked = _Printer({id(node): number for number, node in enumerate(nodes)}).module(docstring, sections)
    found: list[list[Stretch]] = [[] for _ in nodes]
    opened, skipped = [], 0
    for mark in _MARK.finditer(marked):
        at = mark.start() - skipped
        skipped += len(mark[0])
        if mark[1]:
            opened.append((int(mark[1]), at))
        else:
            number, start = opened.pop()
            found[number].append((start, at))
    return found


class _Definition(NamedTuple):
    """What the template gets. Only a function has a `head`."""

    comment: str
    decorator: str
    head: str
    docstring: str
    body: str


class _Printer:
    def __init__(self, marked: Mapping[int, int]) -> None:
        self.marked = marked
        self.width: Callable[[str], int] = (lambda text: len(_MARK.sub("", text))) if marked else len
        self.imports: set[str] = set()
        self.names: dict[t.Symbol, str] = {}
        self.spelled: dict[int, str] = {}

    def module(self, docstring: str, sections: Sequence[t.Section]) -> str:
        self._name(sections)
        definitions = [*self._definitions(sections)]
        if not self.imports.isdisjoint(self.names.values()):  # the imports are known only now
            self._name(sections)
            definitions = [*self._definitions(sections)]
        imports = sorted(self.imports - _BUILTINS, key=_import_order)
        return _TEMPLATE.render(docstring=_docstring(docstring), imports=imports, definitions=definitions)

    def _name(self, sections: Sequence[t.Section]) -> None:
        taken = {*self.imports, "CARD"}
        for section in sections:
            for one in section.definitions:
                if isinstance(symbol := one.name if isinstance(one, t.Def) else one.target, t.Symbol):
                    is_free = symbol.hint not in _RESERVED and symbol.hint not in self.imports
                    suffix = "" if is_free else "_ABILITY" if symbol.hint.isupper() else "_ability"
                    self.names[symbol] = unique(symbol.hint + suffix, taken)

    def _definitions(self, sections: Sequence[t.Section]) -> Iterator[_Definition]:
        for comment, definitions in sections:
            for one in definitions:
                opening, closing = self._marks(one)
                if isinstance(one, t.Def):
                    decorator = self.expression(one.decorator, "", opening + "@") if one.decorator else ""
                    head = self._head(one) if decorator else opening + self._head(one)
                    body = self.statements(one.body, _INDENT) + closing
                    yield _Definition(comment, decorator, head, one.docstring and _docstring(one.docstring), body)
                else:
                    yield _Definition(comment, "", "", "", self.statements([one], ""))
                comment = ""

    def _marks(self, node: object) -> tuple[str, str]:
        return (f"\x01{self.marked[id(node)]}\x02", "\x03") if self.marked and id(node) in self.marked else ("", "")

    def _head(self, function: t.Def) -> str:
        parameters, returns, is_async = function.signature
        listed = ", ".join([f"{name.id}: {self.flat(kind)}" for name, kind in parameters])
        return f"{'async ' * is_async}def {self.flat(function.name)}({listed}) -> {self.flat(returns)}:"

    def statements(self, body: list[Statement], indent: str) -> str:
        return "\n".join([self._statement(one, indent) for one in body]) or f"{indent}pass"

    def _statement(self, statement: Statement, indent: str) -> str:
        before, after = self._marks(statement)
        if isinstance(statement, t.Line):
            if statement.value is None:
                return indent + before + statement.keyword + after
            return self.expression(
                statement.value, indent, f"{before}{statement.keyword} " if statement.keyword else before, after
            )
        if isinstance(statement, t.Assign):
            is_plain = isinstance(statement.value, t.Literal)  # its type needs no saying
            annotation = f": {self.flat(statement.annotation)}" if statement.annotation and not is_plain else ""
            before += f"{self.flat(statement.target)}{annotation} {statement.operator} "
            return self.expression(statement.value, indent, before, after)
        assert not isinstance(statement, t.Gap)
        if isinstance(statement, t.Def):
            head = indent + before + self._head(statement) + after
        elif statement.value is None:
            head = f"{indent}{before}{statement.keyword}:{after}"
        else:
            before += f"for {statement.variable.id} in " if statement.variable else f"{statement.keyword} "
            head = self.expression(statement.value, indent, before, f":{after}")
        return f"{head}\n{self.statements(statement.body, indent + _INDENT)}"

    # On one line.

    def flat(self, node: Expr, place: int = _ANY) -> str:
        if type(node) is t.Name:
            self.imports.add(text := node.id)
        elif type(node) is t.Local:
            text = node.id
        elif type(node) is t.Literal:
            text = node.spelling
        else:
            text = _SPELLINGS[type(node)](self, node)
        self.spelled[id(node)] = text = text.join(self._marks(node)) if self.marked else text
        return f"({text})" if place and type(node) in _LOOSE and _tightness(node) < place else text

    def _call(self, node: t.Call) -> str:
        function, arguments = node
        if len(arguments) == 1 and _is_generator(arguments[0]):
            return self.flat(function, _ATOM) + self.flat(arguments[0])
        return f"{self.flat(function, _ATOM)}({', '.join([self.flat(one) for one in arguments])})"

    def _display(self, node: t.Display) -> str:
        brackets, items = node
        comma = "," if len(items) == 1 and brackets == "()" else ""
        return f"{brackets[0]}{', '.join(map(self.flat, items))}{comma}{brackets[1]}"

    def _prefix(self, node: t.Prefix) -> str:
        return _sign(node) + self.flat(node.operand, _OPERANDS[node.operator])

    def _infix(self, node: t.Infix) -> str:
        left, right = _places(node)
        return self.flat(node.left, left) + _joiner(node) + self.flat(node.right, right)

    def _run(self, node: t.Chain | t.Junction | t.Conditional) -> str:
        return " ".join([word + self.flat(part, place) for word, part, place in _clauses(node)])

    def _comprehension(self, node: t.Comprehension) -> str:
        inside = " ".join([word + self.flat(part, place) for word, part, place in _clauses(node)])
        return node.brackets[0] + inside + node.brackets[1]

    # On as many lines as it takes.

    def expression(self, node: Expr, indent: str, before: str = "", after: str = "") -> str:
        self.flat(node)
        return self._fitted(node, indent, before, after)

    def _fitted(self, node: Expr, indent: str, before: str, after: str, place: int = _ANY) -> str:
        """It has been spelled flat. The brackets that `place` calls for may be what its lines are broken in."""
        bracketed = type(node) in _LOOSE and _tightness(node) < place
        text = self.spelled[id(node)]
        line = f"{indent}{before}({text}){after}" if bracketed else indent + before + text + after
        if self.width(line) <= WIDTH:
            return line
        opening, closing = self._marks(node)
        before, after = before + opening, closing + after
        if isinstance(node, t.Chain | t.Junction | t.Conditional):
            return self._in_clauses(node, indent, f"{before}(", f"){after}")
        if bracketed:
            before, after = f"{before}(", f"){after}"
        match node:
            case t.Call(function, (only,)) if _is_generator(only):
                return self._fitted(only, indent, before + self._as_spelled(function, _ATOM), after)
            case t.Call(t.Attribute(t.Call() as made, method), arguments) if self._is_most_of(made, node):
                return self._fitted(made, indent, before, f".{method}({', '.join(map(self.flat, arguments))}){after}")
            case t.Call(function, arguments) if arguments:
                return self._in_items(arguments, indent, f"{before}{self.flat(function, _ATOM)}(", f"){after}", "")
            case t.Display(brackets, items) if items:
                comma = "," if len(items) == 1 and brackets == "()" else ""
                return self._in_items(items, indent, before + brackets[0], brackets[1] + after, comma)
            case t.Comprehension(brackets):
                return self._in_clauses(node, indent, before + brackets[0], brackets[1] + after)
            case t.Keyword(name, value):
                return self._fitted(value, indent, f"{before}{name}=", after)
            case t.Lambda(_, body):
                return self._fitted(body, indent, before + _parameters(node), after)
            case t.Prefix(sign, operand):
                return self._fitted(operand, indent, before + _sign(node), after, _OPERANDS[sign])
            case t.Attribute(value, name):
                return self._fitted(value, indent, before, f".{name}{after}", _ATOM)
            case t.Subscript(value, key):
                return self._fitted(value, indent, before, f"[{self.flat(key)}]{after}", _ATOM)
            case t.Infix(left, _, right):
                places = _places(node)
                if self._is_most_of(left, node):
                    return self._fitted(
                        left, indent, before, _joiner(node) + self.flat(right, places[1]) + after, places[0]
                    )
                return self._fitted(
                    right, indent, before + self.flat(left, places[0]) + _joiner(node), after, places[1]
                )
        return line

    def _as_spelled(self, node: Expr, place: int) -> str:
        text = self.spelled[id(node)]
        return f"({text})" if type(node) in _LOOSE and _tightness(node) < place else text

    def _is_most_of(self, part: Expr, whole: Expr) -> bool:
        return 2 * self.width(self.spelled[id(part)]) >= self.width(self.spelled[id(whole)])

    def _is_too_long(self, node: Expr, before: str) -> bool:
        return self.width(before + self.spelled[id(node)]) > WIDTH

    def _in_items(self, items: tuple[Expr, ...], indent: str, before: str, after: str, comma: str) -> str:
        deeper = indent + _INDENT
        inside = deeper + ", ".join([self.spelled[id(item)] for item in items]) + comma
        if self.width(inside) > WIDTH:
            if len(items) == 1 and isinstance(items[0], t.Call | t.Display | t.Comprehension):
                return self._fitted(items[0], indent, before, comma + after)  # the two pairs of brackets share lines
            lines = [self._fitted(item, deeper, "", ",") for item in items]
            inside = "\n".join(self._packed(items, lines, deeper) if type(items[0]) is t.Keyword else lines)
        return f"{indent}{before}\n{inside}\n{indent}{after}"

    def _packed(self, items: tuple[Expr, ...], lines: list[str], indent: str) -> list[str]:
        """Short named arguments share a line."""
        packed: list[str] = []
        is_open = False
        for item, line in zip(items, lines, strict=True):
            is_plain = isinstance(item, t.Keyword) and not isinstance(item.value, t.Lambda | t.Symbol)
            is_short = is_plain and self.width(self.spelled[id(item)]) <= _SHORT
            if is_open and is_short and self.width(joined := f"{packed[-1]} {line[len(indent) :]}") <= WIDTH:
                packed[-1] = joined
            else:
                packed.append(line)
            is_open = is_short
        return packed

    def _in_clauses(self, node: "_InClauses", indent: str, before: str, after: str) -> str:
        deeper, clauses = indent + _INDENT, _clauses(node)
        inside = deeper + " ".join([word + self._as_spelled(part, place) for word, part, place in clauses])
        if self.width(inside) > WIDTH:
            match node:
                case t.Comprehension(test=t.Junction("and") as test) if self._is_too_long(test, f"{deeper}if "):
                    (_, first, place), *others = _clauses(test)
                    clauses[-1:] = [("if ", first, place), *others]
            inside = "\n".join([self._fitted(part, deeper, word, "", place) for word, part, place in clauses])
        return f"{indent}{before}\n{inside}\n{indent}{after}"


_InClauses = t.Chain | t.Junction | t.Conditional | t.Comprehension
_SPELLINGS: dict[type, Callable[[_Printer, Any], str]] = {
    t.Symbol: lambda printer, node: printer.names[node],
    t.Attribute: lambda printer, node: f"{printer.flat(node.value, _ATOM)}.{node.name}",
    t.Subscript: lambda printer, node: f"{printer.flat(node.value, _ATOM)}[{printer.flat(node.key)}]",
    t.Call: _Printer._call,
    t.Keyword: lambda printer, node: f"{node.name}={printer.flat(node.value)}",
    t.Display: _Printer._display,
    t.Prefix: _Printer._prefix,
    t.Infix: _Printer._infix,
    t.Chain: _Printer._run,
    t.Junction: _Printer._run,
    t.Conditional: _Printer._run,
    t.Lambda: lambda printer, node: _parameters(node) + printer.flat(node.body),
    t.Comprehension: _Printer._comprehension,
}
"""Names and literals are most of the nodes, so `flat` spells them without a call."""


def _tightness(node: Expr) -> int:
    if isinstance(node, t.Infix):
        return _INFIXES.get(node.operator, _COMPARISON)
    if isinstance(node, t.Prefix):
        return _ATOM if node.operator == "*" else _PREFIXES[node.operator]
    if isinstance(node, t.Junction):
        return _AND if node.operator == "and" else _OR
    return _COMPARISON if isinstance(node, t.Chain) else _ANY


def _places(node: t.Infix) -> tuple[int, int]:
    """Arithmetic groups to the left, and comparisons do not group."""
    own = _INFIXES.get(node.operator)
    return (_BITS, _BITS) if own is None else (own, own + 1)


def _clauses(node: _InClauses) -> list[tuple[str, Expr, int]]:
    """Each part, after the word that a line can start with."""
    if isinstance(node, t.Junction):  # an `and` in an `or` is bracketed too, for the reader
        return [(f"{node.operator} " if at else "", part, _NOT) for at, part in enumerate(node.operands)]
    if isinstance(node, t.Comprehension):
        loops = [(f"for {variable.id} in ", source, _OR) for variable, source in node.loops]
        return [("", node.element, _ANY), *loops, *[("if ", node.test, _OR)] * (node.test != t.TRUE)]
    if isinstance(node, t.Conditional):
        return [("", node.then, _OR), ("if ", node.test, _OR), ("else ", node.otherwise, _ANY)]
    words = ("", *(f"{sign} " for sign in node.operators))
    return [(word, part, _BITS) for word, part in zip(words, node.operands, strict=True)]


def _is_generator(node: Expr) -> bool:
    return type(node) is t.Comprehension and node.brackets == "()"


def _sign(node: t.Prefix) -> str:
    return f"{node.operator} " if node.operator.isalpha() else node.operator


def _joiner(node: t.Infix) -> str:
    return ": " if node.operator == ":" else f" {node.operator} "


def _parameters(node: t.Lambda) -> str:
    return f"lambda {', '.join([parameter.id for parameter in node.parameters])}: "


def _docstring(text: str) -> str:
    return f'""{string(text).spelling}""'


@cache
def _import_order(name: str) -> tuple[int, str]:
    return (0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2), name.lower()


def unique(name: str, taken: set[str]) -> str:
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    taken.add(found)
    return found

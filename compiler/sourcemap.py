"""Which stretch of a card's Python each phrase of its text became.

The emitters know nothing of this, and an ordinary compile pays nothing for it. A scope that takes notes stands in for
theirs. It notes the Python that each node of the IR gives, and the printer says where that ends up.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, cast

from cardc.compiler.compile import Compiled, Compiler
from cardc.compiler.lower.events.patterns import Pattern
from cardc.compiler.lower.scope import Scope
from cardc.compiler.lower.values import Value
from cardc.compiler.python import tree as t
from cardc.compiler.python.printer import Stretch, locate
from cardc.dsl.ast.base import Node, span_of
from cardc.dsl.diagnostics import Label
from cardc.dsl.parser.passage import Passage
from cardc.dsl.sources.model import CardSource


class Link(NamedTuple):
    node: Node
    at: Label
    code: tuple[Stretch, ...]


class Mapped(NamedTuple):
    compiled: Compiled
    links: list[Link]
    """Outer phrases come before those inside them."""
    definitions: dict[Passage, Stretch]
    """The functions and constants of each paragraph that has any of its own."""


@dataclass(eq=False)
class _Note:
    """The Python that lowering one node gave. `at` is None for one whose words are not on the card."""

    node: Node
    at: Label | None
    python: list[object] = field(default_factory=list)


def compile_mapped(compiler: Compiler, card: CardSource) -> Mapped:
    taken: list[_Note] = []
    scope = type("Noting", (_NotingScope,), {"notes": taken, "open_notes": [], "copies": {}})
    (done,) = compiler.lowered([card], scope)
    if not (compiled := Compiled.of(done)).ok:
        return Mapped(compiled, [], {})
    sections = done.module.sections
    wanted = {id(one): one for note in taken for one in note.python}
    wanted |= {id(one): one for section in sections for one in section.definitions}
    found = dict(zip(wanted, locate(done.module.docstring, sections, [*wanted.values()]), strict=True))

    def stretches(python: list[Any]) -> tuple[Stretch, ...]:
        return _merged([stretch for one in python for stretch in found[id(one)]])

    links: dict[int, Link] = {}
    for note in taken:
        if note.at and (code := stretches(note.python)):
            links.setdefault(id(note.node), Link(note.node, note.at, code))
    passages = [paragraph.passage for face in compiled.ir.faces for paragraph in face.paragraphs]
    defined = zip(passages, (stretches(section.definitions) for section in sections), strict=False)
    return Mapped(compiled, [*links.values()], {one: (code[0][0], code[-1][1]) for one, code in defined if code})


class _NotingScope(Scope):
    notes: list[_Note]
    open_notes: list[_Note]
    copies: dict[int, object]

    def emit(self, item: Node, *arguments: Any) -> Any:
        return self._noting(item, super().emit, *arguments)

    def ref(self, item: Node) -> Value:
        value: Value = self._noting(item, super().ref)
        return value

    def write(self, statement: t.Statement) -> None:
        """Its expression is noted too, as that is all that is left of a statement that is joined to another."""
        written: list[object] = [statement]
        if isinstance(statement, t.Line | t.Assign | t.Block) and statement.value is not None:
            statement.value = self._own(statement.value, written)
        for note in self.open_notes:
            note.python += written
        super().write(statement)

    def _noting(self, item: Node, emit: Callable[..., Any], *arguments: Any) -> Any:
        span, defined = None if self.foreign else span_of(item), {*map(id, self._definitions())}
        self.notes.append(note := _Note(item, span and self.passage.label(span)))
        self.open_notes.append(note)
        try:
            result = self._own(emit(item, *arguments), note.python)
        finally:
            self.open_notes.pop()
        note.python += [one for one in self._definitions() if id(one) not in defined]
        return result

    def _definitions(self) -> Iterator[object]:
        return iter(self.module.sections[-1].definitions)

    def _own(self, result: Any, noted: list[object]) -> Any:
        """An emitter's result, with each of its expressions noted. Templates share theirs, so these are copies."""
        match result:
            case Value(code):
                return replace(result, code=self._own(code, noted))
            case Pattern(_, tests):
                return result._replace(tests=tuple(self._own([*tests], noted)))
            case list():
                return [self._own(one, noted) for one in result]
            case dict():
                return {name: self._own(one, noted) for name, one in result.items()}
            case t.Junction(_, operands) if id(result) not in self.copies:
                result = result._replace(operands=tuple(self._own([*operands], [])))
            case t.Call(t.Name("bool"), arguments) if id(result) not in self.copies:
                result = result._replace(arguments=tuple(self._own([*arguments], [])))
            case tuple() if id(result) not in self.copies:
                result = cast("Any", result)._make(result)
        if isinstance(result, tuple):
            self.copies[id(result)] = result
            noted += _remains(result)
        return result


def _remains(code: object) -> list[object]:
    """An expression, and the parts that are all that is left of it once it is joined to another or tested."""
    match code:
        case t.Junction(_, parts) | t.Call(t.Name("bool"), parts):
            return [code, *(one for part in parts for one in _remains(part))]
    return [code]


def _merged(stretches: list[Stretch]) -> tuple[Stretch, ...]:
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)

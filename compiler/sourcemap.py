"""Which stretch of a card's Python each phrase of its text became.

The emitters know nothing of this, and an ordinary compile pays nothing for it. A scope that takes notes stands in for
theirs, and what each node gave is then found in the finished module, token by token, as wrapping has moved it about.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardc.compiler import ir
from cardc.compiler.compile import Compiled, Compiler
from cardc.compiler.lower.scope import Function, Module, Scope, Value
from cardc.dsl.ast.base import Node, span_of
from cardc.dsl.diagnostics import Label
from cardc.dsl.parser.passage import Passage
from cardc.dsl.sources.model import CardSource

Stretch = tuple[int, int]
"""Offsets into the module's text, or into its list of tokens."""

# A comma before a closing bracket is no token, as wrapping adds one.
_TOKEN = re.compile(r'^#.*|""".*"""|"(?:[^"\\]|\\.)*"|\w+|,(?!\s*[)\]}])|[^\s,]', re.MULTILINE)
_TEST = re.compile(r"if (.*):|did\w* = bool\((.*)\)|did\w* = (.*)")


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


def compile_mapped(compiler: Compiler, card: CardSource) -> Mapped:
    module = _NotingModule()
    compiled = compiler.compile(card, module)
    if not compiled.ok:
        return Mapped(compiled, [], {})
    finder = _Finder(compiled.python, module)
    links: list[Link] = []
    definitions: dict[Passage, Stretch] = {}
    passages = list(module.paragraphs)
    # The last definition is the card itself.
    starts = [*(module.paragraphs[passage].first for passage in passages), len(module.definitions) - 1]
    for passage, start, end in zip(passages, starts, starts[1:], strict=False):
        if start < end:
            whole = (finder.definitions[start][0], finder.definitions[end - 1][1])
            definitions[passage] = finder.offsets(whole)
            for note in module.paragraphs[passage].inner:
                links += finder.links(note, passage, [[whole]])
    return Mapped(compiled, links, definitions)


@dataclass(eq=False)
class _Note:
    """What emitting one node gave. `node` is None for one whose words are not on the card."""

    node: Node | None
    first: int
    last: int = 0
    """It made the module's definitions `first:last`."""
    expressions: list[str] = field(default_factory=list)
    statements: list[Stretch] = field(default_factory=list)
    inner: list["_Note"] = field(default_factory=list)


@dataclass
class _NotingModule(Module):
    paragraphs: dict[Passage, _Note] = field(default_factory=dict)
    open_notes: list[_Note] = field(default_factory=list)
    written: list[tuple[Function | None, str, _Note]] = field(default_factory=list)
    bodies: dict[int, Function | None] = field(default_factory=dict)

    def scope(self, face: ir.Face, passage: Passage, ability: ir.BoundAbility) -> Scope:
        self.open_notes = [self.paragraphs.setdefault(passage, _Note(None, len(self.definitions)))]
        return _NotingScope(self, face, passage, ability, "ability")


class _NotingScope(Scope):
    module: _NotingModule

    def emit(self, item: Node, *arguments: Any) -> Any:
        return self._noting(item, super().emit, *arguments)

    def ref(self, item: Node) -> Value:
        value: Value = self._noting(item, super().ref)
        return value

    def line(self, code: str) -> None:
        super().line(code)
        self.module.written.append((self.function, code, self.module.open_notes[-1]))

    def define(self, hint: str, signature: str, text: str, write: Callable[[Scope], None]) -> str:
        functions: list[Function | None] = []

        def noting_write(inner: Scope) -> None:
            functions.append(inner.function)
            write(inner)

        name = super().define(hint, signature, text, noting_write)
        self.module.bodies[len(self.module.definitions) - 1] = functions[-1]
        return name

    def _noting(self, item: Node, emit: Callable[..., Any], *arguments: Any) -> Any:
        module = self.module
        note = _Note(None if self.foreign else item, len(module.definitions))
        module.open_notes[-1].inner.append(note)
        module.open_notes.append(note)
        try:
            result = emit(item, *arguments)
        finally:
            module.open_notes.pop()
        note.expressions, note.last = list(_code_in(result)), len(module.definitions)
        return result


def _code_in(result: object) -> Iterator[str]:
    if isinstance(result, str | Value):
        yield result if isinstance(result, str) else result.code
    elif isinstance(result, list | tuple):
        for part in result:
            yield from _code_in(part)


class _Finder:
    def __init__(self, python: str, module: _NotingModule) -> None:
        self._found = list(_TOKEN.finditer(python))
        self._tokens = [token[0] for token in self._found]
        self._owners: dict[Stretch, list[_Note]] = {}
        self._path: list[_Note] = []
        self.definitions: list[Stretch] = []
        starts, at = [token.start() for token in self._found], 0
        for text in module.definitions:
            at = python.index(text, at)
            self.definitions.append((bisect_left(starts, at), bisect_left(starts, at + len(text))))
        for index, body in module.bodies.items():
            self._place_statements(self.definitions[index], [w[1:] for w in module.written if w[0] is body])

    def offsets(self, tokens: Stretch) -> Stretch:
        return self._found[tokens[0]].start(), self._found[tokens[1] - 1].end()

    def links(self, note: _Note, passage: Passage, around: list[list[Stretch]]) -> list[Link]:
        """`around` is where its expressions may stand, likeliest first."""
        own = [found for code in note.expressions if (found := self._place_expression(code, note, around))]
        made = self.definitions[note.first : note.last]
        self._path.append(note)
        inside = [[*own, *note.statements], made, *around]
        links = [link for inner in note.inner for link in self.links(inner, passage, inside)]
        self._path.pop()
        note.statements += [statement for inner in note.inner for statement in inner.statements]
        code = _merged([*own, *note.statements, *made])
        if note.node is None or not code or not (span := span_of(note.node)):
            return links
        link = Link(note.node, passage.label(span), tuple(map(self.offsets, code)))
        return [link, *(other for other in links if other.node is not link.node)]

    def _place_statements(self, function: Stretch, written: list[tuple[str, _Note]]) -> None:
        at, end = function
        for code, note in written:
            test = _TEST.fullmatch(code)  # all that is left of a line that tidying has joined to another
            for wanted in (code, test[test.lastindex or 0]) if test else (code,):
                if found := next(self._occurrences(wanted, (at, end)), None):
                    note.statements.append(found)
                    at = found[1]
                    break

    def _place_expression(self, code: str, note: _Note, around: list[list[Stretch]]) -> Stretch | None:
        if len(_TOKEN.findall(code)) <= 3:  # `2` or `ctx.you` would be found almost anywhere
            around = [next(filter(None, around))]
        for stretches in around:
            for found in (found for stretch in stretches for found in self._occurrences(code, stretch)):
                owners = self._owners.setdefault(found, [])
                if all(owner in self._path or owner.node is note.node for owner in owners):
                    owners.append(note)
                    return found
        return None

    def _occurrences(self, code: str, within: Stretch) -> Iterator[Stretch]:
        wanted, tokens = _TOKEN.findall(code), self._tokens
        for at in range(within[0], within[1] - len(wanted) + 1) if wanted else ():
            if tokens[at] == wanted[0] and tokens[at : at + len(wanted)] == wanted:
                yield at, at + len(wanted)


def _merged(stretches: list[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged

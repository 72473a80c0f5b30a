"""Where code is being written, and what is in reach there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import breakable, call, docstring, literal, wrapped
from cardc.compiler.python.tidy import tidied
from cardc.dsl.ast.base import Node, Sort, span_of
from cardc.dsl.ast.refs import Each
from cardc.dsl.diagnostics import Code
from cardc.dsl.parser.passage import Passage
from cardc.dsl.sources.limits import CARD_PHRASES

F = TypeVar("F", bound=Callable[..., Any])
EMITTERS: dict[type[Node], Callable[..., Any]] = {}
PARTS: set[type[Node]] = set()
RESOLVER = "async def {}(ctx: Context) -> None:"
_TYPES = {
    "object": "list[GameObject]",
    "player": "list[Player]",
    "any": "list[Entity]",
    "number": "int",
    "bool": "bool",
}
_KEPT = {"object": "kept_objects", "player": "kept_players", "any": "kept_entities", "number": "kept_number"}
_EMPTY = {"number": "0", "bool": "False"}


def emits(*kinds: type[Node]) -> Callable[[F], F]:
    def register(emitter: F) -> F:
        EMITTERS.update(dict.fromkeys(kinds, emitter))
        return emitter

    return register


def reads(*kinds: type[Node]) -> None:
    """Say that these need no emitter, as that of the node which holds them reads them."""
    PARTS.update(kinds)


@dataclass(slots=True)
class Value:
    """An expression. Objects and players are a list of them, unless it is known to be exactly `one`."""

    code: str
    sort: Sort | str
    one: bool = False
    on_use: Callable[[], None] | None = None
    gathered: bool = False
    """It holds what every round of an earlier loop gave."""

    @property
    def many(self) -> str:
        return f"[{self.code}]" if self.one else self.code


YOU = Value("ctx.you", "player", True)
SOURCE = Value("ctx.source", "object", True)


@dataclass
class Module:
    definitions: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=lambda: {"CARD"})
    constants: dict[str, str] = field(default_factory=dict)
    own_subtypes: dict[str, str] = field(default_factory=dict)
    """Those that the author declared, which the runtime's lists lack, each with its card type."""
    phrases: int = 0

    def constant(self, hint: str, code: str) -> str:
        if code not in self.constants:
            self.constants[code] = name = unique(_capitals(hint), self.names)
            self.definitions.append(wrapped(f"{name} = {code}"))
        return self.constants[code]

    def scope(self, face: ir.Face, passage: Passage, ability: ir.BoundAbility) -> Scope:
        """Where one ability is written. The source map puts a subclass in its place."""
        return Scope(self, face, passage, ability, "ability")


@lru_cache(maxsize=1024)
def _capitals(hint: str) -> str:
    return re.sub(r"[^A-Z0-9]+", "_", hint.upper())


def unique(name: str, taken: set[str]) -> str:
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    taken.add(found)
    return found


@dataclass
class Function:
    lines: list[str] = field(default_factory=list)
    prologue: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    depth: int = 1
    loop_tops: list[int] = field(default_factory=list)
    """For each loop being written, the blank line that starts its body."""
    inner_top: int | None = None
    """While a function for each player is being written inside this one, the blank line that starts its body."""
    steps: int = 0
    declared: dict[str, tuple[int, str]] = field(default_factory=dict)
    """For each local that was given its type where it starts empty, that line, and how it reads without the type."""

    def start_with(self, top: int, code: str) -> None:
        """Put a statement at the start of the block whose blank line is `top`, unless it is there."""
        header = self.lines[top - 1]
        line = f"{header[: len(header) - len(header.lstrip())]}    {code}\n"
        self.lines[top] += line * (line not in self.lines[top])


class Scope:
    def __init__(self, module: Module, face: ir.Face, passage: Passage, ability: ir.BoundAbility, stem: str) -> None:
        self.module, self.face, self.passage, self.ability, self.stem = module, face, passage, ability, stem
        self.text = passage.printed
        self.keyword = ""
        self.foreign = False
        """The nodes came from a declaration, so their spans are not this passage's."""
        self.granted = False
        """The ability is another object's: a token's, an emblem's, or one that an effect gives."""
        self.gained = False
        """An effect gives the ability, so it cannot be characteristic-defining (CR 604.3a)."""
        self.grants_to_itself = False
        """It is an exception to the card's own copy effect, so the card's name still means the source."""
        self.has_chosen = False
        """The colour or type "of your choice" in this instruction has been asked for."""
        self.home: str | None = None
        """The zone that all its standing abilities work in, for an emblem (CR 114.4)."""
        self.x: str | None = None
        self.noted: dict[int, str] = {}
        """The function for each amount that is measured as the spell is cast."""
        self.past = False
        """The event whose roles are being tested is an earlier one."""
        self.link = ""
        """Names the abilities that see what this one exiles, if they are not the card's printed ones (CR 607.1)."""
        self.own_cost = False
        """`link` also names the cost of the keyword being written, which its other abilities ask about (CR 607.2i)."""
        self.replacing: Node | None = None
        self.actor = YOU
        self.values: dict[object, Value] = {}
        self.outer: Scope | None = None
        self.function: Function | None = None
        self.nesting = 0
        self.shown_by: dict[int, Node | None] = {}
        """For a step whose doing shows whether an offer was taken, that offer. None where the step's doers are known."""

    def asked_of(self, effect: Node, product: ir.Product) -> Referent | None:
        """What later words ask of whether the instruction was done, or who did it."""
        if (offer := self.shown_by.get(id(effect), effect)) is None:
            return None if product == "doers" else self.ability.defined(effect, product)
        return self.ability.defined(offer, product) or self.ability.defined(effect, product)

    def emit(self, item: Node, *arguments: Any) -> Any:
        try:
            self.module.phrases += 1  # one that emits a part twice doubles the work each time that it is nested
            if self.module.phrases > CARD_PHRASES:
                raise Problem(Code.LIMIT, f"this card's Python comes to more than {CARD_PHRASES:,} phrases")
            if (emitter := EMITTERS.get(type(item))) is None:
                raise unsupported("this wording in this place")
            return emitter(item, self, *arguments)
        except Problem as problem:
            problem.place(item)
            raise

    def ref(self, item: Node) -> Value:
        referent = self.ability.defined(item, "mention")
        if referent is not None and (known := self.find(referent)):
            return known
        value: Value = self.emit(item)
        if (
            referent is not None
            and self.function
            and ("await" in value.code or (referent.used and re.search(r"[(\[]", value.code)))
        ):
            value = self.assign(referent, noun_name(referent), value)
        return value

    def code(self, item: Node, *arguments: Any) -> str:
        return str(self.emit(item, *arguments))

    def but(self, **changes: Any) -> Scope:
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__ | changes
        return other

    def expression(self, **changes: Any) -> Scope:
        """A scope in which no statement can be written: a lambda or a comprehension."""
        return self.but(function=None, values=dict(self.values), **changes)

    def detached(self) -> Scope:
        """A scope for code that runs later. What it uses from this one is handed over with `ctx.keep`."""
        return self.but(function=None, values={}, outer=self, actor=YOU, nesting=0, replacing=None, noted={})

    def variable(self, sort: str) -> tuple[str, Scope]:
        name = ("p" if sort == "player" else "o") + (str(self.nesting + 1) if self.nesting else "")
        return name, self.expression(nesting=self.nesting + 1)

    def find(self, key: object) -> Value | None:
        if (value := self.values.get(key)) is not None:
            if value.on_use is not None:
                value.on_use()
            return value
        if self.outer is None or (value := self.outer.find(key)) is None:
            return None
        self.values[key] = kept = self.capture(value)
        if value.one and isinstance(getattr(key, "node", None), Each):  # the one that a loop has got to
            self.values[key] = Value(f"{kept.code}[0]", value.sort, one=True)
        return self.values[key]

    def capture(self, value: Value) -> Value:
        assert self.outer is not None
        if self.outer.function is None or value.sort not in _KEPT:
            raise unsupported("a reference that has to be remembered from here")
        name = value.code if value.code.isidentifier() else unique("that", self.outer.function.names)
        keep = f"ctx.keep({name}={value.code})"
        if [line.lstrip() for line in self.outer.function.lines[-1:]] != [keep]:
            self.outer.line(keep)
        return Value(f'ctx.{_KEPT[value.sort]}("{name}")', value.sort)

    def value_of(self, referent: Referent) -> Value:
        if known := self.find(referent):
            return known
        if referent.parts:
            return Value(f"[{', '.join(f'*{self.value_of(part).many}' for part in referent.parts)}]", referent.sort)
        if referent.origin == "cost":
            return Value(f'ctx.kept_objects("{referent.word}")', "object")
        if referent.origin == "linked":
            return Value(self.exiled_cards, "object")
        if referent.origin != "mention":
            raise unsupported("a reference to this here")
        return self.expression().ref(referent.node)

    @property
    def exiled_cards(self) -> str:
        return call("exiled_with", "ctx.source", *[literal(self.link)] * bool(self.link))

    def quote(self, item: Node, otherwise: str) -> str:
        span = None if self.foreign else span_of(item)
        return self.passage.quote(span) if span else otherwise

    def line(self, code: str) -> None:
        if self.function is None:
            raise unsupported("a choice or an action in this place")
        self.function.lines.append("    " * self.function.depth + code)

    def local(self, hint: str) -> str:
        if self.function is None:
            raise unsupported("a choice or an action in this place")
        return unique(hint, self.function.names)

    def assign(self, key: object, hint: str, value: Value) -> Value:
        name = self.local(hint)
        self.line(f"{name} = {value.code}")
        self.values[key] = Value(name, value.sort, value.one)
        return self.values[key]

    def start_list(self, hint: str, sort: str) -> Value:
        """A local for objects or players to be added to."""
        name = self.local(hint)
        assert self.function is not None
        self.function.declared[name] = len(self.function.lines), f"{'    ' * self.function.depth}{name} = []"
        self.line(f"{name}: {_TYPES[sort]} = []")
        return Value(name, sort)

    def drop_unless_used(self, key: object) -> None:
        """Hold back the assignment just written until something reads it."""
        assert self.function is not None
        lines, slot = self.function.lines, len(self.function.lines) - 1
        line, lines[slot] = lines[slot], ""
        self.values[key].on_use = lambda: lines.__setitem__(slot, line)

    @contextmanager
    def block(self, header: str, *, once: bool = False, again: str = "") -> Iterator[None]:
        """An indented block. A local set inside it and used after it is given a value for when it does not run.

        `once` is for a loop over a list that has at most one item. `again` names the local without which a loop ends,
        after it has gathered what that pass gave.
        """
        self.line(header)
        function, before = self.function, set(self.values)
        assert function is not None
        function.depth += 1
        if repeats := header.startswith("for ") and not once:
            function.loop_tops.append(len(function.lines))
            function.lines.append("")
        with self._never_empty(function):
            yield
        if repeats:
            function.loop_tops.pop()
        self._let_out(before, function, header.startswith("for "))
        if again:
            with self.block(f"if not {again}:"):
                self.line("break")
        function.depth -= 1

    @contextmanager
    def inner_function(self, header: str) -> Iterator[None]:
        """A function that is run for several players. A local used after it holds what all the runs gave it."""
        self.line(header)
        function, before = self.function, set(self.values)
        assert function is not None
        outer, top = (function.inner_top, function.loop_tops), len(function.lines)
        function.inner_top, function.loop_tops = top, []
        function.lines.append("")
        function.depth += 1
        with self._never_empty(function):
            yield
        function.inner_top, function.loop_tops = outer
        self._let_out(before, function, True, top)
        function.depth -= 1

    @contextmanager
    def _never_empty(self, function: Function) -> Iterator[None]:
        """Some instructions need no code: a target is chosen long before the ability resolves."""
        start = len(function.lines)
        yield
        if len(function.lines) == start:
            self.line("pass")

    def _let_out(self, before: set[object], function: Function, gathered: bool, from_inner: int | None = None) -> None:
        for key in [key for key in self.values if key not in before]:
            value = self.values.pop(key)
            if value.code.isidentifier() and not value.one:
                self.values[key] = _escaping(value, function, gathered, from_inner)

    def define(self, hint: str, signature: str, text: str, write: Callable[[Scope], None]) -> str:
        """Write a module-level function. `signature` has a `{}` for its name."""
        name, function = unique(hint, self.module.names), Function(names={"ctx", "event"})
        write(inner := self.but(function=function, values=dict(self.values), nesting=0))
        inner.values.clear()  # some lead back to the scope, and the cycle would keep the whole card in memory
        body = [
            f"    {docstring(text)}",
            *tidied([*function.prologue, *filter(None, "\n".join(function.lines).split("\n"))]),
        ]
        self.module.definitions.append("\n".join([signature.format(name), *body]))
        return name

    def check(self, hint: str, condition: Node) -> str:
        """A function that tests a condition."""

        def write(inner: Scope) -> None:
            inner.line(f"return {breakable(inner.expression().code(condition))}")

        return self.define(
            f"{self.stem}_{hint}", "def {}(ctx: Context) -> bool:", self.quote(condition, self.text), write
        )


def _escaping(value: Value, function: Function, loop: bool, from_inner: int | None) -> Value:
    name = f"all_{value.code}" if loop else value.code
    slot, indent = len(function.lines), "    " * function.depth
    function.lines.append("")
    top = function.loop_tops[-1] if function.loop_tops else None
    home, empty = function.inner_top, _EMPTY.get(value.sort, "[]")

    def on_use() -> None:
        declaration = f"{name}: {_TYPES[value.sort]} = {empty}"
        if home is not None:
            function.start_with(home, declaration)
        elif f"    {declaration}" not in function.prologue:
            function.prologue.append(f"    {declaration}")
        if name in function.declared:  # Python allows a name one annotation
            at, untyped = function.declared[name]
            function.lines[at] = untyped
        if from_inner is not None:
            function.start_with(from_inner, f"nonlocal {name}")
        if top is not None:  # or it would keep its value from the time before
            function.start_with(top, f"{name} = {empty}")
        if loop:
            function.lines[slot] = f"{indent}{name} {'|=' if value.sort == 'bool' else '+='} {value.code}"
        if value.on_use is not None:
            value.on_use()

    return Value(name, value.sort, on_use=on_use, gathered=loop or value.gathered)


def noun_name(referent: Referent) -> str:
    common = ("card", "spell", "creature", "land", "artifact", "enchantment", "permanent", "opponent", "player")
    noun = "recipient" if referent.sort == "any" else next((n for n in common if n in referent.nouns), "thing")
    return noun + "s" * bool(referent.plural)

"""Where code is being written, and what is in reach there."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.lower.function import Function, add_once
from cardc.compiler.lower.module import Module
from cardc.compiler.lower.naming import first_instruction, name_from, noun_name, snake_case, what_it_does
from cardc.compiler.lower.values import SOURCE, TYPES, YOU, Value, ValueSort
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.building import call, list_of, negation, spread, string
from cardc.compiler.python.printer import unique
from cardc.compiler.python.quoting import py
from cardc.compiler.python.simplify import simplified
from cardc.compiler.python.tree import (
    CTX,
    EVENT,
    NONE,
    Assign,
    Attribute,
    Block,
    Call,
    Def,
    Expr,
    Gap,
    Keyword,
    Line,
    Local,
    Name,
    Signature,
    Statement,
    Symbol,
    waits,
)
from cardc.dsl.ast.base import Node, span_of
from cardc.dsl.ast.conditions import Negated
from cardc.dsl.ast.flow import Does
from cardc.dsl.ast.refs import Each
from cardc.dsl.ast.replacements import Replace
from cardc.dsl.diagnostics import Code
from cardc.dsl.parser.passage import Passage
from cardc.dsl.sources.limits import CARD_PHRASES

F = TypeVar("F", bound=Callable[..., Any])
EMITTERS: dict[type[Node], Callable[..., Any]] = {}
PARTS: set[type[Node]] = set()
_CONTEXT = (CTX, Name("Context"))
RESOLVER = Signature((_CONTEXT,), NONE, is_async=True)
_KEPT = {"object": "kept_objects", "player": "kept_players", "any": "kept_entities", "number": "kept_number"}


def emits(*kinds: type[Node]) -> Callable[[F], F]:
    def register(emitter: F) -> F:
        EMITTERS.update(dict.fromkeys(kinds, emitter))
        return emitter

    return register


def reads(*kinds: type[Node]) -> None:
    """Say that these need no emitter, as that of the node which holds them reads them."""
    PARTS.update(kinds)


class Scope:
    """An emitter changes what is in reach for its parts by passing them a copy, made with `but`."""

    kind: type[Node] = Node
    """Of the innermost ability."""
    keyword = ""
    is_whole_keyword = False
    """The keyword stands for no other ability."""
    foreign = False
    """The nodes came from a declaration, so their spans are not this passage's."""
    token = ""
    """The name of the declared token that they came from, if they did."""
    granted = False
    """The ability is another object's: a token's, an emblem's, or one that an effect gives."""
    gained = False
    """An effect gives the ability, so it cannot be characteristic-defining (CR 604.3a)."""
    grants_to_itself = False
    """It is an exception to the card's own copy effect, so the card's name still means the source."""
    has_chosen = False
    """The colour or type "of your choice" in this instruction has been asked for."""
    home: str | None = None
    """The zone that all its static abilities work in, for an emblem (CR 114.4)."""
    x: Value | None = None
    link = ""
    """Names the abilities that see what this one exiles, if they are not the card's printed ones (CR 607.1)."""
    own_cost = False
    """`link` also names the cost of the keyword being written, which its other abilities ask about (CR 607.2i)."""
    replacing: Replace | None = None
    actor = YOU
    event = EVENT
    """The event that is being tested."""
    past = False
    """It is an earlier one, whose parties are taken as they were."""
    is_measuring = False
    """What a noun phrase stands for is only counted or measured."""
    tested: ValueSort = "object"
    """The sort of the thing that a filter is being asked of."""
    tests_earlier_spell = False
    """That thing is the spell of an earlier event, which may be the one that became this permanent."""
    costed = SOURCE.code
    """The spell whose cost is being worked out."""
    outer: Scope | None = None
    """For code that runs later, the scope that set it up."""
    function: Function | None = None
    locals: Collection[str] = ()
    """Those of the function that the code stands in."""
    variables: tuple[str, ...] = ()
    """Those of the lambdas and comprehensions that it stands in."""

    def __init__(self, module: Module, face: ir.Face, passage: Passage, ability: ir.BoundAbility) -> None:
        self.module, self.face, self.passage, self.ability = module, face, passage, ability
        self.text = passage.printed
        self.values: dict[object, Value] = {}
        self.noted: dict[int, Symbol] = {}
        """The function for each amount that is measured as the spell is cast."""
        self.watchers: dict[int, Symbol] = {}
        """The function for each "for as long as" that can be asked while the ability waits to resolve."""
        self.shown_by: dict[int, Node | None] = {}
        """For a step whose doing shows whether an offer was taken, that offer. None once its doers have been noted."""

    def but(self, **changes: Any) -> Scope:
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__ | changes
        return other

    def expression(self, **changes: Any) -> Scope:
        """A scope in which no statement can be written: a lambda or a comprehension."""
        return self.but(function=None, values=dict(self.values), **changes)

    def detached(self) -> Scope:
        """A scope for code that runs later. What it uses from this one is handed over with `ctx.keep`."""
        return self.but(
            function=None,
            values={},
            outer=self,
            actor=YOU,
            locals=(),
            variables=(),
            replacing=None,
            noted={},
            is_whole_keyword=False,
        )

    def variable(self, sort: ValueSort, noun: str | None = None) -> tuple[Local, Scope]:
        """For a comprehension. It hides no name that is in reach."""
        name = noun or ("player" if sort == "player" else "one")
        if name in self.locals or name in self.variables:
            name = unique(f"other_{name}".removesuffix("_one"), {*self.locals, *self.variables})
        return Local(name), self.expression(variables=(*self.variables, name), tested=sort, tests_earlier_spell=False)

    def parameter(self, name: str) -> tuple[Local, Scope]:
        """For a lambda."""
        return Local(name), self.expression(variables=(*self.variables, name), tests_earlier_spell=False)

    # Lowering the parts of a node.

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

    def code(self, item: Node, *arguments: Any) -> Expr:
        code: Expr = self.emit(item, *arguments)
        return code

    def ref(self, item: Node) -> Value:
        """What is chosen, or is looked for and then spoken of again, is settled once."""
        referent = self.ability.defined(item, "mention")
        if referent is not None and (known := self.find(referent)):
            return known
        value: Value = self.emit(item)
        if (
            referent is not None
            and self.function
            and (_is_worked_out(value.code) if referent.used else waits(value.code))
        ):
            value = self.assign(referent, noun_name(referent), value)
        return value

    def quote(self, item: Node, otherwise: str) -> str:
        span = None if self.foreign else span_of(item)
        return self.passage.quote(span) if span else otherwise

    def of_event(self, template: str, *holes: Expr) -> Expr:
        """`$0` is the event that is being tested."""
        return py(template, self.event, *holes)

    # What referents stand for.

    def find(self, key: object) -> Value | None:
        if (value := self.values.get(key)) is not None:
            if value.on_use is not None:
                value.on_use()
            return value
        if self.outer is None or (value := self.outer.find(key)) is None:
            return None
        self.values[key] = kept = self.capture(value)
        if value.one and isinstance(getattr(key, "node", None), Each):  # the one that a loop has got to
            self.values[key] = Value(py("$0[0]", kept.code), value.sort, one=True)
        return self.values[key]

    def capture(self, value: Value) -> Value:
        assert self.outer is not None
        if (function := self.outer.function) is None or value.sort not in _KEPT:
            raise unsupported("a reference that has to be remembered from here")
        name = value.code if isinstance(value.code, Local) else function.local("that")
        keep = Line(Call(py("ctx.keep"), (Keyword(name.id, value.code),)))
        if function.body[-1:] != [keep]:
            self.outer.write(keep)
        return Value(py(f"ctx.{_KEPT[value.sort]}($0)", string(name.id)), value.sort)

    def value_of(self, referent: Referent) -> Value:
        if known := self.find(referent):
            return known
        if referent.parts:
            return Value(list_of([spread(self.value_of(part).many) for part in referent.parts]), referent.sort)
        if referent.origin == "cost":
            return Value(py("ctx.kept_objects($0)", string(referent.word)), "object")
        if referent.origin == "linked":
            return Value(self.exiled_cards, "object")
        if referent.origin != "mention":
            raise unsupported("a reference to this here")
        return self.expression().ref(referent.node)

    @property
    def exiled_cards(self) -> Expr:
        return call("exiled_with", CTX, *[string(self.link)] * bool(self.link))

    def asked_of(self, effect: Node, product: ir.Product) -> Referent | None:
        """What later words ask of whether the instruction was done, or of who did it."""
        if (offer := self.shown_by.get(id(effect), effect)) is None:
            return None if product == "doers" else self.ability.defined(effect, product)
        return self.ability.defined(offer, product) or self.ability.defined(effect, product)

    # Statements.

    @property
    def _open(self) -> Function:
        if self.function is None:
            raise unsupported("a choice or an action in this place")
        return self.function

    def write(self, statement: Statement) -> None:
        self._open.write(statement)

    def do(self, code: Expr) -> None:
        self.write(Line(code))

    def local(self, hint: str) -> Local:
        return self._open.local(hint)

    def assign(self, key: object, hint: str, value: Value) -> Value:
        name = self.local(hint)
        self.write(Assign(name, value.code))
        self.values[key] = Value(name, value.sort, value.one)
        return self.values[key]

    def assign_flag(self, key: object, done: Expr) -> None:
        flag = self.assign(key, "did", Value(done, "bool")).code
        assert isinstance(flag, Local)
        self._open.flags.append(flag)

    def assign_if_used(self, key: object, hint: str, value: Value) -> None:
        """The assignment is held back until something reads it."""
        held = self.assign(key, hint, value)
        assignment = self._open.body.pop()
        place = self._open.keep_place()
        held.on_use = lambda: add_once(place, assignment)

    def start_list(self, hint: str, sort: ValueSort) -> Value:
        """A local for objects or players to be added to."""
        name = self.local(hint)
        self._open.started_empty[name] = start = Assign(name, list_of([]), annotation=TYPES[sort])
        self.write(start)
        return Value(name, sort)

    # Blocks. A local that is set inside one and used after it is given a value for when the block does not run.

    def when(self, test: Expr) -> AbstractContextManager[None]:
        return self.block("if", test)

    @contextmanager
    def block(self, keyword: str, value: Expr | None = None) -> Iterator[None]:
        before = set(self.values)
        self.write(block := Block(keyword, value))
        with self._open.inside(block):
            yield
            self._let_out(before, from_loop=False)

    @contextmanager
    def loop(self, variable: Local, over: Expr, *, once: bool = False, again: Local | None = None) -> Iterator[None]:
        """`once` is for a list that has at most one item. Unless `again` is set, a round is the last."""
        function, before = self._open, set(self.values)
        self.write(block := Block("for", over, variable))
        with function.inside(block):
            outer = function.loop_top
            function.loop_top = outer if once else function.keep_place()
            yield
            function.loop_top = outer
            self._let_out(before, from_loop=True)
            if again:
                with self.when(negation(again)):
                    self.write(Line(None, "break"))

    @contextmanager
    def inner_function(self, name: Local, signature: Signature) -> Iterator[None]:
        """One that is run for several players. A local used after it holds what all the runs gave it."""
        function, before = self._open, set(self.values)
        self.write(inner := Def(name, signature))
        with function.inside(inner):
            outer, top = (function.inner_top, function.loop_top), function.keep_place()
            function.inner_top, function.loop_top, function.may_have_asked = top, None, False
            yield
            function.inner_top, function.loop_top = outer
            self._let_out(before, from_loop=True, from_inner=top)

    def _let_out(self, before: set[object], *, from_loop: bool, from_inner: Gap | None = None) -> None:
        for key in [key for key in self.values if key not in before]:
            value = self.values.pop(key)
            if isinstance(value.code, Local) and not value.one:
                self.values[key] = self._open.let_out(value.code, value, from_loop=from_loop, from_inner=from_inner)

    # Functions of the module.

    def name_for(self, item: Node, prefix: str = "", detail: str = "") -> tuple[str, str]:
        """A name from its words, and those words unless the name says them all.

        What has no words on the card is named for its keyword or its token, if any, and by the `detail`.
        """
        if words := self.quote(item, ""):
            name, says_all = name_from(what_it_does(words, self.face.source.name))
            if name:
                return prefix + name, "" if says_all else words
        is_declared = self.foreign and self.text.count(" ") < 3
        declared = name_from(self.keyword or self.token or (self.text if is_declared else ""))[0]
        return prefix + ("_".join(filter(None, [declared, detail])) or snake_case(item)), words

    def define(self, named_for: Node, write: Callable[[Scope], None], decorator: Expr | None = None) -> Symbol:
        """A resolver. A decorator holds its text, so that it needs no docstring."""
        function = Function()
        write(inner := self.but(function=function, locals=function.names, values=dict(self.values), variables=()))
        inner.values.clear()  # some lead back to the scope, and the cycle would keep the whole card in memory
        first = first_instruction(named_for)
        verb = "" if self.is_whole_keyword else snake_case(first.effect if isinstance(first, Does | Replace) else first)
        name = Symbol(self.name_for(first, detail=verb)[0].removeprefix("you_"))
        body = simplified(function.body, function.flags)
        self.module.add(Def(name, RESOLVER, "" if decorator else self.text, decorator, body))
        return name

    def define_as(
        self,
        name: tuple[str, str],
        result: Expr,
        returns: str,
        *parameters: tuple[Local, Expr],
        decorator: Expr | None = None,
    ) -> Symbol:
        """A function of `ctx`, and of any other parameters, that is one expression. `name` is from `name_for`."""
        return self.module.function(
            name[0], Signature((_CONTEXT, *parameters), Name(returns)), name[1], result, decorator
        )

    def check(self, condition: Node) -> Symbol:
        """A function that tests a condition."""
        test = self.expression(locals=(), variables=()).code(condition)
        if isinstance(condition, Negated) and span_of(condition) in (None, span_of(condition.condition)):
            name = self.name_for(condition.condition, "unless_", "condition_holds")
        else:
            name = self.name_for(condition, "if_", "condition_holds")
        return self.define_as(name, test, "bool")


def _is_worked_out(code: Expr) -> bool:
    while isinstance(code, Attribute):
        code = code.value
    return not isinstance(code, Local)

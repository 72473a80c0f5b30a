"""The body of a function, while it is being written."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardc.compiler.lower.values import TYPES, Value, ValueSort
from cardc.compiler.problem import Problem
from cardc.compiler.python.building import ZERO, list_of
from cardc.compiler.python.printer import unique
from cardc.compiler.python.tree import FALSE, Assign, Block, Def, Expr, Gap, Line, Local, Statement, waits
from cardc.dsl.diagnostics import Code

_DEEPEST = 18  # Python refuses more than 20 loops within each other
_EMPTY: dict[ValueSort, Expr] = {"number": ZERO, "bool": FALSE}
_NOTHING = list_of([])


class Function:
    def __init__(self) -> None:
        self.prologue = Gap()
        self.body: list[Statement] = [self.prologue]
        """Of the innermost block that is open."""
        self.depth = 1
        self.names = {"ctx", "event"}
        self.flags: list[Local] = []
        """The locals that say whether something was done."""
        self.started_empty: dict[Local, Assign] = {}
        self.loop_top: Gap | None = None
        """The start of the innermost loop."""
        self.inner_top: Gap | None = None
        """While a function for each player is being written inside this one, the start of that."""
        self.steps = 0
        self.may_have_asked = False
        """In such a function, a player may have made a choice since they all last waited for each other."""

    def local(self, hint: str) -> Local:
        return Local(unique(hint, self.names))

    def write(self, statement: Statement) -> None:
        self.body.append(statement)
        if self.inner_top is not None and isinstance(statement, Line | Assign | Block) and waits(statement.value):
            self.may_have_asked = True

    def keep_place(self) -> Gap:
        self.body.append(gap := Gap())
        return gap

    @contextmanager
    def inside(self, block: Block | Def) -> Iterator[None]:
        outer, self.body = self.body, block.body
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Problem(Code.LIMIT, "this text is nested too deeply to write as Python")
        yield
        self.body = outer
        self.depth -= 1

    def let_out(self, local: Local, value: Value, *, from_loop: bool, from_inner: Gap | None = None) -> Value:
        """A local of the block that is about to end, for use after it. From a loop, it is what all the rounds gave."""
        name = Local(f"all_{local.id}") if from_loop else local
        end, top, home = self.keep_place(), self.loop_top, self.inner_top or self.prologue
        empty = _EMPTY.get(value.sort, _NOTHING)

        def on_use() -> None:
            add_once(home, Assign(name, empty, annotation=TYPES[value.sort]))
            if name in self.started_empty:
                self.started_empty[name].annotation = None  # Python allows a name only one
            if from_inner is not None:
                add_once(from_inner, Line(name, "nonlocal"))
            if top is not None:  # or it would keep its value from the time before
                add_once(top, Assign(name, empty))
            if from_loop:
                add_once(end, Assign(name, local, "|=" if value.sort == "bool" else "+="))
            if value.on_use is not None:
                value.on_use()

        return Value(name, value.sort, on_use=on_use, gathered=from_loop or value.gathered)


def add_once(place: Gap, statement: Statement) -> None:
    if statement not in place.body:
        place.body.append(statement)

"""The module that is being written for a card."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from cardc.compiler.python.tree import Assign, Def, Expr, Line, Section, Signature, Symbol


@dataclass
class Module:
    docstring: str
    own_subtypes: dict[str, str]
    """Those that the author declared, which the runtime's lists lack, each with its card type."""
    sections: list[Section] = field(default_factory=list)
    shared: dict[object, Symbol] = field(default_factory=dict)
    phrases: int = 0
    keywords_with_costs: int = 0
    once_a_turn: dict[str, int] = field(default_factory=dict)
    """The number of each ability that says "do this only once each turn", by its text."""

    def start_section(self, comment: str) -> None:
        self.sections.append(Section(comment, []))

    def add(self, definition: Assign | Def) -> None:
        self.sections[-1].definitions.append(definition)

    def assign(self, hint: str, code: Expr) -> Symbol:
        self.add(Assign(name := Symbol(_capitals(hint)), code))
        return name

    def constant(self, hint: str, code: Expr) -> Symbol:
        """One name serves wherever the same is needed."""
        if isinstance(code, Symbol):
            return code
        if (name := self.shared.get(code)) is None:
            self.shared[code] = name = self.assign(hint, code)
        return name

    def function(
        self, hint: str, signature: Signature, docstring: str, result: Expr, decorator: Expr | None = None
    ) -> Symbol:
        """One that is a single expression, which is shared like a constant."""
        if (name := self.shared.get((signature, result))) is None:
            self.shared[signature, result] = name = Symbol(hint)
            self.add(Def(name, signature, docstring, decorator, [Line(result, "return")]))
        return name


@lru_cache(maxsize=1024)
def _capitals(hint: str) -> str:
    return re.sub(r"[^A-Z0-9]+", "_", hint.upper()).strip("_")

"""The module that is being written for a card."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from cardc.compiler.python.tree import Assign, Def, Expr, Section, Symbol


@dataclass
class Module:
    docstring: str
    own_subtypes: dict[str, str]
    """Those that the author declared, which the runtime's lists lack, each with its card type."""
    sections: list[Section] = field(default_factory=list)
    constants: dict[Expr, Symbol] = field(default_factory=dict)
    phrases: int = 0

    def start_section(self, comment: str) -> None:
        self.sections.append(Section(comment, []))

    def add(self, definition: Assign | Def) -> None:
        self.sections[-1].definitions.append(definition)

    def constant(self, hint: str, code: Expr) -> Symbol:
        if (name := self.constants.get(code)) is None:
            self.constants[code] = name = Symbol(_capitals(hint))
            self.add(Assign(name, code))
        return name


@lru_cache(maxsize=1024)
def _capitals(hint: str) -> str:
    return re.sub(r"[^A-Z0-9]+", "_", hint.upper())

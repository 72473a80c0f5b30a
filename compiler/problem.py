"""Why an ability that parsed cannot be compiled."""

from cardc.dsl.ast.abilities import DeclaredKeyword
from cardc.dsl.ast.base import Node, Span, span_of
from cardc.dsl.ast.conditions import NamedCondition
from cardc.dsl.ast.flow import KeywordAction
from cardc.dsl.ast.tokens import TokenFace
from cardc.dsl.diagnostics import Code


class Problem(Exception):
    def __init__(self, code: Code, message: str, hint: str = "", candidates: tuple[Span, ...] = ()) -> None:
        super().__init__(message)
        self.code, self.message, self.hint, self.candidates = code, message, hint, candidates
        self.span: Span | None = None

    def place(self, at: Node) -> None:
        """Called on the way out of each node, so that the innermost one with a span gets the caret."""
        if isinstance(at, DeclaredKeyword | KeywordAction | NamedCondition | TokenFace):
            self.span, self.candidates = span_of(at), ()  # the spans inside may be those of a declaration
        elif self.span is None:
            self.span = span_of(at)


class MissingLink(Problem):
    """Words read what another line of the card does (CR 607), and none that could be read does it."""


def unsupported(what: str) -> Problem:
    return Problem(Code.UNSUPPORTED, f"cardc cannot yet compile {what}")

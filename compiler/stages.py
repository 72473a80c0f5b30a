"""One parsed card on its way through the compiler: bind, verify, lower, print."""

import re

from cardc.compiler import ir
from cardc.compiler.bind.binder import bind
from cardc.compiler.check.frames import lack
from cardc.compiler.check.verify import verify
from cardc.compiler.lower.card import lower_card, lower_paragraph
from cardc.compiler.lower.module import Module
from cardc.compiler.lower.scope import Scope
from cardc.compiler.problem import MissingLink, Problem
from cardc.compiler.python.printer import print_module
from cardc.compiler.python.tree import Expr
from cardc.dsl.diagnostics import Code, Diagnostic, Label
from cardc.dsl.parser.cards import ParsedCard, ParsedFace
from cardc.dsl.parser.passage import Passage
from cardc.dsl.parser.vocabulary import Vocabulary


class Compilation:
    """Its public steps are taken in the order in which they stand here."""

    def __init__(self, card: ParsedCard, vocabulary: Vocabulary, scope: type[Scope] = Scope) -> None:
        self.card, self.vocabulary, self.scope = card, vocabulary, scope
        self.diagnostics = list(card.diagnostics)
        self.ir = ir.Card(card.source, ())
        self.module = Module(f"{card.source.name}, compiled by cardc.", vocabulary.own_subtypes)
        self._refusals: dict[Passage, Diagnostic | None] = {}

    def bind(self) -> None:
        self.ir = ir.Card(self.card.source, tuple(map(self._bind_face, self.card.faces)))

    def _bind_face(self, face: ParsedFace) -> ir.Face:
        paragraphs, trees = [], []
        for paragraph in face.paragraphs:
            bound: list[ir.BoundAbility] = []
            try:
                for ability in paragraph.abilities:
                    bound.append(bind(ability, face))
            except Problem as problem:
                self._refuse(problem, paragraph.passage)
            paragraphs.append(ir.Paragraph(paragraph.passage, tuple(bound)))
            trees += [*[one.tree for one in bound], *paragraph.abilities[len(bound) :]]
        return ir.Face(**{**vars(face), "paragraphs": tuple(paragraphs), "abilities": tuple(trees)})

    def verify(self) -> None:
        for face in self.ir.faces:
            for passage, abilities in face.paragraphs:
                try:
                    for ability in abilities:
                        verify(ability, face)
                except Problem as problem:  # it is in an earlier ability than any that could not be bound
                    self._refuse(problem, passage)

    def lower(self) -> None:
        """Each paragraph is tried, so that all of a card's errors are reported at once."""
        abilities = [self._lower_face(face) for face in self.ir.faces]
        if self.ok:
            own = self.vocabulary.digest_of_own(each.passage for face in self.ir.faces for each in face.paragraphs)
            lower_card(self.ir, abilities, own, self.module)

    def _lower_face(self, face: ir.Face) -> list[Expr]:
        abilities: list[Expr] = []
        for paragraph in face.paragraphs:
            if not (self._refusals and paragraph.passage in self._refusals):
                try:
                    abilities += lower_paragraph(paragraph, face, self.module, self.scope)
                    continue
                except Problem as problem:
                    self._refuse(problem, paragraph.passage)
            if refusal := self._refusals[paragraph.passage]:
                self.diagnostics.append(refusal)
        if not self.diagnostics and (missing := lack(face, self.card.source.name)):
            self.diagnostics.append(missing)
        return abilities

    @property
    def ok(self) -> bool:
        return bool(self.card.faces) and "error" not in [found.severity for found in self.diagnostics]

    def printed(self) -> str:
        """Empty unless it is `ok`."""
        return print_module(self.module.docstring, self.module.sections) if self.ok else ""

    def _refuse(self, problem: Problem, passage: Passage) -> None:
        if isinstance(problem, MissingLink) and any(found.severity == "error" for found in self.card.diagnostics):
            self._refusals[passage] = None  # the line that could not be read may be the other end
            return
        span = problem.span or (0, len(passage.words))
        related = tuple(passage.label(candidate, "it could be this") for candidate in problem.candidates)
        if definition := self.vocabulary.definition_at(passage.words, span):
            related += (Label.whole(definition, "in this definition"),)
        elif problem.code is Code.UNDEFINED_X and (x := re.compile(r"\S*\bX\b\S* ").search(passage.words, *span)):
            span = x.span()
        self._refusals[passage] = Diagnostic(
            problem.code,
            problem.message,
            passage.label(span),
            self.card.source.name,
            problem.hint,
            related,
            gap=problem.message,
        )

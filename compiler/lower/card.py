"""One parsed card on its way to a Python module: bind, emit, render."""

import re
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from cardc.compiler import ir
from cardc.compiler.bind.binder import bind
from cardc.compiler.check.verify import verify
from cardc.compiler.lower.scope import Module
from cardc.compiler.problem import Problem
from cardc.compiler.python.spelling import (
    call,
    constants,
    docstring,
    import_order,
    literal,
    mana_cost,
    names_used,
    tuple_of,
    wrapped,
)
from cardc.dsl.ast.abilities import Enchant
from cardc.dsl.ast.base import contains, walk
from cardc.dsl.ast.mana import ManaSpent
from cardc.dsl.diagnostics import Code, Diagnostic, Label, printable
from cardc.dsl.parser.cards import ParsedCard, ParsedFace
from cardc.dsl.parser.passage import Passage
from cardc.dsl.parser.vocabulary import Vocabulary
from cardc.terms.subtypes import BASIC_LAND_TYPES
from cardc.terms.words import COLORS

_JINJA = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
_JINJA.globals.clear()  # the template needs none, and they would be copied for each card
_TEMPLATE = _JINJA.from_string(files("cardc.compiler").joinpath("templates/card.py.j2").read_text(encoding="utf-8"))
_SYMBOL = re.compile(r"\{[^}]*\}")
_TOO_INDENTED = "\n" + "    " * 19  # Python refuses more than 20 loops within each other


class Compilation:
    """Its public steps are taken in the order in which they stand here."""

    def __init__(self, card: ParsedCard, module: Module, vocabulary: Vocabulary) -> None:
        self.card, self.module, self.vocabulary = card, module, vocabulary
        self.diagnostics = list(card.diagnostics)
        module.own_subtypes = vocabulary.own_subtypes
        self.ir = ir.Card(card.source, ())
        self._refusals: dict[Passage, Diagnostic] = {}
        self._abilities: list[list[str]] = []
        """The code for those of each face."""

    def bind(self) -> None:
        self.ir = ir.Card(self.card.source, tuple(map(self._bind_face, self.card.faces)))

    def _bind_face(self, face: ParsedFace) -> ir.Face:
        paragraphs, trees = [], []
        for paragraph in face.paragraphs:
            bound: list[ir.BoundAbility] = []
            try:
                for ability in paragraph.abilities:
                    verify(one := bind(ability, face))
                    bound.append(one)
            except Problem as problem:
                self._refuse(problem, paragraph.passage)
            paragraphs.append(ir.Paragraph(paragraph.passage, tuple(bound)))
            trees += [*[one.tree for one in bound], *paragraph.abilities[len(bound) :]]
        return ir.Face(**{**vars(face), "paragraphs": tuple(paragraphs), "abilities": tuple(trees)})

    def _refuse(self, problem: Problem, passage: Passage) -> None:
        self._refusals[passage] = _diagnose(problem, passage, self.card.source.name, self.vocabulary)

    def emit_abilities(self) -> None:
        for face in self.ir.faces:
            self._abilities.append(abilities := _intrinsic_abilities(face))
            for paragraph in face.paragraphs:
                try:
                    abilities.append(_paragraph(paragraph, face, self.module))
                except Problem as problem:  # it is in an earlier ability than any that could not be bound
                    self._refuse(problem, paragraph.passage)
                if refusal := self._refusals.get(paragraph.passage):
                    self.diagnostics.append(refusal)
            if not self.diagnostics and (lack := _lack(face, self.card.source.name)):
                self.diagnostics.append(lack)

    @property
    def ok(self) -> bool:
        return bool(self.card.faces) and "error" not in [found.severity for found in self.diagnostics]

    def emit_card(self) -> None:
        if not self.ok:
            return
        card, source = self.ir, self.card.source
        own = self.vocabulary.digest_of_own(each.passage for face in card.faces for each in face.paragraphs)
        made = call(
            "RoomCard" if source.layout == "split" and "Room" in card.faces[0].subtypes else "Card",
            literal(source.name),
            tuple_of([_face(face, card, codes) for face, codes in zip(card.faces, self._abilities, strict=True)]),
            layout=None if source.layout == "normal" else literal(source.layout),
            colors_in_text=_colors_in_text(card),
            declarations=literal(own) if own else None,
        )
        self.module.definitions.append(wrapped(f"CARD = {made}"))

    def render(self) -> str:
        """Empty unless it is `ok`."""
        if not self.ok:
            return ""
        definitions = self.module.definitions
        first = definitions[0]
        return _TEMPLATE.render(
            docstring=docstring(f"{self.card.source.name}, compiled by cardc."),
            imports=sorted(names_used("\n".join(definitions)) - self.module.names, key=import_order),
            definitions=definitions,
            gap=first.split("\n")[first.startswith("#")].startswith(("def ", "async ")),
        )


def _paragraph(paragraph: ir.Paragraph, face: ir.Face, module: Module) -> str:
    """Define a paragraph's abilities under a `# file:line` comment, which is how an exception finds its card."""
    start, codes = len(module.definitions), []
    for ability in paragraph.abilities:
        codes += module.scope(face, paragraph.passage, ability).emit(ability.tree)
    if any(_TOO_INDENTED in definition for definition in module.definitions[start:]):
        raise Problem(Code.LIMIT, "this text is nested too deeply to write as Python")
    name = module.constant("abilities", tuple_of(codes))
    if start < len(module.definitions):
        line = paragraph.passage.lines[0]
        module.definitions[start] = f"# {printable(line.file)}:{line.number}\n{module.definitions[start]}"
    return f"*{name}"


def _intrinsic_abilities(face: ir.Face) -> list[str]:
    abilities = [f"LAND_ABILITIES[{literal(kind)}]" for kind in face.subtypes if kind in BASIC_LAND_TYPES]  # CR 305.6
    abilities += ["*SIEGE"] * ("Siege" in face.subtypes)  # CR 310.12
    if "Legendary" in face.supertypes and {"Instant", "Sorcery"}.intersection(face.types):  # CR 205.4e
        abilities.append("LEGENDARY_SPELL")
    return abilities


def _lack(face: ir.Face, card: str) -> Diagnostic | None:
    """What the frame calls for and the text does not say."""
    if "Aura" in face.subtypes and not any(isinstance(one, Enchant) for one in face.abilities):
        return Diagnostic(Code.IMPOSSIBLE, "an Aura needs an enchant ability", Label.whole(face.source.at), card)
    if _size_is_undefined(face):
        message, hint = "nothing says what this `*` is", 'give a number, or add "...\'s power is equal to ..."'
        return Diagnostic(Code.IMPOSSIBLE, message, Label.whole(face.source.at), card, hint)
    return None


def _face(face: ir.Face, card: ir.Card, abilities: list[str]) -> str:
    front = card.faces[0]
    is_back = card.source.layout == "transform" and face is not front
    cost = front.cost if card.source.layout == "flip" else face.cost  # CR 710.1c
    return call(
        "Face",
        name=literal(face.source.name),
        cost=None if cost is None else mana_cost(cost),
        colors=constants(face.source.color_indicator) if face.source.color_indicator else None,
        supertypes=constants(face.supertypes) if face.supertypes else None,
        types=constants(face.types),
        subtypes=tuple_of(map(literal, face.subtypes)) if face.subtypes else None,
        power=None if face.source.power is None else face.power,
        toughness=None if face.source.toughness is None else face.toughness,
        loyalty=face.loyalty or None,
        counts_colors=_counts_colors(face),
        defense=face.defense or None,
        mana_value=front.cost.value if is_back and front.cost else None,  # CR 712.8e
        abilities=tuple_of(abilities) if abilities else None,
    )


def _colors_in_text(card: ir.Card) -> str | None:
    """Reminder text is gone by now, and keywords are not expanded (CR 903.4c)."""
    words = " ".join(paragraph.passage.words for face in card.faces for paragraph in face.paragraphs)
    if "{" not in words:
        return None
    symbols = "".join(_SYMBOL.findall(words)).upper()
    in_costs = {color for face in card.faces if face.cost for color in face.cost.colors}
    colors = [color for color in COLORS if color in symbols and color not in in_costs]
    return constants(colors) if colors else None


def _size_is_undefined(face: ir.Face) -> bool:
    """CR 208.2"""
    if "*" not in f"{face.source.power}{face.source.toughness}":
        return False
    return not any(re.search(r"power|toughness|\d/\d|copy", each.passage.words) for each in face.paragraphs)


def _counts_colors(face: ir.Face) -> bool:
    asking = [one for each in face.abilities for one in getattr(each, "abilities", (each,)) if contains(one, ManaSpent)]
    return any(isinstance(part, ManaSpent) and part.distinct for one in asking for part in walk(one))


def _diagnose(problem: Problem, passage: Passage, card: str, vocabulary: Vocabulary) -> Diagnostic:
    span = problem.span or (0, len(passage.words))
    related = tuple(passage.label(candidate, "it could be this") for candidate in problem.candidates)
    if definition := vocabulary.definition_at(passage.words, span):
        related += (Label.whole(definition, "in this definition"),)
    elif problem.code is Code.UNDEFINED_X and (x := re.compile(r"\S*\bX\b\S* ").search(passage.words, *span)):
        span = x.span()
    at = passage.label(span)
    return Diagnostic(problem.code, problem.message, at, card, problem.hint, related, gap=problem.message)

"""One card from source to a Python module: parse, bind, emit."""

import re
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from cardc.compiler.binding.binder import bind
from cardc.compiler.emit.python import (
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
from cardc.compiler.emit.scope import Module
from cardc.compiler.problem import Problem
from cardc.dsl.ast.abilities import Enchant
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.mana import ManaSpent
from cardc.dsl.diagnostics import Code, Diagnostic, Label, printable
from cardc.dsl.parse import Paragraph, ParsedCard, ParsedFace, parse_card
from cardc.dsl.sources.model import CardSource, Sources
from cardc.dsl.vocabulary import Vocabulary
from cardc.terms.subtypes import BASIC_LAND_TYPES
from cardc.terms.words import COLORS

_JINJA = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
_JINJA.globals.clear()  # the template needs none, and they would be copied for each card
_TEMPLATE = _JINJA.from_string(files("cardc.compiler").joinpath("templates/card.py.j2").read_text(encoding="utf-8"))
_SYMBOL = re.compile(r"\{[^}]*\}")
_TOO_INDENTED = "\n" + "    " * 19  # Python refuses more than 20 loops within each other


@dataclass(frozen=True, slots=True)
class Compiled:
    name: str
    python: str
    """Empty unless it is `ok`."""
    diagnostics: tuple[Diagnostic, ...]
    parsed: ParsedCard

    @property
    def ok(self) -> bool:
        return bool(self.python)


class Compiler:
    def __init__(self, sources: Sources) -> None:
        self.vocabulary = Vocabulary(sources)
        self.diagnostics = list(self.vocabulary.diagnostics)
        """What is wrong with the declarations."""

    def compile(self, card: CardSource, module: Module | None = None) -> Compiled:
        """`module` is the empty one to write into, for a caller that watches it being written."""
        parsed = parse_card(card, self.vocabulary)
        module, diagnostics = module or Module(), list(parsed.diagnostics)
        module.own_subtypes = self.vocabulary.own_subtypes
        faces = [_face(face, parsed, module, diagnostics, self.vocabulary) for face in parsed.faces]
        if not faces or any(diagnostic.severity == "error" for diagnostic in diagnostics):
            return Compiled(card.name, "", tuple(diagnostics), parsed)
        layout = None if card.layout == "normal" else literal(card.layout)
        own = self.vocabulary.digest_of_own(each.passage for face in parsed.faces for each in face.paragraphs)
        made = call(
            "RoomCard" if card.layout == "split" and "Room" in parsed.faces[0].subtypes else "Card",
            literal(card.name),
            tuple_of(faces),
            layout=layout,
            colors_in_text=_colors_in_text(parsed),
            declarations=literal(own) if own else None,
        )
        module.definitions.append(wrapped(f"CARD = {made}"))
        return Compiled(card.name, _render(card, module), tuple(diagnostics), parsed)


def _colors_in_text(card: ParsedCard) -> str | None:
    """Reminder text is gone by now, and keywords are not expanded (CR 903.4c)."""
    words = " ".join(paragraph.passage.words for face in card.faces for paragraph in face.paragraphs)
    if "{" not in words:
        return None
    symbols = "".join(_SYMBOL.findall(words)).upper()
    in_costs = {color for face in card.faces if face.cost for color in face.cost.colors}
    colors = [color for color in COLORS if color in symbols and color not in in_costs]
    return constants(colors) if colors else None


def _render(card: CardSource, module: Module) -> str:
    first = module.definitions[0]
    return _TEMPLATE.render(
        docstring=docstring(f"{card.name}, compiled by cardc."),
        imports=sorted(names_used("\n".join(module.definitions)) - module.names, key=import_order),
        definitions=module.definitions,
        gap=first.split("\n")[first.startswith("#")].startswith(("def ", "async ")),
    )


def _face(
    face: ParsedFace, card: ParsedCard, module: Module, diagnostics: list[Diagnostic], vocabulary: Vocabulary
) -> str:
    abilities = [f"LAND_ABILITIES[{literal(kind)}]" for kind in face.subtypes if kind in BASIC_LAND_TYPES]  # CR 305.6
    abilities += ["*SIEGE"] * ("Siege" in face.subtypes)  # CR 310.12
    if "Legendary" in face.supertypes and {"Instant", "Sorcery"}.intersection(face.types):  # CR 205.4e
        abilities.append("LEGENDARY_SPELL")
    for paragraph in face.paragraphs:
        try:
            abilities.append(_paragraph(paragraph, face, module))
        except Problem as problem:
            diagnostics.append(_diagnose(problem, paragraph, card.source.name, vocabulary))
    enchants = any(isinstance(one, Enchant) for paragraph in face.paragraphs for one in paragraph.abilities)
    if "Aura" in face.subtypes and not enchants and not diagnostics:
        diagnostics.append(
            Diagnostic(
                Code.IMPOSSIBLE, "an Aura needs an enchant ability", Label.whole(face.source.at), card.source.name
            )
        )
    if not diagnostics and _size_is_undefined(face):
        message, hint = "nothing says what this `*` is", 'give a number, or add "...\'s power is equal to ..."'
        diagnostics.append(Diagnostic(Code.IMPOSSIBLE, message, Label.whole(face.source.at), card.source.name, hint))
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


def _size_is_undefined(face: ParsedFace) -> bool:
    """CR 208.2"""
    if "*" not in f"{face.source.power}{face.source.toughness}":
        return False
    return not any(re.search(r"power|toughness|\d/\d|copy", each.passage.words) for each in face.paragraphs)


def _counts_colors(face: ParsedFace) -> bool:
    printed = [ability for paragraph in face.paragraphs for ability in paragraph.abilities]
    parts = [part for ability in printed for one in getattr(ability, "abilities", (ability,)) for part in walk(one)]
    return any(isinstance(part, ManaSpent) and part.distinct for part in parts)


def _paragraph(paragraph: Paragraph, face: ParsedFace, module: Module) -> str:
    """Define a paragraph's abilities under a `# file:line` comment, which is how an exception finds its card."""
    start, codes = len(module.definitions), []
    for ability in paragraph.abilities:
        codes += module.scope(face, paragraph.passage, bind(ability, face)).emit(ability)
    if any(_TOO_INDENTED in definition for definition in module.definitions[start:]):
        raise Problem(Code.LIMIT, "this text is nested too deeply to write as Python")
    name = module.constant("abilities", tuple_of(codes))
    if start < len(module.definitions):
        line = paragraph.passage.lines[0]
        module.definitions[start] = f"# {printable(line.file)}:{line.number}\n{module.definitions[start]}"
    return f"*{name}"


def _diagnose(problem: Problem, paragraph: Paragraph, card: str, vocabulary: Vocabulary) -> Diagnostic:
    passage = paragraph.passage
    span = problem.span or (0, len(passage.words))
    related = tuple(passage.label(candidate, "it could be this") for candidate in problem.candidates)
    if definition := vocabulary.definition_at(passage.words, span):
        related += (Label.whole(definition, "in this definition"),)
    elif problem.code is Code.UNDEFINED_X and (x := re.compile(r"\S*\bX\b\S* ").search(passage.words, *span)):
        span = x.span()
    at = passage.label(span)
    return Diagnostic(problem.code, problem.message, at, card, problem.hint, related, gap=problem.message)

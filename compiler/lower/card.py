"""A card's faces, and the card itself."""

import re

from cardc.compiler import ir
from cardc.compiler.lower.module import Module
from cardc.compiler.lower.naming import name_from, what_it_does
from cardc.compiler.lower.scope import Scope
from cardc.compiler.lower.vocabulary import constants, in_words, mana_cost, strings
from cardc.compiler.python.building import Fields, call, list_of, named_arguments, spread, string, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Assign, Attribute, Call, Expr, Local, Name
from cardc.dsl.ast.abilities import DeclaredKeyword
from cardc.dsl.ast.base import Node, walk
from cardc.dsl.ast.mana import ManaSpent
from cardc.dsl.diagnostics import printable
from cardc.terms.subtypes import BASIC_LAND_TYPES
from cardc.terms.words import COLORS

_SYMBOL = re.compile(r"\{[^}]*\}")


def lower_paragraph(paragraph: ir.Paragraph, face: ir.Face, module: Module, kind: type[Scope]) -> list[Expr]:
    """Its abilities. What they need is defined under a `# file:line` comment, by which an exception finds its card."""
    line = paragraph.passage.lines[0]
    module.start_section(f"{printable(line.file)}:{line.number}")
    abilities = []
    for one in paragraph.abilities:
        scope = kind(module, face, paragraph.passage, one)
        codes = scope.emit(one.tree)
        abilities += [_held(code, one.tree, scope, len(codes) > 1) for code in codes]
    return abilities


def _held(code: Expr, ability: Node, scope: Scope, is_part: bool) -> Expr:
    """An ability with more to it than a keyword gets a name. Each part of one also says which part it is."""
    if not isinstance(code, Call) or not isinstance(code.function, Name) or len(code.arguments) < 2:
        return code
    name = name_from(ability.name)[0] if isinstance(ability, DeclaredKeyword) else ""
    name = name or name_from(what_it_does(scope.quote(ability, scope.text), scope.face.source.name))[0] or "ability"
    return scope.module.assign(f"{name} {in_words(code.function.id)}" if is_part else name, code)


def lower_card(card: ir.Card, abilities: list[list[Expr]], declarations: str, module: Module) -> None:
    """`abilities` are those of each face, and `declarations` a digest of the author's own that the card uses."""
    source, faces = card.source, [_face(face, card, codes) for face, codes in zip(card.faces, abilities, strict=True)]
    terms: Fields = {
        "colors_in_text": _colors_in_text(card),
        "declarations": string(declarations) if declarations else None,
    }
    if source.layout == "normal" and [source.name] == [face.source.name for face in card.faces]:
        made = Call(Attribute(faces[0], "as_card"), named_arguments(terms))
    else:
        kind = "RoomCard" if source.layout == "split" and "Room" in card.faces[0].subtypes else "Card"
        made = call(kind, string(source.name), tuple_of(faces), layout=string(source.layout), **terms)
    module.start_section("")
    module.add(Assign(Local("CARD"), made))


def _intrinsic_abilities(face: ir.Face) -> list[Expr]:
    abilities = [
        py("LAND_ABILITIES[$0]", string(kind)) for kind in face.subtypes if kind in BASIC_LAND_TYPES
    ]  # CR 305.6
    if "Siege" in face.subtypes:  # CR 310.12
        abilities.append(spread(Name("SIEGE")))
    if "Legendary" in face.supertypes and {"Instant", "Sorcery"}.intersection(face.types):  # CR 205.4e
        abilities.append(Name("LEGENDARY_SPELL"))
    return abilities


def _face(face: ir.Face, card: ir.Card, printed: list[Expr]) -> Expr:
    front, abilities = card.faces[0], _intrinsic_abilities(face) + printed
    is_back = card.source.layout == "transform" and face is not front
    cost = front.cost if card.source.layout == "flip" else face.cost  # CR 710.1c
    return call(
        "Face",
        name=string(face.source.name),
        cost=None if cost is None else mana_cost(cost),
        colors=constants(face.source.color_indicator) if face.source.color_indicator else None,
        supertypes=constants(face.supertypes) if face.supertypes else None,
        types=constants(face.types),
        subtypes=strings(face.subtypes) if face.subtypes else None,
        power=None if face.source.power is None else face.power,
        toughness=None if face.source.toughness is None else face.toughness,
        loyalty=face.loyalty or None,
        counts_colors=_counts_colors(face),
        defense=face.defense or None,
        mana_value=front.cost.value if is_back and front.cost else None,  # CR 712.8e
        abilities=list_of(abilities) if abilities else None,
    )


def _colors_in_text(card: ir.Card) -> Expr | None:
    """Reminder text is gone by now, and keywords are not expanded (CR 903.4c)."""
    words = " ".join(paragraph.passage.words for face in card.faces for paragraph in face.paragraphs)
    if "{" not in words:
        return None
    symbols = "".join(_SYMBOL.findall(words)).upper()
    in_costs = {color for face in card.faces if face.cost for color in face.cost.colors}
    colors = [color for color in COLORS if color in symbols and color not in in_costs]
    return constants(colors) if colors else None


def _counts_colors(face: ir.Face) -> bool:
    if not any(ManaSpent in one.kinds for paragraph in face.paragraphs for one in paragraph.abilities):
        return False
    asking = [one for each in face.abilities for one in getattr(each, "abilities", (each,))]
    return any(isinstance(part, ManaSpent) and part.distinct for one in asking for part in walk(one))

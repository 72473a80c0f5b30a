"""What a card's frame calls for and its text does not say."""

import re

from cardc.compiler import ir
from cardc.dsl.ast.abilities import Enchant
from cardc.dsl.diagnostics import Code, Diagnostic, Label


def lack(face: ir.Face, card: str) -> Diagnostic | None:
    if "Aura" in face.subtypes and not any(isinstance(one, Enchant) for one in face.abilities):
        return Diagnostic(Code.IMPOSSIBLE, "an Aura needs an enchant ability", Label.whole(face.source.at), card)
    if _size_is_undefined(face):
        message, hint = "nothing says what this `*` is", 'give a number, or add "...\'s power is equal to ..."'
        return Diagnostic(Code.IMPOSSIBLE, message, Label.whole(face.source.at), card, hint)
    return None


def _size_is_undefined(face: ir.Face) -> bool:
    """CR 208.2"""
    if "*" not in f"{face.source.power}{face.source.toughness}":
        return False
    return not any(re.search(r"power|toughness|\d/\d|copy", each.passage.words) for each in face.paragraphs)

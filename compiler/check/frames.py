"""What a card's frame calls for and its text does not say."""

from cardc.compiler import ir
from cardc.dsl.ast.abilities import Enchant
from cardc.dsl.ast.base import Node, walk, walk_all
from cardc.dsl.ast.continuous import Affects, SetSize
from cardc.dsl.ast.copying import BecomeCopy, EnterAsCopy
from cardc.dsl.ast.refs import This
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
    starred = [stat for stat in ("power", "toughness") if "*" in str(getattr(face.source, stat))]
    return not all(any(_sets(part, stat) for one in face.abilities for part in walk_all(one)) for stat in starred)


def _sets(part: Node, stat: str) -> bool:
    """Whether it gives the source that number."""
    if not isinstance(part, Affects):
        return isinstance(part, EnterAsCopy)
    subjects = [one.node for one in ir.meant_by(part.subject)] or [part.subject]
    return any(isinstance(one, This) for one in subjects) and any(
        isinstance(change, BecomeCopy) or (isinstance(change, SetSize) and getattr(change, stat) is not None)
        for change in walk(part)
    )

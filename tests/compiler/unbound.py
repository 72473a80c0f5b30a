"""Finds the words that point back, and that binding should have replaced."""

from cardc.compiler import ir
from cardc.dsl.ast import abilities, amounts, comparisons, conditions, counters, flow, qualities, refs
from cardc.dsl.ast.base import walk_all

SYNTAX_ONLY = {
    *(refs.Pronoun, refs.Subject, refs.Rest, flow.DidIt, conditions.Did),
    *(amounts.ThatMuch, amounts.EventAmount, comparisons.Difference, counters.ThoseCounters),
}
"""They have no emitter, so one that binding missed cannot be compiled."""


def points_back(part):
    return type(part) in {*SYNTAX_ONLY, abilities.Instructions} or part == qualities.OtherThan(None)


def unbound(card):
    """Those in a card's IR: in its trees, its target slots, and the phrases that its referents stand for."""
    roots = [one.tree for face in card.faces for paragraph in face.paragraphs for one in paragraph.abilities]
    seen = {}
    while roots:
        for part in walk_all(roots.pop()):
            if id(part) not in seen:
                seen[id(part)] = part
                roots += [referent.node for referent in ir.meant_by(part)]
                slots = part.targets if isinstance(part, ir.Instructions) else ()
                roots += [one for slot in slots for one in (slot.phrase, slot.divides, slot.only_if) if one]
    return [part for part in seen.values() if points_back(part)]

"""Binding of the triggered abilities that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.dsl.ast.combat import AttackedBy
from cardc.dsl.ast.refs import Pronoun


@binds(AttackedBy)
def bind_attacked_by(ref: AttackedBy, binder: Binder) -> None:
    """In "the player it's attacking", "it" is the creature that the trigger is about, not the last one named."""
    attackers = [one for one in binder.known if one.origin == "role" and one.word == "subject"]
    if attackers and isinstance(ref.creature, Pronoun) and not ref.creature.noun:
        binder.mean(ref.creature, attackers[-1])
        binder.seen[id(ref.creature)] = ref.creature
    binder.visit_as_usual(ref)

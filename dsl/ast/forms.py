"""Casting a card with other characteristics or other text, and permanents that are face down."""

from cardc.dsl.ast.base import Ability, Condition, Effect, EventPattern, Node, Quality, Ref, Result, node
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.zones import IN_PLAY
from cardc.terms.mana import ManaCost

_CREATURE = frozenset({"creature"})


@node
class Bestowed(Node):
    pass


@node
class FaceDownForm(Node):
    abilities: tuple[Ability, ...]


@node
class Prototype(Ability):
    cost: ManaCost
    power: int
    toughness: int


@node
class TextChange(Ability):
    """If the condition holds, the spell's `old` word is `new`. With no words, its text in brackets is left out."""

    condition: Condition
    old: str = ""
    new: str = ""


@node
class TurnsUp(Ability):
    cost: Cost
    bonus: Effect | None = None


@node
class AsTurnedUp(Ability):
    what: Ref
    effect: Effect


@node
class IsFaceDown(Quality):
    pass


@node
class IsTurnedUp(EventPattern):
    subject: Ref
    player: Ref | None = None


@node
class Turn(Effect):
    what: Ref
    up: bool


@node
class Manifest(Effect):
    """With no `what`, it is manifesting dread."""

    what: Ref | None
    abilities: tuple[Ability, ...] = ()
    plural: bool = False

    def result(self) -> Result:
        return Result("manifested", new=True, plural=self.plural, nouns=_CREATURE, zones=IN_PLAY)

"""Permission to cast or play cards, and the terms that go with it."""

from typing import Literal

from cardc.dsl.ast.base import Ability, Condition, Continuous, Node, Quality, Ref, Result, node
from cardc.dsl.ast.flow import Cost, Lasting
from cardc.dsl.ast.zone_verbs import Counters
from cardc.dsl.ast.zones import OF_CARDS, ON_STACK, Zones
from cardc.terms.mana import ManaCost
from cardc.terms.words import Zone


@node
class Terms(Node):
    lands: bool = False
    face: Literal["transformed", "adventure"] | None = None
    instead: Cost | None = None
    additional: Cost | None = None
    discount: ManaCost | None = None
    any_mana: Literal["color", "type"] | None = None
    flash: bool = False
    using: str | None = None
    """The keyword whose alternative cost must be paid."""
    look: bool = False
    later: bool = False
    """Only after the current turn has ended."""
    exile_instead_of: Literal["anywhere", "a graveyard", "your graveyard"] | None = None
    spares_permanents: bool = False
    enters_tapped: bool = False
    enters_with: tuple[Counters, ...] = ()
    gains: tuple[Ability, ...] = ()
    hasty: bool = False


@node
class BeingCast(Ref):
    """In a permission's cost, the spell that it is paid for."""


@node
class WhileExiled(Condition):
    """ "For as long as it remains exiled", said of the cards that a permission is for."""


@node
class UntilAnotherExiled(Condition):
    """ "Until you exile another card with this permanent", as a permission's duration."""


@node
class ThroughTheirNextTurn(Condition):
    """Until the end of the permitted player's next turn."""


@node
class CastAsInstant(Condition):
    """This permanent was cast by its `asked_about` permission, at a time when a sorcery could not have been."""


@node
class NoSpellYet(Condition):
    """You have cast no spell in this game."""


@node
class MayPlay(Continuous):
    player: Ref
    cards: Ref
    terms: Terms
    only: Quality | None = None
    """What the resulting spell must be, besides what `cards` says."""
    once_a_turn: bool = False


@node
class LetPlay(Lasting):
    """A permission that a resolution gives. With no duration, it is used there and then (CR 608.2g)."""

    continuous: MayPlay
    must: bool = False

    def result(self) -> Result:
        return Result("cast")

    def takes(self) -> list[tuple[Ref, Zones]]:
        return [(self.continuous.cards, OF_CARDS | ON_STACK)]


@node
class OwnPermission(Ability):
    zone: Zone | None
    terms: Terms
    condition: Condition | None = None
    exclusive: bool = False
    only: Quality | None = None
    asked_about: bool = False
    """The next sentence asks when the spell was cast by it."""

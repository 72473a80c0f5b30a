"""What has happened this turn, as filters, noun phrases and amounts."""

from dataclasses import replace
from typing import Literal

from cardc.dsl.ast import events as e
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import CountOf
from cardc.dsl.ast.base import Amount, Condition, EventPattern, Quality, Ref, node
from cardc.dsl.ast.refs import Each
from cardc.terms.words import Zone


@node
class Tested(Ref):
    """The object that the `TookPart` around it is asked of."""


@node
class TookPart(Quality):
    """It was `Tested` in such an event this turn: "that attacked this turn"."""

    event: EventPattern


@node
class Involved(Ref):
    """The subjects of this turn's such events, as they last were: "creatures that died this turn"."""

    event: EventPattern


@node
class Arrives(EventPattern):
    """How a card came to be where it is: "put there from the battlefield", "milled"."""

    subject: Ref
    origin: Zone | None = None
    cause: str | None = None


@node
class EnteredUnder(Quality):
    """Who controlled it as it entered, whoever does now (CR 110.2)."""

    player: Ref


@node
class TimesUsed(Amount):
    """How often this ability has been used this turn, this time included."""

    how: Literal["resolved", "activated"]
    abbreviated: bool = False
    """ "If it's the second time", which leans on a sentence before it."""


@node
class NthOf(Quality):
    """It is the first or second of them or, if it is still being cast, is about to be."""

    ordinal: int
    spells: Involved


@node
class AsCast(Amount):
    """Measured "as you cast this spell", and not again."""

    amount: Amount


@node
class AsAnnounced(Quality):
    """Asked of a target as it is chosen, and not again on resolution."""

    quality: Quality


@node
class TurnsBegun(Amount):
    """How many turns of the game have been this player's, the present one included."""

    player: Ref


@node
class NewSinceLastUpkeep(Condition):
    """This permanent came under your control after your previous upkeep began."""


def counted_wherever(what: Quality) -> Amount:
    """ "Each creature that attacked this turn" counts those that have since left, unless it says where they are."""
    parts = q.conjuncts(what)
    past = [part for part in parts if isinstance(part, TookPart)]
    if len(past) != 1 or any(isinstance(part, q.ControlledBy | q.InZone | q.Among) for part in parts):
        return CountOf(Each(what))
    event, rest = past[0].event, q.all_of(*(part for part in parts if part is not past[0]))
    if isinstance(event, e.Enters | e.Attacks | e.Blocks | e.DealsDamage) and event.subject == Tested():
        return CountOf(Involved(replace(event, subject=Each(rest))))
    return CountOf(Each(what))

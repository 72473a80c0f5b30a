"""Replacement effects (CR 614)."""

from typing import Literal

from cardc.dsl.ast.base import Amount, Change, Condition, Continuous, Effect, EventPattern, Quality, Ref, node
from cardc.dsl.ast.conditions import ReplacementCondition
from cardc.dsl.ast.needs import RoomForCounters
from cardc.dsl.ast.tokens import CreateTokens
from cardc.terms.words import Zone


@node
class Replace(Continuous):
    """When `event` would happen, `effect` is done first. It happens anyway unless that holds an `Instead`."""

    event: EventPattern
    condition: ReplacementCondition | None
    effect: Effect
    once: bool = False
    """ "The next time": the effect ends when it has applied."""


@node
class WouldDraw(EventPattern):
    player: Ref
    but_first: bool = False
    """The first card of each of that player's draw steps is left alone."""
    after: int = 0
    """So many cards in each turn are left alone."""


@node
class WouldDrawSeveral(EventPattern):
    """An instruction to draw that many, before it is split into single draws (CR 121.2a)."""

    measured = True
    player: Ref
    least: int


@node
class WouldMill(EventPattern):
    measured = True
    player: Ref


@node
class WouldLose(EventPattern):
    player: Ref


@node
class WouldCreate(EventPattern):
    """Tokens, of which at least one is of this `kind`, would be created under the player's control."""

    measured = True
    player: Ref | None
    kind: Quality


@node
class WouldPutCounters(EventPattern):
    measured = True
    player: Ref | None
    kind: str | None
    recipient: Ref
    by_effect: bool = False


@node
class WouldBeDestroyed(EventPattern):
    subject: Ref


@node
class DamageWouldLowerLife(EventPattern):
    """Damage would take the player's life total below `floor`."""

    player: Ref
    floor: int


@node
class ForcedDiscard(EventPattern):
    """A spell or ability that `by` controls would make you discard the card."""

    subject: Ref
    by: Ref


@node
class Instead(Effect):
    composite = True
    effect: Effect


@node
class SkipDraw(Effect):
    pass


Measured = Literal["damage", "life gained", "life lost", "counters", "cards milled", "cards drawn"]


@node
class NewAmount(Effect):
    """The event happens with another amount. `doer`, `recipient` and `kind` only say again what the event is."""

    of: Measured
    amount: Amount
    doer: Ref | None = None
    recipient: Ref | None = None
    kind: str | None = None


@node
class NewTokens(Effect):
    """`times` as many of those tokens are created, and the `extra` ones with them."""

    times: int
    extra: tuple[CreateTokens, ...] = ()


@node
class EntersSo(Effect):
    """ "It enters tapped", said of the permanent whose entry is being replaced."""

    what: Ref
    how: Effect

    def needs(self) -> tuple[Condition, ...]:
        return (RoomForCounters(None, self.how.kind),) if isinstance(self.how, EnterWithCounters) else ()


@node
class EnterTapped(Effect):
    tapped: bool = True


@node
class EnterUnderControl(Effect):
    """Under your control, or else under that of an opponent whom you choose."""

    yours: bool


@node
class EnterChanged(Effect):
    """ "With flying", "as a Mutant": for as long as it stays."""

    changes: tuple[Change, ...]


@node
class EnterWithCounters(Effect):
    amount: Amount
    kind: str


@node
class EnterAfterAll(Effect):
    """ "Put it onto the battlefield", said in place of its entering."""


@node
class Forbid(Effect):
    """As a replacement's whole effect: the event can't happen (CR 614.17)."""


@node
class WouldSacrifice(EventPattern):
    """A spell or ability that `by` controls would make you sacrifice it."""

    subject: Ref
    by: Ref


@node
class WouldEnterFrom(EventPattern):
    """It is judged as the card that it is there, and not as the permanent that it would be."""

    card: Quality
    origins: tuple[Zone, ...]


@node
class ChooseAnchor(Effect):
    """CR 614.12c"""

    words: tuple[str, ...]


@node
class AnchorChosen(Condition):
    word: str


@node
class IsEntering(Quality):
    """At the same time as the permanent whose entering is being replaced (CR 614.13a)."""

"""Static abilities that change the rules, and those that work from an opening hand."""

from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.base import Ability, Continuous, Effect, EventPattern, Permanents, Quality, Ref, node


@node
class TriggersDifferently(Continuous):
    """Abilities of `sources` that `cause` triggers do so an additional time or, without `again`, not at all."""

    cause: EventPattern | None
    sources: Ref | None
    again: bool


@node
class HexproofFrom(Ability):
    quality: Quality


@node
class OpeningHandAction(Ability):
    body: Instructions


@node
class RemoveDamage(Effect):
    what: Permanents

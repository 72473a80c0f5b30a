"""Phasing (CR 702.26) and pairing (CR 702.95)."""

from cardc.dsl.ast.base import Effect, EventPattern, Permanents, Quality, Ref, node


@node
class PhaseOut(Effect):
    what: Permanents
    until_this_leaves: bool = False


@node
class Phases(EventPattern):
    subject: Ref
    out: bool


@node
class Pair(Effect):
    one: Ref
    other: Ref


@node
class PairedWith(Quality):
    """With None, it is paired with anything. `found` is what "that creature" means after a condition like this."""

    partner: Ref | None
    found: "PartnerOf | None" = None


@node
class PartnerOf(Ref):
    creature: Ref

"""Replacement effects that change how much damage is dealt (CR 614.1a)."""

from cardc.dsl.ast.base import Effect, Ref, node


@node
class ScaleDamage(Effect):
    """The damage being replaced becomes `times` as much, and `plus` more."""

    source: Ref
    times: int
    plus: int
    recipient: Ref | None

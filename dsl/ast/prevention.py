"""Preventing and redirecting damage (CR 614.9, 615)."""

from cardc.dsl.ast.base import Amount, Effect, Quality, Ref, node


@node
class Prevent(Effect):
    """Prevent the damage being replaced: all, up to `amount` each time or, as a `shield`, up to that in total."""

    amount: Amount | None = None
    shield: bool = False


@node
class Redirect(Effect):
    """The damage being replaced is dealt to something else: all of it, or up to `shield` in total."""

    to: Ref
    shield: Amount | None = None


@node
class ChosenSource(Ref):
    """ "A red source of your choice" (CR 609.7)."""

    quality: Quality


@node
class DamagePrevented(Amount):
    """By the prevention effect that this is part of (CR 615.5)."""


@node
class IfPrevented(Effect):
    """ "If damage from a black source is prevented this way". In `effect`, "that much" is what was prevented."""

    composite = True
    source: Ref | None
    effect: Effect


@node
class Unpreventably(Effect):
    """The damage that `effect` deals can't be prevented."""

    composite = True
    effect: Effect


@node
class DamagedThisWay(Quality):
    pass

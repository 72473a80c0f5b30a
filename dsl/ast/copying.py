"""Copy effects on permanents (CR 707). An exception is a change that becomes part of the copiable values."""

from cardc.dsl.ast.base import Change, Effect, Ref, Result, node
from cardc.dsl.ast.zones import IN_PLAY


@node
class BecomeCopy(Change):
    original: Ref
    exceptions: tuple[Change, ...] = ()


@node
class EnterAsCopy(Effect):
    """`also` is an exception that is an additional effect, such as entering with counters (CR 707.9e)."""

    original: Ref
    exceptions: tuple[Change, ...] = ()
    also: Effect | None = None


@node
class LoseManaCost(Change):
    pass


@node
class GainThisAbility(Change):
    pass


@node
class Populate(Effect):
    def result(self) -> Result:
        return Result("created", new=True, plural=False, nouns=frozenset({"token", "creature"}), zones=IN_PLAY)

"""Keyword actions that need more than the standard library's text can say (CR 701)."""

from cardc.dsl.ast.base import Amount, Effect, EventPattern, Permanents, Ref, Result, node
from cardc.dsl.ast.tokens import TokenFace


@node
class Explore(Effect):
    what: Ref


@node
class Connive(Effect):
    what: Ref
    count: Amount


@node
class Bolster(Effect):
    amount: Amount


@node
class Endure(Effect):
    what: Ref
    count: Amount


@node
class Incubate(Effect):
    count: Amount


@node
class Earthbend(Effect):
    land: Permanents
    count: Amount


@node
class Airbend(Effect):
    what: Ref


@node
class Fateseal(Effect):
    count: Amount


@node
class TimeTravel(Effect):
    """CR 701.56"""


@node
class Exploit(Effect):
    pass


@node
class Exert(Effect):
    what: Permanents

    def result(self) -> Result:
        return Result("exerted")


@node
class OfferTribute(Effect):
    count: Amount


@node
class Performs(EventPattern):
    """A keyword action that `subject` takes, or that `player` takes with it. `other` is what it is done to."""

    subject: Ref
    action: str
    player: Ref | None = None
    other: Ref | None = None


@node
class CreateAttached(Effect):
    token: TokenFace
    host: Permanents

    def result(self) -> Result:
        return Result("created", nouns=frozenset({"token"}))


@node
class Unattach(Effect):
    what: Permanents

    def result(self) -> Result:
        return Result("unattached")

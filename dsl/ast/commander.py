"""What cards say about Commander decks (CR 903, 702.124)."""

from cardc.dsl.ast.base import Ability, Amount, node


@node
class Partner(Ability):
    keyword: str
    name: str = ""


@node
class MayBeCommander(Ability):
    pass


@node
class CopiesAllowed(Ability):
    most: int | None = None


@node
class CommanderCasts(Amount):
    """How often you have cast a commander from the command zone."""

"""Creating tokens and emblems."""

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ability, Amount, Change, Effect, Node, Ref, Result, node
from cardc.dsl.ast.refs import Each
from cardc.dsl.ast.zones import IN_PLAY
from cardc.terms.words import CardType, Color, Supertype


@node
class TokenFace(Node):
    name: str | None
    supertypes: tuple[Supertype, ...]
    types: tuple[CardType, ...]
    subtypes: tuple[str, ...]
    colors: tuple[Color, ...]
    power: Amount | None
    toughness: Amount | None
    abilities: tuple[Ability, ...]
    declared_texts: tuple[str, ...] = ()
    """The printed line of each ability that comes from a declaration. Those come first."""


@node
class CreateTokens(Effect):
    amount: Amount
    token: TokenFace | Ref
    """A description, or what the tokens are copies of."""
    tapped: bool = False
    attacking: bool = False
    exceptions: tuple[Change, ...] = ()
    defenders: Ref | None = None
    """What they may be attacking, if the text says."""

    def result(self) -> Result:
        words = (*self.token.types, *self.token.subtypes) if isinstance(self.token, TokenFace) else ("creature",)
        nouns = frozenset({"token", *(word.lower() for word in words)})
        plural = self.amount != Num(1) or isinstance(self.token, Each)
        return Result("created", new=True, plural=plural, nouns=nouns, zones=IN_PLAY)


@node
class CreateTogether(Effect):
    """Tokens of several kinds, which are created at one time."""

    parts: tuple[CreateTokens, ...]

    def result(self) -> Result:
        nouns = frozenset().union(*(part.result().nouns for part in self.parts))
        return Result("created", new=True, plural=True, nouns=nouns, zones=IN_PLAY)


@node
class GetEmblem(Effect):
    abilities: tuple[Ability, ...]

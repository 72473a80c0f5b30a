"""Choices that players make for a spell or ability: votes (CR 701.38) and villainous choices (CR 701.55)."""

from cardc.dsl.ast.base import Amount, Effect, Quality, node


@node
class VoteOnWords(Effect):
    words: tuple[str, ...]


@node
class VoteOnObjects(Effect):
    options: Quality


@node
class Votes(Amount):
    """Those for this word or, `against` it, for the other."""

    word: str
    against: bool = False


@node
class HasMostVotes(Quality):
    pass


@node
class VillainousChoice(Effect):
    composite = True
    one: Effect
    other: Effect

"""Comparing objects with one another, and players with one another."""

from typing import Literal

from cardc.dsl.ast.amounts import Aspect, Comparison, Stat
from cardc.dsl.ast.base import Amount, Condition, Quality, Ref, node
from cardc.terms.words import Color


@node
class Shares(Quality):
    """It has a name, colour, type or the like in common with one of these."""

    aspect: Aspect
    others: Ref


@node
class OwnStats(Quality):
    """ "With toughness greater than its power" """

    stat: Stat
    comparison: Comparison
    other: Stat


class Joint(Quality):
    """Said of all the things that a phrase picks out, taken together. No one of them has it by itself."""

    __slots__ = ()


@node
class Totalling(Joint):
    stat: Stat
    comparison: Comparison
    amount: Amount


@node
class Alike(Joint):
    """All have one of these in common or, with `differ`, no two do."""

    aspect: Aspect
    differ: bool = False
    one_each: bool = False
    """Each was chosen as one player's, and has to stay that player's."""


@node
class Who(Quality):
    """A player of whom the condition holds, with them as its `Actor`."""

    condition: Condition


@node
class OverPlayers(Amount):
    """`measure` is taken with each of the players as its `Actor`."""

    combine: Literal["max", "min", "sum"]
    players: Ref
    measure: Amount


@node
class MostAlike(Amount):
    """The size of the largest group of them that has one of these in common."""

    aspect: Aspect
    objects: Ref


@node
class Difference(Amount):
    """Between the two sides of the comparison before it."""


@node
class MostCommon(Condition):
    """No other colour is had by more of them."""

    color: Color
    objects: Ref

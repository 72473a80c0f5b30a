"""Noun phrases."""

from cardc.dsl.ast.amounts import CountOf, Num, Quantity
from cardc.dsl.ast.base import Amount, Quality, Ref, Sort, node
from cardc.dsl.ast.qualities import ControlledBy, Kind, all_of, sort_of_quality
from cardc.terms.words import Zone

_ONE = Num(1)


class EntityRef(Ref):
    """A phrase that can stand for a player or an object."""

    __slots__ = ()


class PlayerRef(Ref):
    """A phrase that can only stand for players."""

    __slots__ = ()


class BackReference(Ref):
    """A phrase that stands for something brought up earlier. `plural` is None where the words do not say."""

    __slots__ = ()
    sort: Sort
    plural: bool | None


@node
class This(Ref):
    """The ability's source. In a granted ability the card's name is not that (CR 201.5a), so the two are told apart."""

    by_name: bool = False


@node
class Host(Ref):
    """What the source enchants or equips."""

    noun: str


@node
class You(PlayerRef):
    pass


@node
class Actor(PlayerRef):
    """The player who is the subject of the clause."""


@node
class Subject(Ref):
    """The object that is the subject of the clause."""


@node
class ControllerOf(PlayerRef):
    what: Ref


@node
class OwnerOf(PlayerRef):
    what: Ref


@node
class Defending(PlayerRef):
    pass


@node
class Active(PlayerRef):
    pass


@node
class Target(Ref):
    quality: Quality
    quantity: Quantity


@node
class Each(Ref):
    quality: Quality


@node
class EachInTurn(Each):
    """The owners in "each graveyard": what is picked from there is picked from every one."""


@node
class Chosen(Ref):
    """ "A creature", "up to two lands": picked as an instruction is followed, or any such in an event or condition."""

    quality: Quality
    quantity: Quantity
    at_random: bool = False
    by: Ref | None = None
    """Who picks, if the text says."""


@node
class Several(Ref):
    """Joined by "and" or, in an event, by "or"."""

    parts: tuple[Ref, ...]


@node
class Located(Ref):
    """ "This card from your graveyard": it, provided that it is there."""

    what: Ref
    zone: Zone
    owner: Ref | None


@node
class TopCards(Ref):
    player: Ref
    count: Amount


@node
class Pronoun(BackReference):
    """ "It", "that creature", "they", "the exiled cards"."""

    sort: Sort
    plural: bool | None
    noun: str = ""
    participle: str = ""
    possessive: bool = False
    is_land: bool | None = None
    """What "land card" or "nonland card" says of it."""
    is_opponent: bool = False
    """It is "that opponent", rather than "that player"."""


@node
class Rest(Ref):
    """What is left of a group after some have been picked from it."""

    of_revealed: bool = False
    is_one: bool = False
    """ "The other", which later words call "it"."""


def sort_of(ref: Ref) -> Sort:
    match ref:
        case PlayerRef():
            return "player"
        case EntityRef():
            return "any"
        case Target(quality) | Each(quality) | Chosen(quality):
            return sort_of_quality(quality)
        case Host(noun):
            return "player" if noun in ("player", "opponent") else "object"
        case BackReference():
            return ref.sort
        case Several(parts):
            sorts = {sort_of(part) for part in parts}
            return sorts.pop() if len(sorts) == 1 else "any"
        case _:
            return "object"


def is_plural(ref: Ref) -> bool:
    match ref:
        case Target(_, quantity) | Chosen(_, quantity):
            return quantity.most != _ONE
        case TopCards(player, count):
            return count != _ONE or isinstance(player, Each)
        case BackReference():
            return bool(ref.plural)
        case Located(what) | ControllerOf(what) | OwnerOf(what):
            return is_plural(what)
        case _:
            return isinstance(ref, Each | Several | Rest)


def each_player() -> Each:
    """A new node each time, as binding tells nodes apart by identity."""
    return Each(Kind("player"))


def number_controlled(what: Quality, player: Ref) -> Amount:
    return CountOf(Each(all_of(what, ControlledBy(player))))

"""The nodes that take the place of words whose meaning depends on other words."""

from typing import Literal, NamedTuple

from cardc.compiler.ir.referents import Referent
from cardc.dsl.ast import abilities, conditions
from cardc.dsl.ast.base import Amount, Condition, Effect, Node, Quality, Ref, Result, Sort, node
from cardc.dsl.ast.flow import Composite
from cardc.dsl.ast.refs import BackReference, Target


class Word(Node):
    """A word that points back."""

    __slots__ = ()
    referents: tuple[Referent, ...]

    @property
    def referent(self) -> Referent:
        return self.referents[0]


def meant_by(item: Node | None) -> tuple[Referent, ...]:
    return item.referents if isinstance(item, Word) else ()


class Reference(Word, BackReference):
    """It stands for the objects or players of one referent."""

    __slots__ = ()
    as_arrived: bool
    """It means the permanent that the ability has made of them by then (CR 400.7j)."""
    only_creatures: bool
    """It means "any target" only if that is a creature."""


@node
class Pronoun(Reference):
    """ "It", "that creature", "the exiled cards"."""

    referents: tuple[Referent, ...]
    sort: Sort
    plural: bool | None
    noun: str = ""
    participle: str = ""
    as_arrived: bool = False
    only_creatures: bool = False
    passed_over: tuple[Referent, ...] = ()
    """If a principle settled it, the other things that fitted it by type."""


@node
class Subject(Reference):
    """The object that a clause is about, where its verb needs it."""

    sort = "object"
    plural = False
    referents: tuple[Referent, ...]
    as_arrived: bool = False
    only_creatures: bool = False


@node
class Rest(Word, BackReference):
    """What is in the first referent, and in none of the others."""

    sort = "object"
    plural = True
    referents: tuple[Referent, ...]


@node
class Besides(Word, Quality):
    """ "Other", with all that it leaves out."""

    referents: tuple[Referent, ...]
    as_arrived: bool = False


@node
class AmongDoers(Word, Quality):
    """A player "who does"."""

    referents: tuple[Referent, ...]


@node
class WasDone(Word, Condition):
    """ "If you do" """

    referents: tuple[Referent, ...]


@node
class Measure(Word, Amount):
    """ "That much", "that many": a number, or how many objects there are."""

    referents: tuple[Referent, ...]


@node
class DefinedX(Word, Amount):
    """An X that the text defines (CR 107.3c). Its referent's node is the definition."""

    referents: tuple[Referent, ...]


@node
class Difference(Word, Amount):
    """Between the two sides of the comparison that is its referent's node."""

    referents: tuple[Referent, ...]


@node
class ThoseCounters(Word, Effect):
    """Remove the counters that its referent's node is about or, given objects, put as many on those."""

    referents: tuple[Referent, ...]
    onto: Ref | None

    def result(self) -> Result | None:
        return None if self.onto else Result("removed", "number")

    @property
    def may_come_to_nothing(self) -> bool:
        """Counters go with their holder."""
        return self.onto is None


@node
class IsNow(conditions.Is):
    """A test of the new object that the ability has made of something (CR 400.7)."""

    state: Literal["moved", "arrived"] = "moved"


@node
class Loop(Word, Composite):
    """An instruction that is followed once for each of its referent's things, which inside it is just that one."""

    referents: tuple[Referent, ...]
    effect: Effect


class TargetSlot(NamedTuple):
    phrase: Target
    referent: Referent
    divides: Amount | None = None
    """What is divided among these targets (CR 601.2d)."""
    only_if: Condition | None = None
    """It is chosen only if this cost was paid (CR 601.2c)."""


@node
class Instructions(abilities.Instructions):
    targets: tuple[TargetSlot, ...] = ()
    """In the order in which they are chosen."""

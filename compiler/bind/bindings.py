"""What the binder notes as it goes, from which `resolving.py` makes the IR."""

from dataclasses import dataclass, field

from cardc.compiler.ir import Use
from cardc.compiler.ir.referents import ReferentFacts
from cardc.dsl.ast import flow, refs
from cardc.dsl.ast.base import Amount, Condition, Node


@dataclass(eq=False, slots=True)
class Referent(ReferentFacts):
    """Something that later words can refer to, with what the binder needs to know of it only while it reads."""

    also: frozenset[str] = frozenset()
    """Other participles that it answers to."""
    branch: flow.If | None = None
    """The "if" that it was brought up under."""
    acted_in: flow.If | None = None
    moved_in: flow.If | None = None
    """An "if" that ends its sentence, under which it was moved."""
    entered: bool = False
    """An instruction has put it onto the battlefield."""
    narrowed: bool = False
    """It may be a player or any permanent, but has been called "that creature"."""
    picks: list["Referent"] = field(default_factory=list)
    parts: tuple["Referent", ...] = ()
    same_as: "Referent | None" = None
    """An earlier referent for the same objects: for a result, what the instruction acted on."""
    is_given_up: bool = False
    """The latest instruction to move it was to sacrifice or discard it."""
    is_shared_out: bool = False
    """It is a group, and "the rest" of it has been spoken of."""
    is_oblique: bool = False
    """It is named beside the subject of a condition, so a bare "it" is rather that subject."""

    def is_called(self, noun: str) -> bool:
        return noun in self.nouns or (noun == "card" and self.moved)


@dataclass(slots=True)
class Bindings:
    """Tables keyed by the identity of nodes."""

    meaning: dict[int, list[Referent]] = field(default_factory=dict)
    made: dict[tuple[int, str], Referent] = field(default_factory=dict)
    roles: dict[int, list[Referent]] = field(default_factory=dict)
    targets: dict[int, list[refs.Target]] = field(default_factory=dict)
    target_conditions: dict[int, Condition] = field(default_factory=dict)
    divisions: dict[int, Amount] = field(default_factory=dict)
    loops: dict[int, Referent] = field(default_factory=dict)
    """Clauses to be done once for each of something, because a singular pronoun refers to it."""
    continuing: dict[int, flow.If] = field(default_factory=dict)
    """Sentences that go on about something from the "if" before them, and so depend on it too."""
    of_arrivals: set[int] = field(default_factory=set)
    """Conditions and words that read something that the ability has put onto the battlefield by then."""
    of_moved: set[int] = field(default_factory=set)
    """Tests of the abilities that a card has where the ability has moved it."""
    of_creatures: set[int] = field(default_factory=set)
    """Words that mean "any target" only if it is a creature."""
    x: dict[int, Amount] = field(default_factory=dict)
    pronouns: list[tuple[Node, list[Referent]]] = field(default_factory=list)
    passed_over: dict[int, list[Referent]] = field(default_factory=dict)
    """For a pronoun that a principle settled, the other things that fitted it by type."""
    uses: list[Use] = field(default_factory=list)

"""The IR's variables: the things that an ability brings up, each with its type."""

from dataclasses import dataclass
from typing import Literal

from cardc.dsl.ast.base import Node, Sort
from cardc.dsl.ast.zones import ANYWHERE, Zones

Origin = Literal["mention", "role", "result", "cost", "linked", "number", "outcome"]
Product = Literal["mention", "result", "outcome", "doers", "options", "x"]
"""What a node can define. A noun phrase: what it names, and what could have been chosen. An instruction: what it
leaves, whether it was done, and which players did it. An amount: the X that stands for it."""


@dataclass(eq=False, slots=True)
class ReferentFacts:
    """What the binder finds out about a referent, and the IR keeps."""

    node: Node
    """The phrase, event or instruction that brings it up."""
    origin: Origin
    sort: Sort = "object"
    plural: bool | None = False
    nouns: frozenset[str] = frozenset()
    word: str = ""
    """A role's name, or a result's participle."""
    salient: bool = True
    """A bare pronoun can mean it."""
    zones: Zones = ANYWHERE
    """Where it may be when it is brought up."""
    used: bool = False
    """Some word means it."""
    moved: bool = False
    """An instruction moves it, after which it can be "that card"."""
    clause: Node | None = None
    is_on_another_line: bool = False
    """It paid a spell's additional cost, so its span is not in this ability's text."""


@dataclass(eq=False, slots=True)
class Referent(ReferentFacts):
    picks: tuple["Referent", ...] = ()
    """What is picked from it, if it is a group."""
    parts: tuple["Referent", ...] = ()
    """The referents that it stands for together, if it has no phrase of its own."""

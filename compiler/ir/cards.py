"""A whole card in the IR."""

from dataclasses import dataclass
from typing import NamedTuple

from cardc.compiler.ir.referents import Product, Referent
from cardc.dsl.ast.base import Ability, Node
from cardc.dsl.ast.zones import Zones
from cardc.dsl.parser.faces import Frame
from cardc.dsl.parser.passage import Passage
from cardc.dsl.sources.model import CardSource, FaceSource


class Use(NamedTuple):
    """A phrase, the zones that its verb needs it in, and those that it may be in at that point."""

    word: Node
    needed: Zones
    found: Zones


@dataclass(slots=True)
class BoundAbility:
    """A printed ability, with those that it stands for, creates or grants.

    One phrase can serve two instructions, so nodes are told apart by identity.
    """

    tree: Ability
    definitions: dict[tuple[int, Product], Referent]
    event_roles: dict[int, list[Referent]]
    uses: list[Use]
    kinds: set[type[Node]]
    """Those of the nodes that it was written with."""

    def defined(self, by: Node | None, product: Product) -> Referent | None:
        return self.definitions.get((id(by), product))

    def referent(self, of: Node, product: Product) -> Referent:
        """For a node that is sure to define one."""
        return self.definitions[id(of), product]

    def roles(self, owner: Node) -> list[Referent]:
        """The parties to the event of a trigger or a replacement effect, and its amount."""
        return self.event_roles.get(id(owner), [])


class Paragraph(NamedTuple):
    passage: Passage
    abilities: tuple[BoundAbility, ...]
    """Up to the first that cannot be bound."""


@dataclass(frozen=True)
class Face(Frame):
    source: FaceSource
    paragraphs: tuple[Paragraph, ...]
    abilities: tuple[Ability, ...]
    """The trees of them all. One that cannot be bound is here as syntax, as others may be linked to it (CR 607)."""


class Card(NamedTuple):
    source: CardSource
    faces: tuple[Face, ...]

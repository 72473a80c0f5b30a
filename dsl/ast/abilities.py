"""The kinds of ability (CR 113.3)."""

from cardc.dsl.ast.amounts import Quantity
from cardc.dsl.ast.base import Ability, Condition, Continuous, Effect, EventPattern, Node, Quality, Ref, node, walk
from cardc.dsl.ast.conditions import TriggerCondition
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.mana import AddMana, Loyalty
from cardc.dsl.ast.refs import Target, TopCards
from cardc.dsl.ast.zone_verbs import Draw, Mill, Search, Surveil, ToLibrary


@node
class Instructions(Node):
    """What is done on resolution. The targets in it are chosen together."""

    effect: Effect


@node
class ModeCount(Node):
    condition: Condition
    count: Quantity


@node
class Modal(Node):
    """`costs` and `weights`, if there are any, go with the modes one for one."""

    count: Quantity
    modes: tuple[Instructions, ...]
    repeats: bool = False
    instead: ModeCount | None = None
    fresh: str = ""
    random: bool = False
    optional: bool = False
    apart: bool = False
    costs: tuple[Cost, ...] = ()
    weights: tuple[int, ...] = ()
    after: Instructions | None = None


Body = Instructions | Modal


@node
class Spell(Ability):
    body: Body
    only_if: Condition | None = None
    """For one reading of a text that a cost changes."""


@node
class Activated(Ability):
    cost: Cost
    body: Body
    sorcery: bool = False
    condition: Condition | None = None
    per_turn: int | None = None
    once: bool = False
    instant: bool = False
    activators: Ref | None = None
    label: str = ""
    """The keyword before the dash, such as exhaust."""
    had_while: Condition | None = None
    """Its object has it only as long as this holds, as with what is under a level bar (CR 711.2a)."""

    @property
    def is_loyalty(self) -> bool:
        return any(isinstance(part, Loyalty) for part in self.cost.parts)

    @property
    def is_mana(self) -> bool:
        """CR 605.1a"""
        kinds = set(map(type, walk(self)))
        moves_library = not kinds.isdisjoint((Draw, Mill, Search, Surveil, TopCards, ToLibrary))
        return AddMana in set(map(type, walk(self.body))) and not (Target in kinds or self.is_loyalty or moves_library)


@node
class Triggered(Ability):
    """`event` is a condition for a state trigger, and None for a reflexive one."""

    event: EventPattern | Condition | None
    condition: TriggerCondition | None
    body: Body
    per_turn: int | None = None


@node
class Chapter(Ability):
    numbers: tuple[int, ...]
    body: Body


@node
class Static(Ability):
    continuous: Continuous


@node
class RulesKeyword(Ability):
    """One that the runtime knows."""

    name: str


@node
class DeclaredKeyword(Ability):
    """One from a rule file, with the abilities that it stands for."""

    name: str
    abilities: tuple[Ability, ...]


@node
class Enchant(Ability):
    target: Target


@node
class Protection(Ability):
    quality: Quality | None
    """None for everything."""

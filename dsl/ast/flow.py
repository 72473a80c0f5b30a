"""Instructions that arrange other instructions. Each is a wrapper, so that none can be forgotten."""

from typing import Literal

from cardc.dsl.ast.base import Ability, Amount, Condition, Continuous, Effect, Node, Quality, Ref, Result, node

Duration = Literal[
    "none printed",
    "rest of the game",
    "your next upkeep",
    "end of turn",
    "end of combat",
    "your next turn",
    "end of your next turn",
    "your next end step",
]


class Composite(Effect):
    __slots__ = ()
    composite = True


@node
class Steps(Composite):
    steps: tuple[Effect, ...]


@node
class AtOnce(Steps):
    """Instructions that share one verb, and so are one event."""


@node
class Does(Composite):
    """A clause with a subject. Inside it, that is the `Actor` or the `Subject`; with none, you act."""

    subject: Ref
    effect: Effect


@node
class May(Composite):
    effect: Effect
    once_a_turn: bool = False
    """Accepting it makes `DoneThisTurn` true."""


@node
class If(Composite):
    condition: Condition
    then: Effect
    otherwise: Effect | None = None


@node
class Cost(Node):
    parts: tuple[Effect, ...]


@node
class CanPay(Condition):
    cost: Cost


@node
class Pay(Effect):
    uses_up = True
    cost: Cost

    def needs(self) -> tuple[Condition, ...]:
        return (CanPay(self.cost),)


@node
class UnlessPays(Composite):
    effect: Effect
    payer: Ref
    cost: Cost


@node
class UnlessDoes(Composite):
    """`effect` is carried out only if the `offer`, which is a `May`, is turned down (CR 118.12a)."""

    effect: Effect
    offer: Effect


@node
class CanPayAtLeast(Condition):
    what: str
    least: int


@node
class PayAnyAmount(Effect):
    what: Literal["mana", "life", "energy"]
    least: int = 0

    def result(self) -> Result:
        return Result("paid", "number")

    def needs(self) -> tuple[Condition, ...]:
        return (CanPayAtLeast(self.what, self.least),) if self.least else ()


@node
class DidIt(Quality):
    """A player "who does" what each of several players was told, or offered, to do."""


@node
class DoneThisTurn(Condition):
    """For "do this only once each turn" (CR 603.2h)."""


@node
class Process(Composite):
    """Instructions that are followed again for as long as they reach a `RepeatProcess`."""

    effect: Effect


@node
class RepeatProcess(Effect):
    pass


@node
class OneOf(Composite):
    """The acting player does one of them."""

    options: tuple[Effect, ...]


@node
class ForEach(Composite):
    things: Ref
    effect: Effect


@node
class Repeat(Composite):
    effect: Effect
    times: Amount


@node
class UnroundedHalf(Amount):
    """ "Half X", until "rounded up" or "rounded down" makes it a number (CR 107.1a)."""

    amount: Amount


@node
class Where(Composite):
    """ "..., where X is ..." """

    effect: Effect
    definition: Amount


@node
class Lasting(Effect):
    """A continuous effect that a resolution starts. A condition as the duration is "for as long as"."""

    continuous: Continuous
    duration: Duration | Condition


@node
class Later(Effect):
    """A delayed trigger (CR 603.7). With no duration it triggers once."""

    ability: Ability
    duration: Duration
    once: bool
    next_time: bool = False
    """It begins "the next time", not "when", so with "instead" it is a replacement effect (CR 614.1a)."""


@node
class Reflexive(Effect):
    """The ability that "when you do" triggers (CR 603.12)."""

    ability: Ability


@node
class KeywordAction(Composite):
    """A keyword action from a rule file, with the instructions that it stands for."""

    name: str
    effect: Effect


def steps(*effects: Effect) -> Effect:
    flat = tuple(step for effect in effects for step in (effect.steps if type(effect) is Steps else (effect,)))
    return flat[0] if len(flat) == 1 else Steps(flat)

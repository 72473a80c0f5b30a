"""What every cost has (CR 118). The kinds of cost are in `casting/`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from cardc.runtime.model.context import Context
    from cardc.runtime.model.objects import GameObject, Player


class Usage(Struct, frozen=True):
    """What a cost takes that another might want too: `count` of these objects, or of a `stock` such as life."""

    how: str
    count: int
    objects: Sequence[GameObject] = ()
    stock: int = 0
    is_fixed: bool = False
    """It takes all of the objects, with no choice."""


class Cost:
    has_x: bool = False
    x_in_filter: bool = False
    """A greater X may be payable where a lesser one is not, as when X says which objects can pay."""

    @property
    def automatic(self) -> bool:
        """It needs no choice."""
        return True

    @property
    def plannable(self) -> bool:
        """Its `usage` is all that it takes, so the mana solver may count on paying it."""
        return self.automatic

    def payable(self, ctx: Context, payer: Player) -> bool:
        return True

    def usage(self, ctx: Context, payer: Player) -> Usage | None:
        return None

    async def choose(self, ctx: Context, payer: Player, taken: Sequence[GameObject]) -> list[GameObject]:
        """The objects that will pay it. `taken` are those that pay for other parts."""
        return []

    async def pay(self, ctx: Context, payer: Player, chosen: list[GameObject]) -> None:
        """Pay it. Mana is the exception: `totals` gathers it into one sum."""

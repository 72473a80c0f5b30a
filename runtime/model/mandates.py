"""What the rules make happen whenever it is due, with no use of the stack."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardc.runtime.model.abilities import Resolver, Standing

if TYPE_CHECKING:
    from cardc.runtime.model.context import Context
    from cardc.runtime.model.events import Event


@dataclass(eq=False, kw_only=True)
class Mandate(Standing):
    """Asked straight after any event. `due` gives the events that must happen now and, once they have, none."""

    due: Callable[[Context], Sequence[Event]]


@dataclass(eq=False, kw_only=True)
class StateAction(Standing):
    """A state-based action (CR 704) that only some objects bring with them. It is taken while `condition` holds."""

    take: Resolver

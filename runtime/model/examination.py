"""What the copies of a game note while `runtime/endless.py` examines a loop in them."""

from dataclasses import dataclass


@dataclass(slots=True, eq=False)
class Examination:
    """All the copies share one."""

    declines_to_pay: bool
    """Nobody can be made to pay their way out of a loop (CR 732.6)."""
    board_was_read: bool = False
    """A card has looked over the permanents."""
    cost_was_priced: bool = False

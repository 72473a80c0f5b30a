"""How a playthrough ends early."""


class Failure(Exception):
    """This playthrough does not do what the scenario says. `place` is the line to blame, if there is one."""

    def __init__(self, reason: str, place: str = "") -> None:
        super().__init__(f"{place}: {reason}" if place else reason)

"""How a log refers to an object, and all that it can say of one."""

from typing import NamedTuple

from cardc.terms.words import Zone

FACE_DOWN_PREFIX = "Face-down "


class Ref(NamedTuple):
    """An object, by its instance id and its name at the moment."""

    id: int
    name: str


Target = Ref | str
"""An object, or a player by name."""


class Status(NamedTuple):
    """What an `is now` line states. Numbers are kept as they are spelled, as a log may hold any."""

    ref: Ref
    zone: Zone
    controller: str
    owner: str
    size: str = ""
    """A creature's power and toughness, such as "2/3"."""
    face_down: bool = False
    phased_out: bool = False
    tapped: bool = False
    counters: tuple[tuple[str, str], ...] = ()
    """Each kind and how many, in order of kind."""
    attached_to: Target | None = None
    attacking: Target | None = None
    blocking: tuple[Target, ...] = ()

"""Dungeons (CR 309), and a player's place in one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from cardc.runtime.model.abilities import Instructions, Modes

if TYPE_CHECKING:
    from cardc.runtime.model.objects import GameObject


class DungeonRoom(NamedTuple):
    name: str
    effect: Instructions | Modes
    leads_to: tuple[str, ...] = ()


@dataclass(eq=False)
class Dungeon:
    name: str
    rooms: tuple[DungeonRoom, ...]
    """The topmost is first."""


class Venture(NamedTuple):
    """Where a player's venture marker is."""

    dungeon: Dungeon
    card: GameObject
    room: int

    @property
    def leads_to(self) -> tuple[str, ...]:
        return self.dungeon.rooms[self.room].leads_to

"""Reading the rooms of a declared dungeon (CR 309.4)."""

import re
from collections.abc import Callable, Sequence

from cardc.dsl.ast.abilities import Body
from cardc.dsl.ast.designations import Dungeon, DungeonRoom
from cardc.dsl.diagnostics import Line
from cardc.dsl.parser.declarations import invalid

_ROOM = re.compile(r"(?P<name>[^—]+?) — (?P<effect>.+?)(?: \(Leads to: (?P<exits>[^()]+)\))?")


def read_dungeon(name: str, lines: Sequence[Line], read_effect: Callable[[Line], Body]) -> Dungeon:
    found = [_ROOM.fullmatch(line.text) for line in lines]
    names = [room["name"] if room else "" for room in found]
    rooms = []
    for number, (line, room) in enumerate(zip(lines, found, strict=True)):
        if room is None:
            raise invalid("this is not a room", line, hint="write `NAME — EFFECT (Leads to: NAME, NAME)`")
        exits = tuple(one.strip() for one in room["exits"].split(",")) if room["exits"] else ()
        if room["name"] in names[:number]:
            raise invalid("two rooms have this name", line, hint="rename one")
        if any(one not in names[number + 1 :] for one in exits) or (not exits and line is not lines[-1]):
            hint = "end each room but the last with `(Leads to: NAME)`"
            raise invalid("this room must lead to rooms that are listed below it", line, hint=hint)
        effect = line._replace(text=room["effect"], column=line.column + room.start("effect"))
        rooms.append(DungeonRoom(room["name"], read_effect(effect), exits))
    return Dungeon(name, tuple(rooms))

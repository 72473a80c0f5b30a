"""A dungeon's record in card data, as the declaration that a rule file would make (CR 309)."""

import re

from cardc.dsl.diagnostics import Line
from cardc.dsl.sources.model import CardSource, Declaration, FaceSource, SetAside, Sources
from cardc.terms.names import fold_name

ONLY_BY_NAME = "only by name"
"""The note on a dungeon that "venture into the dungeon" cannot enter."""
_CLOSED = re.compile(r"""you can't enter this dungeon unless you "venture into [^"]+"\.?""")


def dungeon_in(face: FaceSource) -> Declaration | None:
    """None if the text does not say how the rooms join, in Oracle's way."""
    rooms = tuple(line for line in face.text if not _CLOSED.fullmatch(fold_name(line.text)))
    if len(rooms) != 1 and not any("(Leads to: " in line.text for line in rooms):
        return None
    header = f"{face.name}: {ONLY_BY_NAME}" if len(rooms) < len(face.text) else face.name
    return Declaration("dungeon", face.at._replace(text=header), rooms)


def drop_repeated_dungeons(sources: Sources) -> None:
    """A rule file's dungeon takes the place of an imported one, and the first printing that of later ones."""
    dungeons = [one for one in sources.declarations if one.kind == "dungeon"]
    first = {_name(one.header): one for one in reversed(dungeons)}
    first |= {_name(one.header): one for one in dungeons if one.header.in_rule_file}
    repeats = {id(one): one for one in dungeons if not one.header.in_rule_file and first[_name(one.header)] is not one}
    sources.declarations = [one for one in sources.declarations if id(one) not in repeats]
    for one in repeats.values():
        if _wording(one) != _wording(first[_name(one.header)]):
            face = FaceSource(one.header.text.partition(":")[0], one.header, "", "Dungeon", one.body)
            card = CardSource(face.name, "normal", (face,))
            sources.set_aside.append(SetAside("second wording of a dungeon", card))


def _name(header: Line) -> str:
    return fold_name(header.text.partition(":")[0])


def _wording(dungeon: Declaration) -> list[str]:
    return [fold_name(line.text) for line in dungeon.body]

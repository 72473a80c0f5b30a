"""Crewing Vehicles and saddling Mounts."""

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.continuous import Restriction
from cardc.dsl.ast.keyword_actions import Performs
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.rules import CHANGE, OBJECT_EVENT

RIDES: Rule[tuple[str, ...]] = Rule("rides")
RIDES.words({"crews vehicles": ("CREWS",), "saddles mounts": ("SADDLES",)})
RIDES.words({"saddles mounts and crews vehicles": ("SADDLES", "CREWS")})
CHANGE.add(
    "<rides> as though its power were <number> greater",
    lambda ways, more: tuple(Restriction(f"{way}_WITH_MORE_POWER", amount=Num(more)) for way in ways),
)
CHANGE.add(
    "<rides> using its toughness rather than its power",
    lambda ways: tuple(Restriction(f"{way}_BY_TOUGHNESS") for way in ways),
)
CHANGE.add(
    "can't attack , block , or crew vehicles",
    lambda: tuple(map(Restriction, ("CANT_ATTACK", "CANT_BLOCK", "CANT_CREW"))),
)
OBJECT_EVENT.add("(crews | crewed) <object>", lambda vehicle: lambda rider: Performs(rider, "crew", other=vehicle))
OBJECT_EVENT.add("(saddles | saddled) <object>", lambda mount: lambda rider: Performs(rider, "saddle", other=mount))

"""A commander that is part of a merged permanent (CR 903.3c, 903.9c)."""

import pytest
from table import Table, compile_cards

from cardc.runtime.game import Game
from cardc.runtime.setup import Deck

CARDS = compile_cards("""
    card Old Stag {0}
      Legendary Creature — Elk
      3/3
      Haste
    card Creeper {0}
      Creature — Beast
      5/5
      Mutate {0}
      {0}: Return this creature to its owner's hand.
""")


def merged(on_top):
    table = Table.of(Game.new([Deck([CARDS["Creeper"]] * 30, [CARDS["Old Stag"]])] * 2))
    table.go_to("main1")
    table.do("cast Old Stag")
    table.resolve()
    table.do("mutate")
    table.resolve()
    table.do(on_top)
    return table


@pytest.mark.parametrize(("on_top", "damage"), [("yes", 5), ("no", 3)])
def test_it_deals_commander_damage(on_top, damage):
    table = merged(on_top)
    while table.prompt.purpose != "attacker":
        table.do("pass")
    table.do("#")
    table.go_to("main2")
    assert table.player("B").commander_damage == {(0, CARDS["Old Stag"]): damage}


@pytest.mark.parametrize("on_top", ["yes", "no"])
def test_only_its_own_card_goes_to_the_command_zone(on_top):
    table = merged(on_top)
    table.do("Return this creature")
    table.resolve()
    table.do("yes")
    assert (table.names("command", "A"), table.names("hand", "A")) == (["Old Stag"], ["Creeper"] * 7)

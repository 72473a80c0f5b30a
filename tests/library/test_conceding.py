"""A player concedes, whatever is being asked (CR 104.3a), and leaves (CR 800.4)."""

from random import Random

import pytest
from invariants import picture
from table import Table, compile_cards

from cardc.runtime.errors import IllegalAction
from cardc.runtime.game import Game
from cardc.runtime.log.checker import check_text
from cardc.runtime.model.prompts import Concede
from cardc.runtime.policies import uniform
from cardc.runtime.recorder import Recorder

CARDS = compile_cards("""
    card Mule {0}
      Creature — Horse
      2/2
    card Spark {0}
      Instant
      Spark deals 2 damage to any target.
    card Guardian {0}
      Artifact
      You can't lose the game.
    card Cell {0}
      Enchantment
      When this enchantment enters, exile target creature until this enchantment leaves the battlefield.
    card Entice {0}
      Instant
      Gain control of target creature.
    card Borrow {0}
      Instant
      Gain control of target creature until end of turn.
    card Raise {0}
      Instant
      Put target creature card from a graveyard onto the battlefield under your control.
    card Fade {0}
      Instant
      Target permanent phases out.
    card Cull {0}
      Sorcery
      Each player sacrifices a creature of their choice. Each player discards a card. Scry 2.
    card Toll {0}
      Instant
      You gain 3 life unless target player pays 1 life.
    card Offering {0}
      Sorcery
      As an additional cost to cast this spell, sacrifice a creature.
      You gain 5 life.
    card Rifle {0}
      Sorcery
      Exile the top card of target opponent's library. You may cast that card this turn.
    card Recall {0}
      Instant
      Return target creature to its owner's hand.
    card Mourner {0}
      Enchantment
      Whenever a creature leaves the battlefield, you gain 1 life.
""")
MULES = {"battlefield": ["Mule", "Mule"]}


def concede(table, name):
    """The concession is copied, saved and logged."""
    table.game.concede(table.player(name).seat)
    for twin in table.game.copy(), Game.load(table.game.save(), CARDS):
        assert picture(twin) == picture(table.game)
    log = table.recorder.finish("enough")
    assert (f"{name} leaves the game [conceded]" in log, check_text(log)) == (True, None)


def seat(*seats):
    table = Table(CARDS, *seats)
    table.recorder = Recorder(table.state)
    return table


def cast(table, *texts):
    table.do(*texts)
    table.resolve()


def asked(table):
    return table.prompt.player.name, table.prompt.purpose


@pytest.mark.parametrize(("name", "winner"), [("A", "B"), ("B", "A")])
def test_in_a_game_of_two_the_other_wins_at_once(name, winner):  # CR 101.1, 104.2a
    table = seat({"hand": ["Spark"], "battlefield": ["Guardian"]}, {"battlefield": ["Guardian"]})
    table.do("cast Spark")
    assert Concede(0) not in table.game.legal_actions()
    concede(table, name)
    assert (table.prompt, table.game.winner.name) == (None, winner)


@pytest.mark.parametrize("number", [2, 3, -1, "A", None])
def test_only_a_player_in_the_game_can(number):
    table = seat({}, {}, {})
    table.game.concede(2)
    before = picture(table.game)
    with pytest.raises(IllegalAction, match="nobody in seat"):
        table.game.concede(number)
    assert picture(table.game) == before


def test_everybody_left_still_gets_to_respond():  # CR 117.4
    table = seat({}, {"hand": ["Spark"]}, {}, {})
    table.do("pass", "cast Spark", "D", "pass", "pass")
    concede(table, "C")
    passed = []
    while table.state.stack:
        passed.append(table.prompt.player.name)
        table.do("pass")
    assert (passed, table.player("D").life) == (["D", "A", "B"], 18)


def test_the_turn_goes_on_without_its_player():  # CR 800.4a, j
    table = seat({"hand": ["Spark"]}, {}, {})
    table.do("cast Spark", "B")
    concede(table, "A")
    assert (asked(table), table.state.stack, table.state.turn) == (("B", "priority"), [], 1)


def test_another_players_question_is_asked_again_without_what_has_gone():
    table = seat({"hand": ["Spark"]}, {}, MULES)
    table.do("cast Spark")
    concede(table, "C")
    assert table.offered() == ["A", "B", "cancel"]
    cast(table, "B")
    assert table.player("B").life == 18


def test_their_own_spell_is_never_cast():
    table = seat({"hand": ["Spark"]}, {}, {})
    table.do("cast Spark")
    concede(table, "A")
    assert (asked(table), table.state.stack, table.player("A").hand) == (("B", "priority"), [], [])


def test_a_spell_is_put_back_if_what_might_pay_for_it_has_gone():
    table = seat({"hand": ["Entice", "Offering"], **MULES}, {}, {"battlefield": ["Mule"]})
    table.do("cast Entice")
    cast(table, table.offered()[2])
    table.do("cast Offering")
    concede(table, "C")
    assert (asked(table), table.names("hand", "A"), table.names("battlefield")) == (
        ("A", "priority"),
        ["Offering", "Plains"],  # with three players, the first draws too (CR 103.8c)
        ["Mule", "Mule"],
    )


def test_they_pay_nothing():  # CR 800.4f
    table = seat({"hand": ["Toll"]}, {}, {})
    cast(table, "cast Toll", "C")
    assert asked(table)[0] == "C"
    concede(table, "C")
    assert (asked(table), table.player("A").life) == (("A", "priority"), 23)


def test_attackers_are_chosen_afresh():
    table = seat(MULES, {}, {})
    while table.prompt.purpose != "attacker":
        table.do("pass")
    table.do("Mule", "C")
    concede(table, "C")
    table.do("Mule", "Mule")
    assert [attacker.attacking.name for attacker in table.state.attackers] == ["B", "B"]


def test_control_goes_back_and_what_they_exiled_returns():  # CR 610.3, 800.4a
    table = seat({"hand": ["Entice", "Cell"]}, {"battlefield": ["Mule"]}, {"battlefield": ["Mule"]})
    cast(table, "cast Entice", "Mule")
    cast(table, "cast Cell")
    cast(table, table.offered()[1])
    assert (table.names("battlefield", "A"), table.names("exile", "C")) == (["Mule", "Cell"], ["Mule"])
    concede(table, "A")
    assert [table.names("battlefield", name) for name in "BC"] == [["Mule"], ["Mule"]]


@pytest.mark.parametrize(("phased_out", "life"), [(False, 21), (True, 20)])
def test_what_they_still_control_is_exiled(phased_out, life):  # CR 702.26n, 800.4a
    table = seat({"hand": ["Raise", "Fade"]}, {"graveyard": ["Mule"], "battlefield": ["Mourner"]}, {})
    cast(table, "cast Raise")
    if phased_out:
        cast(table, "cast Fade", "Mule")
    concede(table, "A")
    table.resolve()
    assert (table.names("exile", "B"), table.state.phased_out, table.player("B").life) == (["Mule"], [], life)


def test_so_is_a_spell_that_is_another_players_card():  # CR 800.4a
    table = seat({"hand": ["Rifle"]}, {"library": ["Mule", "Plains"]}, {})
    cast(table, "cast Rifle", "B")
    table.do("cast Mule")
    concede(table, "A")
    assert (table.names("exile", "B"), table.state.stack) == (["Mule"], [])


def test_so_is_what_would_later_go_back_to_them():  # CR 800.4c
    table = seat({"hand": ["Raise"]}, {"graveyard": ["Mule"]}, {"hand": ["Borrow"]})
    cast(table, "cast Raise")
    cast(table, "pass", "pass", "cast Borrow")
    concede(table, "A")
    assert table.names("battlefield", "C") == ["Mule"]
    table.go_to("upkeep", 2)
    assert (table.names("battlefield"), table.names("exile", "B")) == ([], ["Mule"])


@pytest.mark.parametrize("seed", range(25))
def test_any_prompt_can_be_interrupted(seed):
    random, deck = Random(seed), [card for card in CARDS.values() if not card.faces[0].supertypes] + [CARDS["Mule"]] * 6
    game = Game.new([deck * 2] * 4, seed)
    recorder, calm = Recorder(game.state), random.choice((0, 100, 200, 300))
    for taken in range(calm + 300):
        if (prompt := game.waiting_for) is None:
            break
        assert not prompt.player.lost
        if prompt.purpose == "priority":
            assert not [obj for obj in game.state.all_objects() if obj.owner.lost]
        if taken >= calm and random.random() < (0.003 if prompt.purpose == "priority" else 0.1):
            game.concede(random.choice((prompt.player, *game.state.in_turn_order)).seat)
            assert picture(game.copy()) == picture(game)
        else:
            game.apply(uniform(prompt, random))
    assert check_text(recorder.finish("enough")) is None

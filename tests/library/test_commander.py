"""The Commander variant, played through `apply`."""

import pytest
from table import Table, compile_cards

from cardc.runtime.errors import IllegalDeck
from cardc.runtime.game import Game
from cardc.runtime.setup import Deck

CARDS = compile_cards("""
    card Queen Ash {0}
      Legendary Creature — Human
      11/11
      Haste
      {G}: You gain 1 life. (It is not {U}.)
    card Duke Birch {0}
      Legendary Creature — Elf
      1/1
      Partner
      {G}: You gain 1 life.
    card Earl Cedar {0}
      Legendary Creature — Elf
      1/1
      Partner
      {U}: You gain 1 life.
    card Sister Dawn {0}
      Legendary Creature — Elf
      1/1
      Partner with Brother Dusk
    card Brother Dusk {0}
      Legendary Creature — Elf
      1/1
      Partner with Sister Dawn
    card Young Fern {0}
      Legendary Creature — Elf
      1/1
      Choose a Background
    card Raised in Moss {0}
      Legendary Enchantment — Background
      Commander creatures you own get +2/+2.
    card Pal Ivy {0}
      Legendary Creature — Elf
      1/1
      Friends forever
    card Pal Rue {0}
      Legendary Creature — Elf
      1/1
      Partner—Friends forever
    card Last Yew {0}
      Legendary Creature — Elf
      1/1
      Partner—Survivors
    card Aide Moss {0}
      Legendary Creature — Human
      1/1
      Doctor's companion
    card Old Healer {0}
      Legendary Creature — Time Lord Doctor
      1/1
    card Elf Healer {0}
      Legendary Creature — Elf Time Lord Doctor
      1/1
    card Walker Gale {0}
      Legendary Planeswalker
      Loyalty: 3
      Walker Gale can be your commander.
    card Court Tricks {0}
      Land
      {0}: Destroy target creature.
      {0}: Return target creature to its owner's hand.
      {0}: Gain control of target creature.
      {0}: Target opponent mills a card. Add {C}{C}.
      {0}: You gain 1 life for each time you've cast your commander from the command zone this game.
      {0}: If you control your commander, you gain 5 life.
    card Royal Horn {0}
      Artifact
      Whenever your commander enters or attacks, you gain 3 life.
    card Green Imp {G}
      Creature — Imp
      1/1
    card Blue Hum {1}
      Artifact
      {T}: Add {U}.
    card Pale Tide {U}
      Instant
      Devoid
      You gain 1 life.
""")


def deck(commanders, *names):
    return Deck([CARDS[name] for name in names or ["Court Tricks"] * 30], [CARDS[name] for name in commanders])


def begin(*commanders):
    table = Table.of(Game.new([deck(commanders or ["Queen Ash"]), deck(["Queen Ash"])]))
    table.go_to("main1")
    table.do("play Court Tricks")
    return table


def act(table, *texts):
    table.do(*texts)
    table.resolve()


def can_cast(table, name):
    return any(text.startswith(f"cast {name}") for text in table.offered())


def test_the_game_starts_at_40_life_with_the_commander_in_the_command_zone():  # CR 903.6, 903.7
    table = begin()
    assert [player.life for player in table.state.players] == [40, 40]
    assert table.names("command", "A") == ["Queen Ash"]


def test_each_earlier_cast_from_the_command_zone_costs_two_more():  # CR 903.8, 903.9a
    table = begin()
    for tax in (0, 2, 4):
        for _ in range(tax // 2):
            assert not can_cast(table, "Queen Ash")
            act(table, "Add {C}{C}")
        act(table, "cast Queen Ash")
        assert table.player("A").pool == []
        act(table, "Destroy")
        assert table.names("graveyard", "A") == ["Queen Ash"]  # it does die
        table.do("yes")
    act(table, "for each time")
    assert table.player("A").life == 43


def test_a_commander_left_in_the_graveyard_is_not_offered_again():  # CR 903.9a
    table = begin()
    act(table, "cast Queen Ash")
    act(table, "Destroy")
    table.do("no")
    table.go_to("main1", 2)
    assert table.names("graveyard", "A") == ["Queen Ash"]


def test_a_cast_from_the_hand_is_not_taxed_or_counted():  # CR 903.8, 903.9b
    table = begin()
    act(table, "cast Queen Ash")
    act(table, "Return")
    table.do("no")
    act(table, "cast Queen Ash")
    act(table, "Return")
    table.do("yes")
    assert (table.names("command", "A"), "Queen Ash" in table.names("hand", "A")) == (["Queen Ash"], False)
    act(table, "Add {C}{C}")
    assert can_cast(table, "Queen Ash")


def test_the_owner_not_the_controller_sends_it_home():  # CR 903.9b, 903.3d
    table = begin()
    act(table, "cast Queen Ash")
    table.go_to("main1", 2)
    table.do("play Court Tricks")
    act(table, "Gain control")
    act(table, "If you control your commander")
    assert table.player("B").life == 40  # the same card, but not theirs
    act(table, "Return")
    assert table.prompt.player.name == "A"
    table.do("yes")
    assert table.names("command", "A") == ["Queen Ash"]


def test_21_combat_damage_from_one_commander_loses_across_zone_changes():  # CR 903.10a
    table = begin()
    for turn in (1, 3):
        table.go_to("main1", turn)
        if turn == 3:
            act(table, "Return")
            table.do("no")
        act(table, "cast Queen Ash")
        table.go_to("begin_combat")
        table.do("pass", "pass", "Queen Ash")
        while table.prompt and table.state.step != "main2":
            table.do("pass")
    assert (table.player("B").life, table.game.winner.name) == (18, "A")


def test_partners_are_taxed_apart():  # CR 702.124d
    table = begin("Duke Birch", "Earl Cedar")
    act(table, "cast Duke Birch")
    act(table, "Destroy")
    table.do("yes")
    assert (can_cast(table, "Duke Birch"), can_cast(table, "Earl Cedar")) == (False, True)


def test_a_background_helps_only_commanders_its_controller_owns():  # CR 702.124k, 903.3d
    table = begin("Young Fern", "Raised in Moss")
    act(table, "cast Young Fern")
    act(table, "cast Raised in Moss")
    table.go_to("main1", 2)
    act(table, "cast Queen Ash")
    assert (table.permanent("Young Fern").power, table.permanent("Queen Ash").power) == (3, 11)


def test_your_commander_is_only_the_one_that_you_own():  # CR 903.3
    table = Table.of(Game.new([deck(["Queen Ash"], *["Royal Horn"] * 20)] * 2))
    table.go_to("main1")
    act(table, "cast Royal Horn")
    for turn in (1, 2):
        table.go_to("main1", turn)
        act(table, "cast Queen Ash")
    assert table.player("A").life == 43


def test_partner_with_fetches_the_other():  # CR 702.124j
    table = Table(CARDS, {"hand": ["Sister Dawn"], "library": ["Plains", "Brother Dusk"]}, {})
    act(table, "cast Sister Dawn")
    act(table, "A")
    act(table, "yes", "Brother Dusk")
    assert table.names("hand", "A") == ["Brother Dusk"]


@pytest.mark.parametrize(
    ("commanders", "card", "fault"),
    [
        (["Queen Ash"], "Green Imp", None),  # CR 903.4: a symbol in the text counts
        (["Queen Ash"], "Blue Hum", "outside the colour identity"),  # CR 903.4c: one in reminder text does not
        (["Queen Ash"], "Pale Tide", "outside the colour identity"),
        (["Queen Ash"], "Island", "outside the colour identity"),  # CR 903.5d
        (["Queen Ash"], "Queen Ash", "twice"),
        (["Duke Birch", "Earl Cedar"], "Blue Hum", None),  # CR 702.124c
        (["Sister Dawn", "Brother Dusk"], "Court Tricks", None),
        (["Sister Dawn", "Duke Birch"], "Court Tricks", "together"),  # CR 702.124f
        (["Pal Ivy", "Pal Rue"], "Court Tricks", None),  # CR 702.124i
        (["Pal Ivy", "Last Yew"], "Court Tricks", "together"),
        (["Pal Ivy", "Duke Birch"], "Court Tricks", "together"),
        (["Old Healer", "Aide Moss"], "Court Tricks", None),  # CR 702.124m
        (["Elf Healer", "Aide Moss"], "Court Tricks", "together"),
        (["Queen Ash", "Duke Birch"], "Court Tricks", "together"),
        (["Raised in Moss"], "Court Tricks", "cannot be a commander"),
        (["Green Imp"], "Forest", "cannot be a commander"),
        (["Walker Gale"], "Court Tricks", None),  # CR 903.3a
        ([], "Court Tricks", "needs a commander"),
    ],
)
def test_decks_are_checked_at_set_up(commanders, card, fault):
    decks = [deck(["Queen Ash"]), deck(commanders, *[card] * 9)]
    if fault is None:
        assert Game.new(decks).waiting_for.purpose == "mulligan"
    else:
        with pytest.raises(IllegalDeck, match=fault) as raised:
            Game.new(decks)
        assert raised.value.seat == 1

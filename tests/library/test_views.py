"""A player's view shows what that player may know, and nothing else."""

from random import Random

import pytest
from hidden_cards import CARDS
from privacy import (
    assert_choice_is_secret,
    assert_look_alike,
    assert_nobody_chooses_blind,
    assert_view_tells_nothing,
    deal_of,
)
from table import Table, compile_cards

from cardc import Board, Deck, Game, Pick, PlayLand
from cardc.runtime import views
from cardc.runtime.mechanics import face_down
from cardc.runtime.model import watching
from cardc.runtime.verbs import choices

SECRETS = {"hand": ["Secret Plan"], "library": ["Secret Plan", "Secret Ogre"]}


def seers(table, secret):
    """The players in whose view these words appear anywhere."""
    return "".join(player.name for player in table.state.players if secret in repr(table.game.view(player.seat)))


def act(table, *texts):
    table.do(*texts)
    table.resolve()


def test_a_hand_is_its_owners_and_a_library_nobodys():  # CR 401.2, 402.3
    table = Table(CARDS, SECRETS, {}, {})
    assert (seers(table, "Secret Plan"), seers(table, "Secret Ogre")) == ("A", "")
    seen = table.game.view(1).players[0]
    assert (seen.hand, seen.library) == ((None, None), (None,))


def test_only_the_player_who_decides_sees_the_prompt():
    table = Table(CARDS, {"battlefield": ["Spy Post"], **SECRETS}, {})
    act(table, "Search")
    assert seers(table, "Secret Ogre") == "A"
    assert list(table.game.view(0).answers) == table.game.legal_actions()
    assert any("Secret Ogre" in text for text in table.game.view(0).answers.values())
    assert (table.game.view(1).deciding, table.game.view(1).answers) == (0, {})
    table.do("Secret Plan")
    assert seers(table, "Secret Ogre") == ""  # shuffled


def test_a_scry_shows_the_top_card_to_one_player():  # CR 701.22a
    table = Table(CARDS, {"battlefield": ["Spy Post"], "library": SECRETS["library"]}, {})
    act(table, "Scry")
    assert (seers(table, "Secret Plan"), seers(table, "Secret Ogre")) == ("A", "")


def test_looking_at_a_hand_shows_it_to_nobody_else():
    table = Table(CARDS, {"battlefield": ["Spy Post"]}, SECRETS, {})
    act(table, "Look at", "B")
    assert seers(table, "Secret Plan") == "AB"


def test_a_card_exiled_face_down_is_hidden_from_its_owner_too():  # CR 406.3
    table = Table(CARDS, {"battlefield": ["Spy Post"], "library": ["Secret Ogre"]}, {})
    act(table, "Exile the top")
    assert (seers(table, "Secret"), table.game.view(0).players[0].exile) == ("", (None,))


def test_a_face_down_card_is_known_to_its_controller_alone():  # CR 708.5
    table = Table(CARDS, {"battlefield": ["Plains"] * 3, "hand": ["Secret Ogre"]}, {"battlefield": ["Spy Post"]}, {})
    table.do("(disguise)")
    assert seers(table, "Secret") == "A"
    table.resolve()
    assert (seers(table, "Secret"), seers(table, "{7}")) == ("A", "A")
    assert table.game.view(1).battlefield[-1].power == 2
    table.do("pass", "Tap target")
    assert (len(table.state.stack), seers(table, "Secret")) == (2, "A")  # its ward is on the stack


def test_a_player_sees_their_own_face_down_cards():  # CR 702.143a, 708.5
    table = Table(CARDS, {"battlefield": ["Plains"] * 5, "hand": ["Secret Ogre", "Secret Omen"]}, {})
    act(table, "(disguise)")
    table.do("foretell")
    own, theirs = table.game.view(0), table.game.view(1)
    for seen, name, cost in (
        (own.battlefield[-1], "Secret Ogre", "{5}{R}"),
        (own.players[0].exile[0], "Secret Omen", "{8}"),
    ):
        assert (seen.card, seen.face_down, seen.name, seen.faces[0].cost) == (name, True, "", cost)
    assert (own.players[0].exile[0].designations, len(own.effects)) == (("foretold",), 1)
    assert (theirs.battlefield[-1].face_down, theirs.effects, seers(table, "Secret")) == (True, (), "A")


def test_a_search_shows_the_whole_library():  # CR 701.23a
    table = Table(CARDS, {"battlefield": ["Archive"], "library": ["Secret Plan", "Plains", "Island"]}, {})
    act(table, "for a land")
    assert [card.name for card in table.game.view(0).players[0].library] == ["Island", "Plains", "Secret Plan"]
    assert seers(table, "Secret Plan") == "A"
    other = Table(CARDS, {"battlefield": ["Archive"], "library": ["Island", "Secret Plan", "Plains"]}, {})
    act(other, "for a land")
    assert_look_alike(table.game, other.game, 0, "the order of a library")
    assert table.game.legal_actions() == other.game.legal_actions() == [*table.game.decision().actions]


def test_a_card_that_is_found_and_put_on_top_stays_known():  # CR 701.24b
    table = Table(CARDS, {"battlefield": ["Archive"], "library": ["Secret Plan", "Plains", "Island"]}, {})
    act(table, "for a land")
    table.do("Island")
    for seat in 0, 1:
        assert [card and card.name for card in table.game.view(seat).players[0].library] == [None, None, "Island"]


def test_manifest_dread_shows_both_cards():  # CR 701.62a
    table = Table(CARDS, {"battlefield": ["Archive"], "library": ["Secret Plan", "Secret Ogre", "Secret Omen"]}, {})
    act(table, "Manifest dread")
    assert [text.split(" #")[0] for text in table.game.view(0).answers.values()] == ["Secret Plan", "Secret Ogre"]
    assert (seers(table, "Secret"), seers(table, "Omen")) == ("A", "")


@pytest.mark.parametrize(("ability", "zone"), [("Choose one of them", "exile"), ("Mill two", "graveyard")])
def test_cards_that_have_just_moved_are_picked_where_they_are(ability, zone):  # CR 400.7j
    table = Table(CARDS, {"battlefield": ["Archive"], "library": ["Secret Plan", "Secret Ogre"]}, {})
    act(table, ability)
    view = table.game.view(0)
    assert view.answers == {Pick(card.id): f"{card.name} #{card.id}" for card in getattr(view.players[0], zone)}
    table.do("Secret Ogre")
    assert table.names("hand", "A") == ["Secret Ogre"]


def test_a_card_that_goes_to_a_hand_in_the_open_stays_known():
    table = Table(CARDS, {"battlefield": ["Archive", "Secret Ogre"], "hand": ["Secret Plan"]}, {})
    act(table, "Return target")
    assert [card and card.name for card in table.game.view(1).players[0].hand] == ["Secret Ogre", None]


def test_a_card_that_was_revealed_on_top_is_known_in_the_hand():
    table = Table(CARDS, {"battlefield": ["Archive", "Open Book"], "library": ["Secret Plan", "Plains", "Island"]}, {})
    act(table, "Draw a card")
    seen = table.game.view(1).players[0]
    assert [card and card.name for card in (*seen.hand, *seen.library)] == ["Secret Plan", None, "Plains"]


def test_a_player_knows_what_their_mulligan_put_on_the_bottom():  # CR 103.5
    table = Table.of(Game.new([[CARDS["Secret Plan"]] * 20, [CARDS["Plains"]] * 20]))
    table.do("yes", "no", "Secret Plan")
    assert [table.game.view(seat).players[0].library[0] is None for seat in (0, 1)] == [False, True]
    table.do("yes")
    assert not any(table.game.view(0).players[0].library)


def revealed(hand, library=("Plains",) * 5, lands=3):
    """A has revealed this hand."""
    seats = (
        {"battlefield": ["Archive", *["Plains"] * lands], "hand": hand, "library": library},
        {"battlefield": ["Spy Post"]},
    )
    table = Table(CARDS, *seats)
    act(table, "Reveal your hand")
    assert all(table.game.view(1).players[0].hand)
    return table


@pytest.mark.parametrize(
    "secrets",
    [
        [("Put a card from your hand on top", "pass", "pass", name) for name in ("Secret Ogre", "Secret Plan")],
        [("Exile a card from your hand face down", "pass", "pass", name) for name in ("Secret Ogre", "Secret Plan")],
        [(f"cast {name} #{{}} (disguise)",) for name in ("Secret Ogre", "Secret Troll")],
        [(f"foretell {name}",) for name in ("Secret Omen", "Secret Sign")],
    ],
)
def test_nobody_can_tell_which_of_a_revealed_hand_has_gone_in_secret(secrets):
    games = []
    for steps in secrets:
        table = revealed(["Secret Ogre", "Secret Plan", "Secret Troll", "Secret Omen", "Secret Sign"])
        ids = [card.id for card in table.player("A").hand if card.name in steps[0]]
        table.do(*(step.format(*ids) for step in steps))
        assert len(table.player("A").hand) == 4
        games.append(table.game)
    assert_look_alike(*games, 1, "which card it was")
    assert deal_of(games[0].sample(1, Random(1))) == deal_of(games[1].sample(1, Random(1)))


def test_a_player_who_picks_from_a_hand_knows_which_card_left():
    table = Table(CARDS, {"battlefield": ["Archive"]}, {"hand": ["Secret Plan", "Secret Ogre"]})
    act(table, "You choose a card from it")
    table.do("Secret Ogre")
    seen = table.game.view(0).players[1]
    assert (seen.library[-1].name, [card.name for card in seen.hand]) == ("Secret Ogre", ["Secret Plan"])


def test_a_revealed_hand_does_not_tell_the_order_in_which_it_was_drawn():  # CR 402.3
    games = []
    for hand in ["Secret Plan", "Secret Ogre"], ["Secret Ogre", "Secret Plan"]:
        table = Table(CARDS, {"battlefield": ["Archive"]}, {"hand": hand})
        act(table, "You choose a card from it")
        games.append(table.game)
    assert_look_alike(*games, 0, "the order of a hand")


@pytest.mark.parametrize("known", [1, 2])
def test_playing_a_known_card_does_not_tell_whether_another_copy_was_drawn(known):
    games = []
    for drawn, which in ("Swamp", 0), ("Island", 0), ("Island", -1):
        table = revealed(["Island"] * known + ["Secret Plan"], [drawn])
        act(table, "Draw a card")
        table.game.apply(PlayLand([card for card in table.player("A").hand if card.name == "Island"][which].id))
        games.append(table.game)
    for other in games[1:]:
        assert_look_alike(games[0], other, 1, "what was drawn")
    assert sum(card is not None for card in games[0].view(1).players[0].hand) == known


def test_cards_that_were_put_back_are_known_again_once_they_are_drawn():
    table = revealed(["Secret Ogre", "Secret Plan"])
    act(table, "Put a card from your hand on top")
    table.do("Secret Plan")
    act(table, "Draw a card")
    assert [card.name for card in table.game.view(1).players[0].hand] == ["Secret Ogre", "Secret Plan"]


def test_turning_a_card_face_up_tells_which_ones_stayed_in_a_revealed_hand():
    table = revealed(["Secret Troll", "Secret Ogre"], lands=4)
    act(table, f"cast {table.player('A').hand[0]} (disguise)")
    assert table.game.view(1).players[0].hand == (None,)
    table.do("turn face up")
    assert [card.name for card in table.game.view(1).players[0].hand] == ["Secret Ogre"]


def test_what_is_known_outlasts_a_save_and_a_copy():
    table = revealed(["Secret Ogre", "Secret Plan"], ["Island", "Swamp"])
    act(table, "Put a card from your hand on top")
    table.do("Secret Plan")
    for game in Game.load(table.game.save(), CARDS), table.game.copy():
        assert {game.sample(1, Random(n)).state.players[0].top(1)[0].name for n in range(30)} == {*SECRETS["library"]}
        act(Table.of(game), "Draw a card")
        assert [card.name for card in game.view(1).players[0].hand] == ["Secret Ogre", "Secret Plan"]


def test_a_cancelled_spell_changes_nothing_that_is_known():  # CR 733.1
    table = revealed(["Secret Dart", "Secret Dart", "Secret Plan"])
    before = table.game.view(1)
    table.do("cast Secret Dart", "cancel")
    assert table.game.view(1) == before


def test_nobody_can_tell_where_a_scry_put_a_card_that_they_knew():
    games = []
    for name in "Secret Plan", "Secret Ogre":
        table = Table(CARDS, {"battlefield": ["Archive"], "library": ["Secret Plan", "Secret Ogre", "Plains"]}, {})
        act(table, "Reveal the top card")
        assert seers(table, "Secret Plan") == "AB"
        act(table, "Scry 2")
        table.do(name, "done")
        games.append(table.game)
    assert_look_alike(*games, 1, "which card went to the bottom")


def test_a_view_shows_choices_designations_and_effects():
    table = Table(CARDS, {"battlefield": ["Archive", "Secret Ogre"], "hand": ["Painted Idol"]}, {})
    act(table, "cast Painted Idol")
    table.do("red")
    act(table, "You become the monarch")
    act(table, "gets +2/+2")
    view, ogre = table.game.view(1), table.permanent("Secret Ogre")
    assert (view.battlefield[-1].chosen, view.players[0].designations) == ({"color": "R"}, ("the monarch",))
    assert [(one.source, one.until, one.objects) for one in view.effects] == [("Archive", "turn ends", (ogre.id,))]


def test_a_view_shows_what_was_announced_for_a_spell():  # CR 601.2b
    table = Table(CARDS, {"battlefield": ["Plains"] * 3, "hand": ["Forked Path"]}, {})
    table.do("cast Forked Path", "yes", "2", "loses X life", "B")
    (spell,) = table.game.view(1).stack
    assert (spell.x, spell.paid, spell.targets) == (2, ("kicker",), (table.player("B").id,))
    assert spell.modes == ("Target player loses X life",)


def test_a_view_shows_commander_tax_and_damage():  # CR 903.8, 903.10a
    boards = [Board(commanders=[CARDS["Hasty Chief"]], library=[CARDS["Plains"]] * 5)] * 2
    table = Table.of(Game.from_boards(boards))
    act(table, "cast Hasty Chief")
    table.go_to("begin_combat")
    table.do("pass", "pass", "Hasty Chief")
    table.go_to("main2")
    view = table.game.view(1)
    assert [player.commander_tax for player in view.players] == [{"Hasty Chief": 2}, {"Hasty Chief": 0}]
    assert (view.players[1].commander_damage, view.effects) == ({(0, "Hasty Chief"): 3}, ())
    assert view.battlefield[0].designations == ("commander",)


def test_a_sideboard_is_its_owners():
    decks = [Deck([CARDS["Plains"]] * 9, sideboard=[CARDS["Secret Plan"]]), Deck([CARDS["Plains"]] * 9)]
    assert seers(Table.of(Game.new(decks)), "Secret Plan") == "A"


def test_the_check_of_views_finds_a_leak(monkeypatch):
    table = Table(CARDS, {}, {"hand": ["Secret Plan"]})
    assert_view_tells_nothing(table.game, 0, Random(0))
    monkeypatch.setattr(views, "is_hidden", lambda game, card, viewer: card.zone == "library")
    with pytest.raises(AssertionError, match="seat 0 can tell which the unknown cards are: players 1 hand"):
        assert_view_tells_nothing(table.game, 0, Random(0))


def test_the_check_of_secret_choices_finds_a_leak(monkeypatch):
    table = revealed(["Secret Ogre", "Secret Plan"])
    table.go_to("main1", 3)  # when the hand no longer lies face up
    act(table, "Put a card from your hand on top")
    assert_choice_is_secret(table.game, Random(0))
    monkeypatch.setattr(watching, "forget", lambda cards, viewer: None)
    with pytest.raises(AssertionError, match="seat 1 can tell the answer"):
        assert_choice_is_secret(table.game, Random(0))


@pytest.mark.parametrize(
    ("module", "name", "instead", "ability"),
    [
        (face_down, "look_at", lambda ctx, player, cards: cards, "Manifest dread"),
        (choices, "as_they_now_are", lambda ctx, options: {one: one for one in options}, "Mill two"),
    ],
)
def test_the_check_of_prompts_finds_a_blind_choice(monkeypatch, module, name, instead, ability):
    monkeypatch.setattr(module, name, instead)
    table = Table(CARDS, {"battlefield": ["Archive"]}, {})
    act(table, ability)
    with pytest.raises(AssertionError, match="is hidden"):
        assert_nobody_chooses_blind(table.game)


def test_a_source_of_damage_is_chosen_only_among_what_can_be_seen():  # CR 602.2a, 609.7a
    cards = compile_cards("""
        card Wary Scholar {0}
          Creature — Human
          1/1
          Whenever you draw a card, you gain 1 life.
        card Idle Notion {5}
          Sorcery
          You gain 1 life.
          Cycling {0}
        card Secret Ogre {5}
          Creature — Ogre
          3/3
        card Turn Aside {0}
          Instant
          Prevent all damage that a source of your choice would deal this turn.
    """)
    mine = {"battlefield": ["Wary Scholar"], "hand": ["Idle Notion"], "library": ["Secret Ogre"]}
    table = Table(cards, mine, {"hand": ["Turn Aside", "Turn Aside"]})
    table.do("Cycling", "pass", "cast Turn Aside", "pass", "pass")
    assert "Idle Notion" in str(table.game.view(1).answers)
    table.do("Wary Scholar", "pass", "pass", "pass", "cast Turn Aside", "pass", "pass")
    assert (table.prompt.player.name, seers(table, "Secret Ogre")) == ("B", "A")
    assert_nobody_chooses_blind(table.game)

"""A player's view hides what that player may not see."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Secret Ogre {5}{R}
      Creature — Ogre
      5/4
      Disguise {7}{R}
    card Secret Plan {9}
      Sorcery
      Draw a card.
    card Spy Post
      Land
      {0}: Scry 1.
      {0}: Look at target opponent's hand.
      {0}: Search your library for a card, put it into your hand, then shuffle.
      {0}: Exile the top card of your library face down.
      {0}: Tap target creature.
      {0}: Gain control of target creature.
""")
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

"""A game can be saved at any prompt, and opens with any cards that mean the same."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invariants import picture
from table import Table, compile_cards

from cardc.runtime.errors import IllegalDeck, SaveError, SaveWarning
from cardc.runtime.game import Game
from cardc.runtime.persistence.digests import of_data
from cardc.runtime.policies import uniform

RULES = (Path(__file__).with_name("stored") / "cards-2.rules").read_text(encoding="utf-8")
CARDS = compile_cards(RULES)
DECK = [card for card in CARDS.values() if "Land" not in card.faces[0].types] * 2 + [CARDS["Plains"]] * 10


def play_on(games, decisions, random):
    for _ in range(decisions):
        if games[0].waiting_for:
            action = uniform(games[0].waiting_for, random)
            for game in games:
                game.apply(action)


def played(decisions, seed=0, players=2):
    game = Game.new([DECK] * players, seed)
    play_on([game], decisions, Random(0))
    return game


def standing(game):
    """All but the prompt's words, which follow the card's."""
    return picture(game)[:-1], game.legal_actions()


def resealed(text, **changes):
    save = json.loads(text) | changes
    return json.dumps(save | {"check": of_data(save | {"check": ""})})


def in_mid_resolution():
    table = Table(CARDS, {"hand": ["Far Look", "Plains"]}, {})
    table.do("cast Far Look", "B")
    table.resolve()
    while table.prompt.purpose != "effect":
        table.game.apply(table.game.legal_actions()[0])
    return table.game


@pytest.mark.parametrize("seed", range(4))
def test_a_save_taken_at_any_prompt_opens_there_and_plays_on_alike(seed):
    game, random, purposes = played(0, seed, players=2 + seed % 3), Random(seed), set()
    for _ in range(60):
        purposes.add(game.waiting_for and game.waiting_for.purpose)
        loaded = Game.load(text := game.save(), CARDS)
        assert picture(loaded) == picture(game)
        assert loaded.save() == text
        play_on([game, loaded], random.randrange(1, 20), random)
        assert picture(loaded) == picture(game)
    assert len(purposes) > 3


def test_a_game_that_is_over_opens_with_its_winner():
    game = played(20_000)
    loaded = Game.load(game.save(), CARDS)
    assert (loaded.waiting_for, loaded.winner.seat) == (None, game.winner.seat)


@pytest.mark.parametrize("seed", [None, "table-7", 1.5, b"x", 10**30])
@pytest.mark.parametrize("decisions", [0, 90])
def test_a_game_with_any_seed_is_saved(seed, decisions):
    game = played(decisions, seed)
    loaded = Game.load(game.save(), CARDS)
    play_on([game, loaded], 60, Random(1))
    assert picture(loaded) == picture(game)


def test_a_large_deck_is_saved_and_one_too_large_to_be_is_refused_at_the_start():
    game = Game.new([DECK, [CARDS["Plains"]] * 2001])
    assert len(Game.load(game.save(), CARDS).state.players[1].library) == 1994
    with pytest.raises(IllegalDeck, match="limit of 100,000 cards"):
        Game.new([DECK, [CARDS["Plains"]] * 100_001])


def test_two_cards_of_one_name_are_told_apart():
    other = compile_cards(RULES.replace("1/1\n  Slow", "4/4\n  Slow"))["Slow Ox"]
    game = Game.new([[CARDS["Slow Ox"]] * 9, [other] * 9])
    loaded = Game.load(game.save(), [other, *CARDS.values()])
    assert [player.hand[0].power for player in loaded.state.players] == [1, 4]


def test_a_correction_to_a_rule_that_the_game_has_been_through_does_not_spoil_it(monkeypatch):
    with monkeypatch.context() as faulty:
        faulty.setattr("cardc.runtime.setup._HAND_SIZE", 9)
        game = played(150)
        text = game.save()
    assert picture(Game.load(text, CARDS)) == picture(game)


def test_the_position_is_judged_by_todays_rules():
    table = Table(CARDS, {"battlefield": ["Slow Ox"]}, {})
    table.state.battlefield[0].power = 7  # as a faulty layer might have left it
    assert Game.load(table.game.save(), CARDS).state.battlefield[0].power == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("this creature enters,", "this creature enters the battlefield,"),
        ("When this creature enters", "When Ash Caller enters"),
        ("Slow Ox can't block", "This creature can't block"),
        ("you may discard a card. If you do,", "you may discard one card. If you do,"),
        ("Whenever you gain life", "Hunger — Whenever you gain life"),
        ("# Invented", "\n\n# Invented"),
    ],
)
def test_a_card_that_is_reworded_to_the_same_effect_has_not_changed(before, after):
    assert before in RULES
    game, cards = played(0), compile_cards(RULES.replace(before, after) + "\nability word Hunger\n")
    for seed in range(12):
        loaded = Game.load(game.save(), cards)
        play_on([game, loaded], 40, Random(seed))
        assert standing(loaded) == standing(game)


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ("1/3", "1/4", "Mirror Monk"),
        ("+X/+0", "+0/+X", "Ash Caller"),
        ("Scry 2", "Scry 3", "Far Look"),
        ("you may discard a card", "you may sacrifice a land", "Far Look"),
        ("Slow Ox can't block", "Slow Ox can't attack", "Slow Ox"),
        ("1/1\n  Slow", "1/2\n  Slow", "Slow Ox"),
    ],
)
def test_a_changed_card_is_refused_by_name(before, after, name):
    with pytest.raises(SaveError, match=f"'{name}' has changed"):
        Game.load(played(5).save(), compile_cards(RULES.replace(before, after)))


def test_a_missing_card_is_named():
    with pytest.raises(SaveError, match="needs the card 'Ash Caller'"):
        Game.load(played(5).save(), {})


def test_an_answer_that_is_no_longer_legal_opens_the_game_just_before_it():
    text = in_mid_resolution().save()
    passed, *_ = answers = json.loads(text)["answers"]
    with pytest.warns(SaveWarning, match=r"answer 2 of 2 \(Cast Plains\) is no longer legal"):
        game = Game.load(resealed(text, answers=[passed, ["choice", ["Cast", "Plains", 0]]]), CARDS)
    assert len(answers) > 1
    assert (game.state.players[1].life, game.waiting_for.purpose) == (18, "choice")


def test_an_answer_is_not_given_to_another_kind_of_question():
    text = in_mid_resolution().save()
    with pytest.warns(SaveWarning, match="answer 1 of 1"):
        game = Game.load(resealed(text, answers=[["target", ["Pass", "", 0]]]), CARDS)
    assert game.state.players[1].life == 20


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cardc_save": 3}, "has format 3"),
        ({"cards": []}, "damaged"),
        ({"position": [{}]}, "damaged"),
        ({"position": ""}, "not a saved game"),
    ],
)
def test_a_damaged_save_is_refused(change, message):
    with pytest.raises(SaveError, match=message):
        Game.load(json.dumps(json.loads(played(150).save()) | change), CARDS)


@pytest.mark.parametrize(
    "part",
    [
        {},
        {"is": "Unheard"},
        {"is": "GameState"},
        {"is": "GameState", "__class__": {"id": "Player"}},
        {"is": "GameState", "turn": {"record": {"is": "shuffle"}}},
        {"is": "GameState", "turn": {"method": [{"id": "shuffle"}, "__globals__"]}},
    ],
)
def test_a_position_that_makes_no_sense_is_refused(part):
    with pytest.raises(SaveError, match="cannot be read|needs 'Unheard'"):
        Game.load(resealed(played(5).save(), position=[part]), CARDS)


def test_the_layout_of_a_save_does_not_count():
    game = played(150)
    text = json.dumps(json.loads(game.save()), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert picture(Game.load(text.encode("utf-8-sig"), CARDS)) == picture(game)


def test_a_game_that_was_changed_by_hand_in_mid_resolution_is_not_saved_as_if_it_had_not_been():
    game = in_mid_resolution()
    game.state.players[0].life = 99
    with pytest.raises(SaveError, match="other than apply"):
        game.save()


SAVE = played(80).save()
JSON = st.recursive(st.none() | st.integers() | st.text(max_size=5), lambda inner: st.lists(inner, max_size=3))


@given(
    st.integers(0, len(SAVE)), st.integers(0, 12), st.binary(max_size=4) | JSON.map(lambda v: json.dumps(v).encode())
)
def test_any_edit_of_a_save_loads_or_is_refused(at, cut, piece):
    try:
        game = Game.load(SAVE[:at].encode() + piece + SAVE[at + cut :].encode(), CARDS)
    except SaveError as error:
        assert str(error)
    else:
        assert game.save() == SAVE

"""`sample` deals afresh what a seat does not know, and keeps what it does."""

from collections import Counter
from random import Random

import pytest
from hidden_cards import CARDS
from invariants import assert_sample_is_fair, census, picture, play_checked
from table import Table

from cardc import Game, SampleError
from cardc.runtime.policies import uniform
from cardc.runtime.sampling import dealing, samples

LANDS = ["Plains", "Island", "Swamp", "Mountain", "Forest"]
SECRETS = [name for name in CARDS if name.startswith("Secret")]


def act(table, *texts):
    table.do(*texts)
    table.resolve()


def guesses(table, seat, count=40):
    found = [Table.of(table.game.sample(seat, Random(seed))) for seed in range(count)]
    for guess in found:
        assert (guess.game.view(seat), census(guess.state)) == (table.game.view(seat), census(table.state))
    return found


def test_each_unknown_card_is_as_likely_as_another_to_be_in_a_hand():
    table = Table(CARDS, {"hand": ["Secret Plan"]}, {"hand": LANDS[:1], "library": LANDS[1:]})
    before = picture(table.game), table.state.random.getstate()
    found = guesses(table, 0, 300)
    counts = Counter(guess.names("hand", "B")[0] for guess in found)
    assert all(35 <= counts[land] <= 85 for land in LANDS), counts  # 60 each, with a deviation of 7
    assert {guess.names("hand", "A")[0] for guess in found} == {"Secret Plan"}
    assert (picture(table.game), table.state.random.getstate()) == before


def test_it_does_not_depend_on_the_real_deal_or_the_real_shuffles():
    one = Table(CARDS, {"library": SECRETS}, {"hand": LANDS[:2], "library": LANDS[2:]})
    other = Table(CARDS, {"library": SECRETS[::-1]}, {"hand": LANDS[3:], "library": LANDS[:3]})
    other.state.random.seed(99)
    assert one.game.sample(0, Random(5)).save() == other.game.sample(0, Random(5)).save()
    assert len({guess.state.random.random() for guess in guesses(one, 0, 5)} | {one.state.random.random()}) == 6


def test_a_scried_card_stays_on_top_for_the_player_who_saw_it():
    table = Table(CARDS, {"battlefield": ["Spy Post"], "library": LANDS}, {})
    act(table, "Scry 1")
    table.do("done")
    assert [{guess.names("library", "A")[-1] for guess in guesses(table, seat)} for seat in (0, 1)] == [
        {"Plains"},
        {*LANDS},
    ]


def test_a_card_put_back_from_a_revealed_hand_is_one_of_that_hand():
    table = Table(CARDS, {"battlefield": ["Archive"], "hand": SECRETS[:3], "library": LANDS}, {})
    act(table, "Reveal your hand")
    act(table, "Put a card from your hand on top")
    table.do(SECRETS[0])
    found = guesses(table, 1)
    assert {guess.names("library", "A")[-1] for guess in found} == {*SECRETS[:3]}
    assert all(sorted(guess.names("library", "A")[:-1]) == sorted(LANDS) for guess in found)


def test_a_card_shuffled_into_a_library_is_anywhere_there_but_not_in_the_hand():
    seats = {"battlefield": ["Archive"], "hand": ["Island"], "library": ["Swamp"] * 3}, {"hand": ["Secret Plan"]}
    table = Table(CARDS, seats[0], {**seats[1], "battlefield": ["Spy Post"], "library": LANDS})
    act(table, "Reveal the top card")
    act(table, "for a land")
    table.do("done")
    assert {guess.names("hand", "A")[0] for guess in guesses(table, 1)} == {"Island", "Swamp"}  # one Swamp was seen
    table = Table(CARDS, {**seats[0], "library": ["Secret Plan", "Swamp", "Swamp"]}, {})
    act(table, "Reveal the top card")
    act(table, "for a land")
    table.do("done")
    assert {guess.names("library", "A").index("Secret Plan") for guess in guesses(table, 1)} == {0, 1, 2}


@pytest.mark.parametrize("has_resolved", [False, True])
def test_a_face_down_card_is_any_that_could_have_been_cast_so(has_resolved):  # CR 702.168a, 708.6
    table = Table(CARDS, {"battlefield": ["Plains"] * 4, "hand": ["Secret Ogre"], "library": SECRETS[1:]}, {})
    table.do("(disguise)")
    if has_resolved:
        table.resolve()
    can_turn_up = {}
    for guess in guesses(table, 1):
        guess.resolve()
        can_turn_up[guess.state.battlefield[-1].card.name] = any("turn face up" in text for text in guess.offered())
    assert can_turn_up == {"Secret Ogre": False, "Secret Troll": True}  # a morph has no ward, and so looks different


def test_a_manifested_card_is_any_card():
    table = Table(
        CARDS, {"battlefield": ["Archive"], "library": ["Secret Plan", "Plains", "Island", "Secret Ogre"]}, {}
    )
    act(table, "Manifest dread")
    table.do("Secret Plan")
    assert {guess.state.battlefield[-1].card.name for guess in guesses(table, 1)} == {
        "Secret Plan",
        "Island",
        "Secret Ogre",
    }


def test_a_foretold_card_is_any_with_foretell_and_has_its_own_cost():  # CR 702.143a
    table = Table(
        CARDS, {"battlefield": ["Plains"] * 2, "hand": ["Secret Sign"], "library": [*LANDS, "Secret Omen"]}, {}
    )
    table.do("foretell")
    can_be_cast = {}
    for guess in guesses(table, 1, 12):
        guess.go_to("main1", 3)
        can_be_cast[guess.player("A").exile[0].card.name] = any("(foretell" in text for text in guess.offered())
    assert can_be_cast == {"Secret Omen": True, "Secret Sign": False}


@pytest.mark.parametrize(
    "ability",
    ["Scry 2", "for a land", "Manifest dread", "Shuffle your graveyard", "Flip a coin", "Each player discards"],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_in_the_middle_of_a_resolution(ability, seat):
    own = {"battlefield": ["Archive"], "hand": SECRETS[:2], "library": LANDS * 2, "graveyard": SECRETS[2:]}
    table = Table(CARDS, own, {"hand": SECRETS[:2], "library": LANDS})
    act(table, ability)
    assert table.prompt.purpose == "choice"
    found = guesses(table, seat, 10)
    assert len({tuple(guess.names("hand", "BA"[seat])) for guess in found}) > 3
    assert len({guess.state.random.random() for guess in guesses(table, seat, 5)}) == 5
    for guess in found[:2]:
        assert picture(Game.load(guess.game.save(), CARDS)) == picture(guess.game) == picture(guess.game.copy())
        assert_sample_is_fair(guess.game, seat, Random(0))


def test_in_the_middle_of_a_resolution_with_an_emblem():
    table = Table(CARDS, {"battlefield": ["Map Room", "Spy Post"], "library": LANDS}, {})
    act(table, "emblem")
    act(table, "Scry 1")
    assert {guess.names("library", "A")[-1] for guess in guesses(table, 1)} == {*LANDS}


def test_in_the_middle_of_another_players_search_for_rare_cards(monkeypatch):
    monkeypatch.setattr(samples, "_MOST_TRIES", 5)
    table = Table(CARDS, {"battlefield": ["Map Room"], "library": [*LANDS[:4], *SECRETS * 10]}, {})
    act(table, "Search")
    table.do("Plains", "Island")
    found = set()
    for guess in guesses(table, 1, 20):
        guess.do("done")
        found.update(guess.names("hand", "A"))
    assert found == {*LANDS[:4]}


def test_a_pick_that_is_still_secret_is_made_afresh():  # CR 101.4a
    table = Table(CARDS, {"battlefield": ["Archive"], "hand": SECRETS[:3]}, {"hand": LANDS[:2]})
    act(table, "Reveal your hand")
    act(table, "Each player discards")
    table.do(SECRETS[0])
    discarded = set()
    for guess in guesses(table, 1):
        guess.do("Plains")
        discarded.update(guess.names("graveyard", "A"))
    assert discarded == {*SECRETS[:3]}


def test_at_every_prompt_of_the_mulligans():
    game, random = Game.new([[CARDS[name] for name in (*LANDS, *SECRETS)] * 3] * 3, seed=3), Random(4)
    purposes = Counter()
    while game.waiting_for.purpose != "priority":
        purposes[game.waiting_for.purpose] += 1
        assert_sample_is_fair(game, game.waiting_for.player.seat, random)
        game.apply(game.legal_actions()[0] if purposes["mulligan"] < 10 else game.legal_actions()[-1])
    assert purposes["mulligan"] > 9 and purposes["choice"] > 5


@pytest.mark.parametrize("seed", range(3))
def test_random_games_with_hidden_cards_and_their_samples_keep_the_invariants(seed):
    own = {"battlefield": ["Archive", "Spy Post", *LANDS], "hand": SECRETS, "library": [*LANDS, *SECRETS] * 6}
    game, random = Table(CARDS, *[own] * (2 + seed % 2), offer_mana_abilities=False).game, Random(seed)

    def unhurried(prompt, random):  # or the stack would never empty
        return (
            next(iter(prompt.answers)) if prompt.purpose == "priority" and game.state.stack else uniform(prompt, random)
        )

    assert play_checked(game, random, 200, unhurried, now_and_then=0.05) == 200
    while game.state.stack or game.waiting_for.purpose != "priority":
        game.apply(unhurried(game.waiting_for, random))
    game = game.sample(1, random)
    assert play_checked(game, random, 60, unhurried, CARDS, now_and_then=0.05) > 0


def test_the_check_of_samples_finds_one_that_depends_on_the_real_deal(monkeypatch):
    table = Table(CARDS, {}, {"hand": LANDS[:2], "library": [*LANDS[2:], *SECRETS]})
    assert_sample_is_fair(table.game, 0, Random(0))
    monkeypatch.setattr(dealing, "attrgetter", lambda name: lambda card: 0)  # the cards stay in their real order
    with pytest.raises(AssertionError, match="depends on what the seat cannot know"):
        assert_sample_is_fair(table.game, 0, Random(0))


def test_it_is_an_error_if_no_deal_fits(monkeypatch):
    monkeypatch.setattr(samples, "_MOST_TRIES", 3)
    monkeypatch.setattr(dealing.Dealer, "deal", lambda *_: None)
    with pytest.raises(SampleError, match="none of 3 deals"):
        Table(CARDS, {}, {}).game.sample(0, Random(0))


def test_a_game_that_is_over():
    game, random = Game.new([[CARDS["Plains"]] * 8] * 2), Random(0)
    while game.waiting_for:
        game.apply(uniform(game.decision(), random))
    guess = game.sample(0, random)
    assert (guess.waiting_for, guess.view(0)) == (None, game.view(0))

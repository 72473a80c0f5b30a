"""What the page draws when a log does not tell everything: one of version 1, or one with a gap."""

from textwrap import dedent

import pytest

OPENING = """\
Players: A, B, C, D
A starts at 20 life
B starts at 20 life
Ox #1 (B) starts on the battlefield
Mimic #2 (A) starts in hand
Cudgel #3 (A) starts on the battlefield
Elk #4 (C) starts on the battlefield
Turn 1: A
"""


@pytest.fixture
def after(show):
    """The page at the last of some lines, or at the one marked `>`."""

    def open_page(lines, version=1):
        lines = f"cardc game log, version {version}\n{OPENING}{dedent(lines).strip()}".split("\n")
        marked = next((number for number, line in enumerate(lines, 1) if line.startswith(">")), len(lines))
        ending = [] if lines[-1].startswith("Game") else ['Game stopped: "enough"']
        page = show([f"{line.removeprefix('>')}\n" for line in lines + ending], address=f"#line={marked}")
        assert page.locator("#problem").is_hidden()
        return page

    return open_page


def zones(page, player):
    drawn = page.locator("#players .player").nth("ABCD".index(player)).locator(".zone").all()
    return {zone.locator(".meta").text_content(): zone.locator(".chip").all_text_contents() for zone in drawn}


def test_only_a_version_1_page_says_that_changes_may_be_missing(after):
    assert after("Ox #1 taps").locator("#old").is_visible()
    assert after("Ox #1 taps", version=2).locator("#old").is_hidden()


def test_departed_players_permanents_stay_gone_at_the_end(after):
    page = after("""
        B leaves the game [lost]
        Turn 2: C
        D leaves the game [lost]
        Turn 3: A
        C leaves the game [lost]
        Game over: A wins
    """)
    assert (zones(page, "B"), zones(page, "C")) == ({}, {"battlefield": ["Elk #4"]})


def test_players_who_lose_together_at_the_end_keep_their_boards(after):
    page = after("B leaves the game [lost]\nC leaves the game [lost]\nD leaves the game [lost]\nGame over: A wins")
    assert zones(page, "B") == {"battlefield": ["Ox #1"]}


def test_a_stolen_permanent_leaves_with_its_owner(after):  # CR 800.4a
    page = after("""
        A gains control of Ox #1
        Bear #5 (B) moves from library to graveyard as #6
        Bear #6 (A) moves from graveyard to battlefield as #7
        B leaves the game [lost]
    """)
    assert zones(page, "A") == {"battlefield": ["Cudgel #3"]}


def test_a_card_from_an_unknown_library_is_in_doubt_until_it_is_seen_again(after):
    lines = "Forest #5 (C) moves from library to battlefield as #6\nB leaves the game [lost]"
    assert zones(after(lines), "C")["battlefield: may have left with its owner"] == ["Forest #6"]
    assert zones(after(f"{lines}\nForest #6 taps"), "C") == {"battlefield": ["Elk #4", "Forest #6 · tapped"]}


def test_what_a_departed_player_stole_is_in_doubt_until_it_goes_back(after):
    lines = "C gains control of Ox #1\nC leaves the game [lost]"
    assert zones(after(lines), "C") == {"battlefield: its controller has left": ["Ox #1 · owned by B"]}
    assert zones(after(f"{lines}\nB gains control of Ox #1"), "B") == {"battlefield": ["Ox #1"]}


def test_notes_tell_of_turning_up_phasing_and_attachment(after):
    page = after("""
        Face-down Mimic #2 (A) moves from hand to battlefield as #5
        Note on Face-down Mimic #5: "is face down"
        Note on A & Mimic #5: "turned up"
        Note on Cudgel #3 & Mimic #5: "attachment"
        Note on Ox #1: "phasing, out"
    """)
    assert zones(page, "A") == {"battlefield": ["Cudgel #3 · attached to Mimic #5", "Mimic #5"]}
    assert zones(page, "B") == {"battlefield: phased out": ["Ox #1 · phased out"]}


def test_a_name_that_changes_unannounced_is_in_doubt_until_the_new_one_is_seen(after):
    lines = """
        Mimic #2 (A) moves from hand to battlefield as #5
        Elk #4 taps
        Ox #5 taps
        Ox #5 (A) moves from battlefield to graveyard as #6
    """
    doubted = zones(after(lines.replace("Elk", ">Elk")), "A")
    assert doubted["battlefield: may have another name by now"] == ["Mimic #5"]
    assert zones(after(lines.replace("Ox #5 taps", ">Ox #5 taps")), "A") == {
        "battlefield": ["Cudgel #3", "Ox #5 · tapped"]
    }
    assert zones(after(lines), "A")["graveyard"] == ["Mimic #6"]  # CR 400.7


def test_combat_lasts_until_a_step_outside_it(after):
    lines = "Declare attackers step\nOx #1 attacks C\nDeclare blockers step\nElk #4 blocks Ox #1\nCombat damage step"
    assert after(lines).locator("#combat p").all_text_contents() == ["Ox #1 attacking C", "blocked by Elk #4"]
    assert after(f"{lines}\nEnd step").locator("#combat li, .attacking, .blocking").count() == 0


@pytest.mark.parametrize("version", [1, 2])
def test_nothing_from_before_a_gap_is_drawn_as_fact(after, version):
    page = after('A gets 1 poison counter (now 1)\nOx #1 attacks C\nGap: "lost"', version)
    assert page.locator("#players .life").all_text_contents() == ["life unknown"] * 4
    assert page.locator("#players header .meta").all_text_contents() == [""] * 4
    assert "20" not in page.text_content("#seats")
    assert page.text_content("#when").startswith("Turn unknown")
    assert list(zones(page, "B")) == ["battlefield: last seen before a gap"]
    assert page.locator("#gap").is_visible() and page.locator("#combat li").count() == 0


def test_what_is_stated_after_a_gap_is_known_again(after):
    lines = """
        Gap: "lost"
        B loses 2 life (now 11)
        Ox #1 (B) is now on the battlefield, 2/2
        Elk #4 (C) moves from battlefield to exile as #9
    """
    page = after(lines, version=2)
    assert page.locator("#players .life").all_text_contents()[:2] == ["life unknown", "11 life"]
    assert (zones(page, "B"), zones(page, "C")) == ({"battlefield": ["Ox #1 · 2/2"]}, {"exile": ["Elk #9"]})
    page.keyboard.press("Home")
    assert page.locator("#players .life").all_text_contents() == ["20 life"] * 2
    assert page.locator("#gap").is_hidden() and page.locator(".doubtful").count() == 0

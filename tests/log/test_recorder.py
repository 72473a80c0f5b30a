"""What the engine's own logs say. Ids, `&`, snapshots and priority lines are left out of the comparisons."""

import re
from textwrap import dedent

import pytest
from table import Table, compile_cards

from cardc.apps.loading import load_card
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import Line
from cardc.dsl.sources.model import CardSource, FaceSource, Sources
from cardc.runtime.log.checker import check_text
from cardc.runtime.log.viewer import render
from cardc.runtime.recorder import Recorder

CARDS = compile_cards("""
    card Ox {0}
      Creature — Ox
      2/2
    card Dart {0}
      Instant
      Dart deals 1 damage to target player.
    card Forked Path {X}
      Sorcery
      Kicker {0}
      Choose two —
      • You gain 1 life.
      • Draw a card.
      • You gain 3 life.
    card Peek {0}
      Sorcery
      Reveal the top card of your library.
    card Borrow {0}
      Sorcery
      Gain control of target creature until end of turn.
    card Echo {0}
      Instant
      Copy target instant spell. You may choose new targets for the copy.
    card Swerve {0}
      Instant
      Change the target of target spell with a single target.
    card Curfew {0}
      Instant
      End the turn.
    card Crown {0}
      Sorcery
      You become the monarch.
    card Later {1}
      Sorcery
      You gain 1 life.
      Foretell {0}
    card Tumble {1}
      Sorcery
      Cascade
      You gain 2 life.
    card Mirage {0}
      Sorcery
      Create a tapped 1/1 white Spirit creature token, then sacrifice a creature.
    card Lurker {9}
      Creature — Beast
      4/4
      Morph {0}
    card Doom {0}
      Instant
      Target player loses the game.
""")


class Logged(Table):
    def __init__(self, *seats, cards=CARDS, all_priority=False):
        super().__init__(cards, *seats, ask_targets=True, offer_mana_abilities=False)
        self.recorder = Recorder(self.state, all_priority=all_priority)

    def finish(self):
        self.resolve()
        self.log = self.recorder.finish("enough")
        assert check_text(self.log) is None, self.log
        lines = [line.strip().removeprefix("& ") for line in re.sub(r"(?: as)? #\d+", "", self.log).split("\n")]
        return [line for line in lines if line and not re.match(r"Stack:|\d+\. |. has priority|. passes", line)]


def assert_in_order(lines, expected):
    rest = iter(lines)
    missing = [line for line in dedent(expected).strip().split("\n") if line not in rest]
    assert not missing, "\n".join([f"no {missing[0]!r} in its place in:", *lines])


def test_modes_kicker_and_x_are_choices():
    table = Logged({"hand": ["Forked Path"]}, {})
    answers = {"mode": iter(["3.", "1."]), "cost": iter(["yes"]), "number": iter(["0"])}
    table.do("Forked Path")
    while table.prompt.purpose != "priority":
        table.do(next(answers[table.prompt.purpose]))
    assert "A casts Forked Path [mode 1, mode 3, kicked, X=0]" in table.finish()


@pytest.mark.parametrize(("all_priority", "passes"), [(False, 1), (True, 2)])
def test_priority_over_an_empty_stack_is_left_out_by_default(all_priority, passes):
    table = Logged({"hand": ["Ox"]}, {}, all_priority=all_priority)
    table.do("Ox", "pass", "pass", "pass", "pass")
    table.finish()
    assert table.log.count("B has priority") == table.log.count("B passes") == passes


def test_a_reveal():
    table = Logged({"hand": ["Peek"], "library": ["Ox", "Plains"]}, {})
    table.do("Peek")
    assert_in_order(table.finish(), "Peek resolves\nA reveals Ox\nPeek has resolved")


def test_control_changes_and_changes_back():
    table = Logged({"hand": ["Borrow"]}, {"battlefield": ["Ox"]})
    table.do("Borrow", "Ox")
    table.go_to("upkeep", 2)
    assert_in_order(table.finish(), "A gains control of Ox\nBorrow has resolved\nB gains control of Ox\nTurn 2: B")


def test_a_copy_is_not_cast():  # CR 707.10
    table = Logged({"hand": ["Dart"]}, {"hand": ["Echo"]})
    table.do("Dart", "B", "pass", "Echo", "Dart", "pass", "pass")
    while table.prompt.purpose != "priority":
        table.do("A" if "A" in table.offered() else "yes")
    lines = table.finish()
    assert [line for line in lines if " casts " in line] == ["A casts Dart targeting B", "B casts Echo targeting Dart"]
    assert_in_order(lines, "B puts Dart on the stack as a copy of targeting A\nDart deals 1 damage to A")
    assert re.search(r"1\. Dart #\d+ \(B, copy of #\d+\) targeting A", table.log)


def test_a_changed_target():
    table = Logged({"hand": ["Dart"]}, {"hand": ["Swerve"]})
    table.do("Dart", "B", "pass", "Swerve", "Dart", "pass", "pass")
    while table.prompt.purpose != "priority":
        table.do("A")
    assert_in_order(table.finish(), "Dart now targets A\nSwerve has resolved\nDart deals 1 damage to A")


def test_ending_the_turn_removes_the_stack():  # CR 724.1b
    table = Logged({"hand": ["Dart", "Peek"]}, {"hand": ["Curfew"]})
    table.do("Peek", "Dart", "B", "pass", "Curfew")
    lines = table.finish()
    for spell in ("Dart", "Peek"):
        assert_in_order(lines, f"{spell} is removed by Curfew\n{spell} (A) moves from stack to exile\nTurn 2: B")


def test_the_monarchs_trigger_has_no_source():  # CR 725.2
    table = Logged({"hand": ["Crown"]}, {})
    table.do("Crown")
    table.go_to("end")
    lines = table.finish()
    assert 'Note on A: "take the monarch"' in lines
    assert any(line.startswith("A puts trigger on the stack: ") for line in lines)


def test_a_special_action_restarts_the_passes():  # CR 116.2h, 117.4
    table = Logged({"hand": ["Dart", "Later"], "battlefield": ["Plains", "Plains"]}, {})
    table.do("Dart", "B", "foretell")
    assert_in_order(
        table.finish(),
        "A takes a special action on Later [foretell]\nLater (A) moves from hand to exile\nDart resolves",
    )


def test_a_spell_cast_during_a_resolution():  # CR 608.2g
    table = Logged({"hand": ["Tumble"], "battlefield": ["Plains"], "library": ["Ox", "Plains"]}, {})
    table.do("Tumble")
    table.resolve()
    table.do(table.offered()[0])
    assert_in_order(
        table.finish(),
        "trigger of Tumble resolves\nA casts Ox [cascade]\ntrigger of Tumble has resolved\nOx resolves\nTumble resolves",
    )


def test_a_face_down_spell_is_named_as_one():  # CR 708.4, 116.2b
    table = Logged({"hand": ["Lurker"], "battlefield": ["Plains"] * 3}, {})
    table.do("Lurker")
    table.resolve()
    table.do(table.offered()[1])
    assert_in_order(
        table.finish(),
        """
        A casts Face-down Lurker [morph]
        Face-down Lurker has resolved
        Note on A & Lurker: "turned up"
        """,
    )


def test_a_token_enters_tapped_and_ceases_to_exist():  # CR 704.5d
    table = Logged({"hand": ["Mirage"]}, {})
    table.do("Mirage")
    assert_in_order(
        table.finish(),
        """
        A creates Spirit Token on the battlefield
        Spirit Token taps
        Mirage has resolved
        Spirit Token (A) moves from graveyard to outside [ceases to exist]
        """,
    )


def test_a_player_who_leaves_takes_their_spell_along():  # CR 800.4a
    table = Logged({"hand": ["Dart"]}, {"hand": ["Doom"]}, {})
    table.do("Dart", "C", "pass", "Doom", "A")
    assert_in_order(table.finish(), "A leaves the game [lost]\nDart is removed: A left the game")


@pytest.mark.parametrize(
    "name",
    ['Say "When"', "Agent #12", "<script>alert(1)</script>", "A passes", "X #1 & B", "Back\\slash 🐉", "</title>$game"],
)
def test_a_hostile_name_survives_the_engine_the_log_and_the_page(browser, name):
    text = (Line(f"When {name} enters, {name} deals 1 damage to any target.", "set.json", 1),)
    face = FaceSource(name, Line(name, "set.json", 1), "{0}", "Creature — Elf", text, "1", "2")
    card = load_card(Compiler(Sources()).compile(CardSource(name, "normal", (face,))))
    table = Logged({"hand": [name]}, {}, cards={**CARDS, name: card})
    table.do(name, "pass", "pass", name)
    table.finish()

    page, trouble = browser.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("dialog", trouble.append)
    page.set_content(render(table.log.splitlines(keepends=True), name).html)
    page.click(".row.trigger", position={"x": 10, "y": 8})
    (permanent,) = table.state.battlefield
    assert page.text_content("#stack .text") == text[0].text
    assert page.text_content("#stack .aim") == f"Targets {name} #{permanent.id}"
    assert page.locator("#players .targeted").all_text_contents() == [f"{name} #{permanent.id} · 1/2"]
    assert (page.title(), page.locator("script").count(), trouble) == (name, 2, [])
    page.close()

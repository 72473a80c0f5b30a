"""Indenting and undo."""

import pytest

FILE = """\
subtype Wader
card Warm Meal {W}
  Instant
  You gain 3 life.
# Two meals.
scenario Lunch
  A holds 2 Warm Meal
  turn 1, first main phase
    A casts Warm Meal
    expect the stack to hold Warm Meal
    A waits
    expect A at 23 life
    expect 1 card in A's hand
  turn 1, end step
    A casts Warm Meal
  expect A at 26 life
  expect B at 20 life
token Crumb
  Artifact

keyword Wade
  Flying"""


def start(page, text):
    """`|` is the caret."""
    page.fill("#text", text.replace("|", ""))
    page.eval_on_selector("#text", "(area, at) => area.setSelectionRange(at, at)", text.index("|"))


@pytest.mark.parametrize("indents", ["typed", "left out"])
def test_a_correct_file_comes_out_as_it_is(page, indents):
    start(page, "|")
    page.keyboard.type(FILE if indents == "typed" else "\n".join(map(str.lstrip, FILE.split("\n"))))
    assert page.input_value("#text") == FILE


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("card X\n  |Instant", "\n", "card X\n\n  Instant"),
        ("card X\n | Instant", "\n", "card X\n\n  Instant"),
        ("card X\n|  Instant", "\n", "card X\n\n  Instant"),
        ("|card X\n  Instant", "\n", "\ncard X\n  Instant"),
        ("card X\n  Scry 1.| Scry 2.", "\n", "card X\n  Scry 1.\n  Scry 2."),
        ("card X|\n\tInstant", "\nA", "card X\n\tA\n\tInstant"),
        ("# One| two", "\n", "# One\n# two"),
        ("card X\n  |", "card ", "card X\n  card "),
        (
            "scenario S\n  turn 1, upkeep\n    A waits|\n    B waits",
            "\nexpect A",
            "scenario S\n  turn 1, upkeep\n    A waits\n    expect A\n    B waits",
        ),
        (
            "scenario S\n  turn 1, upkeep\n  expect A|",
            "\nA waits",
            "scenario S\n  turn 1, upkeep\n  expect A\n    A waits",
        ),
    ],
)
def test_typing_moves_no_line_that_was_there(page, before, typed, after):
    start(page, before)
    page.keyboard.type(typed)
    assert page.input_value("#text") == after


def test_a_block_pasted_on_a_new_line_starts_at_the_margin(page):
    start(page, "card X\n  Instant|")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("card Y\n  Sorcery")
    assert page.input_value("#text") == "card X\n  Instant\ncard Y\n  Sorcery"


def test_undo_and_redo_take_a_run_of_typing_at_a_time(page):
    page.clock.set_fixed_time(0)
    start(page, "card X|")
    page.keyboard.type("\nSorcery 🐉 now")
    for _ in " now":
        page.keyboard.press("Backspace")
    steps = ["card X", "card X\n  ", "card X\n  Sorcery 🐉 now", "card X\n  Sorcery 🐉"]
    for keys, texts in [("Control+z", steps[-2::-1]), ("Control+Shift+z", steps[1:])]:
        for text in texts:
            page.keyboard.press(keys)
            assert page.input_value("#text") == text
    page.click("#undo")
    page.reload()
    assert page.input_value("#text") == steps[2]

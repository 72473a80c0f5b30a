import doctest

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from log.sample_games import RandomGame, spell_beneath_two_triggers

from cardc.runtime.log import writer
from cardc.runtime.log.checker import check_text
from cardc.runtime.log.grammar import parse
from cardc.runtime.log.tokens import STEP_HEADINGS, unquote
from cardc.runtime.log.writer import LogWriter, Ref
from cardc.terms.words import STEPS


def started(**options):
    log = LogWriter(["A", "B"], **options)
    log.turn(1, "A")
    return log


def written(log):
    return [line.strip() for line in log.this_turn().splitlines()[1:]]


def test_the_docstring_example():
    assert doctest.testmod(writer) == (0, 6)


def test_every_step_has_a_heading():
    assert tuple(STEP_HEADINGS) == STEPS


def test_the_spell_is_shown_beneath_both_its_triggers():
    lines = [line.strip() for line in spell_beneath_two_triggers().lines]
    start = lines.index("Ana has priority")
    assert [line.partition(":")[0] for line in lines[start + 1 : start + 6]] == [
        "Stack",
        "1. trigger #12 of Rootspawn Sower #10 (Ana)",
        "2. trigger #11 of Rootspawn Sower #10 (Ana)",
        "3. Rootspawn Sower #10 (Ana) [kicked]",
        "Ana passes",
    ]


@pytest.mark.parametrize("all_priority", [False, True])
def test_random_games_check(all_priority):
    for game in range(200):
        assert check_text(RandomGame(game, all_priority=all_priority).log.text()) is None, game


@pytest.mark.parametrize(
    ("all_priority", "lines"),
    [(False, []), (True, ["Upkeep step", "A has priority", "A passes", "B has priority", "B passes", "Draw step"])],
)
def test_optional_lines_are_left_out_by_default(all_priority, lines):
    log = started(all_priority=all_priority)
    log.step("upkeep")
    log.priority("A")
    log.passes("A")
    log.passes("B")
    log.step("draw")
    assert written(log) == lines


def test_a_pass_over_the_empty_stack_is_kept_when_a_trigger_follows_it():
    log = started()
    log.passes("A")
    log.trigger("A", 1, None, "Grow.")
    log.priority("B")
    assert written(log)[:3] == ["A passes", 'A puts trigger #1 on the stack: "Grow."', "B has priority"]
    log.stop("done")
    assert check_text(log.text()) is None


def test_a_skipped_pass_is_not_covered_up():
    log = started()
    log.cast("A", Ref(1, "Spark"))
    log.passes("A")
    log.resolving(1)
    assert check_text(log.text()).code == "not-passed"


def test_a_copy_keeps_the_choices_of_an_original_that_has_left():
    log = started()
    log.cast("A", Ref(1, "Agent #1"), ["X=2"], ["B"])
    log.trigger("A", 2, Ref(1, "Agent #1"), "Copy it.")
    log.resolving(2)
    log.removed_by_effect(1)
    log.copy("A", 3, 1)
    log.copy("B", 4, 2)
    assert written(log)[-2:] == [
        'A puts "Agent #1" #3 on the stack as a copy of #1 [X=2] targeting B',
        'B puts trigger #4 of "Agent #1" #1 on the stack as a copy of #2: "Copy it."',
    ]


def test_the_snapshot_after_a_gap_resynchronises():
    log = started()
    log.cast("A", Ref(1, "Spark"))
    log.priority("A")
    log.gap("not recorded")
    log.passes("B")
    assert written(log)[-5:] == ['Gap: "not recorded"', "B has priority", "Stack:", "1. Spark #1 (A)", "B passes"]


def test_misuse_is_named():
    with pytest.raises(ValueError, match="two to four players"):
        LogWriter(["A", "A"])
    with pytest.raises(ValueError, match="no #3 on the stack"):
        started().resolving(3)
    with pytest.raises(ValueError, match="no object resolving"):
        started().resolved()


WORDS = ["Elk", "of", "casts", "#2", "&", "targeting", "trigger", "taps", "(A)", '"', "A", "//", "[x]", ",", "with"]


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.text(st.characters(codec="utf-8")) | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join))
def test_any_text_survives_as_a_name(text):
    log = LogWriter([text, f"{text}2"])
    log.turn(1, text)
    log.cast(text, Ref(7, text), [text], [text])
    log.stop(text)
    assert check_text(log.text()) is None
    assert len(log.text().splitlines()) == len(log.lines)
    cast = parse(written(log)[0])
    entry = cast.entry()
    assert cast.ids == (7,)
    spelled = [entry.label.removesuffix(" #7"), entry.controller, entry.choices, entry.targets]
    assert list(map(unquote, spelled)) == [text] * 4

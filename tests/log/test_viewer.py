"""The page, in a real browser."""

import pytest
from log.conformance import CASES
from log.sample_games import AWKWARD_NAMES, RandomGame, spell_beneath_two_triggers

SAMPLE = spell_beneath_two_triggers().text()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def stack(page):
    return page.eval_on_selector_all("#stack .card", "cards => cards.map(card => Number(card.dataset.id))")


def arrows(page):
    return page.eval_on_selector_all("#curves path", "paths => paths.map(({dataset}) => [dataset.from, dataset.to])")


def test_stepping_draws_the_stack_priority_and_targets(show):
    page = show(SAMPLE)
    press(page, "ArrowDown", "ArrowDown", "ArrowDown")
    assert stack(page) == [12, 11, 10]
    assert texts(page, ".holder h3") == []
    press(page, "ArrowRight")
    assert texts(page, ".holder h3") == ["Ana"]
    press(page, "ArrowRight", "ArrowRight")
    assert texts(page, ".holder h3") == texts(page, "#seats :has(.badge) .who") == ["Ben"]
    press(page, "ArrowDown")
    assert arrows(page) == [["#13", "#11"], ["#12", "#2"]]
    press(page, "ArrowDown", "ArrowDown")
    assert stack(page) == [13, 12, 10]
    assert texts(page, ".card.resolving h3") == ["Hush "]
    press(page, "ArrowLeft")
    assert stack(page) == [13, 12, 11, 10]
    press(page, "End")
    assert (stack(page), texts(page, "#now")) == ([], ["Game over: Ana wins"])
    press(page, "PageUp")
    assert texts(page, "#now") == ["Turn 6: Ben"]
    assert "Rootspawn Sower #16 · 2 × +1/+1" in texts(page, "#players .chip")


def test_history_follows_an_object_through_its_zone_changes(show):
    page = show(SAMPLE)
    press(page, "End")
    page.click("#players [data-id='15']")
    history = texts(page, "#history li")
    assert history[0] == "Lonely Tower #2 (Ben) starts on the battlefield"
    assert history[1].endswith("targeting Lonely Tower #2")
    assert history[2:] == ["Lonely Tower #2 (Ben) moves from battlefield to exile as #15"]
    page.click("#history li:nth-child(2)", position={"x": 10, "y": 8})
    assert stack(page) == [12, 11, 10]
    press(page, "Escape", "h", "h")
    assert texts(page, "#subject") == ["Rootspawn Sower #10 (pinned)"]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_plain_text(show, name):
    page = show(spell_beneath_two_triggers(name).text(), "</title><script>$game")
    press(page, "ArrowDown")
    assert texts(page, "#stack h3") == [f"{name} "]
    assert texts(page, "#now") == [f"Ana casts “{name}” #10 [kicked]"]
    assert texts(page, "#now .id") == ["#10"]
    assert (page.title(), page.locator("script, img").count()) == ("</title><script>$game", 2)


@pytest.mark.parametrize("game", [1, 5])
def test_the_drawn_stack_agrees_with_every_snapshot(show, game):
    log = RandomGame(game, turns=2).log
    page = show(log.text())
    drawn = page.evaluate(
        """() => frames.map((frame, index) => {
            goTo(index);
            return [frame.line, [...document.querySelectorAll("#stack .card")].map(card => card.dataset.id)];
        })"""
    )
    snapshots = [(number, ids) for number, ids in drawn if "".join(log.lines[number : number + 1]).strip() == "Stack:"]
    assert len(snapshots) > 5
    for number, ids in snapshots:
        *entries, after = log.lines[number + 1 : number + 2 + len(ids)]
        assert all(f" #{id} " in entry for id, entry in zip(ids, entries, strict=True))
        assert not after.strip()[:1].isdigit()


def test_a_gap_is_drawn_as_unknown_until_the_next_snapshot(show):
    page = show(next(case.text for case in CASES if case.title.startswith("a gap hides a cast")))
    page.click(".row.gap")
    assert texts(page, "#stack li") == ["Unknown after a gap"]
    press(page, "ArrowRight")
    assert (stack(page), arrows(page)) == ([2], [["#2", "player B"]])


def test_an_invalid_log_is_drawn_up_to_its_problem(show):
    page = show(SAMPLE.replace("    Ana passes\n", "", 1))
    press(page, "End")
    assert "line 23" in page.inner_text("#problem")
    assert stack(page) == [12, 11, 10]

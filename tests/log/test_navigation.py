"""Finding one's way in the page, in a real browser."""

import pytest
from log.sample_games import spell_beneath_two_triggers

from cardc.runtime.log.writer import LogWriter, Ref

SAMPLE = spell_beneath_two_triggers().text()
TURNS = 600


@pytest.fixture(scope="module")
def long_log():
    log, mill = LogWriter(["Ana", "Ben"]), Ref(1, "Émigré's Mill")
    log.start_object("Ana", mill, "battlefield")
    for turn in range(1, TURNS + 1):
        log.turn(turn, "Ana")
        log.step("main1")
        log.tap(mill)
        log.life("Ben", 1, turn)
    log.stop("enough")
    return log.text()


def is_in_view(page, selector, pane="#log"):
    box, around = page.locator(selector).bounding_box(), page.locator(pane).bounding_box()
    return around["y"] - 1 <= box["y"] and box["y"] + box["height"] <= around["y"] + around["height"] + 1


def test_only_a_stretch_of_a_long_log_is_in_the_page(show, long_log):
    page = show(long_log)
    for key in ("End", "PageUp", "Home"):
        page.keyboard.press(key)
        assert page.locator("#timeline li").count() < TURNS and page.locator("#history li").count() < TURNS
        assert is_in_view(page, "#timeline [aria-current]")


def test_scrolling_reaches_every_row_in_order(show, long_log):
    seen = show(long_log).evaluate("""async () => {
        const [log, seen] = [document.getElementById("log"), new Set()];
        for (let before = -1; before < seen.size; log.scrollTop = log.scrollHeight) {
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            before = seen.size;
            for (const row of log.querySelectorAll("li")) seen.add(Number(row.dataset.line));
        }
        return [...seen];
    }""")
    assert seen == [number for number, line in enumerate(long_log.split("\n"), 1) if line and number > 2]


def test_search_goes_from_match_to_match(show, long_log):
    page = show(long_log)
    page.keyboard.press("/")
    page.keyboard.type("(NOW 59")
    assert page.text_content("#found") == "11 found"
    for key, life, found in [("Enter", 59, 1), ("Enter", 590, 2), ("Shift+Enter", 59, 1), ("Shift+Enter", 599, 11)]:
        page.keyboard.press(key)
        assert page.text_content("#now") == f"Ben gains 1 life (now {life})"
        assert page.text_content("#found") == f"{found} of 11"
    assert page.locator("#timeline .match[aria-current]").count() == 1
    page.fill("#search", "emigre's mill #1 taps")
    assert page.text_content("#found") == f"{TURNS} found"


def test_typing_in_the_search_box_is_no_command(show):
    page = show(SAMPLE)
    page.focus("#search")
    for key in ("h", "End", "ArrowRight"):
        page.keyboard.press(key)
    assert (page.input_value("#search"), page.text_content("#when")) == ("h", "line 3")


@pytest.mark.parametrize(("typed", "turn"), [("431", 431), ("0", 1), ("9999", TURNS)])
def test_going_to_a_turn(show, long_log, typed, turn):
    page = show(long_log)
    page.fill("#turn", typed)
    page.keyboard.press("Enter")
    assert page.text_content("#now") == f"Turn {turn}: Ana"


def test_the_address_leads_back_to_the_line(show):
    page = show(SAMPLE)
    page.click(".row.countered", position={"x": 10, "y": 8})
    line = next(number for number, text in enumerate(SAMPLE.split("\n"), 1) if "is countered" in text)
    page.wait_for_url(f"**#line={line}")
    assert page.get_attribute("#link", "href") == f"#line={line}"
    page.reload()
    assert "is countered" in page.text_content("#now")
    page.evaluate("location.hash = 'line=99999'")
    page.locator("#now", has_text="Game over").wait_for()


def test_the_error_banner_leads_to_the_faulty_line(show):
    page = show(SAMPLE.replace("    Ana passes\n", "", 1))
    page.click("#problem button")
    assert page.text_content("#when").endswith("line 23")
    assert page.text_content("#timeline .problem[aria-current]") == "Ben has priority"


def test_clicking_an_id_leaves_the_log_where_it_is(show, long_log):
    page = show(long_log)
    link = page.locator("#timeline .id").nth(40)
    link.scroll_into_view_if_needed()
    scrolled = page.evaluate("document.getElementById('log').scrollTop")
    link.click()
    assert page.text_content("#subject") == "Émigré's Mill #1 (pinned)"
    assert page.evaluate("document.getElementById('log').scrollTop") == scrolled > 0


def test_rows_take_the_focus_and_it_follows_the_line(show, long_log):
    page = show(long_log)
    page.focus("#forward")
    for _ in range(8):
        if not page.locator("#timeline :focus").count():
            page.keyboard.press("Tab")
    for key in ("ArrowRight", "End"):
        page.keyboard.press(key)
        assert page.text_content("#timeline :focus") == page.text_content("#now")
    page.locator("#timeline .turn").last.focus()
    page.keyboard.press("Enter")
    assert page.text_content("#now") == f"Turn {TURNS}: Ana"


def test_a_life_row_looks_like_any_other(show):
    page = show(SAMPLE)
    font = "row => [getComputedStyle(row).font, getComputedStyle(row).marginLeft]"
    assert page.eval_on_selector(".row.life", font) == page.eval_on_selector(".row.tap", font)


@pytest.mark.parametrize("width", [420, 800, 1280])
def test_the_step_button_stays_in_place_and_nothing_spills(show, width):
    page = show(SAMPLE, "a game with a rather long name for its file.log")
    page.set_viewport_size({"width": width, "height": 800})
    places = page.evaluate("""() => frames.map((_, index) => {
        goTo(index);
        const { x, y } = document.getElementById("forward").getBoundingClientRect();
        return [x, y, document.documentElement.scrollWidth, document.documentElement.scrollHeight].join();
    })""")
    assert len(set(places)) == 1 and places[0].endswith(f",{width},800")

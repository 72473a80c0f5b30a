"""No verdict is shown for other text than the editor's."""

import pytest
from playwright.sync_api import expect


def spoil(page):
    page.fill("#text", page.input_value("#text").replace("A at 23 life", "A at 30 life"))


def hold(page, question):
    """A function that gives the next request, which is not sent until it is continued."""
    held = []
    page.route(f"**/{question}", lambda route: held.append(route))

    def next_request():
        for _ in range(3000):
            if held:
                return held.pop(0)
            page.wait_for_timeout(20)
        pytest.fail("nothing was asked")

    return next_request


def release(page, route):
    with page.expect_event("requestfinished", lambda request: request == route.request):
        route.continue_()
    page.wait_for_timeout(200)


def test_text_changed_while_the_server_was_stopped_is_what_is_run(serving, new_tab):
    with serving(seconds=120) as server:
        page = new_tab(url=server.url)
    spoil(page)
    expect(page.locator("#status")).to_contain_text("Not checked")
    expect(page.locator("#python")).to_have_text("The text has not been checked.")
    page.click("#scenarios button")
    expect(page.locator("#verdict")).to_have_text("not run")
    page.click("#close")
    with serving(server.server_port, seconds=120):
        page.click("#scenarios button")
        expect(page.locator("#verdict")).to_have_text("fail")
        expect(page.locator("#status")).to_have_text("3 of 3 cards compiled")


def test_a_late_check_of_older_text_is_not_drawn(page):
    next_request = hold(page, "analyse")
    page.fill("#text", "card Study {U}\n  Sorcery\n  Draw two cards.")
    assert page.text_content("#status") == "Checking…"
    older = next_request()
    page.fill("#text", "card Study {U}\n  Sorcery\n  Draw two crads.")
    release(page, older)
    newer = next_request()
    expect(page.locator("#python")).to_have_text("Checking…")
    assert (page.text_content("#status"), page.locator("#cards button").count()) == ("Checking…", 0)
    newer.continue_()
    expect(page.locator("#status")).to_have_text("0 of 1 card compiled · 1 problem")


def test_a_refused_check_leaves_no_older_diagnostic_and_can_be_tried_again(page):
    page.fill("#text", "card Study {U}\n  Sorcerey\n  Scry 1.")
    expect(page.locator("#diagnostics li")).to_have_count(1)
    page.route("**/analyse", lambda route: route.fulfill(status=422, body="it was stopped"), times=1)
    page.keyboard.type(" ")
    expect(page.locator("#status")).to_have_text("Not checked: it was stopped")
    assert page.locator("#diagnostics li, #mirror .error, #cards button, .face").count() == 0
    page.click("#text")
    expect(page.locator("#diagnostics li")).to_have_count(1)


def test_a_scenario_that_has_moved_is_run_before_any_check(page):
    hold(page, "analyse")
    page.fill("#text", "scenario Wrong\n  expect A at 1 life\n" + page.input_value("#text"))
    page.click("#scenarios li:has-text('A meal') button")
    expect(page.locator("#verdict")).to_have_text("pass")


def test_an_edit_during_a_run_drops_its_verdict(page):
    next_request = hold(page, "play")
    page.click("#scenarios button")
    request = next_request()
    spoil(page)
    release(page, request)
    expect(page.locator("#scenarios")).to_contain_text("The text changed")
    assert (page.is_visible("#replay"), page.text_content("#verdict")) == (False, "")


def test_runs_that_cross_show_the_last_one_asked_for(page):
    next_request = hold(page, "play")
    page.fill("#text", "scenario Right\n  expect A at 20 life\nscenario Wrong\n  expect A at 1 life")
    page.click("#scenarios button >> nth=0")
    first = next_request()
    page.click("#scenarios button >> nth=1")
    release(page, next_request())
    release(page, first)
    assert (page.text_content("#played"), page.text_content("#verdict")) == ("Wrong", "fail")


def test_another_tabs_edit_closes_a_verdict(page, new_tab):
    page.click("#scenarios button")
    expect(page.locator("#verdict")).to_have_text("pass")
    spoil(new_tab())
    expect(page.locator("#replay")).to_be_hidden()

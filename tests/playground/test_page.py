"""The playground, in a real browser."""

from pathlib import Path

import pytest
from browsing import browser  # noqa: F401
from playwright.sync_api import expect

expect.set_options(timeout=60_000)
HERON = "card Élan 🐉 Heron {W}\n  Creature — Bird\n  1/1\n  When Élan 🐉 Heron dies, draw a card. Draw a card."


@pytest.fixture
def page(browser, playground):  # noqa: F811
    """Afterwards requires that the page raised no error and fetched nothing from elsewhere."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("console", trouble.append)
    page.on("dialog", trouble.append)
    page.on("request", lambda request: request.url.startswith(playground.url) or trouble.append(request))
    page.goto(playground.url)
    expect(page.locator("#status")).to_have_text("3 of 3 cards compiled")
    yield page
    page.close()
    assert trouble == []


def lit(page, panel):
    return "".join(page.locator(f"{panel} .lit").all_text_contents())


def test_a_typed_card_is_checked_explained_and_compiled(page):
    page.fill("#text", "")
    page.keyboard.type("card Quiet Study {U}\nSorcery\nDraw two crads.")
    assert page.input_value("#text") == "card Quiet Study {U}\n  Sorcery\n  Draw two crads."
    expect(page.locator("#mirror .error")).to_have_text("crads")
    expect(page.locator("#diagnostics")).to_contain_text("did you mean `cards`")
    expect(page.locator("#python")).to_have_text("This card does not compile yet.")
    page.click("#diagnostics button")
    page.keyboard.type("cards")
    expect(page.locator("#python")).to_contain_text("await draw(ctx, ctx.you, 2)")
    expect(page.locator("#explanation")).to_contain_text("Spell ability")
    expect(page.locator("#diagnostics li")).to_have_count(0)
    page.click("text=Syntax tree")
    expect(page.locator("#tree")).to_be_visible()
    expect(page.locator("#tree")).to_contain_text("amount: Num value=2")
    page.reload()
    expect(page.locator(".face h3")).to_have_text("Quiet Study")


def test_phrases_and_code_light_each_other(page):
    page.hover(".rules >> text=loses")
    assert (lit(page, "#faces"), lit(page, "#mirror")) == ("loses 1 life",) * 2
    assert lit(page, "#python") == "await lose_life(ctx, player, 1)"
    page.hover("#python >> text=ctx.opponents")
    assert (lit(page, "#faces"), lit(page, "#python")) == ("each opponent", "ctx.opponents")
    page.click("#cards >> text=Ember Dart")
    expect(page.locator(".face h3")).to_have_text("Ember Dart")


def test_the_caret_finds_its_phrase_after_astral_characters(page):
    page.fill("#text", HERON)
    expect(page.locator(".face h3")).to_have_text("Élan 🐉 Heron")
    for _ in "card.":
        page.keyboard.press("ArrowLeft")
    assert (lit(page, "#mirror"), lit(page, "#python")) == ("Draw a card", "await draw(ctx, ctx.you, 1)")
    start = int(page.locator("#python .lit").first.get_attribute("data-start"))
    assert start == page.text_content("#python").rindex("await draw")


def test_a_scenario_is_stepped_through_in_the_viewer(page):
    page.click("#scenarios button")
    expect(page.locator("#verdict")).to_have_text("pass")
    viewer = page.frame_locator("iframe")
    expect(viewer.locator("#stack")).to_have_text("Empty")
    expect(page.locator("iframe")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(viewer.locator("#stack h3")).to_have_text(["Ember Dart", "Warm Meal"])
    page.click("#close")

    with page.expect_response("**/analyse"):
        page.fill("#text", page.input_value("#text").replace("A at 23 life", "A at 30 life"))
    page.wait_for_function("() => !asking")
    page.click("#scenarios button")
    expect(page.locator("#verdict")).to_have_text("fail")
    expect(page.locator("#reason")).to_contain_text("line 27")
    expect(viewer.locator("#timeline li").last).to_have_text("Game stopped: “the scenario fails here”")


def test_markup_stays_text(page):
    name = "<img src=x onerror=alert(1)></script>"
    page.fill(
        "#text",
        f"card {name} {{0}}\n  Artifact\ncard Odd\n  {name}\n  {name}\nscenario {name}\n  A holds {name}\n"
        f"  turn 1, first main phase\n    A casts {name}\n  expect A to control {name}",
    )
    expect(page.locator("#scenarios li")).to_have_text(f"Run{name}")
    page.click("#cards button")
    expect(page.locator(".face h3")).to_have_text(name)
    page.click("#scenarios button")
    viewer = page.frame_locator("iframe")
    expect(viewer.locator(".row.cast")).to_contain_text(name)
    assert (page.locator("img").count(), viewer.locator("img").count()) == (0, 0)


def test_a_text_past_the_limit_is_kept_and_can_be_downloaded(page):
    text = f"# {'long ' * 110_000}"
    page.evaluate("text => { editor.value = text; editor.dispatchEvent(new Event('input')); }", text)
    expect(page.locator("#status")).to_have_text("Not checked: the text is larger than the limit of 512 KiB")
    with page.expect_download() as download:
        page.click("#save")
    assert Path(download.value.path()).read_text() == text

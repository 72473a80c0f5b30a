"""The playground, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

HERON = "card Élan 🐉 Heron {W}\n  Creature — Bird\n  1/1\n  When Élan 🐉 Heron dies, draw a card. Draw a card."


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

    page.fill("#text", page.input_value("#text").replace("A at 23 life", "A at 30 life"))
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
    expect(page.locator("#cards button").first).to_contain_text(name)  # the list is the old text's until this is checked
    page.click("#cards button")
    expect(page.locator(".face h3")).to_have_text(name)
    page.click("#scenarios button")
    viewer = page.frame_locator("iframe")
    expect(viewer.locator(".row.cast")).to_contain_text(name)
    assert (page.locator("img").count(), viewer.locator("img").count()) == (0, 0)


def test_a_text_past_the_limit_is_kept_and_can_be_downloaded(page):
    text = f"# {'long ' * 110_000}"
    page.eval_on_selector(
        "#text", "(area, text) => { area.value = text; area.dispatchEvent(new Event('input')); }", text
    )
    expect(page.locator("#status")).to_have_text("Not checked: the text is larger than the limit of 512 KiB")
    with page.expect_download() as download:
        page.click("#save")
    assert Path(download.value.path()).read_text() == text


def test_a_newcomer_is_told_what_it_is_and_given_an_example_that_passes(page):
    expect(page.locator("#about")).to_be_in_viewport()
    page.click("#help")
    example = "\n".join(page.locator("#guide pre").all_text_contents())
    page.keyboard.press("Escape")
    page.fill("#text", example)
    page.click("#scenarios button")
    expect(page.locator("#verdict")).to_have_text("pass")


def test_a_misspelt_type_is_underlined(page):
    page.fill("#text", "card Heron {U}\n  Creture — Bird\n  1/1")
    expect(page.locator("#mirror .error")).to_have_text("Creture")
    expect(page.locator("#diagnostics")).to_contain_text("did you mean `Creature`?")


def test_pointing_at_the_editors_text_lights_it_on_any_card(page):
    def point(piece):
        box = piece.bounding_box()
        page.mouse.move(box["x"] + box["width"] - 12, box["y"] + box["height"] - 5)

    point(page.locator("#mirror span", has_text="opponent"))
    assert (lit(page, "#mirror"), lit(page, "#python")) == ("each opponent", "ctx.opponents")
    point(page.locator("#mirror span", has_text="You gain 3"))
    expect(page.locator(".face h3")).to_have_text("Warm Meal")
    point(page.locator("#mirror > div", has_text="You gain 3").locator("span", has_text="life"))
    assert "gain_life(" in lit(page, "#python")


@pytest.mark.parametrize("how", ["Esc in the log", "Esc outside it", "Close"])
def test_closing_a_run_gives_the_focus_back(page, how):
    page.click("#scenarios button")
    expect(page.locator("iframe")).to_be_focused()
    if how == "Close":
        page.click("#close")
    else:
        (page.frame_locator("iframe").locator("#stack") if how == "Esc in the log" else page.locator("#reason")).click()
        page.keyboard.press("Escape")
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("#scenarios button")).to_be_focused()


@pytest.mark.parametrize(
    ("old", "new", "line", "why"),
    [
        ("  expect A at 23", "    expect A at 23", 27, "Ember Dart, Warm Meal were still on the stack"),
        ("B holds Ember", "B hodls Ember", 22, "not something that a player can do"),
        ("gain 3 life", "gain 3 lfie", 16, "so Warm Meal does not compile"),
    ],
)
def test_a_failure_links_to_its_line(page, old, new, line, why):
    text = page.input_value("#text").replace(old, new)
    page.fill("#text", text)
    page.click("#scenarios button")
    expect(page.locator("#reason")).to_contain_text(why)
    page.click(f"#reason >> text=line {line} of your text")
    expect(page.locator("#text")).to_be_focused()
    selected = page.eval_on_selector("#text", "area => area.value.slice(area.selectionStart, area.selectionEnd)")
    assert selected == text.split("\n")[line - 1].strip()


def test_a_hundred_cards_can_be_searched(page):
    cards = [f"card Relic {n} {{1}}\n  Artifact" for n in range(100)]
    page.fill("#text", "\n".join([HERON, *cards]))
    expect(page.locator("#cards button")).to_have_count(101)
    for words, names in [
        ("elan", ["Élan 🐉 Heron"]),
        ("dies DRAW", ["Élan 🐉 Heron"]),
        ("zebra", []),
        ("42", ["Relic 42"]),
    ]:
        page.fill("#search", words)
        expect(page.locator("#cards button")).to_have_text(names)
    page.keyboard.press("Enter")
    expect(page.locator(".face h3")).to_have_text("Relic 42")
    expect(page.locator("#mirror > div", has_text="Relic 42")).to_be_in_viewport()
    assert page.input_value("#text") == "\n".join([HERON, *cards])


@pytest.mark.parametrize("size", [(1280, 600), (390, 780)])
def test_the_caret_and_its_error_stay_in_sight(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    scenarios = "".join(f"scenario Case {n}\n  expect A at 20 life\n" for n in range(20))
    page.fill("#text", f"{scenarios}card Study {{U}}\n  Sorcery\n  Draw two cards.")
    page.click("#scenarios button >> nth=-1")
    page.click("#close")
    page.focus("#text")
    page.keyboard.type("".join(f"\ncard Odd {n} {{U}}\nSorcerey" for n in range(5)) + "\ncard Last {U}\nInstnat")
    expect(page.locator("#diagnostics li")).to_have_count(6)
    expect(page.locator("#mirror > div").last).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#diagnostics li", has_text="Instnat")).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_an_error_pane_that_opens_does_not_cover_the_caret(page):
    page.fill("#text", "#\n" * 60 + "card Study {U}\n  Sorcery\n  Draw two cards.")
    expect(page.locator("#status")).to_have_text("1 of 1 card compiled")
    page.keyboard.type("x")
    expect(page.locator("#diagnostics li")).to_have_count(1)
    expect(page.locator("#mirror > div").last).to_be_in_viewport(ratio=0.9)

"""No text is lost."""

from playwright.sync_api import expect

HERON = "card Heron {U}\n  Instant\n  Scry 1."
EGRET = "card Egret {W}\n  Artifact"
DEAF = "for (const kind of ['storage', 'focus']) addEventListener(kind, (event) => event.stopImmediatePropagation())"
DENIED = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } })"""
FILL_UP = """() => {
    for (let size = 1 << 22, n = 0; size; ) try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }
}"""


def open_earlier(page, name):
    page.click("#earlier")
    page.click(f"#shelved li:has-text('{name}') >> text=Open")
    return page.input_value("#text")


def test_the_text_stored_by_the_first_release_opens_whole(page):
    page.evaluate("text => localStorage.setItem('cardc playground', text)", f"\n{HERON} 🐉\n\n")
    page.reload()
    expect(page.locator("#text")).to_have_value(f"\n{HERON} 🐉\n\n")


def test_a_card_from_a_second_tab_outlasts_typing_in_the_first(page, new_tab):
    text = page.input_value("#text") + HERON
    new_tab().fill("#text", text)
    expect(page.locator("#text")).to_have_value(text)
    page.press("#text", "Control+End")
    page.keyboard.type(" ")
    page.reload()
    expect(page.locator("#text")).to_have_value(f"{text} ")


def test_a_tab_that_missed_anothers_text_sets_it_aside(new_tab):
    asleep = new_tab(DEAF)
    other = new_tab()
    other.fill("#text", HERON)
    other.close()
    asleep.wait_for_function("() => localStorage.getItem('cardc playground')?.includes('Heron')")
    asleep.press("#text", "Space")
    asleep.reload()
    assert open_earlier(asleep, "Heron") == HERON


def test_what_another_tab_takes_out_is_set_aside(page, new_tab):
    sample = page.input_value("#text")
    page.fill("#text", sample + HERON)
    new_tab().fill("#text", sample + EGRET)
    expect(page.locator("#text")).to_have_value(sample + EGRET)
    page.reload()
    assert open_earlier(page, "Heron") == sample + HERON


def test_the_sample_comes_back_and_what_it_replaced_is_kept(page):
    sample = page.input_value("#text")
    page.fill("#text", sample + HERON)
    page.click("#sample")
    assert page.input_value("#text") == sample
    page.keyboard.press("Control+z")
    assert page.input_value("#text") == sample + HERON
    page.click("#sample")
    page.reload()
    expect(page.locator("#earlier")).to_have_text("Earlier texts (1)")
    assert open_earlier(page, "Heron") == sample + HERON


def test_text_that_is_wiped_out_is_kept_until_it_is_deleted(page):
    page.fill("#text", HERON)
    page.fill("#text", "")
    page.reload()
    expect(page.locator("#text")).to_have_value("")
    assert open_earlier(page, "Heron") == HERON
    page.click("#earlier")
    page.click("#shelved >> text=Delete")
    page.reload()
    expect(page.locator("#text")).to_have_value(HERON)
    expect(page.locator("#earlier")).to_be_hidden()


def test_full_storage_is_announced_and_the_text_outlasts_a_reload(page):
    page.fill("#text", HERON)
    page.evaluate(FILL_UP)
    page.fill("#text", EGRET)
    expect(page.locator("#unsaved")).to_be_visible()
    assert page.evaluate("localStorage.getItem('cardc playground')") == HERON
    page.reload()
    expect(page.locator("#text")).to_have_value(EGRET)
    page.evaluate("localStorage.removeItem(0)")
    page.press("#text", "Space")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert open_earlier(page, "Heron") == HERON


def test_denied_storage_is_announced_and_the_page_asks_before_it_closes(new_tab):
    page = new_tab(DENIED)
    page.fill("#text", HERON)
    expect(page.locator("#status")).to_have_text("1 of 1 card compiled")
    expect(page.locator("#unsaved")).to_be_visible()
    page.click("#sample")
    assert open_earlier(page, "Heron") == HERON
    with page.expect_event("dialog") as asked:
        page.reload()
    assert asked.value.type == "beforeunload"

"""How long a key takes in the playground, in Chromium: `python benchmarks/playground.py`."""

import shutil
from statistics import median
from threading import Thread

from playwright.sync_api import expect, sync_playwright

from cardc.apps.playground.server import Playground

# Gives the milliseconds until the key has been handled, and until the answer about it has been drawn.
KEY = """() => new Promise((done) => {
    const [status, start] = [document.getElementById("status"), performance.now()];
    document.execCommand("insertText", false, " ");
    const handled = performance.now() - start;
    new MutationObserver(() => done([handled, performance.now() - start])).observe(status, { childList: true });
})"""
PASTE = "(area, text) => { area.value = text; area.dispatchEvent(new Event('input')); }"


def main() -> None:
    with Playground(0, seconds=120) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(server.url)
        for count in (3, 100, 1000):
            cards = (f"card Study {n} {{U}}\n  Sorcery\n  Draw a card. You gain {n + 1} life." for n in range(count))
            page.eval_on_selector("#text", PASTE, "\n\n".join(cards))
            expect(page.locator("#status")).to_contain_text(f"{count} of {count} cards", timeout=120_000)
            page.focus("#text")
            handled, checked = map(median, zip(*(page.evaluate(KEY) for _ in range(15)), strict=True))
            print(f"{count:>5} cards: key handled in {handled:.0f} ms, checked in {checked:.0f} ms")
        server.shutdown()


if __name__ == "__main__":
    main()

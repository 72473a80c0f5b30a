"""Times writing a log's page, and opening and using it in Chromium.

    python benchmarks/log_view.py

Needs Chromium on PATH. Prints one JSON object a log. The browser's times are the CPU time of the page's process.
"""

import json
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from log_check import written
from playwright.sync_api import Browser, sync_playwright

from cardc.runtime.log.viewer import render

TURNS = (20, 1_700)
STEPS = 50
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def measure(browser: Browser, turns: int, path: Path) -> dict[str, float]:
    lines = written(turns, 3).splitlines(keepends=True)
    start = time.process_time()
    path.write_text(render(lines, "game.log").html, encoding="utf-8")
    writing = time.process_time() - start
    page = browser.new_page()
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def cpu_seconds(action: Callable[[], object]) -> float:
        def so_far() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")

        before = so_far()
        action()
        page.evaluate(PAINTED)
        return so_far() - before

    page.goto(path.parent.as_uri())  # so that the page's process has started
    opening = cpu_seconds(lambda: page.goto(path.as_uri(), timeout=0))
    jump = cpu_seconds(lambda: page.keyboard.press("End"))
    step = sum(cpu_seconds(lambda: page.keyboard.press("ArrowLeft")) for _ in range(STEPS)) / STEPS
    page.close()
    return {
        "lines": len(lines),
        "page_mb": round(path.stat().st_size / 1e6, 1),
        "write_seconds": round(writing, 2),
        "open_seconds": round(opening, 2),
        "to_end_ms": round(jump * 1000),
        "step_ms": round(step * 1000),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for turns in TURNS:
            print(json.dumps(measure(browser, turns, Path(folder, "game.html"))))


if __name__ == "__main__":
    main()

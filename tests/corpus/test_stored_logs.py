"""Logs that the first release wrote still check, and are drawn whole."""

import re

import pytest
from browsing import browser  # noqa: F401
from log.viewing import show  # noqa: F401

from cardc.runtime.log.checker import check, read_lines


@pytest.fixture
def logs(shared):
    paths = sorted((shared / "stored").glob("log-*.log"))
    assert paths
    return paths


def test_they_check(logs):
    assert [check(read_lines(path)) for path in logs] == [None] * len(logs)


def test_they_are_drawn_to_their_end(logs, show):  # noqa: F811
    for path in logs:
        text, page = path.read_text(encoding="utf-8"), show(read_lines(path))
        page.keyboard.press("End")
        assert page.locator("#problem").is_hidden()
        assert page.text_content("#now") == text.splitlines()[-1]
        lives = dict(re.findall(r"(\w+) (?:gains|loses) \d+ life \(now (-?\d+)\)", text))
        assert page.locator("#players .life").all_text_contents() == [f"{lives[name]} life" for name in sorted(lives)]
        # Only those who left a game that went on have taken their cards along (CR 800.4a).
        emptied = page.locator("#players .player:not(:has(.chip)) h3").all_text_contents()
        assert emptied == sorted(re.findall(r"(\w+) leaves the game", text)[:-1])

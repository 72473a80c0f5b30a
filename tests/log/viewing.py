"""The fixture that opens a log's page in a real browser."""

from itertools import count

import pytest

from cardc.runtime.log.viewer import render


@pytest.fixture
def show(browser, tmp_path):
    """Opens a log's page, and afterwards requires that it raised no error and fetched nothing."""
    page, trouble, numbers = browser.new_page(), [], count()
    page.on("pageerror", trouble.append)
    page.on("console", trouble.append)
    page.on("request", lambda request: request.url.startswith(tmp_path.as_uri()) or trouble.append(request))

    def open_page(log, title="game.log", address=""):
        """`log` is its text or its lines."""
        path = tmp_path / f"game-{next(numbers)}.html"
        lines = log.splitlines(keepends=True) if isinstance(log, str) else log
        path.write_text(render(lines, title).html, encoding="utf-8")
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    page.close()
    assert trouble == []

from contextlib import contextmanager
from threading import Thread

import pytest
from browsing import browser  # noqa: F401

from cardc.apps.playground.server import Playground


@contextmanager
def _serving(port=0, **options):
    with Playground(port, **options) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="module")
def playground():
    with _serving(seconds=120) as server:
        yield server


@pytest.fixture
def new_tab(browser, playground):  # noqa: F811
    """Opens tabs that share their storage. Afterwards requires that none raised an error or fetched from elsewhere."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    context, trouble = browser.new_context(), []

    def opened(script="", url=playground.url):
        page = context.new_page()
        page.add_init_script(script)
        page.on("pageerror", trouble.append)
        page.on("console", lambda said: "Failed to load resource" in said.text or trouble.append(said.text))
        page.on("dialog", lambda dialog: trouble.append(dialog) if dialog.type == "alert" else dialog.accept())
        page.on("request", lambda request: request.url.startswith(url) or trouble.append(request))
        page.goto(url)
        expect(page.locator("#status")).to_contain_text("compiled")
        return page

    yield opened
    context.close()
    assert trouble == []


@pytest.fixture
def page(new_tab):
    return new_tab()

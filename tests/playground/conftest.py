from contextlib import contextmanager
from threading import Thread

import pytest

from cardc.apps.playground.server import Playground


@contextmanager
def _serving(**options):
    with Playground(0, **options) as server:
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

import json

import pytest

from cardc.dsl.sources.load import load


@pytest.fixture
def write(tmp_path):
    """Saves text, bytes or a JSON value under a name, and gives the path."""

    def write(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    return lambda name, content: load([write(name, content)])

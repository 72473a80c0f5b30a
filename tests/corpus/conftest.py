from pathlib import Path

import pytest

from cardc.compiler.batch import compile_all
from cardc.dsl.sources.load import load


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[3] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the folder ../shared")
    return folder


@pytest.fixture(scope="session")
def corpus(shared):
    return load([shared / "cards" / "oracle-cards.json.gz"])


@pytest.fixture(scope="session")
def batch(corpus):
    return compile_all(corpus)

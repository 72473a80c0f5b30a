from pathlib import Path

import pytest
from filelock import FileLock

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
def batch(corpus, tmp_path_factory, worker_id):
    """Compiled once in a run: the other workers wait, then read the first one's cache."""
    own = tmp_path_factory.getbasetemp()
    common = own if worker_id == "master" else own.parent
    with FileLock(common / "corpus.lock"):
        return compile_all(corpus, cache_folder=common / "corpus")

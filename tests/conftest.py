import gc
import sys

import pytest
from hypothesis import settings

from cardc.apps.cli.main import main

pytest.register_assert_rewrite("manual")

settings.register_profile("long", max_examples=2_000, derandomize=False, database=None, deadline=None)
settings.register_profile("seeded", max_examples=100, derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(50_000, 20, 100)  # a worker holds many cards, which the collector would walk again and again


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """No test, and no process that one starts, may touch the user's own cache."""
    home = str(tmp_path_factory.mktemp("cache"))
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, home)
        patch.delenv("GITHUB_STEP_SUMMARY", raising=False)
        yield


@pytest.fixture
def command_line(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder, giving (status, stdout, stderr)."""
    monkeypatch.chdir(tmp_path)

    def run(command, *more):
        monkeypatch.setattr(sys, "argv", ["cardc", *command.split(), *more])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run

"""A full disk, Ctrl-C, a wrong `--out` or another system loses nothing and shows no traceback."""

import ntpath
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardc import __version__
from cardc.compiler import batch
from cardc.compiler.build import pools

ROOT = Path(__file__).parents[2]
LOG = ROOT / "tests" / "log" / "fixtures" / "version-1.log"
EXAMPLES = ROOT / "rules" / "examples"
WRITERS = {
    "known.json": "check bad.rules --no-cache --baseline known.json --update-baseline",
    "game.html": f"log view {LOG} --out game.html",
    "game-0.log": f"sim {EXAMPLES}/dawn.txt {EXAMPLES}/dusk.txt --cards {EXAMPLES} --logs .",
}


def python(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-B", *arguments], text=True, check=False, **options)


def on_a_full_disk(command):
    limit = resource.RLIMIT_FSIZE, (40, 40)
    return python("-m", "cardc", *command.split(), preexec_fn=lambda: resource.setrlimit(*limit))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("folder", [ROOT, ROOT / "docs"])
def test_the_version(folder):
    assert python("-m", "cardc", "--version", cwd=folder).stdout == f"cardc {__version__}\n"
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("file", WRITERS)
def test_a_file_of_another_kind_is_never_replaced(cardc, file):
    shutil.copy("good.rules", file)
    before = contents()
    status, _, err = cardc(WRITERS[file])
    assert (status, "left as it is" in err, contents()) == (2, True, before)


@pytest.mark.parametrize("file", WRITERS)
def test_a_file_of_the_same_kind_is_replaced_and_keeps_its_mode(cardc, file):
    cardc(WRITERS[file])
    before = contents()
    Path(file).write_bytes(before[Path(file)] + b"\n")
    os.chmod(file, 0o600)
    assert cardc(WRITERS[file])[0] == 0
    assert (contents(), os.stat(file).st_mode & 0o777) == (before, 0o600)


@pytest.mark.parametrize("command", [*WRITERS.values(), "build good.rules --out deck"], ids=range(4))
def test_a_full_disk_leaves_the_old_file(cardc, command):
    assert cardc(command)[0] == 0
    before, result = contents(), on_a_full_disk(command)
    assert (result.returncode, contents()) == (2, before)
    assert result.stderr.splitlines()[-1].startswith("error: cannot write")


def test_init_on_a_full_disk_can_be_given_again(cardc):
    limit = resource.RLIMIT_FSIZE, (1000, 1000)
    assert python("-m", "cardc", "init", preexec_fn=lambda: resource.setrlimit(*limit)).returncode == 2
    assert cardc("init")[0] == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["show good.rules", "check good.rules --format json", "--help"])
def test_output_that_cannot_be_written(cardc, command):
    with open("/dev/full", "w") as full:
        result = python("-m", "cardc", *command.split(), stdout=full)
    assert (result.returncode, result.stderr) == (2, "error: the output is cut short: No space left on device\n")


@pytest.mark.parametrize("module", ["typer", "cardc.apps.cli.check", "pyparsing"])
def test_ctrl_c_during_an_import(cardc, module):
    script = (
        "import signal, sys\n"
        f"sys.addaudithook(lambda event, about: event == 'import' and about[0] == {module!r} and signal.raise_signal(2))\n"
        "signal.signal(2, signal.default_int_handler)\n"
        "from cardc.__main__ import main\n"
        "main()"
    )
    result = python("-c", script, "show", "good.rules")
    assert (result.returncode, result.stderr) == (130, "interrupted\n")


@pytest.mark.parametrize("name", [".DS_Store", "._quiet_study.py", "Thumbs.db", ".gitattributes", ".idea/notes.xml"])
def test_what_a_system_leaves_in_a_package_stays_and_blocks_nothing(cardc, name):
    cardc("build good.rules --out deck")
    (left := Path("deck/cards", name)).parent.mkdir(exist_ok=True)
    left.write_text("mine")
    assert [cardc(f"build good.rules --out deck {option}")[0] for option in ("--check", "")] == [0, 0]
    assert left.read_text() == "mine"


@pytest.mark.parametrize(
    ("change", "installed"),
    [("cardc.__version__ = '9.1.0'", "9.1.0"), ("import cardc.runtime.api; del cardc.runtime.api.draw", __version__)],
)
def test_a_package_asks_to_be_rebuilt_under_a_runtime_that_cannot_run_it(cardc, change, installed):
    cardc("build good.rules --out deck")
    error = python("-c", f"import cardc; {change}; import deck; deck.load('Quiet Study')").stderr.splitlines()[-1]
    assert f"built by cardc {__version__}, and the installed cardc {installed} cannot run it. Rebuild" in error


def test_a_package_runs_under_a_later_patch(cardc):
    cardc("build good.rules --out deck")
    script = "import cardc; cardc.__version__ += '1'; import deck; print(deck.BUILT_BY, deck.load('Quiet Study').name)"
    assert python("-c", script).stdout == f"{__version__} Quiet Study\n"


def test_files_on_two_windows_drives(monkeypatch):
    monkeypatch.setattr(batch, "os", SimpleNamespace(path=ntpath))
    files = [r"C:\set\a.rules", r"c:\set\more\b.rules", r"D:\data\cards.json"]
    assert list(map(batch._portable_names(set(files)), files)) == ["a.rules", "more/b.rules", "cards.json"]


def test_windows_waits_for_at_most_61_workers(monkeypatch):
    monkeypatch.setattr(pools, "sys", SimpleNamespace(platform="win32"))
    with pools.process_pool(64) as pool:
        assert pool._max_workers == 61

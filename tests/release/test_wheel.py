"""The wheel, installed outside the checkout on the system's own Python, with the lowest libraries that it allows."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from sources.card_files import CSV, workbook

from cardc import __version__

ROOT = Path(__file__).parents[2]
PYTHON = os.environ.get("CARDC_OLDEST_PYTHON", "/usr/bin/python3")
ORACLE = ROOT.parent / "shared" / "cards" / "oracle-cards.json.gz"
EXAMPLES = ROOT / "rules" / "examples"

pytestmark = pytest.mark.xdist_group("wheel")


def run(*arguments, status=0):
    result = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, check=False)
    assert (result.returncode, "Traceback" in result.stderr) == (status, False), result.stdout + result.stderr
    return result.stdout


def install(venv, *arguments):
    run(PYTHON, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv / "bin" / "python", "install", "--quiet", *arguments)
    return venv / "bin"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for name in project["tool"]["setuptools"]["package-dir"].values():  # a copy, as building leaves files about
        shutil.copytree(ROOT / name, folder / "source" / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder / "source")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, folder / "source")
    shutil.rmtree(folder / "source")
    lowest = [re.sub(r">=([\d.]+),.*", r"==\1", each) for each in project["project"]["dependencies"]]
    assert all("==" in each for each in lowest)
    return install(folder / "venv", *folder.glob("*.whl"), *lowest)


@pytest.fixture(autouse=True)
def _outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("cards", [EXAMPLES, ORACLE], ids=["examples", "real"])
def test_it_generates_the_same_code(installed, cards):
    if not cards.exists():
        pytest.skip("needs the folder ../shared")
    build = ["build", cards, "--out", "deck", "--keep-going", "--no-cache"]
    run(installed / "cardc", *build, status=int(cards is ORACLE))
    assert "is up to date" in run(sys.executable, "-m", "cardc", *build, "--check")


def test_each_command(installed):
    cardc = installed / "cardc"
    assert run(cardc, "--version") == run(installed / "python", "-m", "cardc", "--version") == f"cardc {__version__}\n"
    assert "Usage" in run(cardc, "--help") + run(cardc, "check", "--help")
    run(cardc, "check", "--no-such-option", status=2)
    assert "scenarios pass" in run(cardc, "demo")
    run(cardc, "test", EXAMPLES)
    run(cardc, "coverage", EXAMPLES)
    run(cardc, "diff", EXAMPLES, EXAMPLES)
    for view in ("ast", "explain"):
        run(cardc, "show", EXAMPLES, "--as", view)
    run(installed / "python", "-c", "import cardc.apps.lsp.server, cardc.apps.playground.server")


def test_it_plays_the_same_games_and_reads_its_own_logs(installed):
    sim = ["sim", *[EXAMPLES / "dawn.txt", EXAMPLES / "dusk.txt"] * 2, "--cards", EXAMPLES, "--games", 3, "--logs"]
    run(installed / "cardc", *sim, "there")
    run(sys.executable, "-m", "cardc", *sim, "here")
    logs = sorted(Path("there").iterdir())
    assert [log.read_bytes() for log in logs] == [Path("here", log.name).read_bytes() for log in logs]
    assert run(installed / "cardc", "log", "check", *logs) == "3 of 3 logs valid\n"
    run(installed / "cardc", "log", "view", logs[0], "--out", "game.html")


def test_it_reads_files_as_they_are_saved(installed):
    Path("a.csv").write_bytes(CSV.encode("cp1252"))
    Path("b.csv").write_bytes(CSV.encode("utf-16"))
    Path("c.csv").write_bytes(CSV.encode())
    Path("d.xlsx").write_bytes(workbook(Set=[["Name", "Type", "Text"], ["Séra’s Moor", "Land", "Hexproof"]]))
    assert run(installed / "cardc", "coverage", ".") == run(sys.executable, "-m", "cardc", "coverage", ".")
    assert "of 4 cards" in run(installed / "cardc", "coverage", ".")


def test_the_workflow_that_it_writes_installs_it(installed, tmp_path_factory):
    run(installed / "cardc", "init")
    runner = install(tmp_path_factory.mktemp("runner"), "-r", "requirements-cardc.txt")
    assert "1 pass" in run(runner / "cardc", "test", ".")

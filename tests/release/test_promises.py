"""What followed the manual of a release still works, and what a release stored still opens."""

import json
import os
import pkgutil
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import manual
import pytest
from corpus.readings import export

from cardc.apps.simulation import compile_decks, play_games
from cardc.dsl.sources.load import load
from cardc.runtime.policies import POLICIES

RELEASES = {"0.1.0": "0f2ae5d"}
BROKEN = """\
card Odd Ritual {B}
  Sorcery
  Florble two cards.
  Destroy target creture.
card Marsh Heron {W}
  Creture — Bird
  1/1
card Siege of Salt {W}
  Battle — Siege
"""


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    """The folder of the release's files."""
    return export(RELEASES[request.param], tmp_path_factory.mktemp("release"))


def released_cardc(release, command):
    script = "import cardc.apps.cli.main as cli, sys; assert cli.__file__.startswith(sys.path[0]); cli.main()"
    arguments = [sys.executable, "-P", "-c", script, *command.split()]
    subprocess.run(arguments, env=os.environ | {"PYTHONPATH": str(release.parent)}, check=True, capture_output=True)


def test_the_python_session(command_line, release):
    manual.run_python_session(command_line, release / "docs" / "runtime.md")


def test_the_python_programs(command_line, release):
    Path("cards").mkdir()
    Path("cards/meal.rules").write_text("card Warm Meal {W}\n  Instant\n  You gain 3 life.\n")
    use, build = [text for language, _, text in manual.blocks(release / "docs/command-line.md") if language == "python"]
    with ThreadPoolExecutor(2) as pool:
        exec(build, {"pool": pool})  # noqa: S102
    assert subprocess.check_output([sys.executable, "-c", f"{use}print(card.name)"], text=True) == "Warm Meal\n"


def test_playing_games_from_python(release):
    examples = release / "rules" / "examples"
    match = compile_decks([examples / "dawn.txt", examples / "dusk.txt"], load([examples]), casual=True)
    assert [game.finished for game in play_games(match, range(2), POLICIES["random"], executor=None)] == [True, True]


def test_every_name_that_the_manual_gives(release):
    text = "".join(page.read_text(encoding="utf-8") for page in (release / "docs").glob("*.md"))
    names = set(re.findall(r"`(cardc(?:\.\w+)+)", text)) - {"cardc.command"}  # a setting of VS Code's
    assert len(names) > 10
    assert all(map(pkgutil.resolve_name, names))


@pytest.mark.parametrize("page", ["tutorial.md", "ci.md", "diagnostics.md"])
def test_the_commands(command_line, release, page):
    manual.follow(command_line, release / "docs" / page)


def test_the_rule_files_of_the_manual(command_line, release):
    manual.compile_and_play(command_line, release / "docs" / "language.md")


def test_the_example_decks(command_line, release):
    examples = str(release / "rules" / "examples")
    assert [command_line(command, examples)[0] for command in ("check", "test")] == [0, 0]


def test_a_baseline_excuses_what_it_did(command_line, release):
    Path("a.rules").write_text(BROKEN, encoding="utf-8")
    released_cardc(release, "check a.rules --baseline known.json --update-baseline")
    known = len(json.loads(Path("known.json").read_bytes())["known"])
    status, out, _ = command_line("check a.rules --baseline known.json")
    assert (status, known >= 3, out.endswith(f"0 new, {known} known\n")) == (0, True, True)


def test_a_log_checks_and_its_page_can_be_drawn_again(command_line, release):
    examples = release / "rules" / "examples"
    sim = f"sim {examples}/dawn.txt {examples}/dusk.txt --cards {examples} --logs ."
    view = "log view game-0.log --out game.html"
    for command in (sim, view):
        released_cardc(release, command)
    assert [command_line(command)[0] for command in ("log check game-0.log", view, sim)] == [0, 0, 0]


def test_a_built_package_loads_and_can_be_rebuilt(command_line, release):
    build = f"build {release}/rules/examples --out deck"
    released_cardc(release, build)
    script = "import deck; print(len([deck.load(name) for name in deck.MODULES]))"
    assert int(subprocess.check_output([sys.executable, "-c", script])) > 20
    assert command_line(build)[0] == 0

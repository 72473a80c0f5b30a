"""Follows the manual as a reader would: saves each block that names a file, and runs each `$` command."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    return re.findall(r"(?ms)^```(\w*) ?(\S*)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"))


@pytest.fixture
def shell(cardc):
    for name in ("good.rules", "bad.rules"):
        Path(name).unlink()

    def run(command):
        program, *arguments = shlex.split(command)
        if program == "cardc":
            _, out, err = cardc("", *arguments)
            return out + err
        return subprocess.check_output([{"python": sys.executable}.get(program, program), *arguments], text=True)

    return run


@pytest.mark.parametrize("page", ["tutorial.md", "ci.md", "diagnostics.md"])
def test_each_command_prints_what_the_page_shows(shell, page):
    commands = 0
    for language, file, text in blocks(page):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text) if language == "console" else ():
            printed = shell(command)
            assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), printed, re.DOTALL), printed
            commands += 1
    assert commands


def test_the_language_references_examples_compile_and_play_together(shell):
    for number, (language, _, text) in enumerate(blocks("language.md")):
        if language in ("rules", "csv"):
            Path(f"{number}.{language}").write_text(text, encoding="utf-8")
    assert re.fullmatch(r"([1-9]\d*) of \1 cards compile \(100.0%\)\n", printed := shell("cardc check .")), printed
    assert shell("cardc test .").endswith(" pass, 0 loose, 0 fail, 0 unsupported\n")

"""Follows a page of the manual as a reader would, in the working folder."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path


def blocks(page):
    """Each block's language, the file that it is to be saved as, and its text."""
    return re.findall(r"(?ms)^```(\w*) ?(\S*)\n(.*?)^```", page.read_text(encoding="utf-8"))


def shell(cardc, command):
    program, *arguments = shlex.split(command)
    if program == "cardc":
        _, out, err = cardc("", *arguments)
        return out + err
    return subprocess.check_output([{"python": sys.executable}.get(program, program), *arguments], text=True)


def follow(cardc, page):
    """Saves each block that names a file, and runs each `$` command, which must print what the page shows."""
    commands = 0
    for language, file, text in blocks(page):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text) if language == "console" else ():
            printed = shell(cardc, command)
            assert re.fullmatch(".*".join(map(re.escape, shown.split("...\n"))), printed, re.DOTALL), printed
            commands += 1
    assert commands


def compile_and_play(cardc, page):
    """All the page's rule files and spreadsheets, as one set."""
    for number, (language, _, text) in enumerate(blocks(page)):
        if language in ("rules", "csv"):
            Path(f"{number}.{language}").write_text(text, encoding="utf-8")
    printed = shell(cardc, "cardc check .")
    assert re.fullmatch(r"([1-9]\d*) of \1 cards compile \(100.0%\)\n", printed), printed
    assert shell(cardc, "cardc test .").endswith(" pass, 0 loose, 0 fail, 0 unsupported\n")


def run_python_session(cardc, page):
    """The page's `>>>` examples, which import the package that its commands build."""
    follow(cardc, page)
    sys.path.insert(0, str(Path.cwd()))
    try:
        failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    finally:
        del sys.path[0]
        for name in [name for name in sys.modules if name.partition(".")[0] == "built"]:
            del sys.modules[name]
    assert (failed, attempted > 20) == (0, True)

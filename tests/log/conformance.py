"""Reads the conformance cases in `fixtures/`.

A case opens with `=== VERDICT: title`, where the verdict is `valid` or the code of the problem, and `>` marks the line
that the problem must point at. `<name>` stands for the lines of the earlier `=== part: name`.
"""

import re
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    title: str
    verdict: str
    text: str
    line: int | None


def _read():
    parts = {}
    for path in sorted(Path(__file__).with_name("fixtures").glob("*.cases")):
        for verdict, title, body in re.findall(
            r"^=== ([\w-]+): (.*)\n((?:(?!===).*\n)*)", path.read_text(encoding="utf-8"), re.MULTILINE
        ):
            body = re.sub(r"^<(.+)>$", lambda found: parts[found[1]], body.rstrip("\n"), flags=re.MULTILINE)
            if verdict == "part":
                parts[title] = body
                continue
            lines = body.split("\n")
            marked = next((number for number, line in enumerate(lines, 1) if line.startswith(">")), None)
            yield Case(title, verdict, "".join(f"{line.removeprefix('>')}\n" for line in lines), marked)


CASES = list(_read())

"""`cardc init`."""

import os
from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli.common import refuse_escape, say
from cardc.dsl.diagnostics import InputError
from cardc.dsl.output import replace_file

_TEMPLATES = {
    "cards.rules": "cards.rules.txt",
    ".github/workflows/cardc.yml": "workflow.txt",
    ".pre-commit-config.yaml": "pre-commit.txt",
}


def init(folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to put it.")] = Path()) -> None:
    """Start a set: a keyword, a card, a scenario, a GitHub workflow and a pre-commit hook."""
    files = {folder / name: content for name, content in _starter_files().items()}
    if taken := [str(path) for path in files if os.path.lexists(path)]:
        raise InputError(f"{', '.join(taken)}: already there, so nothing was written; choose another folder")
    refuse_escape(folder / ".github" / "workflows")
    _write_all(files)
    for path in files:
        say(f"wrote {path}")
    say(f"Next: cardc test {folder}")


def _starter_files() -> dict[str, bytes]:
    from cardc.apps.vendoring import WHEEL_NAME, git_origin, own_wheel
    from cardc.dsl.sources.folders import REQUIREMENTS

    starter = resources.files("cardc.apps") / "starter"
    files = {name: (starter / template).read_bytes() for name, template in _TEMPLATES.items()}
    origin, wheel = git_origin(), f".github/{WHEEL_NAME}"
    source = f"cardc @ {origin}" if origin else f"./{wheel}"
    files[REQUIREMENTS] = f"# Where the workflow installs cardc from.\n{source}\n".encode()
    return files if origin else files | {wheel: own_wheel()}


def _write_all(files: dict[Path, bytes]) -> None:
    """All or none, so that the command can be given again."""
    written: list[Path] = []
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, content)
            written.append(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        for each in written if len(written) < len(files) else ():
            each.unlink()

"""`cardc init`."""

import json
import os
from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli.common import say
from cardc.dsl.diagnostics import InputError

_TEMPLATES = {
    "cards.rules": "cards.rules.txt",
    ".github/workflows/cardc.yml": "workflow.txt",
    ".pre-commit-config.yaml": "pre-commit.txt",
}


def init(folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to put it.")] = Path()) -> None:
    """Start a set: a keyword, a card, a scenario, a GitHub workflow and a pre-commit hook."""
    starter = resources.files("cardc.apps") / "starter"
    files = {folder / name: (starter / template).read_text("utf-8") for name, template in _TEMPLATES.items()}
    repository = _repository()
    files[folder / "requirements-cardc.txt"] = "# Where the workflow installs cardc from.\n" + (
        f"cardc @ {repository}\n" if repository else "# cardc @ git+https://HOST/OWNER/cardc@COMMIT\n"
    )
    if taken := [str(path) for path in files if os.path.lexists(path)]:
        raise InputError(f"{', '.join(taken)}: already there, so nothing was written; choose another folder")
    try:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            path.write_text(text, encoding="utf-8")
            say(f"wrote {path}")
    except OSError as error:
        raise InputError(f"cannot write {error.filename or folder}: {error.strerror or error}") from None
    say(f"Next: cardc test {folder}")
    if not repository:
        say("Before you push, put the address of cardc's repository in requirements-cardc.txt.")


def _repository() -> str | None:
    """The commit that pip installed cardc from (PEP 610). A bare `cardc` could name someone else's package."""
    from importlib.metadata import distributions

    for distribution in distributions(name="cardc"):
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if (vcs := origin.get("vcs_info")) and not origin["url"].startswith("file:"):
            return f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return None

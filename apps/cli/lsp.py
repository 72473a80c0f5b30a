"""`cardc lsp`."""

from pathlib import Path
from typing import Annotated

import typer

from cardc.dsl.diagnostics import InputError


def lsp(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help="The set's files and folders.", show_default="the editor's folder"),
    ] = None,
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True, help="Editors pass it. There is no other way.")] = True,
) -> None:
    """Run the language server for rule files, on stdin and stdout. An editor starts it."""
    from cardc.apps.lsp.server import serve

    for path in paths or ():
        if not path.exists():
            raise InputError(f"{path}: No such file or directory")
    serve(paths or ())

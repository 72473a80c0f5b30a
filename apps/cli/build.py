"""`cardc build`."""

from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli import common
from cardc.apps.cli.common import Jobs, Paths


def build(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The package to write.")],
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Write the cards that compile even if others do not.")
    ] = False,
    jobs: Jobs = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Compile every card afresh. Builds keep no cache, so all do.")
    ] = False,
) -> None:
    """Compile cards into an importable Python package."""
    from cardc.compiler.build import write_package

    batch = common.compile_paths(paths, jobs)
    common.print_diagnostics(batch.diagnostics, err=True)
    if batch.ok or keep_going:
        write_package({card.name: card.python for card in batch.cards if card.python is not None}, out)
        common.say(f"{common.share(batch)}; wrote {out}")
    else:
        common.say(f"{common.share(batch)}; wrote nothing (--keep-going writes those that compile)")
    raise typer.Exit(0 if batch.ok else 1)

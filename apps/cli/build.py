"""`cardc build`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli import common
from cardc.apps.cli.common import AllRecords, Jobs, NoCache, Paths


def build(
    paths: Paths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The package to write.")],
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Write the cards that compile even if others do not.")
    ] = False,
    check: Annotated[bool, typer.Option("--check", help="Write nothing, and fail if DIR is out of date.")] = False,
    jobs: Jobs = None,
    no_cache: NoCache = False,
    all_records: AllRecords = False,
) -> None:
    """Compile cards into an importable Python package."""
    from cardc.compiler.build.package import stale_files, write_package

    if not check:
        common.refuse_escape(out)
    batch = common.compile_sources(paths, common.read_sources(paths, no_cache, all_records), jobs, no_cache)
    cards = {card.name: card.python for card in batch.cards if card.python is not None}
    common.print_diagnostics(batch.diagnostics, err=True)
    if not (batch.ok or keep_going):
        common.say(f"{common.share(batch)}; wrote nothing (--keep-going takes those that compile)")
        raise typer.Exit(1)
    if check:
        stale = stale_files(cards, out)
        for name, state in stale.items():
            common.say(f"{state}: {out / name}")
        common.say(f"{common.share(batch)}; {out} is {'stale: build it again' if stale else 'up to date'}")
        raise typer.Exit(int(bool(stale)))
    # A cancelled CI job is sent SIGTERM, which would otherwise skip putting the earlier build back.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        write_package(cards, out)
    finally:
        signal.signal(signal.SIGTERM, previous)
    common.say(f"{common.share(batch)}; wrote {out}")
    raise typer.Exit(0 if batch.ok else 1)

"""`cardc check`."""

import typer

from cardc.apps.cli import common
from cardc.apps.cli.common import Format, FormatOption, Jobs, Paths


def check(paths: Paths, output: FormatOption = Format.TEXT, jobs: Jobs = None) -> None:
    """Compile cards and report what is wrong, writing nothing."""
    batch = common.compile_paths(paths, jobs)
    if output is Format.JSON:
        cards = [{"name": card.name, "ok": card.ok} for card in batch.cards]
        common.print_json({"cards": cards, "diagnostics": list(map(common.diagnostic_json, batch.diagnostics))})
    else:
        common.print_diagnostics(batch.diagnostics)
        common.say(common.share(batch))
    raise typer.Exit(0 if batch.ok else 1)

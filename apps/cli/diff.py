"""`cardc diff`."""

from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli import common
from cardc.apps.cli.common import AllRecords, Format, FormatOption, NoCache


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="A rule file, card data or a folder.", readable=False)],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="Its later version.", readable=False)],
    shared: Annotated[
        list[Path] | None, typer.Option("--with", metavar="PATH", help="Declarations that both versions use.")
    ] = None,
    output: FormatOption = Format.TEXT,
    no_cache: NoCache = False,
    all_records: AllRecords = False,
) -> None:
    """List the cards whose meaning changed, with the difference in their Python."""
    with common.collector_paused():
        from cardc.compiler.diff import differences

        versions = [common.read_sources([*(shared or ()), path], no_cache, all_records) for path in (old, new)]
        found = list(differences(*versions))
    if output is Format.JSON:
        common.print_json({"cards": [card._asdict() for card in found]})
    else:
        for card in found:
            common.say(f"{card.change}: {card.name}")
            for line in f"{card.diff}\n".split("\n") if card.diff else ():
                common.say(line)
        common.say(f"{len(found):,} {'card differs' if len(found) == 1 else 'cards differ'}")
    raise typer.Exit(0 if all(card.ok for card in found) else 1)

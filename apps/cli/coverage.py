"""`cardc coverage`."""

from typing import Annotated

import typer

from cardc.apps.cli import common
from cardc.apps.cli.common import AllRecords, Format, FormatOption, Jobs, NoCache, Paths


def coverage(
    paths: Paths,
    top: Annotated[int, typer.Option(min=0, metavar="N", help="Gaps to list as text. JSON lists all.")] = 25,
    output: FormatOption = Format.TEXT,
    jobs: Jobs = None,
    no_cache: NoCache = False,
    all_records: AllRecords = False,
) -> None:
    """Print the share of cards that compile, and rank what blocks the rest."""
    from cardc.apps.omissions import omissions_json
    from cardc.compiler.coverage import rank_gaps

    sources = common.read_sources(paths, no_cache, all_records)
    batch = common.compile_sources(paths, sources, jobs, no_cache)
    gaps = rank_gaps(batch.cards)
    common.print_diagnostics(batch.general, err=True)
    if output is Format.JSON:
        compiled = sum(card.ok for card in batch.cards)
        figures = {"total": len(batch.cards), "compiled": compiled, "gaps": [gap._asdict() for gap in gaps]}
        common.print_json(figures | omissions_json(sources))
        return
    common.say(common.share(batch))
    if gaps[:top]:
        common.say("")
        common.say(f"{'alone':>6} {'cards':>6}  gap (example)")
    for gap in gaps[:top]:
        common.say(f"{gap.alone:>6,} {gap.cards:>6,}  {gap.gap} ({gap.example})")

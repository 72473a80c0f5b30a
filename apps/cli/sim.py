"""`cardc sim`: play whole games."""

import time
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli.common import (
    AllRecords,
    Format,
    FormatOption,
    NoCache,
    collector_paused,
    print_diagnostics,
    print_json,
    read_sources,
    refuse_escape,
    say,
)
from cardc.apps.cli.progress import progress_bar


class PolicyName(StrEnum):
    RANDOM = "random"
    GREEDY = "greedy"


def sim(
    decks: Annotated[list[Path], typer.Argument(metavar="DECK DECK...", help="Two to four decklists.")],
    cards: Annotated[list[Path], typer.Option(metavar="PATH", help="Rule files, card data, or folders of them.")],
    games: Annotated[int, typer.Option(min=1, metavar="N", help="Games to play.")] = 1,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="The first game's seed.")] = 0,
    policy: Annotated[PolicyName, typer.Option(help="How the players choose.")] = PolicyName.RANDOM,
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="Processes to play on.")] = 1,
    logs: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game's log here.")] = None,
    casual: Annotated[bool, typer.Option("--casual", help="Allow Commander decks of any size, with repeats.")] = False,
    output: FormatOption = Format.TEXT,
    no_cache: NoCache = False,
    all_records: AllRecords = False,
) -> None:
    """Play whole games between decks, with automatic players."""
    from cardc.apps.simulation import compile_decks, play_games
    from cardc.compiler.build.pools import process_pool
    from cardc.runtime.policies import POLICIES

    if logs:
        refuse_escape(logs)
    sources = read_sources(cards, no_cache, all_records)
    print_diagnostics(sources.diagnostics, err=True)
    with collector_paused():  # which also keeps the collector off the card data for the rest of the run
        match = compile_decks(decks, sources, casual=casual, remark=partial(say, err=True))
    start = time.perf_counter()
    outcomes = []
    with process_pool(min(jobs, games)) as executor, progress_bar("Playing") as report:
        for outcome in play_games(match, range(seed, seed + games), POLICIES[policy], logs, executor):
            outcomes.append(outcome)
            report(len(outcomes), games)
    if output is Format.JSON:
        print_json({"play_seconds": time.perf_counter() - start, "games": [game._asdict() for game in outcomes]})
        return
    for seat, deck in enumerate(decks):
        say(f"{deck}: won {sum(game.winner == seat for game in outcomes)} of {games}")
    drawn = sum(game.finished and game.winner is None for game in outcomes)
    say(f"{drawn} drawn, {sum(not game.finished for game in outcomes)} stopped")
    for game in outcomes:
        if game.stop_reason:
            say(f"seed {game.seed}: {game.stop_reason}")

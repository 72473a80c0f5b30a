"""`cardc test`: run scenarios."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli.common import AllRecords, NoCache, print_diagnostics, print_json, read_any, say
from cardc.apps.cli.progress import progress_bar
from cardc.dsl.diagnostics import InputError


class Report(StrEnum):
    TEXT = "text"
    JSON = "json"
    JUNIT = "junit"


def test(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Rule files, folders or .jsonl scenarios.")],
    cards: Annotated[list[Path] | None, typer.Option(metavar="PATH", help="More cards for them to use.")] = None,
    output: Annotated[Report, typer.Option("--format", help="How to print the results.")] = Report.TEXT,
    no_cache: NoCache = False,
    all_records: AllRecords = False,
) -> None:
    """Play each scenario and give it a verdict: pass, loose, fail or unsupported."""
    from cardc.apps.allowance import allowance
    from cardc.apps.reports import junit
    from cardc.apps.scenarios import Suite
    from cardc.runtime.log.excerpt import last_stretch

    suite = Suite.read(paths, cards or (), lambda files: read_any(files, no_cache, all_records))
    suite.allowance = allowance
    results = [(title, "fail", f"{p.at.line.file}:{p.at.line.number}: {p.message}") for title, p in suite.unreadable]
    with progress_bar("Playing") as report:
        for done, scenario in enumerate(suite.scenarios, 1):
            results.append((scenario.id, *suite.run(scenario)))
            report(done, len(suite.scenarios))
    # An author is shown why a card does not compile; for imported scenarios that is `cardc check`'s job.
    authors_cards = dict.fromkeys(name for scenario in suite.scenarios if scenario.exact for name in scenario.cards)
    problems = suite.diagnostics + [found for name in authors_cards for found in suite.card_problems.get(name, ())]
    if not results and not problems:
        raise InputError(f"no scenarios in {', '.join(map(str, paths))}")
    print_diagnostics(problems, err=output is not Report.TEXT)
    tally = Counter(verdict for _, verdict, _ in results)
    if output is Report.JSON:
        print_json({"scenarios": [{"id": title, "verdict": verdict, "reason": why} for title, verdict, why in results]})
    else:
        played = [None] * len(suite.unreadable) + [*suite.scenarios]
        cases = [
            (title, verdict, why, last_stretch(suite.log(scenario)) if scenario and verdict == "fail" else [])
            for scenario, (title, verdict, why) in zip(played, results, strict=True)
        ]
        if output is Report.JUNIT:
            typer.echo(junit(cases, problems))
        else:
            for title, verdict, why, log in cases:
                say(f"{verdict:<11} {title}")
                for line in (*filter(None, [why]), *(f"| {line}" for line in log)):
                    say(f"{'':<11} {line}")
            say(", ".join(f"{tally[verdict]} {verdict}" for verdict in ("pass", "loose", "fail", "unsupported")))
    raise typer.Exit(int(tally["pass"] < len(results) or any(problem.severity == "error" for problem in problems)))

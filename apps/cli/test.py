"""`cardc test`: run scenarios."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from cardc.apps.cli.log import Format


def test(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Rule files, folders or .jsonl scenarios.")],
    cards: Annotated[list[Path] | None, typer.Option(metavar="PATH", help="More cards for them to use.")] = None,
    output: Annotated[Format, typer.Option("--format", help="How to print the results.")] = Format.TEXT,
) -> None:
    """Play each scenario and give it a verdict: pass, loose, fail or unsupported."""
    from cardc.apps.scenarios import Suite
    from cardc.dsl.diagnostics import InputError, printable, render

    try:
        suite = Suite.read(paths, cards or ())
    except InputError as error:
        typer.echo(printable(f"error: {error}"), err=True)
        raise typer.Exit(2) from None
    results = [(title, "fail", f"{p.at.line.file}:{p.at.line.number}: {p.message}") for title, p in suite.unreadable]
    results += [(scenario.id, *suite.run(scenario)) for scenario in suite.scenarios]
    # An author is shown why a card does not compile; for imported scenarios that is `cardc check`'s job.
    authors_cards = dict.fromkeys(name for scenario in suite.scenarios if scenario.exact for name in scenario.cards)
    problems = suite.diagnostics + [found for name in authors_cards for found in suite.card_problems.get(name, ())]
    for problem in problems:
        typer.echo(render(problem) + "\n", err=output is Format.JSON)
    if not results and not problems:
        typer.echo(printable(f"error: no scenarios in {', '.join(map(str, paths))}"), err=True)
        raise typer.Exit(2)
    tally = Counter(verdict for _, verdict, _ in results)
    if output is Format.JSON:
        rows = [{"id": title, "verdict": verdict, "reason": reason} for title, verdict, reason in results]
        typer.echo(json.dumps({"scenarios": rows}, indent=2))
    else:
        for title, verdict, reason in results:
            typer.echo(printable(f"{verdict:<11} {title}") + (f"\n{'':<11} {printable(reason)}" if reason else ""))
        typer.echo(", ".join(f"{tally[verdict]} {verdict}" for verdict in ("pass", "loose", "fail", "unsupported")))
    raise typer.Exit(int(tally["pass"] < len(results) or any(problem.severity == "error" for problem in problems)))

"""`cardc check`."""

import os
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated, assert_never

import typer

from cardc.apps.cli import common
from cardc.apps.cli.common import AllRecords, Jobs, NoCache, Paths
from cardc.dsl.diagnostics import Diagnostic, InputError
from cardc.dsl.sources.files import format_suffix, read_text
from cardc.dsl.sources.model import Sources


class CheckFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"


def check(
    paths: Paths,
    output: Annotated[CheckFormat, typer.Option("--format", help="How to print the results.")] = CheckFormat.TEXT,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Report only the errors that this file does not list.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="First write today's errors to the --baseline file.")
    ] = False,
    jobs: Jobs = None,
    no_cache: NoCache = False,
    all_records: AllRecords = False,
) -> None:
    """Compile cards, read scenarios, and report what is wrong."""
    from cardc.apps import reports
    from cardc.apps.omissions import omission_lines, omissions_json

    if update_baseline and baseline is None:
        raise InputError("--update-baseline needs --baseline FILE")
    if baseline and not update_baseline and not baseline.exists():
        raise InputError(f"{baseline}: there is no such baseline; add --update-baseline to write it")
    interchange = [path for path in paths if _holds_scenarios(path)]
    sources = common.read_sources([path for path in paths if path not in interchange] or paths, no_cache, all_records)
    batch = common.compile_sources(paths, sources, jobs, no_cache)
    diagnostics, summary = batch.diagnostics, common.share(batch)
    diagnostics += _scenario_problems(interchange, sources)
    if baseline:
        diagnostics, remark = _apply(baseline, update_baseline, diagnostics)
        summary += remark
    match output:
        case CheckFormat.TEXT:
            common.print_diagnostics(diagnostics)
            common.say(summary)
        case CheckFormat.JSON:
            cards = [{"name": card.name, "ok": card.ok} for card in batch.cards]
            listed = list(map(common.diagnostic_json, diagnostics))
            common.print_json({"cards": cards, "diagnostics": listed} | omissions_json(sources))
        case CheckFormat.GITHUB:
            typer.echo("".join(f"{reports.github_annotation(found)}\n" for found in diagnostics), nl=False)
            common.say(summary, err=True)
            if job_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
                with open(job_summary, "ab") as file:  # the runner's own file, to which each command adds
                    file.write(reports.github_summary([summary, *omission_lines(sources)], diagnostics, file.tell()))
        case CheckFormat.SARIF:
            common.print_json(reports.sarif(diagnostics))
        case _:
            assert_never(output)
    raise typer.Exit(int(any(found.severity == "error" for found in diagnostics)))


def _holds_scenarios(path: Path) -> bool:
    """As for `cardc test`, a `.jsonl` file of scenarios counts only if it is named by itself."""
    if format_suffix(path) != ".jsonl":
        return False
    from cardc.dsl.sources.json_cards import jsonl_kind

    return jsonl_kind(path) == "scenario"


def _scenario_problems(interchange: list[Path], sources: Sources) -> Iterator[Diagnostic]:
    if sources.scenarios:
        from cardc.dsl.sources.scenarios import read_scenarios

        yield from (found for _, _, problems in read_scenarios(sources) for found in problems)
    for path in interchange:
        from cardc.dsl.sources.scenario_json import read_scenario_lines

        yield from read_scenario_lines(read_text(path), str(path))[1]


def _apply(path: Path, update: bool, diagnostics: list[Diagnostic]) -> tuple[list[Diagnostic], str]:
    from cardc.apps.baseline import beyond, read_baseline, write_baseline

    if update:
        write_baseline(common.refuse_escape(path), diagnostics)
    known = read_baseline(path)
    new = beyond(known, diagnostics)
    fixed = f", {known.total():,} fixed (--update-baseline drops them)" if known.total() else ""
    return new, f"; against {path}: {len(new):,} new, {len(diagnostics) - len(new):,} known{fixed}"

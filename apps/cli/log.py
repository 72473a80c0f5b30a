"""`cardc log`: check and draw game logs."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from cardc.apps.cli.common import print_json, refuse_escape
from cardc.dsl.output import FileKind, write_output

if TYPE_CHECKING:
    from cardc.runtime.log.problems import Problem

app = typer.Typer(help="Check and draw game logs.", no_args_is_help=True)
_PAGE = FileKind("a page that cardc drew", rb'aria-label="Step through the game"')


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Game logs.", readable=False)],
    output: Annotated[Format, typer.Option("--format", help="How to print the results.")] = Format.TEXT,
) -> None:
    """Replay each log's events, with no cards and no engine, and report its first problem."""
    from cardc.dsl.sources.files import refuse_disguised
    from cardc.runtime.log import checker

    status = 0
    logs: list[dict[str, object]] = []
    diagnostics: list[dict[str, object]] = []
    for file in files:
        refuse_disguised(file)
        try:
            problem = checker.check(checker.read_lines(file))
        except OSError as error:
            status = 2
            _say(f"error: cannot read {file}: {_cause(error)}", err=True)
            logs.append({"file": str(file), "ok": False})
            diagnostics.append({"file": str(file), "severity": "error", "code": "unreadable", "message": _cause(error)})
            continue
        logs.append({"file": str(file), "ok": problem is None})
        if problem:
            status = max(status, 1)
            diagnostics.append({"file": str(file), "severity": "error", **asdict(problem)})
            if output is Format.TEXT:
                _report(file, problem)
    if output is Format.JSON:
        print_json({"logs": logs, "diagnostics": diagnostics})
    else:
        _say(f"{len(files) - len(diagnostics)} of {len(files)} {'log' if len(files) == 1 else 'logs'} valid")
    raise typer.Exit(status)


@app.command()
def view(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game log.")],
    out: Annotated[Path, typer.Option(metavar="X.html", help="The page to write.")],
) -> None:
    """Draw a log as one self-contained HTML page. An invalid log is drawn up to its first problem."""
    from cardc.dsl.diagnostics import printable
    from cardc.dsl.sources.files import refuse_disguised
    from cardc.runtime.log import checker, viewer

    refuse_disguised(file)
    destination = refuse_escape(out)
    try:
        page = viewer.render(checker.read_lines(file), printable(file.name))
    except (OSError, viewer.TooLongToView) as error:
        _fail(f"cannot draw {file}: {_cause(error)}")
    if page.problem:
        _report(file, page.problem)
        if page.problem.code == "header":
            raise typer.Exit(1)
    write_output(destination, page.html, _PAGE)
    _say(f"wrote {out}")
    raise typer.Exit(1 if page.problem else 0)


def _report(file: Path, problem: "Problem") -> None:
    _say(f"{file}:{problem.line}: error[{problem.code}]: {problem.message}")
    if problem.expected:
        _say(f"  expected: {problem.expected}")
    _say(f"     found: {problem.found}")


def _cause(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def _say(line: str, *, err: bool = False) -> None:
    from cardc.dsl.diagnostics import printable

    typer.echo(printable(line), err=err)


def _fail(message: str) -> NoReturn:
    _say(f"error: {message}", err=True)
    raise typer.Exit(2)

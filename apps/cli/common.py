"""The arguments and the output that commands share."""

import gc
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardc.apps.cli.progress import progress_bar
from cardc.dsl.diagnostics import Diagnostic, InputError, printable, render

if TYPE_CHECKING:
    from cardc.compiler.build.outcome import Batch
    from cardc.dsl.sources.model import Sources


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Rule files, card data, or folders of them.", readable=False)
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the results.")]
Jobs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes to use.", show_default="every core")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
AllRecords = Annotated[
    bool, typer.Option("--all-records", help="Also read imported records that are not tournament cards.")
]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Compiling keeps nearly all that it makes, so the collector would only walk it again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def read_sources(paths: list[Path], no_cache: bool = False, all_records: bool = False) -> "Sources":
    """Says what it leaves out. Finding nothing is an error, so that a wrong folder does not pass for a clean one."""
    sources = read_any(paths, no_cache, all_records)
    if not (sources.cards or sources.tokens or sources.declarations or sources.scenarios or sources.diagnostics):
        raise InputError(f"no cards or declarations in {', '.join(map(str, paths))}")
    return sources


def read_any(paths: list[Path], no_cache: bool, all_records: bool) -> "Sources":
    with collector_paused():
        from cardc.apps.omissions import omission_lines
        from cardc.compiler.build.cache import read_through_cache, user_folder
        from cardc.dsl.sources.load import load, read_card_data, settle

        folder = None if no_cache else user_folder(paths)
        read_data = partial(read_through_cache, folder) if folder else read_card_data
        sources = settle(load(paths, all_records=all_records, read_data=read_data))
    for line in omission_lines(sources):
        say(line, err=True)
    return sources


def compile_sources(paths: list[Path], sources: "Sources", jobs: int | None, no_cache: bool) -> "Batch":
    with collector_paused(), progress_bar("Compiling") as progress:
        from cardc.compiler.batch import compile_all
        from cardc.compiler.build.cache import user_folder

        return compile_all(sources, jobs, cache_folder=None if no_cache else user_folder(paths), progress=progress)


def refuse_escape(out: Path) -> Path:
    """Where `out` leads. A stranger's link must not turn output that was named inside the tree to some other place."""
    here, real = Path.cwd(), Path(os.path.realpath(out))
    if Path(os.path.abspath(out)).is_relative_to(here) and not real.is_relative_to(here):
        raise InputError(f"{out}: a link leads this out of the working folder; to write there, give {real}")
    return real if os.path.islink(out) else out


def say(line: str, *, err: bool = False) -> None:
    """Print one line, which may hold users' text."""
    typer.echo(printable(line), err=err)


def print_json(document: object) -> None:
    # A CI runner obeys `##[` and `##vso[` anywhere in a line.
    typer.echo(json.dumps(document).replace("##", "#\\u0023"))


def print_diagnostics(diagnostics: Iterable[Diagnostic], *, err: bool = False) -> None:
    typer.echo("".join(f"{render(found)}\n\n" for found in diagnostics), nl=False, err=err)


def diagnostic_json(found: Diagnostic) -> dict[str, object]:
    return {
        "code": found.code,
        "severity": found.severity,
        "message": found.message,
        "file": found.at.line.file,
        "line": found.at.line.number,
        "column": found.at.column,
        "card": found.card,
        "hint": found.hint,
        "gap": found.gap,
    }


def share(batch: "Batch") -> str:
    compiled, total = sum(card.ok for card in batch.cards), len(batch.cards)
    # Rounded down, so that 100% means all.
    percent = f" ({compiled * 1000 // total / 10}%)" if total else ""
    return f"{compiled:,} of {total:,} {'card compiles' if total == 1 else 'cards compile'}{percent}"

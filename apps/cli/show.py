"""`cardc show`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, assert_never

import typer

from cardc.apps.cli import common
from cardc.apps.cli.common import AllRecords, Format, FormatOption, NoCache, Paths
from cardc.dsl.diagnostics import InputError

if TYPE_CHECKING:
    from cardc.compiler.compile import Compiled
    from cardc.dsl.sources.model import CardSource


class View(StrEnum):
    PYTHON = "python"
    AST = "ast"
    IR = "ir"
    EXPLAIN = "explain"


def show(
    paths: Paths,
    card: Annotated[str | None, typer.Option(metavar="NAME", help="Only this card, by its name or a face's.")] = None,
    view: Annotated[View, typer.Option("--as", help="What to print.")] = View.PYTHON,
    output: FormatOption = Format.TEXT,
    no_cache: NoCache = False,
    all_records: AllRecords = False,
) -> None:
    """Print what cards became: Python, the syntax tree, the typed IR, or the reading in plain words."""
    with common.collector_paused():
        from cardc.compiler.compile import Compiler

        sources = common.read_sources(paths, no_cache, all_records)
        compiler = Compiler(sources)
        results = [compiler.compile(each) for each in (sources.cards if card is None else _named(card, sources.cards))]
    diagnostics = [
        *sources.diagnostics,
        *compiler.diagnostics,
        *(found for one in results for found in one.diagnostics),
    ]
    shown = [{"name": each.name, "text": _text(each, view)} for each in results if each.ok]
    common.print_diagnostics(dict.fromkeys(diagnostics), err=True)
    if output is Format.JSON:
        common.print_json({"cards": shown, "diagnostics": list(map(common.diagnostic_json, diagnostics))})
    elif shown:
        for line in "\n\n\n".join(each["text"].rstrip() for each in shown).split("\n"):
            common.say(line)
    raise typer.Exit(1 if any(found.severity == "error" for found in diagnostics) else 0)


def _named(name: str, cards: "list[CardSource]") -> "list[CardSource]":
    from difflib import get_close_matches

    from cardc.terms.names import fold_name

    wanted = fold_name(name)
    found = (
        [card for card in cards if card.name == name]
        or [card for card in cards if fold_name(card.name) == wanted]
        or [card for card in cards if any(fold_name(face.name) == wanted for face in card.faces)]
    )
    if not found:
        close = get_close_matches(name, [card.name for card in cards], n=1, cutoff=0.8)
        raise InputError(f'no card is named "{name}"' + (f'; did you mean "{close[0]}"?' if close else ""))
    return found


def _text(compiled: "Compiled", view: View) -> str:
    assert compiled.python is not None and compiled.parsed is not None
    match view:
        case View.PYTHON:
            return compiled.python
        case View.AST:
            from rich.pretty import pretty_repr

            paragraphs = [paragraph for face in compiled.parsed.faces for paragraph in face.paragraphs]
            trees = [pretty_repr(ability, max_width=100) for each in paragraphs for ability in each.abilities]
            return "\n".join([f"# {compiled.name}", *trees])
        case View.IR:
            from cardc.compiler.ir.listing import listing

            return listing(compiled.ir)
        case View.EXPLAIN:
            from cardc.compiler.explain import explain

            return explain(compiled.ir)
        case _:
            assert_never(view)

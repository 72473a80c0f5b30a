"""The `cardc` command. Each subcommand imports what is heavy only when it runs."""

import io
import os
import sys
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cardc import __version__
from cardc.apps.cli import log
from cardc.apps.cli.build import build
from cardc.apps.cli.check import check
from cardc.apps.cli.common import say
from cardc.apps.cli.coverage import coverage
from cardc.apps.cli.demo import demo
from cardc.apps.cli.diff import diff
from cardc.apps.cli.init import init
from cardc.apps.cli.lsp import lsp
from cardc.apps.cli.serve import serve
from cardc.apps.cli.show import show
from cardc.apps.cli.sim import sim
from cardc.apps.cli.test import test
from cardc.dsl.diagnostics import InputError, printable


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            # A usage error quotes an argument, which a shell's `*` may have taken from a stranger's file name.
            error.message = "\n".join(map(printable, error.message.split("\n")))
            raise
        except InputError as error:
            say(f"error: {error}", err=True)
            raise typer.Exit(2) from None


app = typer.Typer(
    cls=_Commands,
    help="Compile Magic: The Gathering ability text to typed Python, and play it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (init, check, build, show, diff, coverage, test, demo, sim, lsp, serve):
    app.command()(command)
app.add_typer(log.app, name="log")


def _print_version(asked: bool) -> None:
    if asked:
        say(f"cardc {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print cardc's version.", is_eager=True, callback=_print_version)
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Card text holds dashes and accents that an ASCII terminal cannot take.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="cardc")
    except OSError as error:  # such as a full disk under stdout, or a working folder that was deleted
        place = error.filename or "the output is cut short"
        with suppress(OSError):
            say(f"error: {place}: {error.strerror or error}", err=True)
        _drop_unwritable_output()
        sys.exit(2)


def _drop_unwritable_output() -> None:
    """Python would try it again as it exits, print the error and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


if __name__ == "__main__":
    main()

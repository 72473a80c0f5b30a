"""The `cardc` command. Each subcommand imports what is heavy only when it runs."""

import io
import sys
from typing import Any

import typer
from typer.core import TyperGroup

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
        """A usage error quotes an argument, which a shell's `*` may have taken from a stranger's file name."""
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            error.message = "\n".join(map(printable, error.message.split("\n")))
            raise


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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Card text holds dashes and accents that an ASCII terminal cannot take.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="cardc")
    except InputError as error:
        say(f"error: {error}", err=True)
        sys.exit(2)


if __name__ == "__main__":
    main()

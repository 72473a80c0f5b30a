"""`cardc serve`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from cardc.apps.cli.common import say
from cardc.dsl.diagnostics import InputError


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on. 0 takes any free one.")
    ] = 8742,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
) -> None:
    """Serve the playground to this computer alone: type a card, see what it becomes, and play it."""
    import webbrowser
    from threading import Thread

    from cardc.apps.playground.server import Playground

    try:
        playground = Playground(port)
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from None
    with playground, suppress(KeyboardInterrupt):
        say(f"The playground is at {playground.url} (Ctrl-C stops it)")
        if browser and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=[playground.url], daemon=True).start()
        playground.serve_forever()

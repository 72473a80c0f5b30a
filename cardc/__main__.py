"""The `cardc` command and `python -m cardc`. It imports next to nothing until Ctrl-C is taken care of."""

import signal
import sys


def main() -> None:
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)
    try:
        from cardc.apps.cli import main as cli

        cli.main()
    except BaseException as error:
        # An import can turn the interrupt into another error, and a server takes it as the way to stop.
        if not interrupted or (isinstance(error, SystemExit) and not error.code):
            raise
        print("interrupted", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()

"""The errors that playing a game can raise."""

import linecache
import re
import traceback

_ORIGIN = re.compile(r"^# (?P<file>.+):(?P<line>\d+)$")


class IllegalAction(Exception):
    """The action is not one of the legal ones. Nothing has changed."""


class IllegalDeck(Exception):
    """A game cannot be set up with these decks. `seat` says which, where one is at fault."""

    def __init__(self, message: str, seat: int | None = None) -> None:
        super().__init__(message)
        self.seat = seat


class SaveError(Exception):
    """The game cannot be saved, or the text is not a save that can be loaded with these cards."""


class SaveWarning(UserWarning):
    """A save has opened at another position than it was made in, since a rule has been corrected."""


class SampleError(Exception):
    """No deal of the unknown cards was found that leads to what the player has seen since the last priority."""


class CardError(Exception):
    """An exception came out of a card's generated code. The game cannot go on."""

    def __init__(self, card: str, file: str, line: int, cause: Exception) -> None:
        super().__init__(f"{file}:{line}: in {card}: {type(cause).__name__}: {cause}")
        self.card, self.file, self.line = card, file, line


def blame_card(error: Exception) -> CardError | None:
    """Trace an exception to the rule file's line, through the `# file:line` comment above each generated ability."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        card = frame.f_globals.get("CARD")
        for line in reversed(linecache.getlines(frame.f_code.co_filename)[:number]) if card else ():
            if found := _ORIGIN.match(line):
                return CardError(getattr(card, "name", ""), found["file"], int(found["line"]), error)
    return None

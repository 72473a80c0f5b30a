"""cardc compiles Magic: The Gathering ability text to typed Python, and plays it.

>>> import cardc
>>> cards = cardc.compile_text("card Old Ox {1}\\n  Creature — Ox\\n  1/3")
>>> game = cardc.Game.new([[cards["Old Ox"], cards["Forest"]] * 20] * 2, seed=1)
>>> game.waiting_for.question
'Take a mulligan?'

Each name is imported when it is first used, so a program that only plays never loads the parser.
"""

from importlib import import_module
from pkgutil import extend_path
from typing import TYPE_CHECKING

# Python that is started in a clone finds this folder first, and the rest of the package only where it is installed.
__path__ = extend_path(__path__, __name__)
__version__: str = import_module("cardc.terms.version").VERSION

_NAMES_IN = {
    "apps.compiling": ("CompiledCards", "compile", "compile_text"),
    "dsl.diagnostics": ("Diagnostic", "InputError"),
    "runtime.boards": ("Board", "Permanent"),
    "runtime.decisions": ("Decision",),
    "runtime.errors": ("CardError", "IllegalAction", "IllegalDeck", "SampleError", "SaveError", "SaveWarning"),
    "runtime.game": ("Game",),
    "runtime.model.cards": ("Card",),
    "runtime.model.prompts": (
        *("Action", "Activate", "Answer", "Cancel", "Cast", "Done", "Number", "Option", "Pass", "Pick", "PlayLand"),
        *("CANCEL", "DONE", "NO", "PASS", "YES"),
    ),
    "runtime.model.state": ("Settings",),
    "runtime.setup": ("Deck",),
    "runtime.views": ("View",),
}
__all__ = [
    "CANCEL", "DONE", "NO", "PASS", "YES", "Action", "Activate", "Answer", "Board", "Cancel", "Card", "CardError", "Cast",
    "CompiledCards", "Decision", "Deck", "Diagnostic", "Done", "Game", "IllegalAction", "IllegalDeck", "InputError",
    "Number", "Option", "Pass", "Permanent", "Pick", "PlayLand", "SampleError", "SaveError", "SaveWarning", "Settings",
    "View", "compile", "compile_text",
]  # fmt: skip

if TYPE_CHECKING:
    from cardc.apps.compiling import CompiledCards, compile, compile_text
    from cardc.dsl.diagnostics import Diagnostic, InputError
    from cardc.runtime.boards import Board, Permanent
    from cardc.runtime.decisions import Decision
    from cardc.runtime.errors import CardError, IllegalAction, IllegalDeck, SampleError, SaveError, SaveWarning
    from cardc.runtime.game import Game
    from cardc.runtime.model.cards import Card
    from cardc.runtime.model.prompts import (
        CANCEL,
        DONE,
        NO,
        PASS,
        YES,
        Action,
        Activate,
        Answer,
        Cancel,
        Cast,
        Done,
        Number,
        Option,
        Pass,
        Pick,
        PlayLand,
    )  # fmt: skip
    from cardc.runtime.model.state import Settings
    from cardc.runtime.setup import Deck
    from cardc.runtime.views import View
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

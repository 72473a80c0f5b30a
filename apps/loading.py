"""Turns a compiled card into one that the runtime can play, without writing a file."""

import hashlib
import linecache
from typing import TYPE_CHECKING

from cardc.runtime.model.cards import Card

if TYPE_CHECKING:
    from cardc.compiler.compile import Compiled


def load_card(compiled: "Compiled") -> Card:
    """Run the card's generated module and return its `CARD`. Raises ValueError if the card did not compile."""
    if not compiled.ok or not compiled.python:
        raise ValueError(f"{compiled.name} did not compile")
    return load_module(compiled.python)


def load_module(source: str) -> Card:
    # Named by content, so that two versions of one card each keep their own lines in a traceback.
    filename = f"<card {hashlib.sha256(source.encode()).hexdigest()[:16]}>"
    linecache.cache[filename] = (len(source), None, [f"{line}\n" for line in source.split("\n")], filename)
    namespace: dict[str, object] = {"__name__": "cardc_card"}
    exec(compile(source, filename, "exec", dont_inherit=True), namespace)  # noqa: S102 - the compiler's own output
    card = namespace["CARD"]
    if not isinstance(card, Card):
        raise TypeError("the module defines no card")
    return card

"""Which cards mean something else in one version of a set than in another."""

import difflib
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cardc.compiler.compile import Compiled, Compiler
from cardc.compiler.ir.listing import listing
from cardc.dsl.parser.declarations import unplaced_face
from cardc.dsl.sources.model import CardSource, Sources

Change = Literal["added", "removed", "changed", "now compiles", "no longer compiles", "changed, does not compile"]


class Difference(NamedTuple):
    name: str
    change: Change
    ok: bool
    """False if the card is in the new version and does not compile there."""
    diff: str
    """A unified diff of the generated code."""


def differences(old: Sources, new: Sources) -> Iterator[Difference]:
    """In order of name. Moving a card, or rewording it to the same effect, makes no difference."""
    old_compiler, new_compiler = Compiler(old), Compiler(new)
    old_cards, new_cards = ({card.name: card for card in sources.cards} for sources in (old, new))
    same_subtypes = old_compiler.vocabulary.own_subtypes == new_compiler.vocabulary.own_subtypes
    for name in sorted(old_cards.keys() | new_cards.keys()):
        before = old_compiler.compile(old_cards[name]) if name in old_cards else None
        after = new_compiler.compile(new_cards[name]) if name in new_cards else None
        if change := _change(before, after, same_subtypes):
            lines = difflib.unified_diff(_code(before), _code(after), f"old/{name}", f"new/{name}", lineterm="")
            yield Difference(name, change, after is None or after.ok, "\n".join(lines))


def _change(before: Compiled | None, after: Compiled | None, same_subtypes: bool) -> Change | None:
    if before is None or after is None:
        return "added" if before is None else "removed"
    if before.ok != after.ok:
        return "now compiles" if after.ok else "no longer compiles"
    if not after.ok:
        return None if _printed(before.parsed.source) == _printed(after.parsed.source) else "changed, does not compile"
    if _code(before) == _code(after):
        return None
    return None if same_subtypes and _meaning(before) == _meaning(after) else "changed"


def _meaning(card: Compiled) -> str:
    return listing(card.ir, wording=False)


def _code(card: Compiled | None) -> list[str]:
    return re.sub(r"(?m)^#.*\n", "", card.python).split("\n")[:-1] if card else []


def _printed(card: CardSource) -> object:
    return tuple(map(unplaced_face, card.faces))

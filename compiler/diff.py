"""Which cards mean something else in one version of a set than in another."""

import ast
import difflib
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cardc.compiler.compile import Compiled, Compiler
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
    for name in sorted(old_cards.keys() | new_cards.keys()):
        before = old_compiler.compile(old_cards[name]) if name in old_cards else None
        after = new_compiler.compile(new_cards[name]) if name in new_cards else None
        if change := _change(before, after):
            lines = difflib.unified_diff(_code(before), _code(after), f"old/{name}", f"new/{name}", lineterm="")
            yield Difference(name, change, after is None or after.ok, "\n".join(lines))


def _change(before: Compiled | None, after: Compiled | None) -> Change | None:
    if before is None or after is None:
        return "added" if before is None else "removed"
    if before.ok != after.ok:
        return "now compiles" if after.ok else "no longer compiles"
    if not after.ok:
        return None if _printed(before.parsed.source) == _printed(after.parsed.source) else "changed, does not compile"
    if _code(before) == _code(after):
        return None
    # A string is wording, as in a prompt, or meaning, as in a counter's kind. The syntax trees hold only the latter.
    same_trees = _trees(before) == _trees(after)
    return None if _bare(before.python, same_trees) == _bare(after.python, same_trees) else "changed"


def _code(card: Compiled | None) -> list[str]:
    return re.sub(r"(?m)^#.*\n", "", card.python).split("\n")[:-1] if card else []


def _printed(card: CardSource) -> object:
    return tuple(map(unplaced_face, card.faces))


def _trees(card: Compiled) -> object:
    return [(face.subtypes, [paragraph.abilities for paragraph in face.paragraphs]) for face in card.parsed.faces]


def _bare(python: str, without_strings: bool) -> str:
    """The code without its comments, docstrings and printed text."""
    tree = ast.parse(python)
    for part in ast.walk(tree):
        if isinstance(part, ast.Call):
            part.keywords = [each for each in part.keywords if each.arg != "declarations"]
        is_wording = isinstance(part, ast.Expr) or (isinstance(part, ast.keyword) and part.arg == "text")
        for inner in ast.iter_child_nodes(part):
            if isinstance(inner, ast.Constant) and isinstance(inner.value, str) and (is_wording or without_strings):
                inner.value = ""
    return ast.dump(tree)

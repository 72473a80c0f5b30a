"""Spelling things in Python. Users' text only ever reaches the output through `literal` and `docstring`."""

import json
import re
from collections.abc import Iterable

from cardc.dsl.diagnostics import printable
from cardc.terms.mana import ManaCost
from cardc.terms.words import COLOR_NAMES

WIDTH = 110
_STRING = r'"(?:[^"\\]|\\.)*"'
_PIECE = re.compile(rf"{_STRING}|lambda [\w, ]+:|[()\[\]{{}}]|, | (?=(?:for|if|and) )")
# The runtime's functions that generated code passes without calling.
_PASSED = "this_object|is_permitted|permitted_cards|while_exiled|on_a_later_turn|could_begin_casting|is_being_discarded"
_NAMED = re.compile(rf"{_STRING}|(?<![.\w])(?:[A-Z]\w*|[a-z]\w*(?=\()|{_PASSED})")
_BUILTINS = frozenset(
    {"None", "True", "False", "all", "any", "bool", "isinstance", "len", "max", "min", "range", "sum"}
)


def literal(text: str) -> str:
    return json.dumps(" ".join(map(printable, text.split("\n"))).replace("\u200b", ""), ensure_ascii=False)


def docstring(text: str) -> str:
    return f'""{literal(text or "Part of a keyword.")}""'


def constant(word: str) -> str:
    """The runtime's name for a colour, type, zone, step or keyword."""
    return next((name for color, name in COLOR_NAMES.items() if color == word), word).upper().replace(" ", "_")


def tuple_of(items: Iterable[str]) -> str:
    items = list(items)
    return f"({', '.join(items)}{',' if len(items) == 1 else ''})"


def constants(words: Iterable[str]) -> str:
    return f"[{', '.join(map(constant, words))}]"


def call(function: str, /, *arguments: str, **named: str | int | None) -> str:
    """Named arguments that are None or False are left out."""
    given = [f"{name}={value}" for name, value in named.items() if value is not None and value is not False]
    return f"{function}({', '.join([*arguments, *given])})"


def mana_cost(cost: ManaCost) -> str:
    symbols = [call("hybrid", *symbol.split("/")) if "/" in symbol else symbol for symbol in cost.symbols]
    return call("mana", *["X"] * cost.xs, *([str(cost.generic)] if cost.generic or not symbols else []), *symbols)


def counter_kind(kind: str) -> str:
    return call("size_counter", *(str(int(n)) for n in kind.split("/"))) if "/" in kind else literal(kind)


def negation(test: str) -> str:
    """`test` is one comparison or call, or is in brackets."""
    if re.fullmatch(r"[\w.]+ (?:in|is) [\w.]+|\"[\w -]+\" in [\w.]+", test):
        return test.replace(" in ", " not in ").replace(" is ", " is not ")
    if re.fullmatch(r"not [\w.]+", test):
        return f"bool({test[4:]})"
    if simple := re.fullmatch(r"([\w.]+) (==|!=) ([\w.]+)", test):
        return f"{simple[1]} {'!=' if simple[2] == '==' else '=='} {simple[3]}"
    return f"not {test}" if re.fullmatch(r"[\w.]+", test) or _is_one_group(test) else f"not ({test})"


def breakable(test: str) -> str:
    """A long test in brackets, so that it can be wrapped."""
    return test if len(test) <= WIDTH - 12 or _is_one_group(test) else f"({test})"


def _is_one_group(code: str) -> bool:
    groups = _groups(code)
    return (
        len(groups) == 1
        and groups[0][1] == len(code) - 1
        and re.fullmatch(r"(await )?[\w.]*", code[: groups[0][0]]) is not None
    )


def conjunction(tests: Iterable[str]) -> str:
    return " and ".join(dict.fromkeys(test for test in tests if test))


def disjunction(tests: Iterable[str]) -> str:
    options = list(dict.fromkeys(tests))
    if "" in options:
        return ""
    return options[0] if len(options) == 1 else f"({' or '.join(f'({o})' if ' and ' in o else o for o in options)})"


def _groups(code: str) -> list[tuple[int, int, list[re.Match[str]]]]:
    """Each outermost pair of brackets, with the places directly inside it where a line may break."""
    groups, depth, start = [], 0, 0
    breaks: list[re.Match[str]] = []
    for piece in _PIECE.finditer(code):
        text = piece[0]
        if text in "([{":
            depth += 1
            if depth == 1:
                start, breaks = piece.start(), []
        elif text in ")]}":
            depth -= 1
            if depth == 0:
                groups.append((start, piece.start(), breaks))
        elif depth == 1 and text in (", ", " "):
            breaks.append(piece)
    return groups


def wrapped(code: str, indent: str = "") -> str:
    """Break a long line inside its widest brackets."""
    if len(indent) + len(code) <= WIDTH or not (groups := _groups(code)):
        return indent + code
    start, end, breaks = max(groups, key=lambda group: group[1] - group[0])
    commas = [piece for piece in breaks if piece[0] == ", "]
    cuts = [start + 1, *(piece.end() for piece in commas or breaks), end]
    parts = [code[a:b].strip() for a, b in zip(cuts, cuts[1:], strict=False)]  # noqa: RUF007
    if commas and not parts[-1].endswith(","):
        parts[-1] += ","
    inner = [wrapped(part, indent + "    ") for part in parts]
    return "\n".join([indent + code[: start + 1], *inner, indent + code[end:]])


def names_used(code: str) -> set[str]:
    """What the code needs from outside: everything that it calls, and every capitalised name."""
    return {name for name in _NAMED.findall(code) if name[0] != '"'} - _BUILTINS


def import_order(name: str) -> tuple[int, str]:
    return (0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2), name.lower()

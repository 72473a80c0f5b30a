"""Spelling things in Python. Users' text only ever reaches the output through `literal` and `docstring`."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from json.encoder import encode_basestring

from cardc.dsl.diagnostics import printable
from cardc.terms.mana import ManaCost
from cardc.terms.words import COLOR_NAMES

WIDTH = 110
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
# Each piece comes with the plain text before it, which is quicker than searching for one at every character.
_PLAIN = r'(?:[^"()\[\]{}, l]+|l(?!ambda [\w, ]+:)|lambda [\w, ]+:|,(?! )| (?!(?:for|if|and) )|' + _STRING + ")*"
_PIECE = re.compile(rf"(?=({_PLAIN}))\1(?:([(\[{{])|([)\]}}])|(, )|( ))")
"""The look-ahead keeps a failed match from trying the plain text again in other ways."""
_OPENS, _CLOSES, _COMMA = 2, 3, 4
_COMMENT = re.compile(r"\n#.*")
_BETWEEN_WORDS = "".join(mark if mark.isalnum() or mark in "_.(" else " " for mark in map(chr, range(128)))
"""A table for `translate`, which is slow for each character that its table lacks."""
_PASSED: set[str] = set()
_NAMED = re.compile(r"[A-Z]\w*|[a-z]\w*(?=\()")
_BUILTINS = frozenset(
    {"None", "True", "False", "all", "any", "bool", "isinstance", "len", "max", "min", "range", "sum"}
)


def literal(text: str) -> str:
    if not text.isprintable() or "::" in text or "##" in text:
        text = " ".join(map(printable, text.split("\n"))).replace("\u200b", "")
    return encode_basestring(text)


def docstring(text: str) -> str:
    return f'""{literal(text or "Part of a keyword.")}""'


@cache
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
    for name, value in named.items():
        if value is not None and value is not False:
            arguments += (f"{name}={value}",)
    return f"{function}({', '.join(arguments)})"


@lru_cache(maxsize=4096)
def mana_cost(cost: ManaCost) -> str:
    symbols = [call("hybrid", *symbol.split("/")) if "/" in symbol else symbol for symbol in cost.symbols]
    return call("mana", *["X"] * cost.xs, *([str(cost.generic)] if cost.generic or not symbols else []), *symbols)


def kind_in_words(node: object) -> str:
    """A label for something that has no words of its own: "pay mana"."""
    return _in_words(type(node).__name__)


@cache
def _in_words(name: str) -> str:
    return "".join(f" {letter}" if letter.isupper() else letter for letter in name).strip().lower()


def counter_kind(kind: str) -> str:
    return call("size_counter", *(str(int(n)) for n in kind.split("/"))) if "/" in kind else literal(kind)


def designation(name: str) -> str:
    return call("class_level", name.removeprefix("level ")) if name.startswith("level ") else literal(name)


def negation(test: str) -> str:
    """`test` is one comparison or call, or is in brackets."""
    if re.fullmatch(r"[\w.]+ (?:in|is) [\w.]+|(?:\"[\w -]+\"|\w+\(\d+\)) in [\w.]+", test):
        return test.replace(" in ", " not in ").replace(" is ", " is not ")
    if re.fullmatch(r"not [\w.]+", test):
        return f"bool({test[4:]})"
    if simple := re.fullmatch(rf"([\w.]+(?:\([\w.(]*\)+)?(?: % \d+)?) (==|!=) ([\w.]+|{_STRING})", test):
        return f"{simple[1]} {'!=' if simple[2] == '==' else '=='} {simple[3]}"
    return f"not {test}" if re.fullmatch(r"[\w.]+", test) or _is_one_group(test) else f"not ({test})"


def breakable(test: str) -> str:
    """A long test in brackets, so that it can be wrapped."""
    return test if len(test) <= WIDTH - 12 or _is_one_group(test) else f"({test})"


def unbracketed(amount: str) -> str:
    """A sum or product as a call's only argument, where it needs no brackets of its own."""
    return amount[1:-1] if amount.startswith("(") and _is_one_group(amount) else amount


def _is_one_group(code: str) -> bool:
    groups = _groups(code)
    return (
        len(groups) == 1
        and groups[0][1] == len(code) - 1
        and re.fullmatch(r"(await )?[\w.]*", code[: groups[0][0]]) is not None
    )


def conjunction(tests: Iterable[str]) -> str:
    return " and ".join(dict.fromkeys(filter(None, tests)))


def disjunction(tests: Iterable[str]) -> str:
    options = list(dict.fromkeys(tests))
    if "" in options:
        return ""
    return options[0] if len(options) == 1 else f"({' or '.join(f'({o})' if ' and ' in o else o for o in options)})"


_Group = tuple[int, int, list[int], list[int], list["_Group"]]
"""A pair of brackets: where each is, where a line may start inside (after commas, before keywords), and inner pairs."""


def _groups(code: str) -> list[_Group]:
    """The outermost pairs of brackets."""
    commas: list[int]
    words: list[int]
    inner: list[_Group]
    start, commas, words, inner = 0, [], [], []
    outer, scan = [], _PIECE.scanner(code).match  # type: ignore[attr-defined]
    while piece := scan():
        kind = piece.lastindex
        if kind == _OPENS:
            outer.append((start, commas, words, inner))
            start, commas, words, inner = piece.end() - 1, [], [], []
        elif kind == _CLOSES:
            group = start, piece.end() - 1, commas, words, inner
            start, commas, words, inner = outer.pop()
            inner.append(group)
        else:
            (commas if kind == _COMMA else words).append(piece.end())
    return inner


@lru_cache(maxsize=4096)
def wrapped(code: str, indent: str = "") -> str:
    """Break a long line inside its widest brackets."""
    if len(indent) + len(code) <= WIDTH:
        return indent + code
    lines: list[str] = []
    _wrap(code, 0, len(code), "", _groups(code), indent, lines)
    return "\n".join(lines)


def _wrap(code: str, begin: int, end: int, comma: str, groups: list[_Group], indent: str, lines: list[str]) -> None:
    """Write `code[begin:end] + comma`, which is too long for one line."""
    if not (groups := [group for group in groups if begin <= group[0] < end]):
        lines.append(indent + code[begin:end].strip() + comma)
        return
    widest = groups[0] if len(groups) == 1 else max(groups, key=lambda group: group[1] - group[0])
    opens, closes, commas, words, inner = widest
    lines.append(indent + code[begin : opens + 1])
    deeper, at = indent + "    ", opens + 1
    for cut in (*(commas or words), closes):
        part = code[at:cut].strip()
        last = "," if commas and not part.endswith(",") else ""
        if len(deeper) + len(part) + len(last) <= WIDTH:
            lines.append(deeper + part + last)
        else:
            _wrap(code, at, cut, last, inner, deeper, lines)
        at = cut
    lines.append(indent + code[closes:end].rstrip() + comma)


def passes(*functions: str) -> None:
    """An emitter module says, as it is imported, which of the runtime's functions its code names without calling."""
    _PASSED.update(functions)


def names_used(code: str) -> set[str]:
    """What the code needs from outside: everything that it calls or `passes`, and every capitalised name."""
    code = _COMMENT.sub("", f"\n{code}")
    if "\\" in code:
        code = code.replace("\\\\", "").replace('\\"', "")
    outside_strings = " ".join(code.split('"')[::2])
    words = outside_strings.translate(_BETWEEN_WORDS).replace("(", "( ").split()
    return set(map(_name_in, set(words))) - {""}


@lru_cache(maxsize=8192)
def _name_in(word: str) -> str:
    if word in _PASSED:
        return word
    found = _NAMED.match(word)
    return found[0] if found and found[0] not in _BUILTINS else ""


@cache
def import_order(name: str) -> tuple[int, str]:
    return (0 if name.isupper() and len(name) > 1 else 1 if name[0].isupper() else 2), name.lower()

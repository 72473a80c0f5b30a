"""Rewrites of a finished function body that change how it reads, not what it does."""

import re
from itertools import pairwise

from cardc.compiler.emit.python import WIDTH, breakable, wrapped

_TESTS_FLAG = re.compile(r"( +)if (did\w*):")


def tidied(lines: list[str]) -> list[str]:
    return [_fitted(line) for line in _merged_ifs(_without_flags(lines))]


def _without_flags(lines: list[str]) -> list[str]:
    """Drop a flag for "if you do" that is set once and tested on the next line."""
    for at, line in enumerate(lines):
        if not (found := _TESTS_FLAG.fullmatch(line)):
            continue
        indent, flag = found.groups()
        declaration = f"{flag}: bool = False"
        if sum(bool(re.search(rf"\b{flag}\b", other)) for other in lines if other.strip() != declaration) != 2:
            continue
        before, after = [other for other in lines[: at - 1] if other.strip() != declaration], lines[at + 1 :]
        if (value := lines[at - 1].removeprefix(f"{indent}{flag} = ")) != lines[at - 1]:
            test = value.removeprefix("bool(")[:-1] if value.startswith("bool(") else value
            if test != "True":
                return _without_flags([*before, f"{indent}if {test}:", *after])
        elif lines[at - 1] == f"{indent}    {flag} = True":
            opening = next(other for other in reversed(before) if _depth(other) <= len(indent))
            closing = next((other for other in after if _depth(other) <= len(indent)), "")
            if opening.startswith(f"{indent}if ") and closing != f"{indent}else:":
                return _without_flags([*before, *after])
    return lines


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _fitted(line: str) -> str:
    code = line.lstrip(" ")
    if len(line) > WIDTH and (found := re.fullmatch(r"(if|elif) (.* and .*):", code)):
        code = f"{found[1]} {breakable(found[2])}:"
    return wrapped(code, " " * _depth(line))


def _merged_ifs(lines: list[str]) -> list[str]:
    """Join an `if` to one that is its whole body, when neither has an `else`."""
    for at, (outer, inner) in enumerate(pairwise(lines)):
        if outer.lstrip().startswith("if ") and inner.lstrip().startswith("if ") and _depth(inner) > _depth(outer):
            end = next((n for n in range(at + 2, len(lines)) if _depth(lines[n]) <= _depth(inner)), len(lines))
            after = lines[end] if end < len(lines) else ""
            if _depth(after) <= _depth(outer) and after != " " * _depth(outer) + "else:":
                joined = f"{outer[:-1]} and {inner.lstrip().removeprefix('if ')}"
                return _merged_ifs([*lines[:at], joined, *(line[4:] for line in lines[at + 2 : end]), *lines[end:]])
    return lines

"""Rewrites of a finished function body that change how it reads, not what it does."""

import re
from collections import Counter
from itertools import pairwise

from cardc.compiler.python.spelling import WIDTH, breakable, wrapped

_FLAG = re.compile(r"\bdid\w*")
_DECLARES_FLAG = re.compile(r" +did\w*: bool = False")
_TESTS_FLAG = re.compile(r"( +)if (did\w*):")


def tidied(lines: list[str]) -> list[str]:
    return [line if len(line) <= WIDTH else _fitted(line) for line in _merged_ifs(_without_flags(lines))]


def _without_flags(lines: list[str]) -> list[str]:
    """Drop a flag for "if you do" that is set once and tested on the next line."""
    naming = [line for line in lines if "did" in line]
    if not naming:
        return lines
    uses = Counter(flag for line in naming if not _DECLARES_FLAG.fullmatch(line) for flag in {*_FLAG.findall(line)})
    kept: list[str] = []
    ahead, dropped = lines[::-1], set()
    while ahead:
        found = _TESTS_FLAG.fullmatch(line := ahead.pop())
        if found and uses[found[2]] == 2 and (instead := _unflagged(found[1], found[2], kept, ahead)) is not None:
            kept.pop()
            ahead += instead
            dropped.add(f"{found[2]}: bool = False")
        else:
            kept.append(line)
    return [line for line in kept if line.strip() not in dropped]


def _unflagged(indent: str, flag: str, before: list[str], ahead: list[str]) -> list[str] | None:
    """What can stand for a flag's test and the line before it. `ahead` has the later lines, last first."""
    if (value := before[-1].removeprefix(f"{indent}{flag} = ")) != before[-1]:
        test = value.removeprefix("bool(")[:-1] if value.startswith("bool(") else value
        return None if test == "True" else [f"{indent}if {test}:"]
    if before[-1] != f"{indent}    {flag} = True":
        return None
    opening = next(other for other in reversed(before) if _depth(other) <= len(indent))
    closing = next((other for other in reversed(ahead) if _depth(other) <= len(indent)), "")
    return [] if opening.startswith(f"{indent}if ") and closing != f"{indent}else:" else None


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _fitted(line: str) -> str:
    code = line.lstrip(" ")
    if found := re.fullmatch(r"(if|elif) (.* and .*):", code):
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

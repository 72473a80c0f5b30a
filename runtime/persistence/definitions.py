"""Stable ids for definitions: abilities, faces, functions and the like, which a save names and does not hold.

An id is the way to the definition from a card, or from one of the runtime's names. `faces/0/line 2 Activated 1` is the
first activated ability of the front face's second line, and `effect/resolve/Triggered 1` after that is the first
delayed trigger that it sets up. No id depends on a card's wording, or on what generated code calls things.
"""

import pkgutil
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from importlib import import_module
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from cardc.runtime.model.abilities import Ability
from cardc.runtime.model.cards import Card, Face

_FOLDERS = ("model", "effects", "verbs", "casting", "combat", "mechanics", "engine")
_PLAIN = (type(None), int, float, str, frozenset, set)
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")  # not functions in every Python


class Inner(NamedTuple):
    """A lambda or function that another makes anew each time that it runs."""

    code: CodeType
    namespace: dict[str, Any]


Ids = dict[int, tuple[str, object]]
"""By `id()`, with the definition itself so that it stays alive. A function is known by its code too."""


@cache
def runtime_names() -> dict[str, object]:
    """Names leave their module out, so that one can move, unless two modules have the same."""
    found: defaultdict[str, dict[str, object]] = defaultdict(dict)
    for module in _modules():
        for name, value in vars(import_module(module)).items():
            if _is_the_runtimes(value) and not name.startswith("__"):
                home = value.__module__ if isinstance(value, type | FunctionType) else module
                if all(value is not other for other in found[name].values()):
                    found[name][f"{home.rpartition('.')[2]}.{name}"] = value
    short = {name: value for name, values in found.items() if len(values) == 1 for value in values.values()}
    return short | {full: value for values in found.values() for full, value in values.items()}


def _modules() -> Iterator[str]:
    for package in (f"cardc.runtime.{folder}" for folder in _FOLDERS):
        yield from (module.name for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."))


def _is_the_runtimes(value: object) -> bool:
    if isinstance(value, tuple | dict):
        return True
    home = value.__module__ if callable(value) and hasattr(value, "__name__") else type(value).__module__
    return str(home).startswith("cardc.")


@cache
def runtime_ids() -> Ids:
    return _ids(runtime_names(), {})


@lru_cache(4096)
def card_ids(card: Card) -> Ids:
    return _ids({"card": card}, runtime_ids())


def _ids(roots: Mapping[str, object], taken: Ids) -> Ids:
    """Breadth first, so that each gets its shortest id."""
    ids: Ids = {}
    queue = deque(roots.items())
    while queue:
        path, value = queue.popleft()
        key = id(value.code if isinstance(value, Inner) else value)
        if key not in ids and key not in taken and not isinstance(value, _PLAIN):
            ids[key] = path, value
            queue += ((f"{path}/{step}", part) for step, part in _parts(value).items())
    return ids


def outline(card: Card, leaving_out: Container[str]) -> list[object]:
    """The card's definitions as plain data. It says nothing of what their functions do."""
    ids = card_ids(card) | runtime_ids()

    def shown(part: object) -> object:
        return sorted(part) if isinstance(part, set | frozenset) else ids[id(part)][0] if id(part) in ids else part

    return [
        [path, type(value).__name__, {step: shown(it) for step, it in _data_in(value) if step not in leaving_out}]
        for path, value in card_ids(card).values()
    ]


def _data_in(value: object) -> Iterator[tuple[str, object]]:
    is_function = isinstance(value, FunctionType | Inner)
    return ((step, part) for step, part in _parts(value).items() if not is_function or step != "holds")


def follow(roots: Mapping[str, object], path: str) -> object:
    """Raises KeyError if it leads nowhere."""
    root, *steps = path.split("/")
    value = roots[root]
    for step in steps:
        value = _parts(value)[step]
    return value


def _parts(value: Any) -> Mapping[str, object]:
    value = getattr(value, "__wrapped__", value) if callable(value) and not isinstance(value, type) else value
    if isinstance(value, FunctionType):
        held = {"holds": [cell.cell_contents for cell in value.__closure__]} if value.__closure__ else {}
        return _mentions(value.__code__, value.__globals__) | held
    if isinstance(value, Inner):
        return _mentions(*value)
    if isinstance(value, type):
        return {name: it for name, it in vars(value).items() if isinstance(it, FunctionType) and name[:2] != "__"}
    if isinstance(value, tuple | list):
        return dict(zip(getattr(value, "_fields", None) or map(str, range(len(value))), value, strict=True))
    if isinstance(value, dict):
        return {key: part for key, part in value.items() if isinstance(key, str) and "/" not in key}
    if is_dataclass(value):
        parts = {each.name: getattr(value, each.name) for each in fields(value) if each.init}
        if isinstance(value, Face):
            lines = {line: n for n, line in enumerate(dict.fromkeys(map(line_of, parts.pop("abilities"))), 1)}
            parts |= _numbered((f"line {lines[line_of(it)]} {type(it).__name__}", it) for it in value.abilities)
        elif isinstance(value, Card) and value.resting_face is not value.faces[0]:
            parts["resting_face"] = value.resting_face
        return parts
    return vars(value) if type(value).__module__.startswith("cardc.") and hasattr(value, "__dict__") else {}


def line_of(ability: Ability) -> str:
    return ability.text or ability.keyword


def _numbered(by_kind: Iterable[tuple[str, object]]) -> dict[str, object]:
    counts, steps = Counter[str](), {}
    for kind, value in by_kind:
        counts[kind] += 1
        steps[f"{kind} {counts[kind]}"] = value
    return steps


def _mentions(code: CodeType, namespace: dict[str, Any]) -> dict[str, object]:
    codes = list(_with_comprehensions(code))
    inner = [one for each in codes for one in _codes_in(each) if one.co_name not in _COMPREHENSIONS]
    mentioned: list[object] = [Inner(one, namespace) for one in sorted(inner, key=lambda one: one.co_firstlineno)]
    if not is_built_in(namespace):  # all that the runtime mentions has a name of its own
        names, known = {name for each in codes for name in each.co_names}, runtime_ids()
        mentioned += [value for name, value in namespace.items() if name in names and id(value) not in known]
    return _numbered(
        ("function" if isinstance(it, FunctionType | Inner) else type(it).__name__, it) for it in mentioned
    )


def is_built_in(namespace: dict[str, Any]) -> bool:
    """Whether it is a module of cardc's or of Python's, and not a card's."""
    return namespace["__name__"].partition(".")[0] in {"cardc", *sys.stdlib_module_names}


def _codes_in(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _with_comprehensions(code: CodeType) -> Iterator[CodeType]:
    yield code
    for one in _codes_in(code):
        if one.co_name in _COMPREHENSIONS:
            yield from _with_comprehensions(one)

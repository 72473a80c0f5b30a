"""The runtime's spelling of the game's own words."""

from collections.abc import Iterable
from functools import cache, lru_cache

from cardc.compiler.python.building import call, list_of, number, string, tuple_of
from cardc.compiler.python.tree import NONE, Expr, Name
from cardc.terms.keywords import RULES_KEYWORDS
from cardc.terms.mana import ManaCost
from cardc.terms.words import COLOR_NAMES


@cache
def constant(word: str) -> Expr:
    """For a colour, type, zone, step or keyword."""
    return Name(next((name for color, name in COLOR_NAMES.items() if color == word), word).upper().replace(" ", "_"))


def constants(words: Iterable[str]) -> Expr:
    return list_of(map(constant, words))


def strings(words: Iterable[str]) -> Expr:
    return tuple_of(map(string, words))


def keyword_name(keyword: str) -> Expr:
    return constant(keyword) if keyword in RULES_KEYWORDS else string(keyword)


def mana_symbol(symbol: str) -> Expr:
    if "/" in symbol:
        return call("hybrid", *map(mana_symbol, symbol.split("/")))
    return number(int(symbol)) if symbol.isdigit() else Name(symbol)


@lru_cache(maxsize=4096)
def mana_cost(cost: ManaCost) -> Expr:
    generic = [number(cost.generic)] if cost.generic or not cost.symbols else []
    return call("mana", *[Name("X")] * cost.xs, *generic, *map(mana_symbol, cost.symbols))


def counter_kind(kind: str | None) -> Expr:
    """None is any kind."""
    if kind is None:
        return NONE
    return call("size_counter", *(number(int(size)) for size in kind.split("/"))) if "/" in kind else string(kind)


def designation(name: str) -> Expr:
    return call("class_level", number(int(name.removeprefix("level ")))) if name.startswith("level ") else string(name)


def kind_in_words(node: object) -> str:
    """A label for something that has no words of its own: "pay mana"."""
    return in_words(type(node).__name__)


@cache
def in_words(name: str) -> str:
    return "".join(f" {letter}" if letter.isupper() else letter for letter in name).strip().lower()

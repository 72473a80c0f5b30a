"""Mana symbols and mana costs (CR 107.4, 202)."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from cardc.terms.words import COLORS, Color

W: Final = "W"
U: Final = "U"
B: Final = "B"
R: Final = "R"
G: Final = "G"
C: Final = "C"
S: Final = "S"
X: Final = "X"
P: Final = "P"
MANA_TYPES: Final = (W, U, B, R, G, C)

SYMBOL_PATTERN = r"\{(?:\d{1,7}|[WUBRGCSX]|[WUBRG2C]/[WUBRG]|[WUBRG](?:/[WUBRG])?/P)\}"
_SYMBOL = re.compile(SYMBOL_PATTERN)


class ManaCost(NamedTuple):
    """An amount of generic mana, the other symbols in printed order, and how many {X} there are."""

    generic: int = 0
    symbols: tuple[str, ...] = ()
    xs: int = 0

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(text: str) -> "ManaCost":
        """Read `{X}{2}{W/U}`. Raises ValueError on anything else."""
        found = _SYMBOL.findall(text)
        if "".join(found) != text:
            raise ValueError(f"{text!r} is not a mana cost")
        return mana(*(int(s[1:-1]) if s[1:-1].isdigit() else s[1:-1] for s in found))

    @property
    def value(self) -> int:
        """The mana value with X as 0 (CR 202.3)."""
        return self.generic + sum(2 if symbol[0] == "2" else 1 for symbol in self.symbols)

    @property
    def colors(self) -> frozenset[Color]:
        """CR 202.2"""
        letters = "".join(self.symbols)
        return frozenset(color for color in COLORS if color in letters)

    def devotion(self, colors: Iterable[Color]) -> int:
        """How many of the symbols have one of these colours (CR 700.5)."""
        return sum(any(color in symbol for color in colors) for symbol in self.symbols)

    def with_x(self, x: int) -> "ManaCost":
        return ManaCost(self.generic + self.xs * x, self.symbols) if self.xs else self

    def plus(self, other: "ManaCost", times: int = 1) -> "ManaCost":
        return ManaCost(
            self.generic + other.generic * times, self.symbols + other.symbols * times, self.xs + other.xs * times
        )

    def minus(self, other: "ManaCost", times: int = 1) -> "ManaCost":
        """Reduce this cost. A coloured reduction that finds no symbol reduces generic mana (CR 118.7b, c)."""
        symbols, generic = list(self.symbols), self.generic - other.generic * times
        for symbol in other.symbols * times:
            halves = set(symbol.split("/")).intersection(MANA_TYPES)  # CR 118.7e, f
            if fitting := [one for one in symbols if halves.intersection(one.split("/"))]:
                symbols.remove(min(fitting, key=len))
            else:
                generic -= 2 if has_generic_half(symbol) else 1
        return ManaCost(max(generic, 0), tuple(symbols), self.xs)

    def __str__(self) -> str:
        generic = [str(self.generic)] if self.generic or not (self.symbols or self.xs) else []
        return "".join(f"{{{symbol}}}" for symbol in (*[X] * self.xs, *generic, *self.symbols))


def mana(*parts: int | str) -> ManaCost:
    """Build a cost as generated code writes it: `mana(X, 2, hybrid(W, U))`."""
    generic = sum(part for part in parts if isinstance(part, int))
    return ManaCost(generic, tuple(part for part in parts if isinstance(part, str) and part != X), parts.count(X))


def has_generic_half(symbol: str) -> bool:
    """As {2/W} has."""
    return symbol.startswith("2/")


def hybrid(*ways: int | str) -> str:
    """A symbol with several ways to pay it: `hybrid(2, W)`, or `hybrid(G, P)` for Phyrexian mana."""
    return "/".join(map(str, ways))

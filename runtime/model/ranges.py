"""A stand-in for an amount that a loop keeps changing, with which one play shows what all its values would do."""

from __future__ import annotations

from math import inf


class Undecided(TypeError):
    """The values of a range do not all give one answer. Any other use that it cannot stand for is a TypeError too."""


class Range:
    """Any whole number from `low` to `high`."""

    __slots__ = ("high", "low")

    def __init__(self, low: float = -inf, high: float = inf) -> None:
        self.low, self.high = low, high

    def covers(self, other: Range | int) -> bool:
        other = _as_range(other)
        return self.low <= other.low and other.high <= self.high

    def __add__(self, other: Range | int) -> Range:
        other = _as_range(other)
        return Range(self.low + other.low, self.high + other.high)

    def __mul__(self, factor: int) -> Range | int:
        if not isinstance(factor, int):
            raise Undecided
        return Range(*sorted((self.low * factor, self.high * factor))) if factor else 0

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Range:
        return Range(-self.high, -self.low)

    def __sub__(self, other: Range | int) -> Range:
        return self + -other

    def __rsub__(self, other: int) -> Range:
        return -self + other

    def __lt__(self, other: Range | int) -> bool:
        difference = self - other
        if difference.low < 0 <= difference.high:
            raise Undecided
        return difference.high < 0

    def __le__(self, other: Range | int) -> bool:
        return self < other + 1

    def __gt__(self, other: Range | int) -> bool:
        return not self <= other

    def __ge__(self, other: Range | int) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Range | int) and (self - other).covers(0):
            raise Undecided
        return False

    def __bool__(self) -> bool:
        return self != 0


def _as_range(value: Range | int) -> Range:
    return value if isinstance(value, Range) else Range(value, value)

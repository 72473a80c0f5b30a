"""How large a game may grow. The rules set no bound, so past one of these the game stops, with no result."""

from typing import NamedTuple


class PastLimit(Exception):
    """Unwinds whatever is under way. `Game` catches it, and keeps its text as the reason for stopping."""


class SizeLimit(NamedTuple):
    most: int
    of: str

    def check(self, size: int) -> int:
        if size > self.most:
            raise PastLimit(f"past the limit of {self.most:,} {self.of}")
        return size


PERMANENT_LIMIT = SizeLimit(5_000, "permanents")
STACK_LIMIT = SizeLimit(2_500, "objects on the stack")
RESOLUTION_LIMIT = SizeLimit(20_000, "resolutions in a row")
EFFECT_LIMIT = SizeLimit(2_500, "lasting effects in a loop")
MANA_LIMIT = SizeLimit(10_000, "mana in a pool")
REPEAT_LIMIT = SizeLimit(10_000, "repeats of one instruction")
ANSWER_LIMIT = SizeLimit(100_000, "answers to one question")
EVENT_LIMIT = SizeLimit(200_000, "events between two decisions")
NUMBER_LIMIT = SizeLimit(10**15, "for one amount")


def repeats(count: int) -> range:
    return range(REPEAT_LIMIT.check(count))

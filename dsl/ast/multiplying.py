"""Replacement effects that change how many counters are put or tokens are created (CR 614.1a)."""

from cardc.dsl.ast.base import Continuous, node
from cardc.dsl.ast.events import GetsCounters


@node
class MoreCounters(Continuous):
    """`times` as many counters, and `plus` more."""

    event: GetsCounters
    times: int
    plus: int


@node
class MoreTokens(Continuous):
    """`times` as many tokens are created under your control."""

    times: int

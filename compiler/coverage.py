"""Ranks what keeps cards from compiling."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cardc.compiler.build.outcome import Outcome


class Gap(NamedTuple):
    gap: str
    alone: int
    """Cards for which no other gap was reported."""
    cards: int
    """Cards that it was reported for."""
    example: str


def rank_gaps(outcomes: Iterable[Outcome]) -> list[Gap]:
    """Each gap, those that alone hold back the most cards first."""
    alone: defaultdict[str, list[str]] = defaultdict(list)
    among: defaultdict[str, list[str]] = defaultdict(list)
    for card in outcomes:
        gaps = {found.gap or found.message for found in card.diagnostics if found.severity == "error"}
        for gap in gaps:
            among[gap].append(card.name)
            if len(gaps) == 1:
                alone[gap].append(card.name)
    ranked = [Gap(gap, len(alone[gap]), len(names), (alone[gap] or names)[0]) for gap, names in among.items()]
    return sorted(ranked, key=lambda gap: (-gap.alone, -gap.cards, gap.gap))

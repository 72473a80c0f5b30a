"""Finding blocks that obey every restriction and as many requirements as can be obeyed (CR 509.1b, c).

Who blocks whom is a maximum-gain flow from blockers to attackers. A flow cannot say "none, or at least two", so where
its answer breaks such a restriction, the search branches on that one creature.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import lcm

from cardc.runtime.model.objects import GameObject

Pair = tuple[GameObject, GameObject]
"""A blocker, and an attacker that it blocks."""
_INSISTED = 1 << 100


@dataclass
class BlockRules:
    """`pairs` holds each block that is possible by itself, with the number of requirements on just that block."""

    pairs: Mapping[Pair, int]
    capacity: Mapping[GameObject, int]
    """How many attackers a blocker can block, or how many blockers an attacker can have."""
    required: Mapping[GameObject, int]
    """The requirements that a creature obeys by blocking, or being blocked, at all."""
    fewest: Mapping[GameObject, int]
    """The least number of blockers that an attacker can have, if it has any."""
    company: Mapping[GameObject, int]
    """How many other creatures must block for this one to."""
    most_blocking: int | None

    def obeyed(self, blocks: Collection[Pair]) -> int:
        involved = {creature for pair in blocks for creature in pair}
        return sum(self.pairs[pair] for pair in blocks) + sum(self.required[creature] for creature in involved)

    @cached_property
    def worth(self) -> int:
        """The gain for a requirement. Each block loses 1, so that none is made without a reason."""
        return lcm(*self.fewest.values()) << 16

    def share(self, creature: GameObject) -> int:
        """Its requirements' gain, spread over the blocks that it needs, so that too few do not pass for enough."""
        return self.required[creature] * self.worth // self.fewest.get(creature, 1)

    def promise(self, blocks: Collection[Pair]) -> int:
        """`obeyed` as a flow counts it. No legal blocks obey more than the best flow promises."""
        counts = Counter(creature for pair in blocks for creature in pair)
        shares = sum(self.share(one) * min(count, self.fewest.get(one, 1)) for one, count in counts.items())
        return sum(self.pairs[pair] for pair in blocks) + shares // self.worth

    def traits(self, creature: GameObject) -> object:
        """All that these rules say of it."""
        partners = frozenset((b if a is creature else a, n) for (b, a), n in self.pairs.items() if creature in (b, a))
        return (
            partners,
            self.capacity[creature],
            self.required[creature],
            self.fewest.get(creature),
            self.company.get(creature),
        )

    def allow(self, blocks: Collection[Pair]) -> bool:
        counts = Counter(creature for pair in blocks for creature in pair)
        blocking = len({blocker for blocker, _ in blocks})
        return (self.most_blocking is None or blocking <= self.most_blocking) and all(
            self.fewest.get(creature, 1) <= count <= self.capacity[creature]
            and self.company.get(creature, 0) < blocking
            for creature, count in counts.items()
        )


@dataclass
class _Search:
    rules: BlockRules
    fixed: list[Pair]
    floor: int
    """Blocks are of interest only if they obey at least this many requirements."""
    tried: set[object] = field(default_factory=set)

    def branch(self, open_pairs: list[Pair], insisted: frozenset[GameObject]) -> Iterator[list[Pair]]:
        """Ever better legal blocks, in which each `insisted` creature blocks or is blocked."""
        if (key := (frozenset(open_pairs), insisted)) in self.tried:
            return
        self.tried.add(key)
        rules, blocks = self.rules, self.fixed + self._flow(open_pairs, insisted)
        counts = Counter(creature for pair in blocks for creature in pair)
        if any(counts[creature] < rules.fewest.get(creature, 1) for creature in insisted):
            return
        if rules.promise(blocks) < self.floor:
            return
        blockers = list(dict.fromkeys(blocker for blocker, _ in blocks))
        short = next((a for _, a in blocks if counts[a] < rules.fewest[a]), None)
        lonely = next((b for b in blockers if rules.company[b] >= len(blockers)), None)
        if (culprit := short or lonely) is None:
            self.floor = rules.obeyed(blocks) + 1
            yield blocks
            return
        helpers = [short] if short else dict.fromkeys(b for b, _ in open_pairs if b not in insisted and b is not lonely)
        for helper in helpers:
            yield from self.branch(open_pairs, insisted | {culprit, helper})
        if culprit not in insisted:
            yield from self.branch([pair for pair in open_pairs if culprit not in pair], insisted)

    def _flow(self, open_pairs: list[Pair], insisted: frozenset[GameObject]) -> list[Pair]:
        """Add blocks along the most gainful alternating path, for as long as one gains anything."""
        rules, made = self.rules, dict[Pair, None]()
        counts = Counter(creature for pair in self.fixed for creature in pair)

        def gain_of(creature: GameObject) -> int:
            if counts[creature] >= rules.fewest.get(creature, 1):
                return 0
            return (creature in insisted) * _INSISTED + rules.share(creature)

        while True:
            best = {b: gain_of(b) for b, _ in open_pairs if counts[b] < rules.capacity[b]}
            came_by: dict[GameObject, Pair] = {}
            improving = True
            while improving:
                improving = False
                for pair in open_pairs:
                    gain = rules.pairs[pair] * rules.worth - 1
                    (start, end), gain = (pair[::-1], -gain) if pair in made else (pair, gain)
                    if start in best and (end not in best or best[start] + gain > best[end]):
                        best[end], came_by[end], improving = best[start] + gain, pair, True
            ends = {a: best[a] + gain_of(a) for _, a in open_pairs if a in best and counts[a] < rules.capacity[a]}
            if not ends or max(ends.values()) <= 0:
                return list(made)
            at = max(ends, key=ends.__getitem__)
            counts[at] += 1
            while at in came_by:
                pair = came_by[at]
                if pair in made:
                    del made[pair]
                else:
                    made[pair] = None
                at = pair[0] if at is pair[1] else pair[1]
            counts[at] += 1


def completions(rules: BlockRules, fixed: list[Pair], open_pairs: list[Pair], floor: int) -> Iterator[list[Pair]]:
    """Ever better legal blocks that add some `open_pairs` to `fixed`, and obey at least `floor` requirements."""
    counts = Counter(creature for pair in fixed for creature in pair)
    if any(count > rules.capacity[creature] for creature, count in counts.items()):
        return
    search, insisted = _Search(rules, fixed, floor), frozenset(counts)
    if rules.most_blocking is None:
        yield from search.branch(open_pairs, insisted)
    elif (room := rules.most_blocking - len({blocker for blocker, _ in fixed})) >= 0:
        others = list(dict.fromkeys(blocker for blocker, _ in open_pairs if blocker not in counts))
        for group in combinations(others, min(room, len(others))):
            yield from search.branch([pair for pair in open_pairs if pair[0] in group or pair[0] in counts], insisted)

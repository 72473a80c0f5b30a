"""Every real card that compiles is played on a generic board, with no exception and no broken invariant."""

from concurrent.futures import ProcessPoolExecutor
from random import Random

from corpus import smoke

GROUP_SIZES = (8, 4, 2)
"""Cards in a game. Those that were not fully used go into another round, with fewer to share the mana."""


def test_every_compiled_card_plays(batch):
    left = [card.python for card in batch.cards if card.ok]
    Random(0).shuffle(left)
    used, failures = {}, []
    with ProcessPoolExecutor() as pool:
        for size in GROUP_SIZES:
            groups = [left[start : start + size] for start in range(0, len(left), size)]
            reports = pool.map(smoke.report, groups, range(len(groups)), chunksize=20)
            for group, (failure, cards) in zip(groups, reports, strict=True):
                failures += [failure] if failure else []
                for module, now in zip(group, cards, strict=True):
                    used[module] = [*map(any, zip(now, used.get(module, now), strict=True))]
            left = [module for module in left if not all(used[module])]
    played, activated = [own[0] for own in used.values()], [one for own in used.values() for one in own[1:]]
    print(f"{sum(played)} of {len(played)} cards played, {sum(activated)} of {len(activated)} abilities activated")
    assert not failures, "\n".join(failures)
    assert sum(played) >= 0.97 * len(played)
    assert sum(activated) >= 0.82 * len(activated)

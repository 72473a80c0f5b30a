"""Every real card that compiles is played on a generic board, with no exception and no broken invariant."""

from concurrent.futures import ProcessPoolExecutor
from random import Random

from corpus import smoke


def test_every_compiled_card_plays(batch):
    modules = [card.python for card in batch.cards if card.ok]
    Random(0).shuffle(modules)
    groups = [modules[start : start + smoke.AT_ONCE] for start in range(0, len(modules), smoke.AT_ONCE)]
    with ProcessPoolExecutor() as pool:
        reports = list(pool.map(smoke.report, groups, range(len(groups)), chunksize=20))
    failures = [report.failure for report in reports if report.failure]
    assert not failures, "\n".join(failures)
    played, abilities, activated = (sum(counts) for counts in zip(*(report[1:] for report in reports), strict=True))
    print(f"{played} of {len(modules)} cards cast or played, {activated} of {abilities} abilities activated")
    assert played >= 0.95 * len(modules)
    assert activated >= 0.75 * abilities

"""A seeded slice of the soak run."""

from corpus import soak


def test_random_games_keep_every_invariant(batch, shared):
    results = soak.run(soak.gather(batch, shared), range(100))
    assert [result.failure for result in results if result.failure] == []
    assert {result.kind for result in results} == {"random", "shared", "commander"}
    assert sum(result.ending == "won" for result in results) >= 90

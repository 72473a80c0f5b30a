"""A seeded slice of the soak run."""

from corpus import soak


def test_random_games_keep_every_invariant(batch, shared):
    results = list(soak.run(soak.gather(batch, shared), range(100)))
    assert [result.remark for result in results if result.ending == "failed"] == []
    assert {result.kind for result in results} == {"random", "shared", "commander"}
    assert sum(result.ending == "won" for result in results) >= 90

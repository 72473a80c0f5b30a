"""What "the rest" and "the other" are left of."""

from cardc.compiler.bind.antecedents import Antecedents, ambiguous
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.problem import Problem
from cardc.dsl.ast import refs
from cardc.dsl.diagnostics import Code


def bind_rest(binder: Antecedents, rest: refs.Rest) -> None:
    """What was not picked from a group or, with no group, what could have been chosen and was not."""
    if pools := [referent for referent in binder.known if referent.picks]:
        pool = pools[-1] if rest.is_one else _pool_with_a_rest(pools)
        if rest.of_revealed:
            pool = next((r for r in reversed(pools) if r.word == "revealed"), pool)
        binder.mean(rest, pool, *binder.picked_from(pool))
        pool.is_shared_out = True
        return
    chosen = [r for r in binder.known if "chosen" in r.also and isinstance(r.node, refs.Chosen)]
    if len(dict.fromkeys(chosen)) != 1:
        raise Problem(Code.NO_ANTECEDENT, "nothing has been picked from, so there is no rest")
    options = binder.out.made.setdefault((id(chosen[0].node), "options"), Referent(chosen[0].node, "result"))
    binder.mean(rest, options, chosen[0])


def _pool_with_a_rest(pools: list[Referent]) -> Referent:
    """The latest group that was picked from or, once all of that has been dealt with, the one that it came from."""
    inner = pools[-1]
    outer = next((pool for pool in pools if inner in pool.picks), None)
    if outer is None or outer.is_shared_out:
        return inner
    if inner.is_shared_out or any(isinstance(pick.node, refs.Each) for pick in inner.picks):
        return outer
    if inner.moved:
        return inner
    raise ambiguous("this could be the rest of either group", [outer, inner])

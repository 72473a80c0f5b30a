"""Binding of the nodes in `dsl/ast/offers.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.problem import Problem
from cardc.dsl.ast import flow as f
from cardc.dsl.diagnostics import Code


@binds(f.DidIt)
def bind_did_it(quality: f.DidIt, binder: Binder) -> None:
    if (action := binder.action_of_each) is None:
        raise Problem(Code.OUT_OF_SCOPE, "there is no earlier instruction to several players for this to be about")
    binder.implied_players.clear()  # a later "that player" is about these, not about the owner of what they moved
    binder.mean(quality, binder.out.made.setdefault((id(action), "doers"), Referent(action, "outcome", "player")))

"""The verifier: it refuses an ability whose words are bound, but ask for what cannot be."""

from cardc.compiler import ir
from cardc.compiler.bind.demands import describe
from cardc.compiler.check.links import verify_links
from cardc.compiler.check.targets import why_impossible
from cardc.compiler.problem import Problem
from cardc.dsl.ast.base import Node, children
from cardc.dsl.ast.refs import Target
from cardc.dsl.diagnostics import Code


def verify(ability: ir.BoundAbility, face: ir.Face) -> None:
    for referent in ability.definitions.values():
        if isinstance(target := referent.node, Target) and (reason := why_impossible(target)):
            message, hint = f"nothing can be this target: {reason}", "remove or change one of its words"
            raise _placed(Problem(Code.IMPOSSIBLE, message, hint), target, ability.tree)
    for use in ability.uses:
        if use.found.isdisjoint(use.needed):
            message = f"this would have to be {describe(use.needed)}, and by then it is {describe(use.found)}"
            raise _placed(Problem(Code.IMPOSSIBLE, message, "name what is meant"), use.word, ability.tree)
    verify_links(ability, face)


def _placed(problem: Problem, at: Node, within: Node) -> Problem:
    """As if it had been raised at that node, on a walk from `within`."""
    for part in _path_up(at, within):
        problem.place(part)
    return problem


def _path_up(wanted: Node, root: Node) -> list[Node]:
    if root is wanted:
        return [root]
    return next(([*path, root] for child in children(root) if (path := _path_up(wanted, child))), [])

"""The changes that one effect makes, which verbs and static abilities both have. With `live`, they are measured afresh."""

from collections.abc import Sequence

from cardc.compiler.lower.scope import Scope
from cardc.compiler.problem import unsupported
from cardc.compiler.python.tree import Expr
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast.base import Change
from cardc.dsl.ast.characteristics import BecomeEvery, LoseOthers
from cardc.dsl.ast.copying import GainThisAbility, LoseManaCost

_COPIABLE = (
    *(c.BecomeTypes, c.LoseTypes, c.BecomeColors, c.Rename, c.SetSize, c.Gain, c.Lose),
    *(LoseManaCost, GainThisAbility, BecomeEvery, LoseOthers),
)


def changes_code(changes: Sequence[Change], scope: Scope, live: bool) -> list[Expr]:
    """What loses "all other" abilities or types comes first, so that those which the effect gives are left."""
    given = [change for change in changes if not isinstance(change, LoseOthers)]
    losses = [scope.code(change, given) for change in changes if isinstance(change, LoseOthers)]
    return [*losses, *(scope.code(change, live) for change in given)]


def exceptions_of(changes: tuple[Change, ...], scope: Scope) -> list[Expr]:
    if not all(isinstance(change, _COPIABLE) for change in changes):
        raise unsupported("this exception to a copy effect")
    return changes_code(changes, scope, False)

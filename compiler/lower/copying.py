"""Copy effects on permanents."""

from cardc.compiler.lower.characteristics import changes_code
from cardc.compiler.lower.flow import instruct
from cardc.compiler.lower.replacements import require_replacing
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.verbs import plain_verb
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast import copying as k
from cardc.dsl.ast.base import Change, Ref
from cardc.dsl.ast.characteristics import BecomeEvery, LoseOthers
from cardc.dsl.ast.events import Enters, roles_of
from cardc.dsl.ast.refs import This, is_plural

_COPIABLE = (
    *(c.BecomeTypes, c.LoseTypes, c.BecomeColors, c.Rename, c.SetSize, c.Gain, c.Lose),
    *(k.LoseManaCost, k.GainThisAbility, BecomeEvery, LoseOthers),
)


def exceptions_of(changes: tuple[Change, ...], scope: Scope) -> list[str]:
    if not all(isinstance(change, _COPIABLE) for change in changes):
        raise unsupported("this exception to a copy effect")
    return changes_code(changes, scope, False)


def _copied(original: Ref, exceptions: tuple[Change, ...], scope: Scope) -> str:
    if is_plural(original):
        raise unsupported("one copy of several things")
    return call("copiable_values", "ctx", scope.ref(original).code, *exceptions_of(exceptions, scope))


emits(k.BecomeCopy)(lambda change, s, live: call("CopyOf", _copied(change.original, change.exceptions, s)))
emits(k.LoseManaCost)(lambda change, s, live: "LoseManaCost()")
plain_verb(k.Populate, "populate", acted=True)


@emits(k.GainThisAbility)
def emit_gain_this_ability(change: k.GainThisAbility, scope: Scope, live: bool) -> str:
    if scope.replacing is not None or scope.outer is not None or scope.stem == "spell":
        raise unsupported('"this ability" outside an activated or triggered ability')
    return "Gain(resolving_ability(ctx))"


@emits(k.EnterAsCopy)
def emit_enter_as_copy(effect: k.EnterAsCopy, scope: Scope) -> None:
    own = scope.but(grants_to_itself=isinstance(roles_of(require_replacing(scope, Enters).event)["subject"], This))
    copying = call("enter_as", "ctx", _copied(effect.original, effect.exceptions, own))
    if effect.also is None:
        scope.line(copying)
        return
    with scope.block(f"if {copying}:"):
        instruct(effect.also, scope)

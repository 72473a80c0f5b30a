"""Copy effects on permanents."""

from cardc.compiler.lower.actions.doing import instruct, plain_verb
from cardc.compiler.lower.changes import exceptions_of
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.statics.replacements import require_replacing
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr
from cardc.dsl.ast import copying as k
from cardc.dsl.ast.abilities import Spell
from cardc.dsl.ast.base import Change, Ref
from cardc.dsl.ast.events import Enters, roles_of
from cardc.dsl.ast.refs import This, is_plural


def _copied(original: Ref, exceptions: tuple[Change, ...], scope: Scope) -> Expr:
    if is_plural(original):
        raise unsupported("one copy of several things")
    return call("copiable_values", CTX, scope.ref(original).code, *exceptions_of(exceptions, scope))


emits(k.BecomeCopy)(lambda change, s, live: call("CopyOf", _copied(change.original, change.exceptions, s)))
emits(k.LoseManaCost)(lambda change, s, live: call("LoseManaCost"))
plain_verb(k.Populate, "populate", acted=True)


@emits(k.GainThisAbility)
def emit_gain_this_ability(change: k.GainThisAbility, scope: Scope, live: bool) -> Expr:
    if scope.replacing is not None or scope.outer is not None or scope.kind is Spell:
        raise unsupported('"this ability" outside an activated or triggered ability')
    return py("Gain(resolving_ability(ctx))")


@emits(k.EnterAsCopy)
def emit_enter_as_copy(effect: k.EnterAsCopy, scope: Scope) -> None:
    own = scope.but(grants_to_itself=isinstance(roles_of(require_replacing(scope, Enters).event)["subject"], This))
    copying = call("enter_as", CTX, _copied(effect.original, effect.exceptions, own))
    if effect.also is None:
        scope.do(copying)
        return
    with scope.when(copying):
        instruct(effect.also, scope)

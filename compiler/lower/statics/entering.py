"""Replacement effects on how a permanent enters."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import instruct
from cardc.compiler.lower.changes import changes_code, exceptions_of
from cardc.compiler.lower.nouns.refs import CHOSEN_OPPONENT
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.statics.durations import FOREVER
from cardc.compiler.lower.statics.replacements import require_replacing
from cardc.compiler.lower.values import EVENT_SUBJECT, YOU
from cardc.compiler.lower.vocabulary import counter_kind
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import awaited, call, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, FALSE, TRUE, Assign, Attribute, Expr
from cardc.dsl.ast import events as e
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.continuous import SetSize


@emits(r.EntersSo)
def emit_enters_so(effect: r.EntersSo, scope: Scope) -> None:
    what, how = scope.ref(effect.what), effect.how
    if any("spell" in referent.nouns for referent in ir.meant_by(effect.what)) and isinstance(how, r.EnterWithCounters):
        scope.do(call("will_enter_with", what.code, counter_kind(how.kind), scope.code(how.amount)))
    elif what.is_source:
        instruct(how, scope)
    else:
        raise unsupported("how something else enters")


@emits(r.EnterTapped)
def emit_enter_tapped(effect: r.EnterTapped, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    scope.write(Assign(Attribute(EVENT_SUBJECT.code, "tapped"), TRUE if effect.tapped else FALSE))


@emits(r.EnterUnderControl)
def emit_enter_under_control(effect: r.EnterUnderControl, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    base = Attribute(EVENT_SUBJECT.code, "base_controller")
    scope.write(Assign(base, YOU.code if effect.yours else CHOSEN_OPPONENT))
    scope.write(Assign(Attribute(EVENT_SUBJECT.code, "controller"), base))


@emits(r.EnterChanged)
def emit_enter_changed(effect: r.EnterChanged, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    if any(isinstance(change, SetSize) for change in effect.changes):
        scope.do(call("enter_sized", CTX, *exceptions_of(effect.changes, scope)))
    else:
        scope.do(call("modify", CTX, EVENT_SUBJECT.code, *changes_code(effect.changes, scope, False), until=FOREVER))


@emits(r.EnterWithCounters)
def emit_enter_with_counters(effect: r.EnterWithCounters, scope: Scope) -> None:
    require_replacing(scope, e.Enters)
    scope.do(py("ctx.event_as(Entry).add_counters($0, $1)", counter_kind(effect.kind), scope.code(effect.amount)))


@emits(r.IsEntering)
def emit_is_entering(quality: r.IsEntering, scope: Scope, name: Expr) -> Expr:
    require_replacing(scope, e.Enters)
    return call("is_entering", CTX, name)


emits(r.EnterAfterAll)(lambda effect, scope: scope.write(Assign(py("ctx.event.cancelled"), FALSE)))
emits(r.ChooseAnchor)(lambda x, s: s.do(awaited(call("choose_anchor", CTX, *map(string, x.words)))))
emits(r.AnchorChosen)(lambda x, s: py("ctx.source.anchor_word == $0", string(x.word)))

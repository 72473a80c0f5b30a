"""Binding of the nodes in `dsl/ast/replacements.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.roles import bring_up_roles
from cardc.compiler.problem import unsupported
from cardc.dsl.ast import events as e
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.base import EventPattern, Ref, walk
from cardc.dsl.ast.flow import Where
from cardc.dsl.ast.refs import Pronoun, Target


@binds(r.Replace)
def bind_replace(replace: r.Replace, binder: Binder) -> None:
    """The parties to the event can be referred to only from inside the effect."""
    subject = e.roles_of(replace.event).get("subject")
    if replace.condition and isinstance(subject, Pronoun) and not binder.known:
        binder.visit(replace.condition)  # "If this creature was kicked, it enters ..."
    outer = binder.clause, binder.action
    binder.clause = None
    bring_up_roles(replace, replace.event, binder)
    roles = binder.out.roles[id(replace)]
    binder.known[:] = [known for known in binder.known if not (known in roles and isinstance(known.node, Target))]
    for part in walk(replace.effect):
        if isinstance(part, Where):
            binder.define_x(replace, part.definition)
        elif isinstance(part, r.NewAmount) and not _restates_event(part, replace.event):
            problem = unsupported("changing both the amount of an event and its parties")
            problem.place(part)
            raise problem
    binder.visit_children(replace)
    binder.known[:] = [referent for referent in binder.known if referent not in roles]
    binder.clause, binder.action = outer


def _restates_event(effect: r.NewAmount, event: EventPattern) -> bool:
    def restates(again: Ref | None, party: Ref | None) -> bool:
        return again is None or again == party or (isinstance(again, Pronoun) and not again.participle)

    roles = e.roles_of(event)
    return (
        restates(effect.doer, roles.get("subject") or roles.get("player"))
        and restates(effect.recipient, roles.get("recipient"))
        and not (isinstance(event, r.WouldPutCounters) and effect.kind not in (None, event.kind))
        and not (isinstance(event, e.ChangesLife) and not event.gain)
    )


@binds(r.NewAmount)
def bind_new_amount(effect: r.NewAmount, binder: Binder) -> None:
    """Each pronoun stands where the event had a party, so it can mean only that one."""
    binder.visit(effect.amount)


@binds(r.NewTokens)
def bind_new_tokens(effect: r.NewTokens, binder: Binder) -> None:
    for extra in effect.extra:  # each "that many" is the event's, and not the tokens named before it
        binder.visit(extra.amount)
    binder.visit_children(effect)

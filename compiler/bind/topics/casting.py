"""Binding of the nodes in `dsl/ast/casting.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.dsl.ast import casting as c
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.history import AsCast
from cardc.dsl.ast.refs import Pronoun, Target, This


@binds(c.OwnCostChange)
def bind_own_cost_change(change: c.OwnCostChange, binder: Binder) -> None:
    binder.last_resorts.append(Referent(This(), "mention", nouns=binder.own_nouns))
    binder.visit_as_usual(change)


@binds(c.CostChange)
def bind_cost_change(change: c.CostChange, binder: Binder) -> None:
    """ "It" in the amount is each spell in turn."""
    binder.visit(change.spells)
    for part in walk(change.amount):
        if isinstance(part, Pronoun) and part.sort == "object" and (spell := binder.referent_of(change.spells)):
            binder.seen[id(part)] = part
            binder.mean(part, spell)
    binder.visit_children(change)


@binds(AsCast)
def bind_as_cast(amount: AsCast, binder: Binder) -> None:
    """A target that it is measured from is chosen before one that needs the measure (CR 601.2c)."""
    binder.visit_as_usual(amount)
    out, inside = binder.out, {id(part) for part in walk(amount)}

    def needs_it(target: Target) -> bool:
        words = (*walk(target), *walk(out.divisions.get(id(target), target)))
        return any(part is amount for word in words if id(word) in out.x for part in walk(out.x[id(word)]))

    targets = out.targets.get(id(binder.owner), [])
    first = next((at for at, target in enumerate(targets) if needs_it(target)), len(targets))
    targets[first:] = sorted(targets[first:], key=lambda target: id(target) not in inside)

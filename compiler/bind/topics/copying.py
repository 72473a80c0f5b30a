"""Binding of the nodes in `dsl/ast/copying.py` that need more than the usual."""

from cardc.compiler.bind.binder import Binder, binds
from cardc.compiler.bind.bindings import Referent
from cardc.dsl.ast import copying as k
from cardc.dsl.ast.refs import Pronoun, This


@binds(k.BecomeCopy)
def bind_become_copy(change: k.BecomeCopy, binder: Binder) -> None:
    """Nothing becomes a copy of itself, so a pronoun for the original means something else."""
    known, subject = list(binder.known), binder.subject
    is_source = subject is not None and isinstance(subject.node, This)
    hidden = [one for one in known if one is subject or (is_source and isinstance(one.node, This))]
    if not isinstance(change.original, Pronoun):
        hidden = []
    binder.known[:] = [one for one in known if one not in hidden]
    mark = len(binder.known)
    binder.visit_children(change)
    binder.known[:] = [*known, *binder.known[mark:]]


@binds(k.EnterAsCopy)
def bind_enter_as_copy(effect: k.EnterAsCopy, binder: Binder) -> None:
    """Afterwards a bare "it" is the permanent that entered, and not what it copied."""
    binder.visit_as_usual(effect)
    binder.known.append(Referent(This(), "mention", nouns=binder.own_nouns))

"""Binding the branches of an "if", of which only one is carried out."""

from itertools import pairwise

from cardc.compiler.bind.alternatives import refuse_unclear_alternative
from cardc.compiler.bind.antecedents import Antecedents, in_text_order, together
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.whereabouts import Snapshot
from cardc.compiler.problem import unsupported
from cardc.dsl.ast import conditions, flow, refs
from cardc.dsl.ast.base import Effect, Node, walk
from cardc.dsl.ast.zones import ANYWHERE

_THERE_ANYWAY = (refs.Target, refs.This, refs.Host, refs.Each)


def bind_if(effect: flow.If, binder: Antecedents) -> None:
    outer, gate, action, mark = binder.branch, binder.gate, None, len(binder.known)
    is_paid = any(isinstance(part, conditions.Paid) for part in walk(effect.condition))
    retargets = _has_other_targets(effect)
    made: list[Referent] = []
    picks: list[tuple[Referent, Referent]] = []
    before, existing, ends = binder.whereabouts.snapshot(), list(binder.known), []
    starts = _where_branches_start(effect, binder)
    for part in in_text_order(effect):
        binder.whereabouts.moved = before | starts.get(id(part), {}) if part is not effect.condition else dict(before)
        binder.branch = effect if part is effect.then and effect.otherwise is None else outer
        binder.gate = effect.condition if is_paid and part is effect.then else gate
        if retargets and part is effect.otherwise:
            binder.gate = conditions.negated(effect.condition)  # CR 601.2c
        if effect.otherwise is None or part is effect.condition:
            binder.visit(part)
        else:
            _visit_apart(part, binder, made, picks)
        for referent in binder.known[mark:] if retargets else ():
            if isinstance(referent.node, refs.Target):  # it may not have been chosen, so nothing later can mean it
                referent.word = "either"
        if part is effect.condition and any(isinstance(test, conditions.Did) for test in walk(part)):
            action = binder.action
        if part is not effect.condition:
            ends.append(binder.whereabouts.snapshot())
    if effect.otherwise is not None:
        refuse_unclear_alternative(effect, effect.otherwise, binder)
    binder.whereabouts.moved = ends[0]
    binder.whereabouts.allow_also(ends[1] if ends[1:] else before, binder.known if ends[1:] else existing)
    for referent in _targets_asked_about(effect, binder):
        referent.branch, referent.acted_in = outer, effect
    if effect.otherwise is None and in_text_order(effect)[0] is effect.then:
        _end_reach(effect, outer, binder)
    binder.known += made
    for pool, pick in picks:
        pool.picks.append(pick)
    if effect.otherwise is not None:
        retire_results(effect, binder)
    if action is not None and not isinstance(binder.action, flow.May):
        binder.action = action
    binder.branch, binder.gate = outer, gate


def _end_reach(effect: flow.If, outer: flow.If | None, binder: Antecedents) -> None:
    """An "if" that ends its sentence governs no later one, except through what only its instruction brings about."""
    for referent in dict.fromkeys(binder.known):
        is_named = referent.origin == "mention" and isinstance(referent.node, _THERE_ANYWAY)
        if referent.acted_in is effect or (referent.branch is effect and is_named):
            referent.branch, referent.acted_in = outer if referent.branch is effect else referent.branch, None
            referent.moved_in = effect if referent.moved else None


def _where_branches_start(effect: flow.If, binder: Antecedents) -> dict[int, Snapshot]:
    """ "If you do" and "if you don't" each know where the optional action left things."""
    did = not isinstance(effect.condition, conditions.Negated)
    asked = effect.condition if did else conditions.negated(effect.condition)
    if not isinstance(asked, conditions.Did):
        return {}
    if not isinstance(binder.action, flow.May):  # an instruction that failed has moved nothing
        unknown = dict.fromkeys(binder.whereabouts.moved, ANYWHERE)
        return {id(effect.otherwise if did else effect.then): unknown}
    outcomes = binder.outcomes[id(binder.action)]
    return {id(effect.then): outcomes[did], id(effect.otherwise): outcomes[not did]}


def _targets_asked_about(effect: flow.If, binder: Antecedents) -> list[Referent]:
    """In "tap target creature if it is red", the creature is there for later sentences whatever its colour."""
    meant = [referent for word in walk(effect.condition) for referent in binder.out.meaning.get(id(word), ())]
    return [referent for referent in meant if referent.branch is effect and isinstance(referent.node, refs.Target)]


def refuse_unclear_otherwise(steps: tuple[Effect, ...]) -> None:
    """After two questions about one thing, "otherwise" may mean that the second fails or that both do."""
    for pair in pairwise(steps):
        match pair:
            case flow.If(conditions.Is(one), _, None), flow.If(conditions.Is(other), _, Effect()) if one == other:
                raise unsupported('"otherwise" after two conditions about one thing')


def _has_other_targets(effect: flow.If) -> bool:
    """Only a cost that was or was not paid is known early enough to decide which targets are chosen."""
    one, other = (
        {id(part) for part in walk(branch) if isinstance(part, refs.Target)} if branch else set()
        for branch in (effect.then, effect.otherwise)
    )
    if not one or not other or one == other:
        return False
    if not isinstance(effect.condition, conditions.Paid) or one & other:
        raise unsupported("different targets in the two branches of a condition")
    return True


def _visit_apart(
    branch: Node, binder: Antecedents, made: list[Referent], picks: list[tuple[Referent, Referent]]
) -> None:
    """Bind a branch, then move what it `made` and its `picks` out of the other branch's sight."""
    mark, picked = len(binder.known), {pool: len(pool.picks) for pool in binder.known}
    binder.visit(branch)
    inside = set(map(id, walk(branch)))
    for referent in binder.known[mark:]:
        is_made = referent.origin in ("result", "number") or isinstance(referent.node, refs.Chosen | refs.Rest)
        if is_made and id(referent.node) in inside:
            made.append(referent)
            binder.known.remove(referent)
    for pool, count in picked.items():
        picks += [(pool, pick) for pick in pool.picks[count:]]
        del pool.picks[count:]


def retire_results(choice: Effect, binder: Antecedents) -> None:
    """Either branch may have made it, so a pronoun cannot pick one, but it can mean whichever there is."""
    inside = set(map(id, walk(choice)))
    made = [referent for referent in dict.fromkeys(binder.known) if id(referent.node) in inside]
    _retire([r for r in made if r.origin == "mention" and isinstance(r.node, refs.Chosen)], binder)
    if len(tops := [r for r in made if r.origin == "mention" and isinstance(r.node, refs.TopCards)]) > 1:
        _retire(tops, binder)
    _retire([r for r in made if r.origin in ("result", "number")], binder)


def _retire(referents: list[Referent], binder: Antecedents) -> None:
    if len(referents) == 2 and referents[0].word == referents[1].word and referents[0].origin != "number":
        one, other = referents
        either = together(referents)  # the branch that was not taken left nothing
        either.word, either.also, either.salient = one.word, one.also & other.also, one.salient
        either.plural = one.plural if one.plural == other.plural else None
        binder.known.append(either)
    for referent in referents:
        referent.word = "either"

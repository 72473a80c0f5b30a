"""Refusing an "instead" or an "otherwise" that could stand against either of two things."""

from cardc.compiler.bind.antecedents import Antecedents, ambiguous, in_text_order
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.whereabouts import identity
from cardc.dsl.ast import flow, refs
from cardc.dsl.ast.base import Effect, Node, Ref, children, walk
from cardc.dsl.ast.verbs import Choose
from cardc.dsl.ast.zone_verbs import Reveal


def refuse_unclear_alternative(effect: flow.If, otherwise: Effect, binder: Antecedents) -> None:
    """Both branches have been bound. What "instead" replaces is the `otherwise`, and is written first."""
    candidates: tuple[Node, Node]
    if in_text_order(effect)[0] is otherwise:
        if (rival := _also_replaceable(effect, otherwise, binder)) is None:
            return
        message, candidates, at = '"instead" could replace either of two instructions', (rival, otherwise), effect.then
        hint = 'put the sentence with "instead" straight after the one that it replaces'
    elif isinstance(effect.then, flow.If) and effect.then.otherwise is None:
        message, at = '"otherwise" could answer either of two conditions', otherwise
        candidates, hint = (effect.condition, effect.then.condition), 'join the conditions with "and"'
    else:
        return
    problem = ambiguous(message, [Referent(part, "mention") for part in candidates], hint)
    problem.place(at)
    raise problem


def _also_replaceable(effect: flow.If, replaced: Effect, binder: Antecedents) -> Effect | None:
    """An earlier instruction that acts on what the "instead" acts on, where the one just before it does not."""
    wanted = _objects(effect.then, binder)
    if not wanted or wanted & _objects(replaced, binder) or _verbs(effect.then) & _verbs(replaced):
        return None
    inside = set(map(id, walk(effect)))
    earlier = [part for part in binder.seen.values() if isinstance(part, Effect) and id(part) not in inside]
    acting = [part for part in earlier if not part.composite and not isinstance(part, Choose | Reveal)]
    return next((part for part in reversed(acting) if wanted & _objects(part, binder)), None)


def _objects(effect: Effect, binder: Antecedents) -> set[object]:
    """What its verbs and subjects name, besides players and the source."""
    phrases = [ref for part in walk(effect) if isinstance(part, Effect) for ref in children(part)]
    meant = [binder.referent_of(ref) for ref in phrases if isinstance(ref, Ref)]
    return {identity(one) for one in meant if one and one.sort != "player" and not isinstance(one.node, refs.This)}


def _verbs(effect: Effect) -> set[type]:
    return {type(part) for part in walk(effect) if isinstance(part, Effect) and not part.composite}

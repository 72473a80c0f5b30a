"""Refusing an "instead" or an "otherwise" that could stand against either of two things."""

from cardc.compiler.bind.antecedents import Antecedents, ambiguous, in_text_order
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.whereabouts import identity
from cardc.dsl.ast import flow, refs
from cardc.dsl.ast.base import Effect, Node, Ref, children, contains, walk
from cardc.dsl.ast.continuous import Boost, Gain
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import Choose, DamageTo
from cardc.dsl.ast.zone_verbs import Reveal


def refuse_unclear_alternative(effect: flow.If, otherwise: Effect, binder: Antecedents) -> None:
    """Both branches have been bound. What "instead" replaces is the `otherwise`, and is written first."""
    candidates: tuple[Node, Node]
    if in_text_order(effect)[0] is otherwise:
        at = effect.then
        if part := _part_restated(effect.then, otherwise, binder):
            message, candidates = '"instead" could replace all of an instruction, or one part', (otherwise, part)
            hint = 'say again what still happens, or write both ways in full: "If ..., ... Otherwise, ..."'
        elif rival := _also_replaceable(effect, otherwise, binder):
            message, candidates = '"instead" could replace either of two instructions', (rival, otherwise)
            hint = 'put the sentence with "instead" straight after the one that it replaces'
        else:
            return
    elif isinstance(effect.then, flow.If) and effect.then.otherwise is None:
        message, at = '"otherwise" could answer either of two conditions', otherwise
        candidates, hint = (effect.condition, effect.then.condition), 'join the conditions with "and"'
    else:
        return
    problem = ambiguous(message, [Referent(part, "mention") for part in candidates], hint)
    problem.place(at)
    raise problem


def _part_restated(effect: Effect, replaced: Effect, binder: Antecedents) -> Node | None:
    """After "gets +1/+1 and gains flying", "gets +3/+3 instead" may or may not keep the flying."""
    for kinds in ((Boost, Gain), (DamageTo,)):
        new, old = ([part for part in walk(one) if isinstance(part, kinds)] for one in (effect, replaced))
        if 0 < len(new) < len(old) and not contains(replaced, flow.OneOf):
            return next((part for part in old if type(part) is type(new[0])), old[0])
    wanted, listed = _objects(effect, binder), getattr(replaced, "what", None)
    parts = listed.parts if isinstance(listed, refs.Several) else ()
    named = [part for part in parts if (one := binder.referent_of(part)) and identity(one) in wanted]
    return named[0] if 0 < len(named) < len(parts) else None


def _also_replaceable(effect: flow.If, replaced: Effect, binder: Antecedents) -> Effect | None:
    """An earlier instruction that has more in common with the "instead" than the one just before it has."""
    inside = set(map(id, walk(effect)))
    earlier = [part for part in binder.seen.values() if isinstance(part, Effect) and id(part) not in inside]
    said_of = {id(part) for one in earlier if isinstance(one, flow.Does) for part in walk(one.effect)}
    clauses = [one for one in earlier if isinstance(one, flow.Does) or not (one.composite or id(one) in said_of)]
    wanted = _traits(effect.then, binder)
    shared = wanted & _traits(replaced, binder)
    rivals = [one for one in clauses if not isinstance(one, Choose | Reveal) and not inside & {*map(id, walk(one))}]
    return next((one for one in reversed(rivals) if wanted & _traits(one, binder) > shared), None)


def _traits(effect: Effect, binder: Antecedents) -> set[object]:
    """Its verbs, what they act on or make, and the players who act. That you do is a trait only of that verb."""
    parts = list(walk(effect))
    doers = [part.subject for part in parts if isinstance(part, flow.Does) and part.subject != refs.You()]
    players = [meant.node for one in doers if (meant := binder.referent_of(one)) and meant.sort == "player"]
    tokens = [part.token for part in parts if isinstance(part, CreateTokens)]
    yours = [] if doers else [(verb, "you") for verb in _verbs(effect)]
    return {*_verbs(effect), *_objects(effect, binder), *players, *tokens, *yours}


def _objects(effect: Effect, binder: Antecedents) -> set[object]:
    """What its verbs and subjects name, besides players and the source."""
    phrases = [ref for part in walk(effect) if isinstance(part, Effect) for ref in children(part)]
    meant = [binder.referent_of(ref) for ref in phrases if isinstance(ref, Ref)]
    return {identity(one) for one in meant if one and one.sort != "player" and not isinstance(one.node, refs.This)}


def _verbs(effect: Effect) -> set[type]:
    return {type(part) for part in walk(effect) if isinstance(part, Effect) and not part.composite}

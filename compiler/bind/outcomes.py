"""Which instruction "if you do" and "if they don't" ask about."""

from cardc.compiler.bind.antecedents import Antecedents, ambiguous
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_opponent
from cardc.compiler.problem import Problem
from cardc.dsl.ast import conditions, flow, refs
from cardc.dsl.ast.abilities import Triggered
from cardc.dsl.ast.base import Node, Ref, children, contains, span_of
from cardc.dsl.ast.verbs import Tap
from cardc.dsl.ast.zone_verbs import Discard, Exile, Move, Sacrifice
from cardc.dsl.diagnostics import Code

_MOVE_IT = 'put the "if" straight after the instruction that it asks about'


def bind_did(binder: Antecedents, did: conditions.Did) -> None:
    """It asks about the latest instruction, which must have been given to that player."""
    if (action := binder.action) is None:
        raise Problem(Code.OUT_OF_SCOPE, "there is no earlier instruction for this to be about")
    is_you = isinstance(did.player, refs.You)
    if isinstance(action, flow.UnlessPays) and is_you != isinstance(action.payer, refs.You):
        raise Problem(Code.AMBIGUOUS_PRONOUN, "this is not the player who may pay")
    if span_of(did.player) and binder.owner is not None:  # one that the grammar supplies follows its instruction
        _refuse_unclear(binder, binder.owner, did, action)
    binder.mean(did, binder.out.made.setdefault((id(action), "outcome"), Referent(action, "outcome")))


def _refuse_unclear(binder: Antecedents, body: Node, did: conditions.Did, action: Node) -> None:
    around, here = _way_to(action, body), _way_to(did, body)
    if not around or not here or any(isinstance(part, flow.KeywordAction) for part in here):
        return
    doer = action.payer if isinstance(action, flow.UnlessPays) else _doer(around)
    if _is_for_another(binder, did, doer):
        hint = f'write "if {"you" if isinstance(doer, refs.You) else "they"} do", or {_MOVE_IT}'
        spans = tuple(filter(None, [span_of(action)]))
        raise Problem(Code.NO_ANTECEDENT, "the instruction before this is for another player", hint, spans)
    ended = [part for part in around if not any(part is other for other in here)]
    if any(isinstance(part, flow.ForEach) for part in ended):
        hint = 'count what was done, as in "for each card drawn this way"'
        raise Problem(Code.AMBIGUOUS_PRONOUN, "this could be asked each time round, or once for all", hint)
    if beside := _also_asked_of(action, ended):
        raise _either(beside, action, 'offer both with "you may", or ask as in "if a card is discarded this way"')
    if isinstance(action, flow.UnlessPays) and _is_also_given_up(action):
        raise _either(action.effect, action.cost, 'make it an offer: "may pay ... If you do, ... If you don\'t, ..."')
    is_negated = isinstance(here[-1], conditions.Negated)
    if offer := _open_offer(binder, body, did, action, is_negated):
        raise _either(offer, action, _MOVE_IT)
    if consequence := _asked_already(binder, action, is_negated):
        raise _either(action, consequence, 'join what depends on one answer with "and", or ask with "this way"')
    if is_negated and isinstance(did.player, refs.You) and (test := _failed_test(binder, body, action, ended)):
        raise _either(test, action, 'spell it out, as in "if you control no Elves" or "if no card is drawn this way"')


def _also_asked_of(action: Node, ended: list[Node]) -> Node | None:
    """In "sacrifice a creature and discard a card. If you do", the question may well be about both."""
    steps = ended[-1].steps if ended and isinstance(ended[-1], flow.Steps) else ()
    return next((step for step in steps if step is not action and _can_fail(step) and _can_fail(action)), None)


def _is_also_given_up(unless: flow.UnlessPays) -> bool:
    """In "sacrifices a creature unless they pay 3 life", the player does one thing or the other."""
    if isinstance(unless.effect, flow.Does):
        return isinstance(unless.payer, refs.Pronoun | refs.Actor) and _can_fail(unless.effect.effect)
    return isinstance(unless.payer, refs.You) and _can_fail(unless.effect)


def _can_fail(effect: Node) -> bool:
    """It gives something up, which a player may not have."""
    return isinstance(effect, Sacrifice | Discard | flow.Pay) or (
        isinstance(effect, Exile | Move | Tap) and isinstance(effect.what, refs.Chosen)
    )


def _either(one: Node, other: Node, hint: str) -> Problem:
    candidates = [Referent(part, "outcome") for part in (one, other)]
    return ambiguous("this could ask about either of two things", candidates, hint)


def _way_to(inner: Node, outer: Node) -> list[Node]:
    """The nodes that hold `inner`, from `outer` inwards."""
    for child in children(outer):
        if child is inner:
            return [outer]
        if way := _way_to(inner, child):
            return [outer, *way]
    return []


def _doer(around: list[Node]) -> Ref:
    return next((part.subject for part in reversed(around) if isinstance(part, flow.Does)), refs.You())


def _is_for_another(binder: Antecedents, did: conditions.Did, doer: Ref) -> bool:
    """Whether the words of the question rule out the player who was to act."""
    asked = did.player
    if refs.sort_of(doer) != "player" or isinstance(asked, refs.Actor) or asked == doer:
        return False
    if isinstance(asked, refs.You):
        return not refs.is_plural(doer)
    if isinstance(doer, refs.You) or not isinstance(asked, refs.Pronoun | refs.Chosen):
        return True
    meant = binder.referent_of(doer)
    wants_opponent = asked.is_opponent if isinstance(asked, refs.Pronoun) else is_opponent(binder, asked)
    return wants_opponent and not is_opponent(binder, meant.node if meant else doer)


def _asked_already(binder: Antecedents, action: Node, is_negated: bool) -> Node | None:
    """What an earlier "if" that asks the very same question led to, which this one may be about."""
    outcome = binder.out.made.get((id(action), "outcome"))
    for part in binder.seen.values():
        if isinstance(part, flow.If) and isinstance(part.condition, conditions.Negated) == is_negated:
            question = conditions.negated(part.condition) if is_negated else part.condition
            if span_of(part.condition) and binder.out.meaning.get(id(question)) == [outcome]:
                return part.then
    return None


def _open_offer(binder: Antecedents, body: Node, did: conditions.Did, action: Node, is_negated: bool) -> Node | None:
    """An offer to the same player that a plain instruction has followed, and that may still want its answer."""
    offers = [part for part in binder.seen.values() if isinstance(part, flow.May) and id(part) in binder.outcomes]
    if isinstance(action, flow.May) or not offers or not (around := _way_to(offers[-1], body)):
        return None
    is_answered = (id(offers[-1]), "outcome") in binder.out.made and not is_negated
    return None if is_answered or _is_for_another(binder, did, _doer(around)) else offers[-1]


def _failed_test(binder: Antecedents, body: Node, action: Node, ended: list[Node]) -> Node | None:
    """A condition about you that the action depends on, so that "if you don't" may be its opposite."""
    tests: list[Node] = [part.condition for part in ended if isinstance(part, flow.If) and part.otherwise is None]
    if not isinstance(action, flow.May):  # "if you don't" plainly answers an offer that is always made (CR 603.4)
        triggers = [part for part in binder.seen.values() if isinstance(part, Triggered) and part.body is body]
        tests += [trigger.condition for trigger in triggers if trigger.condition]
    return next((test for test in reversed(tests) if contains(test, refs.You)), None)

"""Which earlier amount "that much", "that many" or "that damage" means."""

from cardc.compiler.bind.antecedents import Antecedents, ambiguous
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.problem import Problem, unsupported
from cardc.dsl.ast import amounts, events, flow, refs
from cardc.dsl.ast.base import Effect, EventPattern, Node, contains, walk
from cardc.dsl.ast.verbs import DealDamage, GainLife, LoseLife
from cardc.dsl.diagnostics import Code


def bind_that_much(binder: Antecedents, amount: amounts.ThatMuch) -> None:
    if amount.participle == "damage":
        binder.mean(amount, _that_damage(binder))
        return
    is_past_one = False
    for referent in reversed(binder.known):
        if amount.participle:
            is_meant = referent.origin == "number" and referent.word == amount.participle
        else:
            is_meant = referent.origin in ("number", "result") or (referent.origin == "role" and bool(referent.plural))
            if is_meant and referent.origin == "number" and referent.word != "event":
                is_restated = _is_printed_number(referent.node) or contains(referent.node, amounts.ThatMuch)
                if is_restated and any(r.word == "event" for r in binder.known):  # each "that much" is the event's
                    continue
                if any(r.origin == "number" and r is not referent for r in binder.known):
                    numbers = [r for r in binder.known if r.origin == "number"]
                    raise ambiguous("more than one earlier amount could be meant", numbers)
            if is_meant and referent.origin == "result" and amount in walk(referent.node):
                continue  # "draw that many cards and add that much": both are the same earlier number
            if is_meant and referent.origin == "result" and (is_past_one or _is_of_one(binder, referent)):
                is_past_one = True  # so it reaches back only to the event, or to life or damage
                continue
            if is_meant and referent.origin == "result" and not _is_counted(referent.node):
                raise unsupported('"that many" after this instruction')
        if is_meant and not amount.participle and (rival := _rival_amount(binder, referent)):
            hint = 'write the number, or name the amount, as in "the life you gained" or "that damage"'
            raise ambiguous("more than one earlier amount could be meant", [rival, referent], hint)
        if is_meant and referent.origin == "result" and _is_each_players_twice(referent.clause, binder.clause):
            hint = 'join the sentences with "then" for each player\'s own, or count "... this way" for the total'
            raise ambiguous("this could be each player's own amount, or the total", [referent], hint)
        if is_meant:
            binder.mean(amount, referent)
            return
    raise Problem(Code.NO_ANTECEDENT, "there is no earlier amount for this to mean")


def _is_each_players_twice(earlier: Node | None, now: Node | None) -> bool:
    subjects = [clause.subject if isinstance(clause, flow.Does) else None for clause in (earlier, now)]
    return earlier is not now and all(isinstance(one, refs.Each) and refs.sort_of(one) == "player" for one in subjects)


def _is_of_one(binder: Antecedents, result: Referent) -> bool:
    """One thing is no amount, unless several players each have one or it is "up to one"."""
    if result.plural or any(part is result.node for part in walk(binder.action_of_each or refs.You())):
        return False
    what = getattr(result.node, "what", None)
    if isinstance(what, refs.Chosen | refs.Target):
        return what.quantity.least == what.quantity.most == amounts.Num(1)
    return result.plural is False if what is None else not refs.is_plural(what)


def _that_damage(binder: Antecedents) -> Referent:
    """The damage that the ability is about or, if there is none, the damage that it has dealt."""
    numbers = [referent for referent in binder.known if referent.origin == "number"]
    for number in reversed(numbers):
        options = events.alternatives(number.node) if isinstance(number.node, EventPattern) else ()
        if options and all(isinstance(events.plain(one), events.DealsDamage) for one in options):
            return number
    dealt = [number for number in numbers if number.word in ("dealt", "either")]
    if len(dealt) > 1:
        raise ambiguous("more than one earlier amount could be meant", dealt)
    if not dealt:
        raise Problem(Code.NO_ANTECEDENT, "there is no earlier damage for this to mean")
    return dealt[0]


def _rival_amount(binder: Antecedents, latest: Referent) -> Referent | None:
    """An author would just repeat a printed number, and "that much" life or damage is seldom a number of cards."""
    is_printed = _is_printed_number(latest.node)
    is_mismatched = latest.origin == "result" and isinstance(binder.verb, GainLife | LoseLife | DealDamage)
    for earlier in reversed(binder.known[: binder.known.index(latest)]):
        if earlier.origin == "number" and (is_printed or is_mismatched):
            return earlier
        if is_printed and earlier.origin in ("role", "result") and _is_several(earlier):
            return earlier
    return None


def _is_several(things: Referent) -> bool:
    """Of a number that the text does not print."""
    if things.origin == "role":
        return bool(things.plural)
    what = getattr(things.node, "what", None)
    return (
        _is_counted(things.node) and what is not None and refs.is_plural(what) and not _is_printed_number(things.node)
    )


def _is_printed_number(action: Node) -> bool:
    if isinstance(what := getattr(action, "what", None), refs.Chosen):
        return isinstance(what.quantity.least, amounts.Num) and what.quantity.least == what.quantity.most
    if isinstance(action, DealDamage):
        return all(isinstance(part.amount, amounts.Num) for part in action.parts)
    return isinstance(action, Effect) and isinstance(getattr(action, "amount", None), amounts.Num)


def _is_counted(action: Node) -> bool:
    return isinstance(action, Effect) and (result := action.result()) is not None and result.counted

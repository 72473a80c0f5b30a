"""Preventing and redirecting damage."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cardc.dsl.ast import prevention as p
from cardc.dsl.ast.amounts import Arithmetic, Half, Num, ThatMuch
from cardc.dsl.ast.base import Amount, Continuous, Effect, Quality, Ref, walk
from cardc.dsl.ast.continuous import Affects, Restriction, Together
from cardc.dsl.ast.events import DealsDamage
from cardc.dsl.ast.flow import ForEach, Lasting, May, Reflexive, steps
from cardc.dsl.ast.prevention import Prevent, Redirect
from cardc.dsl.ast.qualities import Kind, all_of
from cardc.dsl.ast.refs import Each, Pronoun, Several, Target, is_plural
from cardc.dsl.ast.replacements import NewAmount, Replace
from cardc.dsl.ast.verbs import DealDamage, DivideDamage
from cardc.dsl.grammar.abilities import triggered
from cardc.dsl.grammar.actions.sentences import rewrite_last, scaled
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import AMOUNT, CLAUSE, CONTINUOUS, PER, QUALIFIER, RIDER, SENTENCE, VERB
from cardc.dsl.grammar.statics.continuous import RULE_CHANGE
from cardc.dsl.grammar.statics.replacements import DEALER, INSTEAD, MODIFICATION, Until

CHOSEN_SOURCE: Rule[Quality] = Rule("chosen_source")
CHOSEN_SOURCE.add("(a | an) <filter> of your choice")
CHOSEN_SOURCE.add("<chosen_source> <qualifier>", all_of)
DEALER.add("<chosen_source>", p.ChosenSource)
DEALER.add("<objects>")
DEALER.add("<doer>")


class Damage(NamedTuple):
    """The damage that an effect is about. Its parts are printed in any order."""

    combat: bool | None
    by: Ref | None = None
    to: Ref | None = None
    until: Until | None = None
    either_way: bool = False
    """ "Dealt to and dealt by"."""

    def replaced(self, effect: Effect) -> Continuous:
        received = Replace(DealsDamage(self.by, self.to, self.combat), None, effect)
        if not self.either_way:
            return received
        return Together((received, Replace(DealsDamage(self.to, None, self.combat), None, effect)))

    def for_a_time(self, effect: Effect) -> Effect:
        return Lasting(self.replaced(effect), self.until or "none printed")


WHICH: Rule[Damage] = Rule("which_damage")
WHICH.add("<damage> that would be dealt", lambda kind: Damage(*kind))
WHICH.add("<damage> [that] <dealer> would deal", lambda kind, by: Damage(kind[0], by))
WHICH.add("<which_damage> to <dealt_to>", lambda damage, to: None if damage.to else damage._replace(to=to))
WHICH.add("<which_damage> by <dealer>", lambda damage, by: None if damage.by else damage._replace(by=by))
WHICH.add("<which_damage> <duration>", lambda damage, until: None if damage.until else damage._replace(until=until))
WHICH.add(
    "<which_damage> to and dealt by <objects>",
    lambda damage, both: None if damage.by or damage.to else damage._replace(to=both, either_way=True),
)

HANDLING: Rule[tuple[Damage, Effect]] = Rule("damage_handling")
HANDLING.add("prevent all <which_damage>", lambda damage: (damage, Prevent()))
HANDLING.add("all <which_damage> is dealt to <ref> instead", lambda damage, to: (damage, Redirect(to)))
HANDLING.add(
    "double all <which_damage>", lambda damage: (damage, NewAmount("damage", Arithmetic(Num(2), "*", ThatMuch())))
)
CONTINUOUS.add("<damage_handling>", lambda what: None if what[0].until else what[0].replaced(what[1]))
VERB.add("<damage_handling>", lambda what: what[0].for_a_time(what[1]))


@VERB.phrase("prevent the next <count> <which_damage>")
def shield(amount: Amount, damage: Damage) -> Effect | None:
    """Each of several recipients has a shield of its own (CR 615.11), unless they are joined by "and/or"."""
    effect, to = Prevent(amount, shield=True), damage.to
    groups = to.parts if isinstance(to, Several) else (to,)
    if all(isinstance(group, Each) for group in groups):
        one_each = (damage._replace(to=Pronoun("any", False)).for_a_time(replace(effect)) for _ in groups)
        return steps(*(ForEach(group, one) for group, one in zip(groups, one_each, strict=True) if group))
    if damage.either_way or (isinstance(to, Target | Pronoun) and is_plural(to)):
        return None
    return damage.for_a_time(effect) if isinstance(damage.by, p.ChosenSource) or not isinstance(to, Several) else None


@CLAUSE.phrase("the next <count> <which_damage> is dealt to <ref> instead")
def redirecting_shield(amount: Amount, damage: Damage, to: Ref) -> Effect | None:
    return None if damage.either_way else damage.for_a_time(Redirect(to, amount))


VERB.add("prevent that damage", Prevent)
VERB.add("prevent <count> of that damage", Prevent)
VERB.add("prevent all but <count> of that damage", lambda left: Prevent(Arithmetic(ThatMuch(), "-", left)))
VERB.add("prevent half that damage , rounded up", lambda: Prevent(Half(ThatMuch(), True)))
VERB.add("prevent half that damage , rounded down", lambda: Prevent(Half(ThatMuch(), False)))
MODIFICATION.add(
    "(that damage is dealt | (it | that (source | creature | spell)) deals that damage) to <ref>", Redirect
)
INSTEAD.add("you may have that damage dealt to <ref> instead", lambda to: May(Redirect(to)))

AMOUNT.add("the [amount of] damage prevented this way", p.DamagePrevented)
PER.add("1 damage prevented this way", p.DamagePrevented)
SENTENCE.add("for each 1 damage prevented this way , <clause>", lambda effect: scaled(effect, p.DamagePrevented()))
SENTENCE.add("if damage [from <object>] is prevented this way , <sentence>", p.IfPrevented)
SENTENCE.add(
    "when damage is prevented this way , [if <condition> ,] <instructions>",
    lambda condition, body: p.IfPrevented(None, Reflexive(triggered(None, condition, body))),
)


@RIDER.phrase("<sentence>")
def about_prevented(effect: Effect) -> Callable[[Effect], Effect | None] | None:
    """A sentence about the prevented damage is part of the prevention effect, and waits for it (CR 615.5)."""
    if not any(isinstance(part, p.DamagePrevented | p.IfPrevented) for part in walk(effect)):
        return None

    def extend(part: Effect) -> Effect | None:
        if isinstance(part, Lasting) and isinstance(shielding := part.continuous, Replace):
            return replace(part, continuous=replace(shielding, effect=steps(shielding.effect, effect)))
        return None

    return lambda before: rewrite_last(before, extend)


def _unpreventable(kind: tuple[bool | None], by: Ref | None) -> Continuous | None:
    rule = {None: "UNPREVENTABLE", True: "UNPREVENTABLE_IN_COMBAT"}.get(kind[0])
    return Affects(by or Each(Kind("source")), (Restriction(rule),)) if rule else None


RULE_CHANGE.add("<damage> [that would be dealt by <objects>] can't be prevented", _unpreventable)


@RIDER.phrase("(the | that | this) damage can't be prevented")
def unpreventably() -> Callable[[Effect], Effect | None]:
    def wrap(part: Effect) -> Effect | None:
        return p.Unpreventably(part) if isinstance(part, DealDamage | DivideDamage) else None

    return lambda before: rewrite_last(before, wrap)


QUALIFIER.add("dealt damage this way", p.DamagedThisWay)

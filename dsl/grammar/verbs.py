"""Verbs about life, damage, counters, permanents and choices."""

from copy import copy
from dataclasses import replace

from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.amounts import CountersOn, Half, LifeOf, Num
from cardc.dsl.ast.base import Amount, Effect, Ref
from cardc.dsl.ast.flow import OneOf, steps
from cardc.dsl.ast.refs import Actor, Pronoun, Subject, This, is_plural
from cardc.dsl.grammar.kit import Rule, series
from cardc.dsl.grammar.rules import OBJECT_VERB, RIDER, VERB
from cardc.dsl.grammar.sentences import rewrite_last, with_verb

LIFE: Rule[Amount] = Rule("life")
LIFE.add("<count> life")
LIFE.add("life equal to <amount>")
LIFE.add("half (your | their) life , rounded up", lambda: Half(LifeOf(Actor()), True))
LIFE.add("half (your | their) life , rounded down", lambda: Half(LifeOf(Actor()), False))
VERB.add("gain(s) <life>", v.GainLife)
VERB.add("lose(s) <life>", v.LoseLife)
VERB.add("win(s) the game", lambda: v.EndGame(True))
VERB.add("lose(s) the game", lambda: v.EndGame(False))
VERB.add("take(s) an extra turn after this one", v.ExtraTurn)

DAMAGE_TO: Rule[v.DamageTo] = Rule("damage_to")
DAMAGE_TO.add("<count> damage to <recipients>", v.DamageTo)
DAMAGE_TO.add("damage equal to <amount> to <recipients>", v.DamageTo)
DAMAGE_TO.add("damage to <recipients> equal to <amount>", lambda to, amount: v.DamageTo(amount, to))
series("damage_parts", "damage_to", "and")
OBJECT_VERB.add("deal(s) <damage_parts>", lambda parts: v.DealDamage(Subject(), parts))
OBJECT_VERB.add("deal(s) <count> damage", lambda amount: v.DealDamage(Subject(), (v.DamageTo(amount, None),)))
OBJECT_VERB.add(
    "deal(s) <count> damage divided as you choose among <target>",
    lambda total, targets: v.DivideDamage(Subject(), total, targets),
)
RIDER.add(
    "excess damage is dealt to that creature's controller instead",
    lambda: lambda before: rewrite_last(before, _spilling_over),
)


def _spilling_over(effect: Effect) -> Effect | None:
    if isinstance(effect, v.DealDamage) and len(effect.parts) == 1:
        return replace(effect, excess_to_controller=True)
    return None


OBJECT_VERB.add("fight(s) <object>", lambda other: v.Fight(Subject(), other))

PLACING: Rule[Effect] = Rule("placing")
PLACING.add(
    "<counters_list> on <objects>",
    lambda counters, on: steps(*(v.PutCounters(some.amount, some.kind, on) for some in counters)),
)
PLACING.add("another <counter> on <objects>", lambda kind, on: v.PutCounters(Num(1), kind, on))
PLACING.add("a number of <counter> on <objects> equal to <amount>", lambda kind, on, n: v.PutCounters(n, kind, on))
PLACING.add("a number of <counter> equal to <amount> on <objects>", lambda kind, n, on: v.PutCounters(n, kind, on))
series("placings", "placing", "and")
VERB.add("put(s) <placings>", with_verb)
VERB.add("distribute <count> <counter> among <target>", lambda n, kind, among: v.DistributeCounters(kind, n, among))
VERB.add("remove(s) <count> <counter> from <objects>", v.RemoveCounters)
VERB.add("remove(s) all <counter> from <objects>", lambda kind, off: v.RemoveCounters(None, kind, off))
VERB.add("get(s) <count> <counter>", lambda amount, kind: v.PutCounters(amount, kind, Actor()))
VERB.add("get(s) <energy>", lambda amount: v.PutCounters(amount, "energy", Actor()))
VERB.add("proliferate", v.Proliferate)

ENERGY_SYMBOLS: Rule[int] = Rule("energy_symbols")
ENERGY_SYMBOLS.add("{e}", lambda: 1)
ENERGY_SYMBOLS.add("<energy_symbols> {e}", lambda before: before + 1)
ENERGY: Rule[Amount] = Rule("energy")
ENERGY.add("<energy_symbols>", Num)
ENERGY.add("<count> {e}")

VERB.add("tap(s) <objects>", v.Tap)
VERB.add("untap(s) <objects>", v.Untap)
VERB.add("tap or untap <objects>", lambda what: OneOf((v.Tap(what), v.Untap(what))))
VERB.add("regenerate <objects>", v.Regenerate)
VERB.add("transform <objects>", v.Transform)
VERB.add("attach <objects> to <ref>", v.Attach)
OBJECT_VERB.add(
    "(doesn't | don't) untap during (its controller's | their controller's | their controllers ') next untap step(s)",
    lambda: v.SkipUntap(Subject(), yours=False),
)
OBJECT_VERB.add("(doesn't | don't) untap during your next untap step", lambda: v.SkipUntap(Subject(), yours=True))
DESIGNATION: Rule[str] = Rule("designation")
DESIGNATION.words({word: word for word in ("monstrous", "renowned")})
OBJECT_VERB.add("become(s) <designation>", lambda word: v.Designate(Subject(), word))

VERB.add("choose(s) <recipients>", v.Choose)
VERB.add("choose(s) a color", lambda: v.ChooseWord("color"))
VERB.add("choose(s) a creature type", lambda: v.ChooseWord("creature type"))
VERB.add("choose(s) a basic land type", lambda: v.ChooseWord("basic land type"))


@VERB.phrase("double the number of <counter> on <object>")
def double_counters(kind: str, holder: Ref) -> Effect | None:
    """CR 701.10e. The holder is named twice, so it must be a phrase that picks nothing."""
    if isinstance(holder, This | Pronoun) and not is_plural(holder):
        return v.PutCounters(CountersOn(kind, copy(holder)), kind, holder)
    return None

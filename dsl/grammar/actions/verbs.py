"""Verbs about life, damage, counters, permanents and choices."""

from dataclasses import replace

from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.amounts import Half, LifeOf, Num, Tally, ThatMuch, times
from cardc.dsl.ast.base import Amount, Effect, Ref, walk
from cardc.dsl.ast.flow import Does, OneOf
from cardc.dsl.ast.refs import Actor, Several, Subject, is_plural
from cardc.dsl.grammar.actions.sentences import ACT, rewrite_last
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import CLAUSE, OBJECT_VERB, RIDER, VERB

LIFE: Rule[Amount] = Rule("life")
LIFE.add("<count> life")
LIFE.add("life equal to <amount>")
LIFE.add("half (your | their) life , rounded up", lambda: Half(LifeOf(Actor()), True))
LIFE.add("half (your | their) life , rounded down", lambda: Half(LifeOf(Actor()), False))
VERB.add("gain(s) <life>", v.GainLife)
VERB.add("lose(s) <life>", v.LoseLife)
VERB.add("exchange(s) life totals with <player>", lambda other: v.ExchangeLife(Several((Actor(), other))))
CLAUSE.add("<player> exchange life totals", lambda both: v.ExchangeLife(both) if is_plural(both) else None)
ACT.add("have <player> exchange life totals", lambda both: v.ExchangeLife(both) if is_plural(both) else None)
VERB.add("double <whose> life total", lambda player: Does(player, v.SetLife(times(Num(2), LifeOf(Actor())))))


@CLAUSE.phrase("<whose> life total becomes <count>", "<whose> life total becomes [equal to] <amount>")
def set_life(player: Ref, total: Amount) -> Effect | None:
    """Players are handled in turn, so a total that one's change could alter is only read for a single player."""
    reads_life = any(isinstance(part, LifeOf | Tally) for part in walk(total))
    return None if reads_life and is_plural(player) else Does(player, v.SetLife(total))


VERB.add("win(s) the game", lambda: v.EndGame(True))
VERB.add("lose(s) the game", lambda: v.EndGame(False))
VERB.add("take(s) an extra turn after this one", v.ExtraTurn)

DAMAGE_TO: Rule[v.DamageTo] = Rule("damage_to")
DAMAGE_TO.add("<count> damage to <recipients>", v.DamageTo)
DAMAGE_TO.add("damage equal to <amount> to <recipients>", v.DamageTo)
DAMAGE_TO.add("damage to <recipients> equal to <amount>", lambda to, amount: v.DamageTo(amount, to))
DAMAGE_TO.add("(<count> additional | an additional <count>) damage to <recipients>", v.DamageTo)
DAMAGE_TO.add("that amount of damage to <recipients>", lambda to: v.DamageTo(ThatMuch(), to))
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


OBJECT_VERB.add(
    "deal damage equal to their <stat> to <recipients>", lambda stat, to: v.DealOwnDamage(Subject(), stat, to)
)
OBJECT_VERB.add(
    "deal(s) damage equal to <amount> divided as you choose among <target>",
    lambda total, targets: v.DivideDamage(Subject(), total, targets),
)
OBJECT_VERB.add("fight each other", lambda: v.Fight(Subject(), None))
OBJECT_VERB.add("fight(s) <object>", lambda other: v.Fight(Subject(), other))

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
VERB.add("attach(es) <objects> to <ref>", v.Attach)
OBJECT_VERB.add(
    "(doesn't | don't) untap during (its controller's | their controller's | their controllers ') next untap step(s)",
    lambda: v.SkipUntap(Subject(), yours=False),
)
OBJECT_VERB.add("(doesn't | don't) untap during your next untap step", lambda: v.SkipUntap(Subject(), yours=True))
DESIGNATION: Rule[str] = Rule("designation")
DESIGNATION.words({word: word for word in ("monstrous", "renowned")})
OBJECT_VERB.add("become(s) <designation>", lambda word: v.Designate(Subject(), word))

"""Numbers, and phrases that measure the game."""

from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Arithmetic, Num
from cardc.dsl.ast.base import Amount, EventPattern, Ref
from cardc.dsl.ast.events import Casts, ChangesLife, DealsDamage, Enters, Leaves, PlayerMoves
from cardc.dsl.ast.refs import Chosen, Each
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.rules import AMOUNT, COUNT, PER

COUNT.add("<number>", Num)
COUNT.add("(a | an)", lambda: Num(1))
COUNT.add("x", a.Variable)
COUNT.add("that (much | many)", a.ThatMuch)
COUNT.add("(twice | double) <count>", lambda amount: Arithmetic(Num(2), "*", amount))
COUNT.add("<count> times <count>", lambda factor, amount: Arithmetic(factor, "*", amount))
COUNT.add("<count> plus <number>", lambda amount, more: Arithmetic(amount, "+", Num(more)))

AMOUNT.add("<!article> <count>")
ARTICLE: Rule[bool] = Rule("article")
ARTICLE.words({"a": True, "an": True})
AMOUNT.add("the [total] number of <per>")
AMOUNT.add("<its> <stat>", lambda what, stat: a.StatOf(stat, what))
AMOUNT.add("the [total] <stat> of <object>", a.StatOf)
AMOUNT.add("the (greatest | highest) <stat> among <object>", lambda stat, group: a.StatOf(stat, group, "greatest"))
AMOUNT.add("<whose> life total", a.LifeOf)
AMOUNT.add("<whose> devotion to <colors>", a.Devotion)
AMOUNT.add("the (damage dealt | amount of damage dealt) this way", lambda: a.ThatMuch("dealt"))
AMOUNT.add("the (life lost | amount of life lost | total life lost) this way", lambda: a.ThatMuch("lost"))
AMOUNT.add("(that damage | that number | that amount)", a.ThatMuch)
AMOUNT.add("the [amount of] life <player> ['ve | has | have] gained this turn", lambda p: life_changed(p, True))
AMOUNT.add("the [amount of] life <player> ['ve | has | have] lost this turn", lambda p: life_changed(p, False))
AMOUNT.add("twice <amount>", lambda amount: Arithmetic(Num(2), "*", amount))
AMOUNT.add("<number> times <amount>", lambda factor, amount: Arithmetic(Num(factor), "*", amount))
AMOUNT.add("<amount> plus <amount>", lambda left, right: Arithmetic(left, "+", right))
AMOUNT.add("<amount> minus <amount>", lambda left, right: Arithmetic(left, "-", right))
AMOUNT.add("half <amount> [,] rounded up", lambda amount: a.Half(amount, True))
AMOUNT.add("half <amount> [,] rounded down", lambda amount: a.Half(amount, False))


def life_changed(player: Ref, gain: bool) -> Amount:
    return a.Tally(ChangesLife(player, gain), summed=True)


PER.add("<group_filter>", lambda what: a.CountOf(Each(what)))
PER.add("opponent(s) you have", lambda: a.CountOf(Each(q.Kind("opponent"))))
PER.add("<counter> on <object>", a.CountersOn)
PER.add("counter(s) on <object>", lambda holders: a.CountersOn(None, holders))
PER.add("<counter> <player> (has | have)", a.CountersOn)
PER.add("card type(s) among <object>", lambda group: a.KindsAmong("card types", group))
PER.add("basic land type(s) among <object>", lambda group: a.KindsAmong("basic land types", group))
PER.add("color(s) among <object>", lambda group: a.KindsAmong("colors", group))
PER.add("time(s) <object> was kicked", lambda spell: a.TimesPaid("kicker", spell))
PER.add(
    "<filter> that <object_event> this turn",
    lambda what, event: (found := event(Chosen(what, a.exactly(1)))) and _tally_of_objects(found),
)
PER.add(
    "<filter> <player> ('ve | has | have) <moving> this turn",
    lambda what, player, how: a.Tally(PlayerMoves(player, how, Chosen(what, a.exactly(1)))),
)
PER.add(
    "<filter> <player> ('ve | has | have) cast this turn",
    lambda what, player: a.Tally(Casts(player, Chosen(what, a.exactly(1)))),
)
PER.add("1 life <player> ['ve | has | have] gained this turn", lambda player: life_changed(player, True))
PER.add("1 life <player> ['ve | has | have] lost this turn", lambda player: life_changed(player, False))
AMOUNT.add(
    "the [total] damage dealt to <player> this turn", lambda to: a.Tally(DealsDamage(None, to, None), summed=True)
)


def _tally_of_objects(event: EventPattern) -> Amount | None:
    """Counting events counts objects only if no object can be in two of them (CR 400.7)."""
    return a.Tally(event) if isinstance(event, Enters | Leaves) else None

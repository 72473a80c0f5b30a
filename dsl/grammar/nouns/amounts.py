"""Numbers, and phrases that measure the game."""

from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Arithmetic, Num
from cardc.dsl.ast.history import counted_wherever
from cardc.dsl.ast.refs import Each
from cardc.dsl.grammar.phrases import Rule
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
# "Each creature's power" is no one number.
AMOUNT.add("<its> <stat>", lambda what, stat: None if isinstance(what, Each) else a.StatOf(stat, what))
AMOUNT.add("the [total] <stat> of <group>", a.StatOf)
AMOUNT.add("<whose> life total", a.LifeOf)
AMOUNT.add("<whose> devotion to <colors>", a.Devotion)
AMOUNT.add("the (damage dealt | amount of damage dealt) this way", lambda: a.ThatMuch("dealt"))
AMOUNT.add("the (life lost | amount of life lost | total life lost) this way", lambda: a.ThatMuch("lost"))
AMOUNT.add("(that number | that amount)", a.ThatMuch)
AMOUNT.add("that damage", lambda: a.ThatMuch("damage"))
AMOUNT.add("the [amount of] life (you | they) gained", lambda: a.EventAmount("gained"))
AMOUNT.add("the [amount of] life (you | they) lost", lambda: a.EventAmount("lost"))
AMOUNT.add("the [amount of] damage [dealt]", lambda: a.EventAmount("dealt"))
AMOUNT.add("(your | their) starting life total", a.StartingLife)
AMOUNT.add("<its> loyalty", lambda what: a.CountersOn("loyalty", what))
AMOUNT.add("the amount of {e} <player> (has | have)", lambda player: a.CountersOn("energy", player))
AMOUNT.add("twice <amount>", lambda amount: Arithmetic(Num(2), "*", amount))
AMOUNT.add("<number> times <amount>", lambda factor, amount: Arithmetic(Num(factor), "*", amount))
AMOUNT.add("<amount> plus <amount>", lambda left, right: Arithmetic(left, "+", right))
AMOUNT.add("<amount> minus <amount>", lambda left, right: Arithmetic(left, "-", right))
AMOUNT.add("half <amount> [,] rounded up", lambda amount: a.Half(amount, True))
AMOUNT.add("half <amount> [,] rounded down", lambda amount: a.Half(amount, False))

PER.add("<group_filter>", counted_wherever)
PER.add("opponent(s) you have", lambda: a.CountOf(Each(q.Kind("opponent"))))
PER.add("<counter> (on | among) <object>", a.CountersOn)
PER.add("counter(s) (on | among) <object>", lambda holders: a.CountersOn(None, holders))
PER.add("<counter> <player> have", a.CountersOn)
PER.add("<counter> <player> has", lambda kind, who: None if isinstance(who, Each) else a.CountersOn(kind, who))
PER.add("time(s) <object> was kicked", lambda spell: a.TimesPaid("kicker", spell))
PER.add("<counter> <object> had on it", a.CountersOn)
PER.add("counter(s) <object> had on it", lambda holder: a.CountersOn(None, holder))
PER.add("creature(s) in <whose> party", a.Party)
PER.add("<color> mana symbol(s) in the mana cost(s) of <object>", a.ManaSymbols)
PER.add("<color> mana symbol(s) in <its> mana cost(s)", a.ManaSymbols)
PER.add("1 life (you | they) gained", lambda: a.EventAmount("gained"))
PER.add("1 life (you | they) lost", lambda: a.EventAmount("lost"))
PER.add("<per> beyond the first", a.beyond_the_first)
PER.add("<per> and (for each | each) <per> <!predicate>", lambda one, other: Arithmetic(one, "+", other))
AMOUNT.add("<amount> , to a maximum of <number>", lambda amount, most: a.Least(amount, Num(most)))
PER.add("<per> , to a maximum of <number>", lambda amount, most: a.Least(amount, Num(most)))
AMOUNT.add("<amount> or <amount> , whichever is greater", a.Greatest)

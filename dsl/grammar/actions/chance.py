"""Coins, dice and clashes."""

from cardc.dsl.ast import chance as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import Instructions
from cardc.dsl.ast.amounts import Arithmetic, Num, ThatMuch
from cardc.dsl.ast.conditions import Compare
from cardc.dsl.ast.events import TakesAction
from cardc.dsl.ast.flow import Steps
from cardc.dsl.ast.refs import Defending, Each
from cardc.dsl.grammar.actions.sentences import INSTRUCTIONS, in_order
from cardc.dsl.grammar.phrases import Match, Rule, Text
from cardc.dsl.grammar.rules import AMOUNT, CONDITION, PER, PLAYER_EVENT, VERB

VERB.add("flip a coin", c.FlipCoin)
CONDITION.add("you win the flip", lambda: c.Outcome(ThatMuch("flip"), "WON"))
CONDITION.add("you lose the flip", lambda: c.Outcome(ThatMuch("flip"), "LOST"))
PLAYER_EVENT.add("win(s) a coin flip", lambda: lambda player: TakesAction(player, "win a coin flip"))
PLAYER_EVENT.add("lose(s) a coin flip", lambda: lambda player: TakesAction(player, "lose a coin flip"))

# Whether the flips are won or only land heads shows in how the text goes on (CR 705.2).
CALLED: Rule[bool] = Rule("coins_called")


@CALLED.reader("coin", "coins")
def read_coins(text: Text, at: int) -> Match:
    return at + len(text.word(at)) + 1, " up heads " not in text[at:]


VERB.add(
    "flip <count> <coins_called>",
    lambda n, called: None if n == Num(1) and called else c.FlipCoins(n, called),
    wins=True,
)
VERB.add("flip a coin until you lose a flip", lambda: c.FlipCoins(None))
PER.add("flip(s) you (win | won)", lambda: ThatMuch("wins"))
PER.add("coin(s) that (comes | came) up heads", lambda: ThatMuch("heads"))
CONDITION.add("(it | the coin) comes up heads", lambda: Compare(ThatMuch("heads"), "==", Num(1)))
CONDITION.add(
    "(it comes | the coin comes | both coins come) up tails", lambda: Compare(ThatMuch("heads"), "==", Num(0))
)
CONDITION.add("both coins come up heads", lambda: Compare(ThatMuch("heads"), "==", Num(2)))

VERB.add("clash with an opponent", lambda: c.Clash(Each(q.Kind("opponent"))))
VERB.add("clash with defending player", lambda: c.Clash(Defending()))
CONDITION.add("you win <&comma>", lambda: c.Outcome(ThatMuch("contest"), "WON"))
PLAYER_EVENT.add("clash(es)", lambda: lambda player: TakesAction(player, "clash"))
PLAYER_EVENT.add("(win(s) a clash | clash and win)", lambda: lambda player: TakesAction(player, "win a clash"))

DIE: Rule[int] = Rule("die")
DIE.words({f"d{sides}": sides for sides in (4, 6, 8, 10, 12, 20, 100)})
DIE.words({"four-sided die": 4, "six-sided die": 6, "twenty-sided die": 20})
VERB.add("roll a <die> [and add <amount>]", c.RollDie)
VERB.add("roll a <die> and subtract <amount>", lambda sides, less: c.RollDie(sides, Arithmetic(Num(-1), "*", less)))
AMOUNT.add("(the result | that result)", lambda: ThatMuch("roll"))
# Every instruction that compiles rolls one die at a time.
PLAYER_EVENT.add("roll(s) (a die | one or more dice)", lambda: c.Rolls)
PLAYER_EVENT.add("roll(s) a <number>", lambda result: lambda player: c.Rolls(player, (result, result)))
PLAYER_EVENT.add("roll(s) a <number> or higher", lambda least: lambda player: c.Rolls(player, (least, None)))

BAR: Rule[bool] = Rule("bar")
BAR.words({"|": True})
RESULTS: Rule[tuple[int | None, int | None]] = Rule("results")
RESULTS.add("<number>", lambda result: (result, result))
RESULTS.add("<number> — <number>", lambda least, most: (least, most))
RESULTS.add("<number> +", lambda least: (least, None))
RESULTS.add("<number> or less", lambda most: (None, most))


ROW: Rule[c.ResultRow] = Rule("result_row")
ROW.add(
    "<results> <bar> <sentences>",
    lambda results, _, sentences: c.ResultRow(results[0], results[1], in_order(sentences)),
)
ROWS: Rule[tuple[c.ResultRow, ...]] = Rule("result_rows")
ROWS.add("<result_row>", lambda row: (row,))
ROWS.add("<result_rows> . <result_row>", lambda before, row: (*before, row))
INSTRUCTIONS.add(
    "<sentences> . <result_rows>",
    lambda before, rows: Instructions(Steps((*before, c.ResultTable(ThatMuch("roll"), rows)))),
)

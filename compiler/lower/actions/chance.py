"""Coins, dice and clashes."""

from cardc.compiler.lower.actions.doing import act, call_by, instruct, plain_verb
from cardc.compiler.lower.events.patterns import Pattern, party
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.python.building import number
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import NONE, Expr, Infix, Name
from cardc.dsl.ast import chance as c

plain_verb(c.FlipCoin, "flip_coin", acted=True)
emits(c.Clash)(lambda effect, s: act(effect, s, call_by("clash", s, s.ref(effect.opponents).many)))
emits(c.Outcome)(lambda test, s: Infix(s.code(test.of), "==", Name(test.outcome)))
emits(c.Rolls)(lambda ev, s: Pattern("DieRoll", (_within(party("amount", s), *ev.results) if ev.results else None,)))


@emits(c.RollDie)
def emit_roll_die(effect: c.RollDie, scope: Scope) -> None:
    modifier = effect.modifier and scope.code(effect.modifier)
    act(effect, scope, call_by("roll_die", scope, number(effect.sides), modifier=modifier))


def _within(result: Expr, least: int | None, most: int | None) -> Expr:
    if least is None or most is None:
        return Infix(result, "<=" if least is None else ">=", number(least or most or 0))
    return py("$0 == $1" if least == most else "$1 <= $0 <= $2", result, number(least), number(most))


@emits(c.ResultTable)
def emit_result_table(table: c.ResultTable, scope: Scope) -> None:
    for row in table.rows:
        scope.emit(row, scope.code(table.roll))


@emits(c.ResultRow)
def emit_result_row(row: c.ResultRow, scope: Scope, roll: Expr) -> None:
    with scope.when(_within(roll, row.least, row.most)):
        instruct(row.effect, scope)


@emits(c.FlipCoins)
def emit_flip_coins(effect: c.FlipCoins, scope: Scope) -> None:
    coins = NONE if effect.count is None else scope.code(effect.count)
    act(effect, scope, call_by("flip_coins" if effect.called else "count_heads", scope, coins))

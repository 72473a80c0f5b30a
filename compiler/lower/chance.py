"""Coins, dice and clashes."""

from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.flow import act, instruct
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.verbs import plain_verb
from cardc.compiler.python.spelling import call
from cardc.dsl.ast import chance as c

plain_verb(c.FlipCoin, "flip_coin", acted=True)
emits(c.Clash)(lambda effect, s: act(effect, s, call("clash", "ctx", s.actor.code, s.ref(effect.opponents).many)))
emits(c.Outcome)(lambda test, s: f"{s.code(test.of)} == {test.outcome}")
emits(c.Rolls)(lambda event, s: Pattern("DieRoll", (_within("event.amount", *event.results) if event.results else "",)))


@emits(c.RollDie)
def emit_roll_die(effect: c.RollDie, scope: Scope) -> None:
    modifier = effect.modifier and scope.code(effect.modifier)
    act(effect, scope, call("roll_die", "ctx", scope.actor.code, str(effect.sides), modifier=modifier))


def _within(result: str, least: int | None, most: int | None) -> str:
    if least is None or most is None:
        return f"{result} <= {most}" if least is None else f"{result} >= {least}"
    return f"{result} == {least}" if least == most else f"{least} <= {result} <= {most}"


@emits(c.ResultTable)
def emit_result_table(table: c.ResultTable, scope: Scope) -> None:
    for row in table.rows:
        scope.emit(row, scope.code(table.roll))


@emits(c.ResultRow)
def emit_result_row(row: c.ResultRow, scope: Scope, roll: str) -> None:
    with scope.block(f"if {_within(roll, row.least, row.most)}:"):
        instruct(row.effect, scope)


@emits(c.FlipCoins)
def emit_flip_coins(effect: c.FlipCoins, scope: Scope) -> None:
    count = "None" if effect.count is None else scope.code(effect.count)
    act(effect, scope, call("flip_coins" if effect.called else "count_heads", "ctx", scope.actor.code, count))

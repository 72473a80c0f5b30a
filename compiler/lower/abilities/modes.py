"""Modal spells and abilities (CR 700.2)."""

from functools import partial

from cardc.compiler import ir
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Argument, call, lazily, number, string, tuple_of
from cardc.compiler.python.tree import Conditional, Expr, Literal
from cardc.dsl.ast.abilities import Activated, Modal, ModeCount, Spell
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Node
from cardc.dsl.ast.refs import sort_of


def _count(body: Modal, scope: Scope, which: str) -> Expr:
    def spelled(amount: Amount | None) -> Expr:
        return number(len(body.modes)) if amount is None else scope.code(amount)

    code = spelled(getattr(body.count, which))
    if body.instead is not None and (other := spelled(getattr(body.instead.count, which))) != code:
        code = Conditional(other, scope.code(body.instead.condition), code)
    return code if isinstance(code, Literal) else lazily(code)


def _mode(mode: Node, scope: Scope, *costs: Expr, **fields: Argument) -> Expr:
    return scope.code(mode, None, partial(call, "mode", string(scope.quote(mode, scope.text)), *costs, **fields))


@emits(Modal)
def emit_modal(body: Modal, scope: Scope) -> Expr:
    if body.costs and scope.kind is not Spell:
        raise unsupported("modes with costs on an ability")
    if body.random and scope.kind in (Spell, Activated):
        raise unsupported("a random mode on something that can be taken back")
    if body.repeats and body.count.most is None:
        raise unsupported("any number of modes that can each be chosen again")
    modes = []
    for index, mode in enumerate(body.modes):
        assert isinstance(mode, ir.Instructions)
        players = [slot for slot in mode.targets if sort_of(slot.phrase) != "object"]
        if body.apart and (players != [*mode.targets[:1]] or not players or players[0].phrase.quantity.most != Num(1)):
            raise unsupported("this mode as one that targets a player")
        costs = scope.but(x=None).emit(body.costs[index]) if body.costs else []
        modes.append(_mode(mode, scope, *costs, weight=body.weights[index] if body.weights else None, apart=body.apart))
    return call(
        "Modes",
        tuple_of(modes),
        least=_count(body, scope.expression(), "least"),
        most=_count(body, scope.expression(), "most"),
        repeats=body.repeats,
        fresh=bool(body.fresh),
        only_this_turn=body.fresh == "this turn",
        random=body.random,
        optional=body.optional,
        after=body.after and _mode(body.after, scope),
    )


reads(ModeCount)

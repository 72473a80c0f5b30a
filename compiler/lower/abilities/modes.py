"""Modal spells and abilities (CR 700.2)."""

from cardc.compiler import ir
from cardc.compiler.lower.costs.costs import costs_of
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, call, lazily, number, tuple_of
from cardc.compiler.python.tree import Conditional, Expr, Literal
from cardc.dsl.ast.abilities import Modal, ModeCount
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount
from cardc.dsl.ast.refs import sort_of


def _count(body: Modal, scope: Scope, which: str) -> Expr:
    def spelled(amount: Amount | None) -> Expr:
        return number(len(body.modes)) if amount is None else scope.code(amount)

    code = spelled(getattr(body.count, which))
    if body.instead is not None and (other := spelled(getattr(body.instead.count, which))) != code:
        code = Conditional(other, scope.code(body.instead.condition), code)
    return code if isinstance(code, Literal) else lazily(code)


@emits(Modal)
def emit_modal(body: Modal, scope: Scope) -> Expr:
    if body.costs and scope.stem != "spell":
        raise unsupported("modes with costs on an ability")
    if body.random and scope.stem in ("spell", "activated"):
        raise unsupported("a random mode on something that can be taken back")
    if body.repeats and body.count.most is None:
        raise unsupported("any number of modes that can each be chosen again")
    modes = []
    for index, mode in enumerate(body.modes):
        assert isinstance(mode, ir.Instructions)
        players = [slot for slot in mode.targets if sort_of(slot.phrase) != "object"]
        if body.apart and (players != [*mode.targets[:1]] or not players or players[0].phrase.quantity.most != Num(1)):
            raise unsupported("this mode as one that targets a player")
        fields: Fields = {
            "costs": costs_of(body.costs[index], scope.but(x=None)) if body.costs else None,
            "weight": body.weights[index] if body.weights else None,
            "apart": body.apart,
        }
        modes.append(scope.code(mode, None, fields))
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
        after=body.after and scope.code(body.after, None, {}),
    )


reads(ModeCount)

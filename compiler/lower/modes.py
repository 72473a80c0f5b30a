"""Modal spells and abilities (CR 700.2)."""

from cardc.compiler import ir
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, tuple_of
from cardc.dsl.ast.abilities import Modal, ModeCount
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount
from cardc.dsl.ast.refs import sort_of


def _count(body: Modal, scope: Scope, which: str) -> str:
    def spelled(amount: Amount | None) -> str:
        return str(len(body.modes)) if amount is None else scope.code(amount)

    code = spelled(getattr(body.count, which))
    if body.instead is not None and (other := spelled(getattr(body.instead.count, which))) != code:
        code = f"{other} if {scope.code(body.instead.condition)} else {code}"
    return code if code.isdigit() else f"lambda ctx: {code}"


@emits(Modal)
def emit_modal(body: Modal, scope: Scope) -> str:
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
        fields = {
            "costs": tuple_of(scope.but(x=None).emit(body.costs[index])) if body.costs else None,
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

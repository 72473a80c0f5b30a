"""Setting a life total."""

from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Effect, Ref
from cardc.dsl.ast.flow import Does
from cardc.dsl.ast.life_totals import SetLife
from cardc.dsl.ast.refs import You
from cardc.dsl.grammar.rules import CLAUSE


@CLAUSE.phrase("<whose> life total becomes <count>", "<whose> life total becomes [equal to] <amount>")
def set_life(player: Ref, total: Amount) -> Effect | None:
    """Players are handled in turn, so a total that one's change could alter is only read for a single player."""
    return Does(player, SetLife(total)) if isinstance(total, Num) or isinstance(player, You) else None

"""Modal spells and abilities (CR 700.2)."""

from dataclasses import replace

from cardc.dsl.ast.abilities import Instructions, Modal, ModeCount
from cardc.dsl.ast.amounts import Num, Quantity, Variable, exactly
from cardc.dsl.ast.base import Condition
from cardc.dsl.ast.flow import Cost
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import BODY

HOW_MANY: Rule[Quantity] = Rule("mode_count")
HOW_MANY.add("<number>", exactly)
HOW_MANY.add("x", lambda: exactly(Variable()))
HOW_MANY.add("up to <count>", lambda most: Quantity(Num(0), most))
HOW_MANY.add("up to x , where x is <amount>", lambda most: Quantity(Num(0), most))
HOW_MANY.add("one or both", lambda: Quantity(Num(1), Num(2)))
HOW_MANY.add("one or more", lambda: Quantity(Num(1), None))
HOW_MANY.add("any number", lambda: Quantity(Num(0), None))
HOW_MANY.add("both", lambda: exactly(2))

HEADER: Rule[Modal] = Rule("mode_header")  # it has no modes yet
HEADER.add("[?you may] choose <mode_count>", lambda optional, count: Modal(count, (), optional=optional))
HEADER.add("<mode_header> at random", lambda modal: replace(modal, random=True))
HEADER.add(
    "<mode_header> that hasn't been chosen [?this turn]",
    lambda modal, this_turn: replace(modal, fresh="this turn" if this_turn else "ever"),
)
HEADER.add("<mode_header> . you may choose the same mode more than once", lambda modal: replace(modal, repeats=True))
HEADER.add("<mode_header> . each mode must target a different player", lambda modal: replace(modal, apart=True))


@HEADER.phrase("<mode_header> . if <condition> [as you cast this spell] , [?you may] choose <mode_count> instead")
def otherwise_counted(modal: Modal, condition: Condition, optional: bool, count: Quantity) -> Modal | None:
    count = Quantity(modal.count.least, count.most) if optional else count
    return None if modal.instead else replace(modal, instead=ModeCount(condition, count))


MODES: Rule[tuple[Instructions, ...]] = Rule("modes")
MODES.add("• <instructions>", lambda mode: (mode,))
MODES.add("<modes> [.] • <instructions>", lambda before, mode: (*before, mode))

Priced = tuple[tuple[Cost, Instructions], ...]
PRICED: Rule[Priced] = Rule("priced_modes")  # CR 700.2h
PRICED.add("• <cost> — <instructions>", lambda cost, mode: ((cost, mode),))
PRICED.add("<priced_modes> [.] • <cost> — <instructions>", lambda before, cost, mode: (*before, (cost, mode)))

PAWS: Rule[int] = Rule("paws")  # CR 700.2i
PAWS.add("{p}", lambda: 1)
PAWS.add("<paws> {p}", lambda before: before + 1)
Weighed = tuple[tuple[int, Instructions], ...]
WEIGHED: Rule[Weighed] = Rule("weighed_modes")
WEIGHED.add("<paws> — <instructions>", lambda weight, mode: ((weight, mode),))
WEIGHED.add("<weighed_modes> [.] <paws> — <instructions>", lambda before, weight, mode: (*before, (weight, mode)))


def _priced(count: Quantity, modes: Priced) -> Modal:
    return Modal(count, tuple(mode for _, mode in modes), costs=tuple(cost for cost, _ in modes))


MODAL: Rule[Modal] = Rule("modal")
MODAL.add("<mode_header> (— | .) <modes>", lambda modal, modes: replace(modal, modes=modes))
MODAL.add("spree <priced_modes>", lambda modes: _priced(Quantity(Num(1), None), modes))  # CR 702.172a
MODAL.add("tiered <priced_modes>", lambda modes: _priced(exactly(1), modes))  # CR 702.183a
MODAL.add(
    "<modal> [.] ¶ [then] <instructions>", lambda modal, after: None if modal.after else replace(modal, after=after)
)
BODY.add("<modal>")


@MODAL.phrase(
    "choose up to <number> {p} worth of modes . [?you may choose the same mode more than once .] <weighed_modes>"
)
def worth_of_modes(most: int, repeats: bool, modes: Weighed) -> Modal:
    weights = tuple(weight for weight, _ in modes)
    return Modal(Quantity(Num(0), Num(most)), tuple(mode for _, mode in modes), repeats, weights=weights)

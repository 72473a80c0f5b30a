"""Commanders and partners."""

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Num, exactly
from cardc.dsl.ast.base import Quality
from cardc.dsl.ast.commander import CommanderCasts, CopiesAllowed, MayBeCommander, Partner
from cardc.dsl.ast.refs import Chosen, You
from cardc.dsl.grammar.conditions import controls
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import ABILITY, AMOUNT, CONDITION, KEYWORD, NOUN, PER, REF


def _yours() -> Quality:
    return q.all_of(q.Status("commander"), q.OwnedBy(You()))


NOUN.add("commander(s)", lambda: q.Status("commander"))
REF.add(
    "your commander <&object_event>", lambda: Chosen(_yours(), exactly(1))
)  # elsewhere it may be in any zone (CR 903.3e)
CONDITION.add("you control your commander", lambda: controls(You(), (">=", Num(1)), _yours()))
PER.add("time you 've cast (your | a) commander from the command zone this game", CommanderCasts)
AMOUNT.add("the number of times you 've cast (your | a) commander from the command zone this game", CommanderCasts)

PARTNER_GROUP: Rule[str] = Rule("partner_group")
PARTNER_GROUP.words({name: name for name in ("character select", "father & son", "friends forever", "survivors")})
KEYWORD.add("partner [— <partner_group>]", lambda group: Partner("partner", group or ""))  # CR 702.124h, i
KEYWORD.add("friends forever", lambda: Partner("partner", "friends forever"))
KEYWORD.add("choose a background", lambda: Partner("choose a background"))
KEYWORD.add("doctor 's companion", lambda: Partner("doctor's companion"))
ABILITY.add("~ is the partner of <name>", lambda name: Partner("partner with", name))
ABILITY.add("~ can be your commander", MayBeCommander)
ABILITY.add("a deck can have any number of cards named ~", CopiesAllowed)
ABILITY.add("a deck can have up to <number> cards named ~", CopiesAllowed)

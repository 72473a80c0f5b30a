"""The condition that echo is declared with."""

from cardc.dsl.ast.tenure import NewSinceLastUpkeep
from cardc.dsl.grammar.rules import CONDITION

CONDITION.add("you gained control of this permanent after your previous upkeep began", NewSinceLastUpkeep)

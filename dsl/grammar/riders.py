"""What buyback and toxic are declared with."""

from cardc.dsl.ast.riders import Poisons, ReturnsOnResolving
from cardc.dsl.grammar.rules import ABILITY, CARD_ABILITY

CARD_ABILITY.add("if <condition> , this spell goes to its owner's hand once it has resolved", ReturnsOnResolving)
ABILITY.add("combat damage from this creature also gives a player <amount> poison counters", Poisons)

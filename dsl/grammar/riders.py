"""What toxic is declared with."""

from cardc.dsl.ast.riders import Poisons
from cardc.dsl.grammar.rules import ABILITY

ABILITY.add("combat damage from this creature also gives a player <amount> poison counters", Poisons)

"""Explore, connive and bolster."""

from cardc.dsl.ast.keyword_actions import Bolster, Connive, Explore
from cardc.dsl.ast.refs import Subject
from cardc.dsl.grammar.rules import OBJECT_VERB, VERB

OBJECT_VERB.add("explore(s)", lambda: Explore(Subject()))
OBJECT_VERB.add("connive(s)", lambda: Connive(Subject()))
VERB.add("bolster(s) <count>", Bolster)

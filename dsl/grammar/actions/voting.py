"""Votes and villainous choices."""

from cardc.dsl.ast import voting as v
from cardc.dsl.ast.amounts import exactly
from cardc.dsl.ast.conditions import Compare
from cardc.dsl.grammar.rules import CLAUSE, CONDITION, PER, QUALIFIER, VERB

_VOTES = "starting with you , each player votes for"
CLAUSE.add(f"{_VOTES} <any_word> or <any_word>", lambda one, other: v.VoteOnWords((one, other)))
CLAUSE.add(f"{_VOTES} <chosen>", lambda one: v.VoteOnObjects(one.quality) if one.quantity == exactly(1) else None)
PER.add("<any_word> vote(s)", v.Votes)
CONDITION.add(
    "<any_word> gets more votes [?or the vote is tied]",
    lambda word, tied: Compare(v.Votes(word), ">=" if tied else ">", v.Votes(word, against=True)),
)
QUALIFIER.add("with the most votes or tied for most votes", v.HasMostVotes)
VERB.add("face(s) a villainous choice — <clauses> , or <clauses> <&end>", v.VillainousChoice)

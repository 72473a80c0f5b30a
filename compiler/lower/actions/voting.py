"""Votes and villainous choices."""

from cardc.compiler.lower.actions.doing import act, call_by, instruct
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import YOU
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr
from cardc.dsl.ast import voting as v
from cardc.dsl.ast.base import walk
from cardc.dsl.ast.qualities import sort_of_quality

emits(v.VoteOnWords)(lambda vote, s: act(vote, s, call("vote_on_words", CTX, *map(string, vote.words))))


@emits(v.VoteOnObjects)
def emit_vote_on_objects(vote: v.VoteOnObjects, scope: Scope) -> None:
    if sort_of_quality(vote.options) != "object":
        raise unsupported("voting for a player")
    act(vote, scope, call("vote_on_objects", CTX, matching(vote.options, scope).code))


@emits(v.Votes)
def emit_votes(votes: v.Votes, scope: Scope) -> Expr:
    (words,) = [part.words for part in walk(scope.ability.tree) if isinstance(part, v.VoteOnWords)]
    return call("votes_for", CTX, string(words[1 - words.index(votes.word)] if votes.against else votes.word))


emits(v.HasMostVotes)(lambda test, s, name: call("has_most_votes", CTX, name))


@emits(v.VillainousChoice)
def emit_villainous_choice(choice: v.VillainousChoice, scope: Scope) -> None:
    """An option may be impossible (CR 701.55b), and one with no subject is yours to carry out."""
    labels = [string(scope.quote(option, f"option {n}")) for n, option in enumerate((choice.one, choice.other), 1)]
    with scope.when(py("await $0 == 0", call_by("choose_branch", scope, *labels))):
        instruct(choice.one, scope.but(actor=YOU))
    with scope.block("else"):
        instruct(choice.other, scope.but(actor=YOU))

"""Words that read what another of a card's abilities does, when none does it (CR 607)."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from cardc.compiler import ir
from cardc.compiler.problem import MissingLink, Problem, unsupported
from cardc.dsl.ast import casting, choices, costs, exiled, flow, mana, qualities, voting
from cardc.dsl.ast.abilities import DeclaredKeyword, RulesKeyword
from cardc.dsl.ast.base import Ability, Node, children, walk, walk_all
from cardc.dsl.ast.characteristics import Choice
from cardc.dsl.ast.verbs import Choose, ChooseWord
from cardc.dsl.ast.zone_verbs import Exile, Reveal
from cardc.dsl.diagnostics import Code
from cardc.terms.keywords import DELVE

F = TypeVar("F", bound=Callable[..., None])
_READERS: dict[type[Node], Callable[[Any, "_Card"], None]] = {}
_OF_THE_SAME_OBJECT = (
    *(DeclaredKeyword, flow.Later, flow.Reflexive, mana.AddMana, casting.AdditionalCost, casting.OnceCast),
    *(exiled.WhileHaunting, exiled.ExiledIfDiscarded, exiled.RevealedAsDrawn),
)
"""An ability in any other node is granted, and so is linked to none of the card's own (CR 607.1)."""


class _Card:
    """What an ability can be linked to."""

    def __init__(self, face: ir.Face, ability: Ability, granted: bool) -> None:
        self.ability, self.granted = ability, granted
        self.abilities = () if granted else face.abilities

    def parts(self) -> Iterator[Node]:
        return (part for ability in self.abilities for part in walk_all(ability))

    def has(self, *kinds: type[Node]) -> bool:
        return any(isinstance(part, kinds) for part in self.parts())

    def with_keywords(self) -> list[Node]:
        return [one for ability in self.abilities for one in getattr(ability, "abilities", (ability,))]


def verify_links(ability: ir.BoundAbility, face: ir.Face) -> None:
    if not _READERS.keys().isdisjoint(ability.kinds):
        _verify(ability.tree, _Card(face, ability.tree, False), _Card(face, ability.tree, True))


def _verify(item: Node, card: _Card, as_granted: _Card) -> None:
    try:
        if check := _READERS.get(type(item)):
            check(item, card)
        for part in children(item):
            is_granted = isinstance(part, Ability) and not isinstance(item, _OF_THE_SAME_OBJECT)
            _verify(part, as_granted if is_granted else card, as_granted)
    except Problem as problem:
        problem.place(item)
        raise


def _reader(*kinds: type[Node]) -> Callable[[F], F]:
    def register(check: F) -> F:
        _READERS.update(dict.fromkeys(kinds, check))
        return check

    return register


def _require_word(what: str, card: _Card) -> None:
    chosen = {part.what for part in card.parts() if isinstance(part, ChooseWord) and part.what.endswith(what)}
    if not chosen:
        raise MissingLink(Code.NO_ANTECEDENT, f"nothing on this card chooses a {what}")
    if len(chosen) > 1:
        raise Problem(Code.AMBIGUOUS_PRONOUN, f"this card chooses more than one {what}")


@_reader(qualities.OfChosen, Choice, mana.AnyMana, mana.TapsForMana)
def _chosen_word(word: Node, card: _Card) -> None:
    match word:
        case qualities.OfChosen(what) | Choice(what, None):
            _require_word(what, card)
        case mana.AnyMana(how="chosen color") | mana.TapsForMana(kind="chosen"):
            _require_word("color", card)


@_reader(choices.HasChosenName, choices.ChosenNumber)
def _chosen_name_or_number(word: Node, card: _Card) -> None:
    is_name = isinstance(word, choices.HasChosenName)
    if not card.has(choices.ChooseName if is_name else choices.ChooseNumber):
        raise MissingLink(Code.NO_ANTECEDENT, f"nothing on this card chooses a {'card name' if is_name else 'number'}")


@_reader(qualities.ExiledWith)
def _exiled_with(word: qualities.ExiledWith, card: _Card) -> None:
    if card.granted:
        raise unsupported("cards exiled with another object")
    if not card.has(Exile, exiled.ExileFaceDown) and RulesKeyword(DELVE) not in card.parts():
        raise MissingLink(Code.NO_ANTECEDENT, "nothing on this card exiles anything")


@_reader(casting.PaidWith)
def _paid_with(word: casting.PaidWith, card: _Card) -> None:
    paid = [part for one in card.with_keywords() if isinstance(one, casting.AdditionalCost) for part in walk(one)]
    if not any(isinstance(part, {"chosen": Choose, "revealed": Reveal}[word.how]) for part in paid):
        raise MissingLink(Code.NO_ANTECEDENT, f"nothing is {word.how} to cast this spell")


@_reader(costs.PaidAdditional)
def _paid_additional(test: costs.PaidAdditional, card: _Card) -> None:
    optional = [one for one in card.abilities if isinstance(one, casting.AdditionalCost) and one.optional]
    if len(optional) != 1 or (test.keyword and costs.CountsAs(test.keyword) not in walk(optional[0])):
        raise MissingLink(Code.IMPOSSIBLE, "this card has no such additional cost, or more than one")


@_reader(casting.PaidLabelled)
def _paid_labelled(test: casting.PaidLabelled, card: _Card) -> None:
    if not any(getattr(ability, "label", "") == test.keyword for ability in card.with_keywords()):
        raise MissingLink(Code.IMPOSSIBLE, f"this card has no {test.keyword}")


@_reader(voting.Votes, voting.HasMostVotes)
def _votes(word: Node, card: _Card) -> None:
    match word, [part for part in walk(card.ability) if isinstance(part, voting.VoteOnWords | voting.VoteOnObjects)]:
        case voting.Votes(said), [voting.VoteOnWords(words)] if said in words:
            return
        case voting.HasMostVotes(), [voting.VoteOnObjects()]:
            return
    those = "this" if isinstance(word, voting.Votes) else "these"
    raise Problem(Code.NO_ANTECEDENT, f"nobody votes for {those} in this ability")

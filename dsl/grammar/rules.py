"""The rules that vocabularies share. A rule that only one module adds to lives in that module."""

from collections.abc import Callable

from cardc.dsl.ast.abilities import Body
from cardc.dsl.ast.base import Ability, Amount, Change, Condition, Continuous, Effect, EventPattern, Quality, Ref
from cardc.dsl.ast.casting import AdditionalCost
from cardc.dsl.ast.flow import Cost
from cardc.dsl.grammar.phrases import Rule

ADJECTIVE: Rule[Quality] = Rule("adjective")  # tapped, nonblack, legendary
NOUN: Rule[Quality] = Rule("noun")  # creature, Goblin, card, opponent
QUALIFIER: Rule[Quality] = Rule("qualifier")  # you control, with flying, in your graveyard
FILTER: Rule[Quality] = Rule("filter")  # tapped artifact or creature you control

REF: Rule[Ref] = Rule("ref")  # one noun phrase of any sort; <objects>, <players> and <recipients> build on it
POSSESSIVE: Rule[Ref] = Rule("whose")  # your, their, target player's

COUNT: Rule[Amount] = Rule("count")  # what stands before a noun: two, X, that many
AMOUNT: Rule[Amount] = Rule("amount")  # what follows "equal to": the number of Elves you control
PER: Rule[Amount] = Rule("per")  # what follows "for each"

CONDITION: Rule[Condition] = Rule("simple_condition")  # <condition> joins these with "and" and "or"
PLAYER_STATE: Rule[Callable[[Ref], Condition | None]] = Rule("player_state")  # (you) control a Forest

EVENT: Rule[EventPattern] = Rule("event")  # a creature dies
OBJECT_EVENT: Rule[Callable[[Ref], EventPattern | None]] = Rule("object_event")  # (a creature) dies
PLAYER_EVENT: Rule[Callable[[Ref], EventPattern | None]] = Rule("player_event")  # (you) gain life

VERB: Rule[Effect] = Rule("verb")  # what a player does, with no subject: draw a card
OBJECT_VERB: Rule[Effect] = Rule("object_verb")  # what the `Subject` does: deals 2 damage to any target
CLAUSE: Rule[Effect] = Rule("clause")  # target player draws a card
SENTENCE: Rule[Effect] = Rule("sentence")  # a sentence that stands alone
RIDER: Rule[Callable[[Effect], Effect | None]] = Rule("rider")  # a sentence that rewrites the one before it
BODY: Rule[Body] = Rule("body")  # sentences, or modes

CHANGE: Rule[tuple[Change, ...]] = Rule("change")  # gets +1/+1, has flying, can't block
CONTINUOUS: Rule[Continuous] = Rule("continuous")  # can be a static ability, or take a duration
STATIC: Rule[Continuous] = Rule("static")  # a whole static ability

COST_PART: Rule[Effect] = Rule("cost_part")
COST: Rule[Cost] = Rule("cost")
ADDITIONAL: Rule[AdditionalCost] = Rule("additional_cost")
ONLY: Rule[Condition] = Rule("only")  # a limit on casting or activating

KEYWORD: Rule[Ability] = Rule("keyword")
ABILITY: Rule[Ability] = Rule("ability")  # a paragraph on a permanent
CARD_ABILITY: Rule[Ability] = Rule("card_ability")  # a paragraph that an instant or sorcery can have too

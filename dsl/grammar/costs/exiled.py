"""Special actions, and cards that wait in exile: suspended, plotted, foretold, encoded, discarded or haunting."""

from copy import deepcopy

from cardc.dsl.ast import exiled as x
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import Body, Instructions, Triggered
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ability, Condition, Quality, Ref
from cardc.dsl.ast.conditions import Is, both
from cardc.dsl.ast.events import Enters, Leaves, TakesAction
from cardc.dsl.ast.refs import Subject, This
from cardc.dsl.ast.zone_verbs import LookAt
from cardc.dsl.grammar.abilities import PARAGRAPH
from cardc.dsl.grammar.actions.sentences import ACT
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import (
    ADJECTIVE,
    CARD_ABILITY,
    CONDITION,
    OBJECT_EVENT,
    OBJECT_VERB,
    PLAYER_EVENT,
    REF,
    VERB,
)

TIMING: Rule[str] = Rule("special_timing")
TIMING.words({"you have priority during your turn": "your turn", "you could cast a sorcery": "sorcery"})
TIMING.words({"you could begin to cast this card": "could cast"})
CARD_ABILITY.add(
    "any time <special_timing> , if this card is in your hand , you may <cost> as a special action ."
    " if you do , <instructions>",
    x.SpecialAction,
)

VERB.add("exile(s) <objects> face down", x.ExileFaceDown)
# Once a player may look at a card in exile, they may for as long as it stays there (CR 406.3).
ACT.add("may look at <object> <still_exiled>", lambda cards, _: LookAt(cards))

READY: Rule[str] = Rule("ready")
READY.words({"plotted": "plotted", "foretold": "foretold"})
OBJECT_VERB.add("become(s) <ready>", lambda how: x.BecomeReady(Subject(), how))
ADJECTIVE.add("<ready>", x.IsReady)
OBJECT_EVENT.add("becomes plotted", lambda: x.BecomesPlotted)
PLAYER_EVENT.add("foretell(s) a card", lambda: lambda player: TakesAction(player, "foretell"))


def _waiting() -> Quality:
    return q.all_of(q.HasKeyword("suspend"), q.HasCounters("time", ">=", Num(1)))


ADJECTIVE.add("suspended", lambda: q.all_of(q.InZone("exile"), _waiting()))  # CR 702.62b


@CONDITION.phrase("<this> is suspended", wins=True)
def is_suspended(this: Ref) -> Condition:
    return both(Is(this, q.InZone("exile")), Is(This(), _waiting()))


CONDITION.add("you discarded (this card | it) this turn", x.DiscardedThisTurn, wins=True)


def _linked(body: Instructions) -> Triggered:
    return Triggered(None, None, body)


CARD_ABILITY.add(
    "if a player would discard this card , that player discards it , but exiles it instead of putting it into their"
    " graveyard . when this card is exiled this way , <instructions>",
    lambda body: x.ExiledIfDiscarded(_linked(body)),
)
CARD_ABILITY.add(
    "you may reveal this card from your hand as you draw it if it 's the first card you 've drawn this turn ."
    " when you reveal this card this way , <instructions>",
    lambda body: x.RevealedAsDrawn(_linked(body)),
)

VERB.add(
    "exile this spell 's card encoded on a creature you control if you choose ."
    " for as long as it is encoded there , that creature has <granted>",
    x.Encode,
)
REF.add("the encoded card", x.EncodedCard)


@CARD_ABILITY.phrase("when the creature this card haunts dies , <body>")
def when_haunted_dies(body: Body) -> Ability:
    return x.WhileHaunting(Triggered(Leaves(x.Haunted(), "battlefield", "graveyard"), None, body))


@PARAGRAPH.phrase("when <this> enters or the creature it haunts dies , <body>")
def enters_or_haunted_dies(this: Ref, body: Body) -> tuple[Ability, ...]:
    """Each half works from its own zone."""
    return Triggered(Enters(this), None, body), when_haunted_dies(deepcopy(body))

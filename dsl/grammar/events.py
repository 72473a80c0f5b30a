"""Events, in any tense: triggers say "dies", replacement effects "would die" and conditions "died"."""

from collections.abc import Callable

from cardc.dsl.ast import events as e
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import exactly
from cardc.dsl.ast.base import EventPattern, Ref
from cardc.dsl.ast.refs import Chosen, Each, Several, This, You
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.rules import EVENT, OBJECT_EVENT, PLAYER_EVENT
from cardc.terms.words import Step

Predicate = Callable[[Ref], EventPattern | None]

DOER: Rule[Ref] = Rule("doer")
DOER.add("<object>")
DOER.add("<doer> or <object>", lambda one, other: Several((one, other)))


def either(*events: EventPattern | None) -> EventPattern | None:
    found = [event for event in events if event is not None]
    return (
        e.EitherEvent(tuple(x for event in found for x in e.alternatives(event))) if len(found) == len(events) else None
    )


EVENT.add("<doer> <object_event>", lambda subject, event: event(subject))
EVENT.add("<player> <player_event>", lambda player, event: event(player))
EVENT.add("<event> (or | and whenever | and when) <event>", either)
OBJECT_EVENT.add("<object_event> or <object_event>", lambda a, b: lambda subject: either(a(subject), b(subject)))
PLAYER_EVENT.add("<player_event> or <player_event>", lambda a, b: lambda player: either(a(player), b(player)))

BE = "(is | are | 's | 're | was | were | be)"
OBJECT_EVENT.add("(enter(s) | entered [the battlefield])", lambda: e.Enters)
OBJECT_EVENT.add("(die(s) | died)", lambda: lambda subject: e.Leaves(subject, "battlefield", "graveyard"))
OBJECT_EVENT.add("(leave(s) | left) the battlefield", lambda: lambda subject: e.Leaves(subject, "battlefield"))
OBJECT_EVENT.add("(leave(s) | left) <zone>", lambda zone: lambda subject: e.Leaves(subject, zone[0], None, zone[1]))
OBJECT_EVENT.add(
    f"{BE} put into <zone> from the battlefield",
    lambda zone: lambda subject: e.Leaves(subject, "battlefield", *zone),
)
OBJECT_EVENT.add(f"{BE} put into <zone> [from anywhere]", lambda zone: lambda s: e.IsPutInto(s, zone[0], zone[1], None))


OBJECT_EVENT.add(
    f"{BE} put into <zone> from your library",
    lambda zone: lambda s: e.IsPutInto(s, zone[0], zone[1], "library") if zone == ("graveyard", You()) else None,
)
OBJECT_EVENT.add(
    "<object_event> under <whose> control", lambda event, player: lambda subject: _under(event, subject, player)
)


def _under(event: Predicate, subject: Ref, player: Ref) -> EventPattern | None:
    if not isinstance(subject, Chosen):
        return None
    found = event(Chosen(q.all_of(subject.quality, q.ControlledBy(player)), subject.quantity))
    return found if isinstance(found, e.Enters | e.Leaves) else None


VICTIM: Rule[Ref] = Rule("victim")
VICTIM.add("<ref>")
VICTIM.add("<victim> or <ref>", lambda one, other: Several((one, other)))

OBJECT_EVENT.add("(attack(s) | attacked) [<victim>]", lambda defender: lambda subject: e.Attacks(subject, defender))
OBJECT_EVENT.add("attacks alone", lambda: lambda subject: e.Attacks(subject, alone=True))
OBJECT_EVENT.add("attacks and isn't blocked", lambda: e.IsUnblocked)
OBJECT_EVENT.add("(block(s) | blocked) [<object>]", lambda attacker: lambda subject: e.Blocks(subject, attacker))
OBJECT_EVENT.add("become(s) blocked [by <object>]", lambda blocker: lambda subject: e.BecomesBlocked(subject, blocker))
OBJECT_EVENT.add(
    "blocks or becomes blocked by <object>",
    lambda other: lambda subject: either(e.Blocks(subject, other), e.BecomesBlocked(subject, other)),
)

DAMAGE: Rule[tuple[bool | None]] = Rule("damage")
DAMAGE.words({"damage": (None,), "combat damage": (True,), "noncombat damage": (False,)})
OBJECT_EVENT.add("(deal(s) | dealt) <damage> [to <victim>]", lambda kind, to: lambda s: e.DealsDamage(s, to, *kind))
for _rule in (OBJECT_EVENT, PLAYER_EVENT):
    _rule.add(f"({BE} | been) dealt <damage> [by <object>]", lambda kind, by: lambda to: e.DealsDamage(by, to, *kind))
    _rule.add("become(s) the target of <object>", lambda spell: lambda subject: e.BecomesTarget(subject, spell))

OBJECT_EVENT.add("become(s) tapped", lambda: lambda subject: e.BecomesTapped(subject, True))
OBJECT_EVENT.add("become(s) untapped", lambda: lambda subject: e.BecomesTapped(subject, False))
OBJECT_EVENT.add("transforms", lambda: e.Transforms)
# Only the face that is up afterwards has its abilities, so its own name adds nothing.
OBJECT_EVENT.add("transforms into ~", lambda: lambda what: e.Transforms(what) if isinstance(what, This) else None)
EVENT.add("one or more <counter> (are | would be) put on <object>", lambda kind, on: e.GetsCounters(on, kind))
EVENT.add("one or more counters (are | would be) put on <object>", lambda on: e.GetsCounters(on, None))
PLAYER_EVENT.add("put(s) one or more <counter> on <object>", lambda kind, on: lambda p: e.GetsCounters(on, kind, p))

MOVING: Rule[str] = Rule("moving")
for _how, _past in {"sacrifice": "sacrificed", "discard": "discarded", "mill": "milled", "play": "played"}.items():
    MOVING.words(dict.fromkeys((_how, f"{_how}s", _past), _how))
MOVING.words(dict.fromkeys(("draw", "draws", "drew", "drawn"), "draw"))
PLAYER_EVENT.add("<moving> <doer>", lambda how, what: lambda player: e.PlayerMoves(player, how, what))
PLAYER_EVENT.add(  # CR 702.29d
    "cycle(s) or discard(s) <doer>", lambda card: lambda player: e.PlayerMoves(player, "discard", card)
)
PLAYER_EVENT.add("cast(s) <doer>", lambda spell: lambda player: e.Casts(player, spell))
PLAYER_EVENT.add("cycle(s) <doer>", lambda card: lambda player: e.ActivatesKeyword(player, "cycling", card))
PLAYER_EVENT.add(
    "cast(s) (your | their) <ordinal> <filter> each turn",
    lambda nth, what: lambda player: e.Nth(nth, e.Casts(player, Chosen(what, exactly(1)))),
)
PLAYER_EVENT.add(
    "draw(s) (your | their) <ordinal> card each turn",
    lambda nth: lambda player: e.Nth(nth, e.PlayerMoves(player, "draw", Chosen(q.Kind("card"), exactly(1)))),
)
PLAYER_EVENT.add("(gain(s) | gained) life", lambda: lambda player: e.ChangesLife(player, True))
PLAYER_EVENT.add("(lose(s) | lost) life", lambda: lambda player: e.ChangesLife(player, False))
PLAYER_EVENT.add("(attack(s) | attacked) [with <object>]", lambda who: lambda player: e.PlayerAttacks(player, who))
ACTION: Rule[str] = Rule("action_name")
ACTION.words({"scry": "scry", "scries": "scry", "surveil": "surveil", "surveils": "surveil"})
ACTION.words({"proliferate": "proliferate", "proliferates": "proliferate"})
PLAYER_EVENT.add("<action_name>", lambda action: lambda player: e.TakesAction(player, action))

STEP: Rule[Step] = Rule("step")
STEP.words({"upkeep": "upkeep", "upkeeps": "upkeep", "upkeep step": "upkeep", "draw step": "draw", "end step": "end"})
STEP.words({"first main phase": "main1", "precombat main phase": "main1", "end steps": "end"})
STEP.words({"second main phase": "main2", "postcombat main phase": "main2", "postcombat main phases": "main2"})
STEP.words({"declare attackers step": "declare_attackers", "declare blockers step": "declare_blockers"})


def _anyone() -> Ref:
    return Each(q.Kind("player"))


MOMENT: Rule[EventPattern] = Rule("moment")  # what follows "at"
MOMENT.add("the beginning of [each of] <whose> <step>", lambda player, step: e.StepBegins(step, player))
MOMENT.add("the beginning of (each | the) <step>", lambda step: e.StepBegins(step, _anyone()))
MOMENT.add("the beginning of the <step> of <player>", e.StepBegins)
MOMENT.add("the beginning of combat on <whose> turn", lambda player: e.StepBegins("begin_combat", player))
MOMENT.add("the beginning of each combat", lambda: e.StepBegins("begin_combat", None))
MOMENT.add("[the] end of combat", lambda: e.StepBegins("end_combat", None))

NEXT_MOMENT: Rule[EventPattern] = Rule("next_moment")  # what follows "at" in a delayed trigger
NEXT_MOMENT.add("the beginning of the next [turn 's] <step>", lambda step: e.StepBegins(step, None))
NEXT_MOMENT.add("the beginning of your next <step>", lambda step: e.StepBegins(step, You()))
NEXT_MOMENT.add("[the] end of combat", lambda: e.StepBegins("end_combat", None))

"""Events, in any tense: triggers say "dies", replacement effects "would die" and conditions "died"."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from typing import Any

from cardc.dsl.ast import events as e
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import exactly
from cardc.dsl.ast.base import Condition, EventPattern, Quality, Ref, walk
from cardc.dsl.ast.conditions import DuringTurn, TurnHasPassed
from cardc.dsl.ast.refs import Chosen, Host, Pronoun, Several, This, You, each_player, is_plural, sort_of
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import EVENT, OBJECT_EVENT, PLAYER_EVENT
from cardc.terms.words import CARD_TYPES, Step, Zone

Predicate = Callable[[Ref], EventPattern | None]

DOER: Rule[Ref] = Rule("doer")
DOER.add("<object>")
DOER.add("<doer> (or | and/or) <object>", lambda one, other: Several((one, other)))


def either(*events: EventPattern | None) -> EventPattern | None:
    found = [event for event in events if event is not None]
    return (
        e.EitherEvent(tuple(x for event in found for x in e.alternatives(event))) if len(found) == len(events) else None
    )


EVENT.add("<doer> <object_event>", lambda subject, event: event(subject))
EVENT.add("<player> <player_event>", lambda player, event: event(player))
EVENT.add("<event> [,] or <event>", either)
EVENT.add(  # read apart, or "a spell or a land" would be one noun phrase
    "<player> cast(s) (a | an) <filter> or <&article> <doer> <object_event>",
    lambda player, spell, subject, event: either(e.Casts(player, _one(spell)), event(subject)),
)
EVENT.add("<player> or <victim> <suffered>", lambda one, other, event: event(Several((one, other))))
EVENT.add("<ref> <suffered>", lambda whom, event: event(whom) if sort_of(whom) == "any" else None)
IMPERSONAL: Rule[EventPattern] = Rule("impersonal_event")  # damage is dealt to you
EVENT.add("<impersonal_event>")
OBJECT_EVENT.add("<object_event> or <object_event>", lambda a, b: lambda subject: either(a(subject), b(subject)))


@PLAYER_EVENT.phrase("<player_event> or <player_event>")
def one_or_other(one: Predicate, other: Predicate) -> Callable[[Ref], EventPattern | None]:
    """In "play a land or cast a spell from exile", the zone is the land's too."""

    def read(player: Ref) -> EventPattern | None:
        first, second = one(player), other(player)
        if isinstance(first, e.PlayerMoves) and first.how == "play" and isinstance(second, e.Casts):
            is_placed = any(isinstance(part, q.InZone) for part in walk(first))
            origins = [part for part in walk(second) if isinstance(part, q.CastFrom)]
            if origins and not is_placed:
                land = _cast_from(first.subject, deepcopy(origins[0]))
                first = land and e.PlayerMoves(player, "play", land)
        return either(first, second)

    return read


BE = "(is | are | 's | 're | was | were | be)"
OBJECT_EVENT.add("(enter(s) | entered [the battlefield])", lambda: e.Enters)
OBJECT_EVENT.add("(die(s) | died)", lambda: lambda subject: e.Leaves(subject, "battlefield", "graveyard"))
OBJECT_EVENT.add("(leave(s) | left) the battlefield", lambda: lambda subject: e.Leaves(subject, "battlefield"))
OBJECT_EVENT.add("(leave(s) | left) <zone>", lambda zone: lambda subject: e.Leaves(subject, zone[0], None, zone[1]))
OBJECT_EVENT.add(
    "leave(s) the battlefield without dying", lambda: lambda s: e.Leaves(s, "battlefield", "graveyard", elsewhere=True)
)
OBJECT_EVENT.add("enter(s) from <zone>", lambda zone: lambda s: e.IsPutInto(s, "battlefield", zone[1], zone[0]))
OBJECT_EVENT.add("enter(s) tapped <&comma>", lambda: lambda s: e.EntersAs(s, q.Status("tapped")))
OBJECT_EVENT.add("enter(s) untapped <&comma>", lambda: lambda s: e.EntersAs(s, q.Not(q.Status("tapped"))))
OBJECT_EVENT.add("enter(s) attacking <&comma>", lambda: lambda s: e.EntersAs(s, q.Status("attacking")))

Place = tuple[Zone, Ref | None]
DESTINATION: Rule[Place] = Rule("put_where")
DESTINATION.add("put into <zone>")
DESTINATION.add("put into a library", lambda: ("library", None))
DESTINATION.add("exiled", lambda: ("exile", None))
PUT: Rule[Predicate] = Rule("put_somewhere")
PUT.add("<put_where> from the battlefield", lambda to: lambda s: e.Leaves(s, "battlefield", *to))
PUT.add("<put_where> from anywhere", lambda to: lambda s: e.IsPutInto(s, to[0], to[1], None))
PUT.add(
    "<put_where> from anywhere other than the battlefield",
    lambda to: lambda s: e.IsPutInto(s, to[0], to[1], "battlefield", elsewhere=True),
)
PUT.add("<put_where> from (a | their) library", lambda to: lambda s: e.IsPutInto(s, to[0], to[1], "library"))
OBJECT_EVENT.add(f"{BE} <put_somewhere>")


@PUT.phrase("put into <zone>")
def put_into(to: Place) -> Predicate:
    """With no "from", a permanent can only have come from the battlefield (CR 109.2)."""
    return lambda s: e.Leaves(s, "battlefield", *to) if _is_permanent(s) else e.IsPutInto(s, to[0], to[1], None)


def _is_permanent(ref: Ref) -> bool:
    if isinstance(ref, Chosen):
        return not {q.Kind("card"), q.Kind("spell")} & {*q.asserted(ref.quality)}
    return isinstance(ref, This | Host) or (isinstance(ref, Pronoun) and ref.noun in (*CARD_TYPES, "permanent"))


@PUT.phrase("<put_where> from <zone>")
def put_from(to: Place, origin: Place) -> Predicate | None:
    """A card goes only to its owner's hand, library or graveyard (CR 400.3), so one owner serves for both."""
    if to[1] and origin[1] and to[1] != origin[1]:
        return None
    return lambda subject: e.IsPutInto(subject, to[0], to[1] or origin[1], origin[0])


@OBJECT_EVENT.phrase(f"{BE} returned to <whose> hand [?from the battlefield]")
def returned(owner: Ref | None, from_battlefield: bool = False) -> Predicate:
    def event(subject: Ref) -> EventPattern | None:
        is_card = any(q.Kind("card") in q.asserted(part.quality) for part in walk(subject) if isinstance(part, Chosen))
        return None if is_card else e.Leaves(subject, "battlefield", "hand", owner)

    return event


OBJECT_EVENT.add(f"{BE} returned to (its owner 's hand | hand)", lambda: returned(None), wins=True)
PUT.add(
    "<put_where> from <zone> and/or <zone>",
    lambda to, one, other: (x := put_from(to, one)) and (y := put_from(to, other)) and (lambda s: either(x(s), y(s))),
)
OBJECT_EVENT.add(f"{BE} milled", lambda: lambda card: e.PlayerMoves(each_player(), "mill", card))
OBJECT_EVENT.add(f"{BE} sacrificed", lambda: lambda what: e.PlayerMoves(each_player(), "sacrifice", what))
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
VICTIM.add("<victim> (or | and/or) <ref>", lambda one, other: Several((one, other)))

OBJECT_EVENT.add("(attack(s) | attacked) [<victim>]", lambda defender: lambda subject: e.Attacks(subject, defender))
OBJECT_EVENT.add("attacks alone", lambda: lambda subject: e.Attacks(subject, alone=True))
OBJECT_EVENT.add("attacks and isn't blocked", lambda: e.IsUnblocked)
OBJECT_EVENT.add("(block(s) | blocked) [<object>]", lambda attacker: lambda subject: e.Blocks(subject, attacker))
OBJECT_EVENT.add(
    "(become(s) | was | were) blocked [by <object>]", lambda blocker: lambda subject: e.BecomesBlocked(subject, blocker)
)
OBJECT_EVENT.add(
    "(block(s) or become(s) | blocked or (was | were)) blocked by <object>",
    lambda other: lambda subject: either(e.Blocks(subject, other), e.BecomesBlocked(subject, other)),
)

DAMAGE: Rule[tuple[bool | None]] = Rule("damage")
DAMAGE.words({"damage": (None,), "combat damage": (True,), "noncombat damage": (False,)})
OBJECT_EVENT.add("(deal(s) | dealt) <damage> [to <victim>]", lambda kind, to: lambda s: e.DealsDamage(s, to, *kind))
OBJECT_EVENT.add(
    "(deal(s) | dealt) <count> or more <damage> [to <victim>]",
    lambda least, kind, to: lambda s: e.DealsDamage(s, to, kind[0], least),
)
IMPERSONAL.add("<damage> (is | was) dealt to <victim>", lambda kind, to: e.DealsDamage(None, to, *kind))
IMPERSONAL.add("<count> or more <damage> was dealt to <ref>", lambda n, kind, to: e.DealsDamage(None, to, kind[0], n))

SUFFERED: Rule[Predicate] = Rule("suffered")  # what happens to objects and players alike
SUFFERED.add(f"({BE} | been) dealt <damage> [by <doer>]", lambda kind, by: lambda to: e.DealsDamage(by, to, *kind))
SUFFERED.add(
    f"({BE} | been) dealt <count> or more <damage>", lambda n, kind: lambda to: e.DealsDamage(None, to, kind[0], n)
)
SUFFERED.add("become(s) the target of <doer>", lambda spell: lambda subject: e.BecomesTarget(subject, spell))
OBJECT_EVENT.add("<suffered>")
PLAYER_EVENT.add("<suffered>")

OBJECT_EVENT.add("become(s) tapped", lambda: lambda subject: e.BecomesTapped(subject, True))
OBJECT_EVENT.add("become(s) untapped", lambda: lambda subject: e.BecomesTapped(subject, False))
OBJECT_EVENT.add("transforms", lambda: e.Transforms)
# Only the face that is up afterwards has its abilities, so its own name adds nothing.
OBJECT_EVENT.add("transforms into ~", lambda: lambda what: e.Transforms(what) if isinstance(what, This) else None)
OBJECT_EVENT.add("transforms into (a | an) <filter>", lambda into: lambda what: e.Transforms(what, into))
OBJECT_EVENT.add("becomes monstrous", lambda: lambda subject: e.BecomesDesignated(subject, "monstrous"))
OBJECT_EVENT.add("becomes renowned", lambda: lambda subject: e.BecomesDesignated(subject, "renowned"))
OBJECT_EVENT.add("becomes attached to <object>", lambda host: lambda subject: e.BecomesAttached(subject, host))

SOME_COUNTERS: Rule[tuple[str | None, bool]] = Rule("some_counters")  # (kind, one at a time)
SOME_COUNTERS.add("one or more <counter>", lambda kind: (kind, False))
SOME_COUNTERS.add("one or more counters", lambda: (None, False))
SOME_COUNTERS.add("(a | an) <counter>", lambda kind: (kind, True))
SOME_COUNTERS.add("a counter", lambda: (None, True))
IMPERSONAL.add(
    "<some_counters> (is | are | was | were | would be) put on <object>",
    lambda some, on: e.GetsCounters(on, some[0], singly=some[1]),
)
IMPERSONAL.add(
    "<some_counters> (is | are | was | were) removed from <object>", lambda some, on: e.LosesCounters(on, *some)
)
EVENT.add("the <ordinal> <counter> is put on <object>", lambda nth, kind, on: e.GetsCounters(on, kind, reaching=nth))
EVENT.add("the last <counter> is removed from <object>", lambda kind, on: e.LosesCounters(on, kind, last=True))
PLAYER_EVENT.add(
    "put(s) <some_counters> on <object>", lambda some, on: lambda p: e.GetsCounters(on, some[0], p, some[1])
)
PLAYER_EVENT.add("get(s) one or more {e}", lambda: lambda player: e.GetsCounters(player, "energy"))

MOVING: Rule[str] = Rule("moving")
for _how, _past in {"sacrifice": "sacrificed", "discard": "discarded", "mill": "milled", "play": "played"}.items():
    MOVING.words(dict.fromkeys((_how, f"{_how}s", _past), _how))
MOVING.words(dict.fromkeys(("create", "creates", "created"), "create"))
MOVING.words(dict.fromkeys(("draw", "draws", "drew", "drawn"), "draw"))


@PLAYER_EVENT.phrase("<moving> <doer>")
def moves(how: Any, what: Ref) -> Callable[[Ref], EventPattern | None]:
    """To play a card is to play it as a land or to cast it (CR 701.18b)."""
    parts = q.conjuncts(what.quality) if isinstance(what, Chosen) else ()
    if how != "play" or q.IsType("Land") in parts:
        return lambda player: e.PlayerMoves(player, how, what)
    # Once it has been played, a card is no longer where these would look for it.
    if not parts or any(isinstance(part, q.ExiledWith | q.InZone) for part in walk(what)):
        return lambda player: None
    return lambda player: either(e.PlayerMoves(player, how, what), e.Casts(player, deepcopy(what)))


PLAYER_EVENT.add(  # CR 702.29d
    "cycle(s) or discard(s) <doer>", lambda card: lambda player: e.PlayerMoves(player, "discard", card)
)
PLAYER_EVENT.add(
    "<moving> or <moving> <doer>",
    lambda one, other, what: lambda p: either(e.PlayerMoves(p, one, what), e.PlayerMoves(p, other, what)),
)
PLAYER_EVENT.add(
    "draw(s) a card except the first one (you | they) draw in each of (your | their) draw steps",
    lambda: lambda player: e.DrawsExtra(player, _one(q.Kind("card"))),
)
CULPRIT: Rule[Ref] = Rule("culprit")
CULPRIT.add("a spell or ability <player> control(s)")
EVENT.add(
    "<culprit> causes <player> to discard <object>",
    lambda by, who, what: e.Caused(e.PlayerMoves(who, "discard", what), by),
)
EVENT.add(
    "<culprit> causes <object> to be <put_somewhere>",
    lambda by, what, put: (moved := put(what)) and e.Caused(moved, by),
)
EVENT.add("<culprit> destroys <object>", lambda by, what: e.Caused(e.IsRemoved(what, "destroy"), by))
EVENT.add("<culprit> counters <object>", lambda by, what: e.Caused(e.IsRemoved(what, "counter"), by))
OBJECT_EVENT.add(f"{BE} countered", lambda: lambda spell: e.IsRemoved(spell, "counter"))
OBJECT_EVENT.add("fight(s)", lambda: e.Fights)
PLAYER_EVENT.add("put(s) <object> onto the battlefield", lambda what: lambda player: e.PlayerMoves(player, "put", what))


@EVENT.phrase("you tap <chosen> <&comma>")
def you_tap(what: Chosen) -> EventPattern | None:
    """It was untapped, as only such a permanent can be tapped (CR 701.26a), and by now it is not."""
    untapped, *rest = q.conjuncts(what.quality)
    tapping = e.BecomesTapped(Chosen(q.all_of(*rest), what.quantity), True)
    return e.Caused(tapping, You()) if untapped == q.Not(q.Status("tapped")) else None


def _one(what: Quality) -> Ref:
    return Chosen(what, exactly(1))


def _cast_from(spell: Ref, origin: Quality | None) -> Ref | None:
    if origin is None:
        return spell
    return Chosen(q.all_of(spell.quality, origin), spell.quantity) if isinstance(spell, Chosen) else None


PLAYER_EVENT.add(
    "cast(s) <doer> [from <cast_origin>]",
    lambda what, origin: lambda player: (spell := _cast_from(what, origin)) and e.Casts(player, spell),
)
OBJECT_EVENT.add("is cast", lambda: lambda spell: e.Casts(each_player(), spell))
PLAYER_EVENT.add("(cycle(s) | cycled) <doer>", lambda card: lambda player: e.ActivatesKeyword(player, "cycling", card))
PLAYER_EVENT.add(
    "cast or cycle <this>", lambda card: lambda p: either(e.Casts(p, card), e.ActivatesKeyword(p, "cycling", card))
)
PLAYER_EVENT.add("kick(s) a spell", lambda: lambda p: e.Casts(p, _one(q.all_of(q.Status("kicked"), q.Kind("spell")))))

NTH: Rule[Predicate] = Rule("nth_event")
NTH.add(
    "cast(s) (your | their) <ordinal> <filter> [from <cast_origin>]",
    lambda nth, what, origin: lambda player: e.Nth(nth, e.Casts(player, _one(q.all_of(what, origin)))),
)
NTH.add(
    "draw(s) (your | their) <ordinal> card",
    lambda nth: lambda player: e.Nth(nth, e.PlayerMoves(player, "draw", _one(q.Kind("card")))),
)
NTH.add(
    "draw(s) your first or second card",
    lambda: lambda player: either(*(e.Nth(n, e.PlayerMoves(player, "draw", _one(q.Kind("card")))) for n in (1, 2))),
)
PLAYER_EVENT.add("<nth_event> (each | in a) turn")
PLAYER_EVENT.add("<nth_event> <&during_turn>")
DURING_TURN: Rule[Ref] = Rule("during_turn")
DURING_TURN.add("during (<whose> turn | each of <whose> turns)")


def _ability(*tests: Quality) -> Ref:
    """One on the stack, where a mana ability never is (CR 605.3b)."""
    return _one(q.all_of(q.Kind("ability"), *tests))


ABILITY_KIND: Rule[str] = Rule("ability_kind")
ABILITY_KIND.add("<keyword_name>")
ABILITY_KIND.words({"loyalty": "loyalty"})
ACTIVATE = "(activate(s) | activated)"
PLAYER_EVENT.add(
    f"{ACTIVATE} an ability [of <doer>] [?that isn't a mana ability]",
    lambda source, nonmana: lambda player: e.Activates(player, source, other=_ability() if nonmana else None),
)
PLAYER_EVENT.add(
    f"{ACTIVATE} (a | an) <ability_kind> ability [of <doer>]",
    lambda kind, source: lambda player: e.Activates(player, source, kind, _ability() if kind == "loyalty" else None),
)
AIMED_ABILITY: Rule[Ref] = Rule("aimed_ability")
AIMED_ABILITY.add("an ability that targets <victim>", lambda what: _ability(q.Targets(what)))
AIMED_ABILITY.add("an ability that targets only <sole_target>", _ability)
PLAYER_EVENT.add(f"{ACTIVATE} <aimed_ability>", lambda ability: lambda p: e.Activates(p, None, other=ability))
PLAYER_EVENT.add(
    f"{ACTIVATE} <this> 's <ability_kind> ability", lambda this, kind: lambda p: e.Activates(p, this, kind)
)
PLAYER_EVENT.add(
    f"{ACTIVATE} (a | an) <ability_kind> or <ability_kind> ability",
    lambda *kinds: lambda player: either(*(e.Activates(player, None, kind) for kind in kinds)),
)
PLAYER_EVENT.add("lose(s) the game", lambda: e.LosesGame)
PLAYER_EVENT.add(
    "(gain(s) or lose(s) | gained or lost) life",
    lambda: lambda p: either(e.ChangesLife(p, True), e.ChangesLife(p, False)),
)
PLAYER_EVENT.add("(gain(s) | gained) life", lambda: lambda player: e.ChangesLife(player, True))
PLAYER_EVENT.add("(lose(s) | lost) life", lambda: lambda player: e.ChangesLife(player, False))
PLAYER_EVENT.add("(attack(s) | attacked) [with <object>]", lambda who: lambda player: e.PlayerAttacks(player, who))
ACTION: Rule[str] = Rule("action_name")
ACTION.words({"scry": "scry", "scries": "scry", "surveil": "surveil", "surveils": "surveil"})
ACTION.words({"proliferate": "proliferate", "proliferates": "proliferate"})
ACTION.words({"surveilled": "surveil", "shuffle your library": "shuffle", "shuffles their library": "shuffle"})
ACTION.words(dict.fromkeys(("commit a crime", "commits a crime", "committed a crime"), "commit a crime"))
ACTION.words(dict.fromkeys(("investigate", "investigates", "investigated"), "investigate"))
PLAYER_EVENT.add(
    "(search(es) | searched) <whose> library",
    lambda whose: (
        lambda p: e.TakesAction(p, "search") if isinstance(whose, You if isinstance(p, You) else Pronoun) else None
    ),
)
PLAYER_EVENT.add(
    "<action_name> , <action_name> , or <player_event>",
    lambda one, two, last: lambda p: either(e.TakesAction(p, one), e.TakesAction(p, two), last(p)),
)
EVENT.add("an ability of <doer> is activated", lambda source: e.Activates(each_player(), source))


@EVENT.phrase("<event> , if it isn't a mana ability")
def unless_mana_ability(event: EventPattern) -> EventPattern | None:
    """That cannot change before the trigger resolves, so it is as good as part of the event."""
    return replace(event, other=_ability()) if isinstance(event, e.Activates) and event.other is None else None


PLAYER_EVENT.add("<action_name>", lambda action: lambda player: e.TakesAction(player, action))

STEP: Rule[Step] = Rule("step")
STEP.words({"upkeep": "upkeep", "upkeeps": "upkeep", "upkeep step": "upkeep", "draw step": "draw", "end step": "end"})
STEP.words({"first main phase": "main1", "precombat main phase": "main1", "end steps": "end"})
STEP.words({"second main phase": "main2", "postcombat main phase": "main2", "postcombat main phases": "main2"})
STEP.words({"declare attackers step": "declare_attackers", "declare blockers step": "declare_blockers"})


MOMENT: Rule[EventPattern] = Rule("moment")  # what follows "at"
MOMENT.add("the beginning of [each of] <whose> <step>", lambda player, step: e.StepBegins(step, player))
MOMENT.add("the beginning of (each | the) <step>", lambda step: e.StepBegins(step, each_player()))
MOMENT.add("the beginning of the <step> of <player>", e.StepBegins)
MOMENT.add("the beginning of combat on <whose> turn", lambda player: e.StepBegins("begin_combat", player))
MOMENT.add("the beginning of each combat", lambda: e.StepBegins("begin_combat", None))
MOMENT.add("[the] end of combat", lambda: e.StepBegins("end_combat", None))
MOMENT.add("[the] end of combat on <whose> turn", lambda player: e.StepBegins("end_combat", player))
MOMENT.add(
    "the beginning of each of your main phases",
    lambda: either(e.StepBegins("main1", You()), e.StepBegins("main2", You())),
)

NEXT_MOMENT: Rule[EventPattern] = Rule("next_moment")  # what follows "at" in a delayed trigger
NEXT_MOMENT.add("the beginning of the next <step>", lambda step: e.StepBegins(step, None))
NEXT_MOMENT.add(
    "the beginning of the next turn 's <step>", lambda at: e.Provided(e.StepBegins(at, None), TurnHasPassed())
)
NEXT_MOMENT.add("the beginning of your next <step>", lambda step: e.StepBegins(step, You()))
NEXT_MOMENT.add(
    "the beginning of your next main phase", lambda: either(e.StepBegins("main1", You()), e.StepBegins("main2", You()))
)
NEXT_MOMENT.add("[the] end of combat", lambda: e.StepBegins("end_combat", None))

LIMITED: Rule[EventPattern] = Rule("limited_event")  # a trigger event, with what limits when it counts
LIMITED.add("<event>")


@LIMITED.phrase("<limited_event> (while <condition> | during <during>)")
def provided(event: EventPattern, condition: Condition) -> EventPattern | None:
    limited = [e.Provided(one, condition) for one in e.alternatives(event)]
    return limited[0] if len(limited) == 1 else either(*limited)


@LIMITED.phrase("<limited_event> for the first time each turn")
def first_each_turn(event: EventPattern) -> EventPattern | None:
    """Said of "a creature" or "a player", it would be the first time for each."""
    roles = e.roles_of(event)
    doers = [ref for role, ref in roles.items() if role != "other" and not (role == "recipient" and "subject" in roles)]
    is_each = any(isinstance(ref, Several) or (isinstance(ref, Chosen) and not is_plural(ref)) for ref in doers)
    return None if is_each or isinstance(event, e.EitherEvent | e.Provided) else e.FirstEachTurn(event)


LIMITED.add(
    "<limited_event> for the first time during each of your turns",
    lambda event: (first := first_each_turn(event)) and provided(first, DuringTurn(You())),
)

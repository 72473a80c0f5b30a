"""What the frames of Classes, levelers, Rooms and the like say, and abilities that an object has only at times."""

import re
from copy import deepcopy
from dataclasses import replace

from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import layouts as y
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Num, Quantity, exactly
from cardc.dsl.ast.base import Ability, Condition, EventPattern, Quality, Ref
from cardc.dsl.ast.conditions import Is, TriggerCondition, both, negated
from cardc.dsl.ast.continuous import Affects, Gain, Restriction
from cardc.dsl.ast.designations import Inherent, Marked
from cardc.dsl.ast.events import BecomesDesignated, Enters, StepBegins
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.keyword_actions import Performs
from cardc.dsl.ast.mana import PayMana
from cardc.dsl.ast.refs import Chosen, Pronoun, This, You
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.ast.verbs import Designate
from cardc.dsl.ast.zone_verbs import Exile, Move, ToBattlefield
from cardc.dsl.grammar.abilities import PARAGRAPH
from cardc.dsl.grammar.actions.zone_verbs import TO_BATTLEFIELD
from cardc.dsl.grammar.costs.forms import FORM
from cardc.dsl.grammar.events.events import either, provided
from cardc.dsl.grammar.frames.designations import has_max_speed
from cardc.dsl.grammar.phrases import ANY_WORD, Match, Rule, Text
from cardc.dsl.grammar.rules import (
    ABILITY,
    ADJECTIVE,
    CONTINUOUS,
    EVENT,
    KEYWORD,
    OBJECT_EVENT,
    PER,
    PLAYER_EVENT,
    VERB,
)
from cardc.dsl.grammar.statics.continuous import as_long_as
from cardc.dsl.grammar.statics.replacements import ENTERING
from cardc.terms.mana import ManaCost

Abilities = tuple[Ability, ...]
_KEYWORDS = a.RulesKeyword | a.DeclaredKeyword | a.Protection | Inherent


def only_while(condition: Condition, abilities: Abilities) -> Abilities | None:
    """The abilities as they are for an object that has them as long as the condition holds (CR 702.169b to d)."""
    gated = [_gated(deepcopy(condition), ability) for ability in abilities if not isinstance(ability, _KEYWORDS)]
    if keywords := tuple(ability for ability in abilities if isinstance(ability, _KEYWORDS)):
        gated.insert(0, a.Static(as_long_as(deepcopy(condition), Affects(This(), (Gain(keywords),)))))
    return None if None in gated else tuple(filter(None, gated))


def _gated(condition: Condition, ability: Ability) -> Ability | None:
    match ability:
        case a.Static(continuous):
            return a.Static(as_long_as(condition, continuous))
        case a.Activated():
            return replace(ability, had_while=both(condition, ability.had_while) if ability.had_while else condition)
        case a.Triggered(EventPattern() as event):
            limited = provided(event, condition)
            return limited and replace(ability, event=limited)
        case a.Triggered(Condition() as state):
            return replace(ability, event=both(condition, state))
        case _:
            return None


def is_marked(designation: str) -> Condition:
    return Is(This(), Marked(designation))


PARAGRAPH.add("max speed — <paragraph>", lambda own: only_while(has_max_speed()(You()), own))  # CR 702.178a
PARAGRAPH.add("∞ — <paragraph>", lambda own: only_while(is_marked("harnessed"), own))  # CR 702.186b
PARAGRAPH.add("solved — <paragraph>", lambda own: only_while(is_marked("solved"), own))


@ABILITY.phrase("to solve — <condition>")
def to_solve(condition: Condition) -> Ability:
    """CR 719.3a"""
    unsolved = TriggerCondition(both(condition, negated(is_marked("solved"))))
    return a.Triggered(StepBegins("end", You()), unsolved, a.Instructions(Designate(This(), "solved")))


ABILITY.add("<cost> : level <number>", y.ClassBar)
OBJECT_EVENT.add("becomes level <number>", lambda level: lambda what: BecomesDesignated(what, f"level {level}"))

LEVELS: Rule[tuple[int, int | None]] = Rule("levels")
LEVELS.add("<number> +", lambda least: (least, None))
_RANGE = re.compile(r"([0-9]{1,3})-([0-9]{1,3}) ")


@LEVELS.reader(ANY_WORD)
def read_range(text: Text, at: int) -> Match:
    found = _RANGE.match(text, at)
    return found and (found.end(), (int(found[1]), int(found[2])))


ABILITY.add("level <levels>", lambda levels: y.LevelBar(*levels))
ABILITY.add("<size> <&end>", lambda size: y.LevelSize(*size))
PARAGRAPH.add("<number> + <bar> <paragraph>", lambda least, _, own: (y.StationBar(least), *own))
KEYWORD.add("backup <count>", y.Backup)


FORM.add("as a mutating creature spell", y.Mutating)
OBJECT_EVENT.add("mutates", lambda: lambda what: Performs(what, "mutate"))
PER.add("time(s) <object> has mutated", y.TimesMutated)

VERB.add("flip <object>", lambda what: y.Flip(what) if isinstance(what, This | Pronoun) else None)
VERB.add("lock or unlock a door of <object>", lambda rooms: y.TurnKey(rooms, may_lock=True))


@VERB.phrase("unlock a locked door of <object>")
def unlock_door(rooms: Ref) -> y.TurnKey:
    """A Room with none cannot be chosen (CR 608.2d), though it can be a target."""
    if isinstance(rooms, Chosen):
        rooms = keeping_span(replace(rooms, quality=q.all_of(rooms.quality, y.HasLockedDoor())), rooms)
    return y.TurnKey(rooms, may_lock=False)


PER.add("unlocked door(s) among <object>", y.UnlockedDoors)
ADJECTIVE.add("transformed", y.IsTransformed)
TO_BATTLEFIELD.add("<to_battlefield> converted", lambda to: replace(to, transformed=True))  # CR 701.28a
PLAYER_EVENT.add(
    "solve a case", lambda: lambda who: BecomesDesignated(Chosen(q.ControlledBy(who), exactly(1)), "solved")
)

LOYALTY_OF: Rule[Ref] = Rule("loyalty_abilities_of")
LOYALTY_OF.add("[the] loyalty abilities of <object>")
LOYALTY_OF.add("(his | her) loyalty abilities", This)
LOYALTY_LEAVE: Rule[str] = Rule("loyalty_leave")
LOYALTY_LEAVE.add("[on any player 's turn] any time you could cast an instant", lambda: "LOYALTY_AS_INSTANT")
LOYALTY_LEAVE.add("twice each turn rather than only once", lambda: "LOYALTY_TWICE")
CONTINUOUS.add(
    "you may activate <loyalty_abilities_of> <loyalty_leave>", lambda what, rule: Affects(what, (Restriction(rule),))
)
ENTERING.add("prepared", y.EnterPrepared)
# A door's abilities are there as the Room enters only if that door is unlocked then (CR 709.5d, h).
EVENT.add("you unlock this door", lambda: either(Enters(This()), y.UnlocksThisDoor(This())))
PLAYER_EVENT.add("fully unlock(s) <object>", lambda room: lambda player: Performs(room, "fully unlock", player))


@KEYWORD.phrase("craft with [<quantity>] <filter> <mana>")
def craft(quantity: Quantity | None, material: Quality, mana: ManaCost) -> Ability:
    """CR 702.167a, b"""
    places = [q.all_of(q.Kind("card"), q.InZone("graveyard", You()))]
    if q.Kind("card") not in q.asserted(material):
        places.insert(0, q.all_of(q.InZone("battlefield"), q.ControlledBy(You()), q.OtherThan(This())))
    materials = Chosen(q.all_of(material, q.any_of(*places)), quantity or exactly(1))
    cost = Cost((PayMana(mana, Num(1)), Exile(This()), Exile(materials)))
    back = a.Instructions(Move(This(), ToBattlefield("owner", transformed=True)))
    return a.DeclaredKeyword("craft", (a.Activated(cost, back, sorcery=True),))

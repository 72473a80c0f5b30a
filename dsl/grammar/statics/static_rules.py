"""Static abilities that change the rules: what can't happen or be targeted, triggering, untapping, opening hands."""

from collections.abc import Callable

from cardc.dsl.ast import events as e
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import static_rules as s
from cardc.dsl.ast.abilities import Instructions, RulesKeyword
from cardc.dsl.ast.base import Ability, Change, Condition, Continuous, Effect, EventPattern, Quality, Ref
from cardc.dsl.ast.continuous import Affects, AffectsPlayers, Gain, Restriction, Together
from cardc.dsl.ast.flow import Does, Lasting, Later, May, steps
from cardc.dsl.ast.refs import Each, Subject, You, sort_of
from cardc.dsl.ast.replacements import Forbid, Replace, WouldDraw, WouldEnterFrom, WouldPutCounters, WouldSacrifice
from cardc.dsl.ast.zone_verbs import Move, Reveal, ToBattlefield
from cardc.dsl.grammar.abilities import triggered
from cardc.dsl.grammar.events.events import either
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import CARD_ABILITY, CHANGE, CLAUSE, KEYWORD, STATIC, VERB
from cardc.dsl.grammar.statics.continuous import PLAIN_PLAYER_RULE, PLAYER_RULE, RESTRICTION, RULE_CHANGE
from cardc.dsl.grammar.statics.replacements import Until

# Targeting and attaching.

KEYWORD.add("hexproof from <shunned>", s.HexproofFrom)
_NOUNS = (q.Kind("spell"), q.Kind("ability"), q.Kind("source"))


def _untargetable(rule: str, quality: Quality) -> Restriction:
    """What is said of the spell or ability is tested on its source."""
    tests = [part for part in q.conjuncts(quality) if part not in _NOUNS]
    return Restriction(rule, Each(q.all_of(q.Kind("source"), *tests)) if tests else None)


TARGETER: Rule[tuple[Change, ...]] = Rule("targeter")


@TARGETER.phrase("[<modifiers>] spells or abilities [<qualifier>] <!from_ahead>")
def spells_or_abilities(modifiers: Quality | None, qualifier: Quality | None) -> tuple[Change, ...] | None:
    if modifiers is not None or not isinstance(qualifier, q.ControlledBy | None):
        return None
    return tuple(_untargetable(f"UNTARGETABLE_BY_{kind}", q.all_of(qualifier)) for kind in ("SPELLS", "ABILITIES"))


FROM_AHEAD: Rule[bool] = Rule("from_ahead")
FROM_AHEAD.words({"from": True})
SPELLS: Rule[Quality] = Rule("some_spells")
SPELLS.add("[<modifiers>] [<subtype>] spells [<player> control]", lambda *parts: _spells(*parts))
TARGETER.add("<some_spells>", lambda spells: (_untargetable("UNTARGETABLE_BY_SPELLS", spells),))
TARGETER.add("abilities from <filter>", lambda sources: (_untargetable("UNTARGETABLE_BY_ABILITIES", sources),))
TARGETER.add("<targeter> or <targeter>", lambda one, other: one + other)
CHANGE.add("can't be the target(s) of <targeter>")


def _spells(modifiers: Quality | None, subtype: str | None, player: Ref | None) -> Quality:
    return q.all_of(modifiers, q.IsSubtype(subtype) if subtype else None, player and q.ControlledBy(player))


RESTRICTION.words(
    {"can't be equipped": ("CANT_BE_EQUIPPED",), "can't be enchanted by other auras": ("NO_OTHER_AURAS",)}
)
CHANGE.add(
    "can be the targets of spells and abilities you control as though they didn't have hexproof",
    lambda: (Restriction("HEXPROOF_IGNORED"),),
)


@STATIC.phrase(
    "while <player> is choosing targets as part of casting a spell they control or activating an ability they control"
    " , that player must choose at least one <filter> if able"
)
def must_target(players: Ref, what: Quality) -> Continuous:
    return AffectsPlayers(players, "MUST_TARGET", Each(what))


PLAYER_ABILITY: Rule[Callable[[Ref], Continuous]] = Rule("player_ability")
PLAYER_ABILITY.add("hexproof", lambda: lambda who: AffectsPlayers(who, "PLAYER_HEXPROOF"))
PLAYER_ABILITY.add("shroud", lambda: lambda who: AffectsPlayers(who, "PLAYER_SHROUD"))
PLAYER_ABILITY.add("protection from everything", lambda: lambda who: AffectsPlayers(who, "PLAYER_PROTECTION"))
for _word in ("hexproof", "protection"):
    PLAYER_ABILITY.add(
        f"{_word} from <shunned>",
        lambda quality, word=_word: lambda who: AffectsPlayers(who, f"PLAYER_{word.upper()}", Each(quality)),
    )
PLAYER_RULE.add("(gain(s) | has | have) <player_ability>")
series("mixed_subjects", "ref", "and", single=False)


@RULE_CHANGE.phrase("<mixed_subjects> have <player_ability_too>")
def you_and_objects(
    subjects: tuple[Ref, ...], ability: tuple[Callable[[Ref], Continuous], Change]
) -> Continuous | None:
    you, *objects = subjects
    if not isinstance(you, You) or any(sort_of(some) != "object" for some in objects):
        return None
    return Together((ability[0](you), *(Affects(some, (ability[1],)) for some in objects)))


@CLAUSE.phrase("you and <object> gain <player_ability_too> <duration>")
def gain_together(objects: Ref, ability: tuple[Callable[[Ref], Continuous], Change], until: Until) -> Effect:
    return steps(Lasting(ability[0](You()), until), Does(objects, Lasting(Affects(Subject(), (ability[1],)), until)))


SHARED_ABILITY: Rule[tuple[Callable[[Ref], Continuous], Change]] = Rule("player_ability_too")
SHARED_ABILITY.add(
    "hexproof", lambda: (lambda who: AffectsPlayers(who, "PLAYER_HEXPROOF"), Gain((RulesKeyword("hexproof"),)))
)

# What can't happen (CR 614.17).


def _cant(event: EventPattern) -> Continuous:
    return Replace(event, None, Forbid())


RESTRICTION.words({"can't become untapped": ("CANT_UNTAP",)})
CHANGE.add("can't have counters put on (it | them)", lambda: (Restriction("CANT_GET_COUNTERS"),))
RULE_CHANGE.add(
    "<object> can't have <counter> put on (it | them)", lambda what, kind: _cant(WouldPutCounters(None, kind, what))
)
RULE_CHANGE.add("counters can't be put on <holder>", lambda what: _cant(WouldPutCounters(None, None, what)))
PLAYER_RULE.add("can't get counters", lambda: lambda who: _cant(WouldPutCounters(None, None, who)))
PLAYER_RULE.add("can't get <counter>", lambda kind: lambda who: _cant(WouldPutCounters(None, kind, who)))
RULE_CHANGE.add(
    "spells and abilities <player> control can't cause you to sacrifice permanents",
    lambda by: _cant(WouldSacrifice(Each(q.all_of(q.Kind("permanent"), q.ControlledBy(You()))), by)),
)
RULE_CHANGE.add(
    "spells and abilities <player> control can't cause their controller to search their library",
    lambda who: AffectsPlayers(who, "CANT_SEARCH_OWN"),
)
RULE_CHANGE.add(
    "<nominal> in graveyards [?and libraries] can't enter",
    lambda card, libraries: _cant(WouldEnterFrom(card, ("graveyard", "library") if libraries else ("graveyard",))),
)
RULE_CHANGE.add(
    "<whose> life total can't change",
    lambda who: Together((AffectsPlayers(who, "CANT_GAIN_LIFE"), _cant(e.ChangesLife(who, False)))),
)
PLAIN_PLAYER_RULE.words(
    {
        "can't search libraries": "CANT_SEARCH",
        "don't lose the game for having 0 or less life": "SURVIVES_WITHOUT_LIFE",
    }
)
PLAYER_RULE.add("can't lose life", lambda: lambda who: _cant(e.ChangesLife(who, False)))
PLAYER_RULE.add("can't draw more than <number> card(s) each turn", lambda n: lambda who: _cant(WouldDraw(who, after=n)))
PLAYER_RULE.add("<player_rule> and <player_rule>", lambda a, b: lambda who: _both(a(who), b(who)))


def _both(one: Continuous | None, other: Continuous | None) -> Continuous | None:
    return Together((one, other)) if one and other else None


# Hand size, untapping, state-based actions.

HAND_SIZE = "<whose> maximum hand size is"
RULE_CHANGE.add(f"{HAND_SIZE} [equal to] <amount>", lambda who, n: AffectsPlayers(who, "HAND_SIZE", amount=n))
RULE_CHANGE.add(f"{HAND_SIZE} increased by <count>", lambda who, n: AffectsPlayers(who, "MORE_HAND_SIZE", amount=n))
RULE_CHANGE.add(f"{HAND_SIZE} reduced by <count>", lambda who, n: AffectsPlayers(who, "LESS_HAND_SIZE", amount=n))
PLAYER_RULE.add(
    "can't untap more than <count> <filter> during (your | their) untap step(s)",
    lambda most, kind: lambda who: AffectsPlayers(who, "MOST_UNTAPPED", Each(kind), most),
)
STATIC.add(
    "untap <objects> during each other player 's untap step",
    lambda what: Affects(what, (Restriction("UNTAPS_FOR_OTHERS"),)),
)
RULE_CHANGE.add(
    "the “ legend rule ” doesn't apply [to <objects>]",
    lambda what: Affects(what or Each(q.Kind("permanent")), (Restriction("NO_LEGEND_RULE"),)),
)
RULE_CHANGE.add(
    "lethal damage dealt to <objects> is determined by their power rather than their toughness",
    lambda what: Affects(what, (Restriction("LETHAL_BY_POWER"),)),
)
VERB.add("remove all damage (marked on | from) <objects>", s.RemoveDamage)

# Triggering more often, or not at all (CR 603.2d).

CAUSING: Rule[Callable[[Ref], EventPattern | None]] = Rule("causing")
CAUSING.add("entering", lambda: e.Enters)
CAUSING.add("dying", lambda: lambda what: e.Leaves(what, "battlefield", "graveyard"))
CAUSING.add("leaving the battlefield", lambda: lambda what: e.Leaves(what, "battlefield"))
CAUSING.add("attacking", lambda: e.Attacks)
CAUSING.add("dealing <damage> [to <victim>]", lambda kind, to: lambda what: e.DealsDamage(what, to, *kind))
CAUSING.add("being dealt <damage>", lambda kind: lambda what: e.DealsDamage(None, what, *kind))
CAUSING.add("<causing> or <causing>", lambda one, other: lambda what: either(one(what), other(what)))
CAUSE: Rule[EventPattern] = Rule("cause")
CAUSE.add("<doer> <causing>", lambda what, doing: doing(what))
CAUSE.add("<player> drawing <chosen>", lambda player, card: e.PlayerMoves(player, "draw", card))
AGAIN = "(that ability | it) triggers an additional time"
RULE_CHANGE.add(
    f"if <cause> causes a triggered ability of <doer> to trigger , {AGAIN}",
    lambda cause, sources: s.TriggersDifferently(cause, sources, again=True),
)
RULE_CHANGE.add(
    f"if (a triggered | an) ability of <doer> triggers , {AGAIN}",
    lambda sources: s.TriggersDifferently(None, sources, again=True),
)
RULE_CHANGE.add(
    "<cause> don't cause abilities [of <objects>] to trigger",
    lambda cause, sources: s.TriggersDifferently(cause, sources, again=False),
)

# Opening hands (CR 103.6).

FIRST_MOMENT: Rule[EventPattern] = Rule("first_moment")
FIRST_MOMENT.add("the first <step>", lambda step: e.StepBegins(step, None))
FIRST_MOMENT.add("your first <step>", lambda step: e.StepBegins(step, You()))
FIRST_MOMENT.add("your first main phase of the game", lambda: e.StepBegins("main1", You()))


@CARD_ABILITY.phrase("if <this> is in your opening hand , you may begin the game with it on the battlefield")
def begins_on_battlefield(this: Ref) -> Ability:
    """CR 103.6a"""
    return s.OpeningHandAction(Instructions(May(Move(this, ToBattlefield()))))


@CARD_ABILITY.phrase(
    "you may reveal <this> from your opening hand . if you do , at the beginning of <first_moment> ,"
    " [if <condition> ,] <instructions>"
)
def revealed_at_start(this: Ref, moment: EventPattern, condition: Condition | None, body: Instructions) -> Ability:
    """CR 103.6b"""
    later = Later(triggered(moment, condition, body), "none printed", once=True)
    return s.OpeningHandAction(Instructions(May(steps(Reveal(this), later))))

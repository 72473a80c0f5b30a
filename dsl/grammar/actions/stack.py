"""Countering, copying and retargeting spells and abilities, and where a spell goes as it resolves."""

from dataclasses import replace
from typing import Any

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import stack as s
from cardc.dsl.ast.abilities import Instructions, Spell, Triggered
from cardc.dsl.ast.amounts import Num, exactly
from cardc.dsl.ast.base import Ability, Condition, Effect, EventPattern, Quality, Ref
from cardc.dsl.ast.conditions import Is, TriggerCondition
from cardc.dsl.ast.continuous import Affects, Restriction
from cardc.dsl.ast.events import Casts
from cardc.dsl.ast.flow import Lasting, Later, steps
from cardc.dsl.ast.refs import Chosen, ControllerOf, Each, Pronoun, This, TopCards, You
from cardc.dsl.ast.verbs import PutCounters
from cardc.dsl.ast.zone_verbs import Counters
from cardc.dsl.grammar.abilities import TRIGGERED, triggered
from cardc.dsl.grammar.actions.sentences import Rewrite
from cardc.dsl.grammar.actions.zone_verbs import rider_for
from cardc.dsl.grammar.events.events import either
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import (
    ADDITIONAL,
    CARD_ABILITY,
    CLAUSE,
    PER,
    PLAYER_EVENT,
    QUALIFIER,
    REF,
    RIDER,
    SENTENCE,
    VERB,
)

VERB.add("counter(s) <objects>", s.CounterSpell)

_OWNERS = "its owner's"
DIVERTED: Rule[dict[str, Any]] = Rule("countered_to")
DIVERTED.add("exile it [with <counters_list> on it]", lambda counters: {"to": "exile", "counters": counters or ()})
DIVERTED.add(f"put (it | that card) into {_OWNERS} hand", lambda: {"to": "hand"})
DIVERTED.add(f"put (it | that card) on top of {_OWNERS} library", lambda: {"to": "library"})
DIVERTED.add(f"put (it | that card) on the bottom of {_OWNERS} library", lambda: {"to": "library", "on_bottom": True})
DIVERTED.add("put (it | that card) onto the battlefield under your control", lambda: {"to": "battlefield"})
_INSTEAD = f"instead of [putting it] into ({_OWNERS} | that player's) graveyard"
RIDER.add(
    f"if (that | the) spell is countered this way , <countered_to> {_INSTEAD}",
    lambda to: rider_for(s.CounterSpell, **to),
)
RIDER.add(
    f"if (a | an) <filter> is countered this way , <countered_to> {_INSTEAD}",
    lambda only, to: rider_for(s.CounterSpell, only=only, **to),
)


def _uncounterable(what: Ref) -> Affects:
    return Affects(what, (Restriction("CANT_BE_COUNTERED"),))


CARD_ABILITY.add(
    "if <condition> , <this> can't be countered [?and the damage can't be prevented]",
    lambda condition, _, unpreventable: s.UncounterableIf(condition, unpreventable),
)
# A spell never outlasts the turn.
CLAUSE.add("<target> can't be countered", lambda spell: Lasting(_uncounterable(spell), "end of turn"), wins=True)


@QUALIFIER.phrase("from <chosen>")
def from_source(source: Chosen) -> Quality | None:
    return q.AbilityOf(Each(source.quality)) if q.Kind("source") in q.asserted(source.quality) else None


COPY: Rule[s.Copy] = Rule("copy")
_NEW_TARGETS = (
    "may choose (new targets | a new target) for ([any of] the copies | (the | that | their) copy [they control])"
)
COPY.add("(copy | copies) <object>", lambda what: s.Copy(what, Num(1)))
COPY.add("(copy | copies) <object> twice", lambda what: s.Copy(what, Num(2)))
COPY.add("(copy | copies) <object> <count> times", s.Copy)
COPY.add("(copy | copies) <object> for each <per>", s.Copy)
COPY.add(f"<copy> [,] and [you] {_NEW_TARGETS}", lambda copy: replace(copy, new_targets=True))
COPY.add(
    "<copy> <exceptions> [if the spell is legendary]",
    lambda copy, but: None if but.also else replace(copy, exceptions=but.changes),
)
VERB.add("<copy>")
RIDER.add(
    f"[if the spell has any targets ,] (you | they | that player | each of those players) {_NEW_TARGETS}",
    lambda: rider_for(s.Copy, new_targets=True),
)
REF.add("(the | that) copy", lambda: Pronoun("object", False, "", "copied"))
REF.add("(the | those) copies", lambda: Pronoun("object", True, "", "copied"))
REF.add("that player or that permanent's controller", lambda: ControllerOf(Pronoun("any", False)))
VERB.add(
    "(copy | copies) <object> for each other <filter> (that | the | that the) (spell | ability | spell or ability)"
    " could target . each copy targets a different one of those <group_filter>",
    lambda what, candidates, _: s.CopyForEach(what, candidates),
)
RIDER.add("the copy targets <ref>", lambda target: rider_for(s.Copy, aimed_at=target))


@SENTENCE.phrase("copy the next <nominals> you cast this turn when you cast it [. <&new_targets> <rider>]")
def copy_the_next(spells: Quality, rider: Rewrite | None) -> Effect | None:
    copy: Effect | None = s.Copy(Pronoun("object", False, "spell"), Num(1))
    copy = rider(copy) if rider and copy else copy
    return copy and when_next(You(), lambda you: Casts(you, Chosen(spells, exactly(1))), Instructions(copy))


NEW_TARGETS: Rule[bool] = Rule("new_targets")
NEW_TARGETS.words({"you may choose new targets": True})

PER.add("other <filter> that was cast before <object> this turn", s.CastBefore)
PER.add(
    "other <group_filter> <player> ('ve | has | have) cast before <object> this turn",
    lambda spells, player, spell: s.CastBefore(q.all_of(spells, q.ControlledBy(player)), spell),
)


@VERB.phrase("choose(s) new targets for <object>")
def choose_new_targets(what: Ref) -> Effect | None:
    """A copy's are chosen before it is put on the stack (CR 707.10c), so that wording is the copy's own."""
    return None if isinstance(what, Pronoun) and what.participle == "copied" else s.Retarget(what, "choose new")


VERB.add("change(s) the target(s) of <object>", lambda what: s.Retarget(what, "change all"))
VERB.add("change(s) a target of <object> to <ref>", lambda what, to: s.Retarget(what, "change one", to))
VERB.add("change(s) the target of <object> to <ref>", lambda what, to: s.Retarget(what, "change all", to))

PLAYER_EVENT.add("(copy | copies) <doer>", lambda spell: lambda player: s.Copies(player, spell))
PLAYER_EVENT.add(
    "cast(s) or (copy | copies) <doer>",
    lambda spell: lambda player: either(Casts(player, spell), s.Copies(player, spell)),
)


@SENTENCE.phrase("when <player> next <player_event> this turn , <instructions>")
def when_next(player: Ref, does: Any, body: Instructions, condition: Condition | None = None) -> Later | None:
    event: EventPattern | None = does(player)
    return None if event is None else Later(triggered(event, condition, body), "end of turn", once=True)


SENTENCE.add(
    "when <player> next <player_event> , <player_event> , or <player_event> this turn , <instructions>",
    lambda player, a, b, c, body: when_next(player, lambda who: either(a(who), b(who), c(who)), body),
)

TRIGGERED.add(
    "when you cast <this> from <cast_origin> , <body>",
    lambda this, origin, body: Triggered(Casts(You(), this), TriggerCondition(Is(This(), origin)), body),
    wins=True,
)

_AS_IT_RESOLVES = "instead of [putting it] into your graveyard as it resolves"


@CARD_ABILITY.phrase(f"if <condition> , exile this spell {_AS_IT_RESOLVES} [. <instructions>]")
def exiled_on_resolving(condition: Condition, then: Instructions | None) -> Ability:
    return s.AsItResolves("exile", condition, then and then.effect)


CARD_ABILITY.add(
    "if <condition> , this spell goes to its owner's hand once it has resolved",
    lambda condition: s.AsItResolves("hand", condition),
)
CARD_ABILITY.add("as the last step of this spell 's effect , <body>", Spell)
VERB.add(f"put <object> into your hand {_AS_IT_RESOLVES}", lambda what: s.DivertOnResolving(what, "hand"))


@VERB.phrase(f"exile <object> [with <counters_list> on it] {_AS_IT_RESOLVES} [. if you do , <instructions>]")
def exile_on_resolving(what: Ref, counters: tuple[Counters, ...] | None, then: Instructions | None) -> Effect:
    effects = [PutCounters(some.amount, some.kind, what) for some in counters or ()]
    after = [*effects, *([then.effect] if then else [])]
    return s.DivertOnResolving(what, "exile", steps(*after) if after else None)


SENTENCE.add(
    "the next time <player> <&cast_word> <player_event> this turn , <instructions>",
    lambda player, does, body: (later := when_next(player, does, body)) and replace(later, next_time=True),
)
REF.add(
    "the top <count> cards of your library , or all of it if there are fewer",
    lambda count: TopCards(You(), s.AtMostYourLibrary(count)),
)

PER.add("time(s) you paid it", s.TimesJustPaid)
ADDITIONAL.add(
    "<additional_cost> . when you do , [if <condition> ,] <instructions>",
    lambda cost, condition, body: replace(cost, when_paid=triggered(None, condition, body)) if cost.optional else None,
)

"""Replacement effects: "if ... would ..., ... instead", and how permanents enter."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.abilities import Static
from cardc.dsl.ast.amounts import Arithmetic, Comparison, Half, LifeOf, Num, ThatMuch
from cardc.dsl.ast.base import Ability, Amount, Change, Condition, Continuous, Effect, EventPattern, Quality, Ref, walk
from cardc.dsl.ast.conditions import Compare, Did, Negated, ReplacementCondition, both, negated
from cardc.dsl.ast.continuous import Affects, Gain, Together
from cardc.dsl.ast.copying import EnterAsCopy
from cardc.dsl.ast.events import DealsDamage, Enters, IsPutInto
from cardc.dsl.ast.flow import Does, Duration, If, Lasting, May, OneOf, steps
from cardc.dsl.ast.prevention import Prevent
from cardc.dsl.ast.refs import Chosen, Pronoun, Several, Subject, This, You
from cardc.dsl.ast.replacements import Instead, NewAmount, NewTokens, Replace
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.ast.tokens import CreateTokens, TokenFace
from cardc.dsl.ast.verbs import Regenerate
from cardc.dsl.ast.zone_verbs import Counters, Move, ToBattlefield
from cardc.dsl.grammar.actions.sentences import LINK, rewrite_last, scaled
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import CARD_ABILITY, CLAUSE, OBJECT_VERB, QUALIFIER, SENTENCE, STATIC, VERB
from cardc.dsl.grammar.statics.continuous import RULE_CHANGE, as_long_as

Until = Duration | Condition
REPLACEMENT: Rule[Replace] = Rule("replacement")
STATIC.add("<replacement>")


def _only_if(condition: Condition, replacement: Replace) -> Replace:
    if replacement.condition is not None:
        condition = both(condition, replacement.condition.condition)
    return replace(replacement, condition=ReplacementCondition(condition))


REPLACEMENT.add("(if <condition> | as long as <condition> | during <during>) , <replacement>", _only_if)

# How permanents enter (CR 614.1c, d).

ENTERING: Rule[Effect] = Rule("entering")  # what follows "enters"
ON_IT = "on (it | them | him | her)"


def _with_counters(*counters: Counters) -> Effect:
    return steps(*(r.EnterWithCounters(some.amount, some.kind) for some in counters))


ENTERING.add("tapped", r.EnterTapped)
ENTERING.add("untapped", lambda: r.EnterTapped(tapped=False))
ENTERING.add(f"with <counters_list> {ON_IT}", lambda counters: _with_counters(*counters))
ENTERING.add(f"with an additional <count> <counter> {ON_IT}", r.EnterWithCounters)
ENTERING.add(
    f"with your choice of <counters> or <counters> {ON_IT}",
    lambda *options: OneOf(tuple(keeping_span(_with_counters(one), one) for one in options)),
)
ENTERING.add(
    f"with a number of [additional] <counter> {ON_IT} equal to <amount>",
    lambda kind, amount: r.EnterWithCounters(amount, kind),
)
ENTERING.add("<entering> and with <granted>", lambda how, abilities: steps(how, r.EnterChanged((Gain(abilities),))))
ENTERING.add("<entering> and as <shape>", lambda how, shape: steps(how, r.EnterChanged(shape)))
ENTERING.add("under the control of an opponent of your choice", lambda: r.EnterUnderControl(yours=False))
ENTERING.add("<entering> for each <per>", scaled)
ENTERING.add("<entering> and <entering>", steps)


@ENTERING.phrase("tapped <entering>")
def tapped_and(more: Effect) -> Effect:
    if isinstance(more, EnterAsCopy):  # with nothing to copy, it does not enter tapped either
        return replace(more, also=steps(r.EnterTapped(), *filter(None, [more.also])))
    return steps(r.EnterTapped(), more)


ENTRY: Rule[Replace] = Rule("entry")
ENTRY.add("<subjects> enter(s) <entering>", lambda what, how: Replace(Enters(what), None, how))
ENTRY.add("<entry> if <condition>", lambda entry, condition: _only_if(condition, entry))
ENTRY.add("<entry> unless <condition>", lambda entry, condition: _only_if(negated(condition), entry))
REPLACEMENT.add("<entry>")
REPLACEMENT.add("as <this> enters , <instructions>", lambda this, body: Replace(Enters(this), None, body.effect))
OBJECT_VERB.add("enter(s) <entering>", lambda how: r.EntersSo(Subject(), how))


@REPLACEMENT.phrase("you may have <this> enter <entering> [. <sentences>]")
def may_enter(this: Ref, how: Effect, more: tuple[Effect, ...] | None) -> Replace | None:
    return _followed_by(Replace(Enters(this), None, May(how)), more or ())


@STATIC.phrase("<this> enters <entering> and <changes>")
def enters_and(this: Ref, how: Effect, changes: tuple[Change, ...]) -> Continuous:
    return Together((Replace(Enters(this), None, how), Affects(This(), changes)))


ANCHORED: Rule[tuple[str, tuple[Ability, ...]]] = Rule("anchored")
ANCHORED.add("• <name> — <paragraph>", lambda word, abilities: (word, abilities))


@STATIC.phrase("as <this> enters , choose <name> or <name> . <anchored> [.] <anchored>")
def anchors(this: Ref, first: str, second: str, *options: tuple[str, tuple[Ability, ...]]) -> Continuous | None:
    """CR 614.12c"""
    if [word for word, _ in options] != [first, second]:
        return None
    having = [as_long_as(r.AnchorChosen(word), Affects(This(), (Gain(abilities),))) for word, abilities in options]
    return Together((Replace(Enters(this), None, r.ChooseAnchor((first, second))), *having))


# What would happen. A phrase gives the `Replace`, with no effect yet.

WOULD: Rule[Replace] = Rule("would")
NOTHING = steps()


def would(event: EventPattern | None, condition: Condition | None = None) -> Replace | None:
    return event and Replace(event, condition and ReplacementCondition(condition), NOTHING)


DEALER: Rule[Ref] = Rule("dealer")  # what would deal damage; a source of a player's choice is read first
DEALT_TO: Rule[Ref] = Rule("dealt_to")
DEALT_TO.add("<recipients>")
DEALT_TO.add("<dealt_to> (or | and/or | and to | or to) <recipients>", lambda one, other: Several((one, other)))
WOULD.add("<dealer> would deal <damage> [to <dealt_to>]", lambda by, kind, to: would(DealsDamage(by, to, *kind)))
WOULD.add("<damage> would be dealt to <dealt_to>", lambda kind, to: would(DealsDamage(None, to, *kind)))
WOULD.add("<damage> would be dealt by <dealer>", lambda kind, by: would(DealsDamage(by, None, *kind)))
WOULD.add("<damage> would be dealt to <dealt_to> by <dealer>", lambda kind, to, by: would(DealsDamage(by, to, *kind)))


@WOULD.phrase("<dealer> would deal <bound> <damage> [to <dealt_to>]")
def damage_of_size(
    by: Ref, bound: tuple[Comparison, Amount], kind: tuple[bool | None], to: Ref | None
) -> Replace | None:
    return would(DealsDamage(by, to, *kind), Compare(ThatMuch(), *bound))


WOULD.add(
    "<dealer> would deal an amount of <damage> <bound> to <dealt_to>",
    lambda by, kind, bound, to: damage_of_size(by, bound, kind, to),
)
WOULD.add(
    "<player> would draw a card [?except the first one (you | they) draw in each of (your | their) draw steps]",
    lambda player, but_first: would(r.WouldDraw(player, but_first)),
)
WOULD.add("<player> would draw <number> or more cards", lambda player, least: would(r.WouldDrawSeveral(player, least)))
WOULD.add("<player> would mill one or more cards", lambda player: would(r.WouldMill(player)))
WOULD.add("<player> would lose the game", lambda player: would(r.WouldLose(player)))
WOULD.add("<object> would be destroyed", lambda what: would(r.WouldBeDestroyed(what)))
WOULD.add(
    "a spell or ability <player> controls causes you to discard <object>",
    lambda by, card: would(r.ForcedDiscard(card, by)),
)

ANY_COUNTERS: Rule[tuple[str | None]] = Rule("any_counters")
ANY_COUNTERS.add("one or more <counter>", lambda kind: (kind,))
ANY_COUNTERS.add("one or more counters", lambda: (None,))
HOLDER: Rule[Ref] = Rule("holder")
HOLDER.add("<dealt_to>")
HOLDER.add("<holder> or on yourself", lambda other: Several((other, You())))
WOULD.add("<any_counters> would be put on <holder>", lambda kind, on: would(r.WouldPutCounters(None, kind[0], on)))
WOULD.add(
    "<player> would put <any_counters> on <holder>", lambda by, kind, on: would(r.WouldPutCounters(by, kind[0], on))
)
WOULD.add(
    "an effect would put <any_counters> on <holder>",
    lambda kind, on: would(r.WouldPutCounters(None, kind[0], on, by_effect=True)),
)
WOULD.add("you would get <any_counters>", lambda kind: would(r.WouldPutCounters(None, kind[0], You())))
WOULD.add("you would get one or more {e}", lambda: would(r.WouldPutCounters(None, "energy", You())))


@WOULD.phrase(
    "an effect would create <chosen> [under <whose> control]", "<chosen> would be created [under <whose> control]"
)
def would_create(tokens: Chosen, player: Ref | None) -> Replace | None:
    """Only effects create tokens, so "an effect" limits nothing (CR 111.2, 614.16)."""
    is_any_number = tokens.quantity.least == Num(1) and q.Status("token") in q.conjuncts(tokens.quality)
    return would(r.WouldCreate(player, tokens.quality)) if is_any_number else None


WOULD.add("<player> would create <chosen>", lambda player, tokens: would_create(tokens, player))
WOULD.add("<doer> would <object_event>", lambda subject, event: would(event(subject)))
WOULD.add("<player> would <player_event>", lambda player, event: would(event(player)))
WOULD.add("<would> (while | and) <condition>", lambda event, condition: _only_if(condition, event))

# What happens instead.

PARTY: Rule[Ref] = Rule("party")  # a party to the event, named again
PARTY.add("<ref>")
PARTY.add("that (player or permanent | permanent or player | creature or player)", lambda: Pronoun("any", False))
NEW_COUNT: Rule[Amount] = Rule("new_count")
NEW_COUNT.add("<count>")
NEW_COUNT.add("(double | twice) that", lambda: Arithmetic(Num(2), "*", ThatMuch()))
NEW_COUNT.add("triple that", lambda: Arithmetic(Num(3), "*", ThatMuch()))
NEW_COUNT.add("no", lambda: Num(0))
Adjust = Callable[[Amount], Amount]
ADJUST: Rule[Adjust] = Rule("adjust")
ADJUST.add("plus <amount>", lambda more: lambda amount: Arithmetic(amount, "+", more))
ADJUST.add("minus <amount>", lambda less: lambda amount: Arithmetic(amount, "-", less))


def _adjusted(amount: Amount, adjust: Adjust | None) -> Amount:
    return adjust(amount) if adjust else amount


MODIFICATION: Rule[Effect] = Rule("modification")  # the same event, changed
MODIFICATION.add(
    "<party> deals <new_count> damage [<adjust>] [to <party>]",
    lambda by, amount, adjust, to: NewAmount("damage", _adjusted(amount, adjust), by, to),
)
MODIFICATION.add("<party> deals damage equal to <amount>", lambda by, amount: NewAmount("damage", amount, by))
MODIFICATION.add(
    "<party> deals half that damage , rounded down , to <party>",
    lambda by, to: NewAmount("damage", Half(ThatMuch(), False), by, to),
)


def _remeasured(of: r.Measured, player: Ref, amount: Amount, adjust: Adjust | None) -> Effect | None:
    """Plain "you gain 5 life" is an instruction of its own, as when it replaces a draw."""
    amount = _adjusted(amount, adjust)
    return NewAmount(of, amount, player) if isinstance(amount, Arithmetic) or amount == Num(0) else None


MODIFICATION.add("<player> gain(s) <new_count> life [<adjust>]", partial(_remeasured, "life gained"))
MODIFICATION.add("<player> mill(s) <new_count> cards [<adjust>]", partial(_remeasured, "cards milled"))
MODIFICATION.add(
    "<player> draw(s) that many cards <adjust>", lambda who, adjust: NewAmount("cards drawn", adjust(ThatMuch()), who)
)

THOSE_COUNTERS: Rule[tuple[str | None]] = Rule("those_counters")
THOSE_COUNTERS.add("<counter>", lambda kind: (kind,))
THOSE_COUNTERS.add("(of those | of each of those kinds of) counters", lambda: (None,))
THOSE_COUNTERS.add("{e}", lambda: ("energy",))


@MODIFICATION.phrase(
    "<new_count> <those_counters> [<adjust>] are put on <party>",
    "[it | they | you] put(s) <new_count> <those_counters> [<adjust>] on <party> <&instead_ahead>",
)
def new_counters(amount: Amount, kind: tuple[str | None], adjust: Adjust | None, on: Ref) -> Effect | None:
    """Plain "put that many +1/+1 counters on it" is an instruction of its own, as when it replaces damage."""
    amount = _adjusted(amount, adjust)
    return NewAmount("counters", amount, None, on, *kind) if isinstance(amount, Arithmetic) else None


INSTEAD_AHEAD: Rule[bool] = Rule("instead_ahead")
INSTEAD_AHEAD.words({"instead": True})
MODIFICATION.add("you get <new_count> <those_counters>", lambda n, kind: new_counters(n, kind, None, You()))

TIMES_THOSE: Rule[int] = Rule("times_those")
TIMES_THOSE.words({"twice that many of those": 2, "three times that many of those": 3, "those": 1})
NEW_TOKENS: Rule[Effect] = Rule("new_tokens")
NEW_TOKENS.add("<times_those> tokens", lambda times: NewTokens(times) if times > 1 else None)
NEW_TOKENS.add("those tokens plus <tokens>", lambda extra: NewTokens(1, (extra,)))
NEW_TOKENS.add("those tokens plus an additional <token>", lambda face: NewTokens(1, (CreateTokens(Num(1), face),)))
MODIFICATION.add("[it | you] create(s) <new_tokens>")
MODIFICATION.add("<new_tokens> are created")
MODIFICATION.add("<tokens> are created", lambda other: NewTokens(0, (other,)))
MODIFICATION.add("it enters under your control", lambda: r.EnterUnderControl(yours=True))
VERB.add("skip(s) that draw", r.SkipDraw)

INSTEAD: Rule[Effect] = Rule("instead")
INSTEAD.add("(<modification> instead | instead <modification>)")
INSTEAD.add(
    "[it | they | you] put(s) half that many <those_counters> on <party> instead , rounded down",
    lambda kind, on: NewAmount("counters", Half(ThatMuch(), False), None, on, *kind),
)
INSTEAD.add("(<clauses> instead [<elsewhere>] | instead <sentence>)", lambda effect, _=None: Instead(effect))
INSTEAD.add(f"<clauses> instead {LINK} <clauses>", lambda first, more: Instead(steps(first, more)))
INSTEAD.add("you may instead <plain_acts>", lambda effect: Instead(May(effect)))
INSTEAD.add("regenerate <object>", lambda what: Instead(Regenerate(what)))
ELSEWHERE: Rule[bool] = Rule("elsewhere")
ELSEWHERE.add("of putting (it | them) (anywhere else | into your graveyard)", lambda: True)


@INSTEAD.phrase("<sentence>")
def preventing(effect: Effect) -> Effect | None:
    """A prevention effect needs no "instead" (CR 615.1a)."""
    return effect if any(isinstance(part, Prevent) for part in walk(effect)) else None


def _if_accepted(effect: Effect) -> Effect:
    """In "you may ... instead", a player who declines lets the event happen."""
    match effect:
        case Instead(May(inner)):
            return May(Instead(inner))
        case Instead(Does(player, May(inner))):
            return Does(player, May(Instead(inner)))
    return effect


def _followed_by(replacement: Replace, more: tuple[Effect, ...]) -> Replace | None:
    """Later sentences are part of the effect, unless they read as a static ability of their own."""
    parts = [part for sentence in more for part in walk(sentence)]
    if any(isinstance(part, Lasting) and part.duration == "none printed" for part in parts):
        return None
    # "You may discard a card instead. If you do, put it onto the battlefield": here declining keeps it out.
    letting_in = isinstance(replacement.event, Enters) and rewrite_last(steps(replacement.effect, *more), _let_in)
    letting_in = letting_in and (rewrite_last(letting_in, _keep_out) or letting_in)
    return replace(replacement, effect=letting_in or steps(_if_accepted(replacement.effect), *more))


def _keep_out(effect: Effect) -> Effect | None:
    """ "If you don't, put it into its owner's graveyard": nothing was given up, so "it" is what would have entered."""
    match effect:
        case If(Negated(Did()), Move(Pronoun() as it, to), None) if not it.noun:
            return replace(effect, then=Move(This(), to))
    return None


def _let_in(effect: Effect) -> Effect | None:
    is_own = isinstance(effect, Move) and isinstance(effect.what, This) and effect.to == ToBattlefield()
    return r.EnterAfterAll() if is_own else None


@REPLACEMENT.phrase("if <would> , <instead> [. <sentences>]")
def if_would(event: Replace, effect: Effect, more: tuple[Effect, ...] | None = None) -> Replace | None:
    return _followed_by(replace(event, effect=effect), more or ())


@STATIC.phrase("if <would> or <would> , <instead>")
def if_either_would(one: Replace, other: Replace, effect: Effect) -> Continuous | None:
    """Each event has its own copy of the effect, whose pronouns mean its own parties."""
    first, second = if_would(one, effect), if_would(other, deepcopy(effect))
    return Together((first, second)) if first and second else None


@CARD_ABILITY.phrase("<&if_this> <replacement>")
def on_any_card(replacement: Replace) -> Ability | None:
    """ "From anywhere" works on an instant or sorcery too (CR 113.6)."""
    event = replacement.event
    return Static(replacement) if isinstance(event, IsPutInto) and isinstance(event.subject, This) else None


IF_THIS: Rule[Ref] = Rule("if_this")
IF_THIS.add("if <this> would be put")


def _for_a_time(event: Replace, until: Until | None, effect: Effect) -> Effect | None:
    replacement = if_would(event, effect)
    return replacement and Lasting(replacement, until or "none printed")


CLAUSE.add("if <would> [<duration>] , <instead>", _for_a_time)
SENTENCE.add(
    "the next time <would> [<duration>] , <instead>",
    lambda event, until, effect: _for_a_time(replace(event, once=True), until, effect),
)
series("declared_tokens", "declared_token", "or", single=False)


@REPLACEMENT.phrase("if <player> would create a <declared_tokens> token , instead create one of each")
def one_of_each(player: Ref, faces: tuple[TokenFace, ...]) -> Replace:
    kind: Quality = q.any_of(*(q.IsSubtype(subtype) for face in faces for subtype in face.subtypes))
    return Replace(r.WouldCreate(player, kind), None, NewTokens(0, tuple(CreateTokens(ThatMuch(), f) for f in faces)))


@RULE_CHANGE.phrase("damage that would reduce your life total to less than <number> reduces it to <number> instead")
def life_floor(floor: int, again: int) -> Continuous | None:
    down_to_floor = NewAmount("life lost", Arithmetic(LifeOf(You()), "-", Num(floor)))
    return Replace(r.DamageWouldLowerLife(You(), floor), None, down_to_floor) if floor == again else None


REPLACEMENT.add("<rule_change>", lambda rule: rule if isinstance(rule, Replace) else None)

QUALIFIER.add("that (isn't | aren't) entering the battlefield", lambda: q.Not(r.IsEntering()))

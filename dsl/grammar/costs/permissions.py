"""Permission to cast or play cards. One wording serves a static ability, an effect that lasts, and casting at once."""

from dataclasses import replace
from typing import Any, NamedTuple

from cardc.dsl.ast import mana as m
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import zone_verbs as z
from cardc.dsl.ast.abilities import Instructions, Static, Triggered
from cardc.dsl.ast.amounts import Num, StatOf
from cardc.dsl.ast.base import Ability, Condition, Continuous, Effect, Quality, Ref
from cardc.dsl.ast.conditions import Did, DuringTurn, Paid, ReplacementCondition, both, negated
from cardc.dsl.ast.costs import Discounting
from cardc.dsl.ast.events import Enters, StepBegins
from cardc.dsl.ast.flow import Cost, Does, Duration, Later
from cardc.dsl.ast.permissions import (
    BeingCast,
    CastAsInstant,
    LetPlay,
    MayPlay,
    NoSpellYet,
    OwnPermission,
    Terms,
    ThroughTheirNextTurn,
    UntilAnotherExiled,
    WhileExiled,
)
from cardc.dsl.ast.qualities import is_place
from cardc.dsl.ast.refs import Actor, Chosen, ControllerOf, Each, Located, Pronoun, This, TopCards, You, each_player
from cardc.dsl.ast.replacements import Replace
from cardc.dsl.ast.verbs import RemoveCounters, Tap
from cardc.dsl.grammar.abilities import PARAGRAPH
from cardc.dsl.grammar.actions.sentences import ACT, Rewrite, lasting_for, rewrite_last
from cardc.dsl.grammar.conditions import DID
from cardc.dsl.grammar.costs.costs import cost_of
from cardc.dsl.grammar.nouns.filters import without_place
from cardc.dsl.grammar.nouns.refs import PARTICIPLE
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import (
    CARD_ABILITY,
    CLAUSE,
    CONDITION,
    CONTINUOUS,
    QUALIFIER,
    RIDER,
    SENTENCE,
    STATIC,
)
from cardc.dsl.grammar.statics.continuous import as_long_as

PLACE: Rule[Quality] = Rule("casting_place")
PLACE.add("<zone>", lambda zone: q.InZone(*zone))
PLACE.add("the top of <whose> library", lambda player: q.Among(TopCards(player, Num(1))))
PLACE.add("<casting_place> or [from] <casting_place>", q.any_of)


def _narrowed(cards: Ref, quality: Quality) -> Ref | None:
    return replace(cards, quality=q.all_of(cards.quality, quality)) if isinstance(cards, Chosen | Each) else None


PLAYED: Rule[Ref] = Rule("played")
PLAYED.add("<object>")
PLAYED.add("<played> from <casting_place>", _narrowed)
PLAYED.add("<played> <qualifier>", _narrowed)


@PLAYED.phrase("<played> or [from] <casting_place>")
def or_elsewhere(cards: Ref, place: Quality) -> Ref | None:
    if not isinstance(cards, Chosen | Each) or not is_place((parts := q.conjuncts(cards.quality))[-1]):
        return None
    return replace(cards, quality=q.all_of(*parts[:-1], q.any_of(parts[-1], place)))


def _placed(cards: Ref) -> Ref:
    """In "a spell that shares a type with it from your hand", it is the spell that comes from there."""
    if not isinstance(cards, Chosen | Each) or any(map(is_place, parts := q.conjuncts(cards.quality))):
        return cards
    found = without_place(parts[-1])
    if found is None or not isinstance(found[0], Quality):
        return cards
    return replace(cards, quality=q.all_of(*parts[:-1], found[0], found[1]))


class Playing(NamedTuple):
    cards: Ref
    terms: Terms
    only: Quality | None = None
    duration: Duration | Condition | None = None


PLAYING: Rule[Playing] = Rule("playing")  # what follows "may"
PLAYING.add("cast <played>", lambda cards: Playing(_placed(cards), Terms()))
PLAYING.add("play <played>", lambda cards: Playing(cards, Terms(lands=True)))


@PLAYING.phrase("play <played> [?or] [and] cast <played>")
def lands_and_spells(lands: Ref, either: bool, spells: Ref) -> Playing | None:
    """A place that is written once, at the end, is where both are played from."""
    if not (isinstance(lands, Chosen | Each) and isinstance(spells, Chosen if either else Each)):
        return None
    assert isinstance(spells, Chosen | Each)
    places = [[part for part in q.conjuncts(one.quality) if is_place(part)] for one in (lands, spells)]
    if type(lands) is not type(spells) or places[0] not in ([], places[1]):
        return None
    kinds = [q.all_of(*(part for part in q.conjuncts(one.quality) if not is_place(part))) for one in (lands, spells)]
    return Playing(replace(spells, quality=q.all_of(q.any_of(*kinds), *places[1])), Terms(lands=True))


Term = dict[str, Any]
_IT = "(it | them | (that | the | this) (spell | card) | those (spells | cards))"
_MANA_COST = "(its | their | (that | the | this) spell 's) mana cost(s)"
_ITS_VALUE = "equal to (its | their | (that | the) spell 's) mana value"

PAYING: Rule[Cost] = Rule("paying")  # what follows "by"
PAYING.add("paying <prices>", lambda prices: cost_of(*prices))
PAYING.add("paying ⟦ <cost> [.] ⟧")
PAYING.add("<paying_by_value>", wins=True)  # "its mana value" is the spell's
PAYING.add("discarding <object>", lambda cards: cost_of(z.Discard(cards)))
PAYING.add("exiling <object>", lambda cards: cost_of(z.Exile(cards)))
PAYING.add("sacrificing <object>", lambda permanents: cost_of(z.Sacrifice(permanents)))
PAYING.add("tapping <object>", lambda permanents: cost_of(Tap(permanents)))
PAYING.add("removing <count> <counter> from <object>", lambda n, kind, off: cost_of(RemoveCounters(n, kind, off)))
PAYING.add(
    "tapping <object> for a generic reduction equal to its power",
    lambda creature: cost_of(Discounting(cost_of(Tap(creature)), "power")),
)
PAYING.add("<paying> and <paying>", lambda one, other: cost_of(*one.parts, *other.parts))
BY_VALUE: Rule[Cost] = Rule("paying_by_value")
BY_VALUE.add(f"(pay | paying) life {_ITS_VALUE}", lambda: cost_of(m.PayLife(StatOf("mana_value", BeingCast()))))
BY_VALUE.add(
    f"(pay | paying) an amount of {{e}} {_ITS_VALUE}", lambda: cost_of(m.PayEnergy(StatOf("mana_value", BeingCast())))
)

ANY_MANA: Rule[Term] = Rule("any_mana")
_KIND_OF_MANA: Rule[str] = Rule("kind_of_mana")
_KIND_OF_MANA.words({"mana of any color": "color", "mana of any type": "type"})
ANY_MANA.add(f"<kind_of_mana> can be spent to cast {_IT}", lambda kind: {"any_mana": kind})
ANY_MANA.add(
    f"(you | they) may spend mana as though it were <kind_of_mana> to cast {_IT}", lambda kind: {"any_mana": kind}
)

TERM: Rule[Term] = Rule("term")
TERM.add(f"without paying {_MANA_COST}", lambda: {"instead": Cost(())})
TERM.add(f"by <paying> rather than [paying] {_MANA_COST}", lambda cost: {"instead": cost})
TERM.add("by <paying> in addition to [paying] (its | their) other costs", lambda cost: {"additional": cost})
TERM.add("by <paying> as an additional cost to cast it", lambda cost: {"additional": cost})
TERM.add("[and] as though (it | they) had flash", lambda: {"flash": True})
TERM.add("as though it had flash if you <cost> more to cast it", lambda cost: {"flash": True, "additional": cost})
TERM.add("using its <keyword_name> ability", lambda keyword: {"using": keyword})
TERM.add("transformed", lambda: {"face": "transformed"})
TERM.add("as an adventure", lambda: {"face": "adventure"})
TERM.add("(after the current turn has ended | on a later turn)", lambda: {"later": True})
TERM.add("[,] and <any_mana>")


def _with(terms: Terms, more: Term) -> Terms | None:
    return None if any(getattr(terms, name) for name in more) else replace(terms, **more)


UNTIL: Rule[Duration | Condition] = Rule("permitted_until")
STILL_EXILED: Rule[Condition] = Rule("still_exiled")
STILL_EXILED.add("for as long as (it | they | that card | those cards) remain(s) exiled", WhileExiled)
UNTIL.add("<still_exiled>")
UNTIL.add("<duration>")
UNTIL.add("until you exile another card with <this>", lambda _: UntilAnotherExiled())
UNTIL.add("until the end of their next turn", ThroughTheirNextTurn)

RESULTING: Rule[Quality] = Rule("resulting_spell")
RESULTING.add("(that | the [resulting]) spell 's mana value is <bound>", lambda bound: q.HasStat("mana_value", *bound))
RESULTING.add(
    "(it 's | the resulting spell is) (a | an) <filter>", lambda what: what if "spell" in q.nouns_of(what) else None
)

PLAYING.add("<playing> <term>", lambda p, more: p._replace(terms=terms) if (terms := _with(p.terms, more)) else None)
PLAYING.add("<playing> <permitted_until>", lambda p, until: None if p.duration else p._replace(duration=until))
PLAYING.add("<playing> if <resulting_spell>", lambda p, only: None if p.only else p._replace(only=only))


@PLAYING.phrase("<playing> from <zone>")
def from_zone(playing: Playing, zone: tuple[Any, Ref | None]) -> Playing | None:
    """As in "cast this card transformed from your graveyard"."""
    return playing._replace(cards=Located(playing.cards, *zone)) if isinstance(playing.cards, This | Pronoun) else None


THIS_WAY: Rule[Term] = Rule("this_way")  # a sentence that adds to the permission before it
_IF_SO = "if you (do | cast (a spell | it | this spell | ~) this way) ,"
_THE_SPELL = "((that | the) spell | a spell cast this way)"
GRAVEYARD: Rule[str] = Rule("which_graveyard")
GRAVEYARD.words({"your graveyard": "your graveyard", "a graveyard": "a graveyard", "their graveyard": "a graveyard"})
THIS_WAY.add(
    f"if ({_THE_SPELL} | you cast it this way and it) would be put into <which_graveyard> , exile it instead",
    lambda graveyard: {"exile_instead_of": graveyard},
)
THIS_WAY.add(
    "if an instant or sorcery spell cast this way would be put into <which_graveyard> , exile it instead",
    lambda graveyard: {"exile_instead_of": graveyard, "spares_permanents": True},
)
THIS_WAY.add(f"{_IF_SO} exile it whenever it would leave the stack", lambda: {"exile_instead_of": "anywhere"})
THIS_WAY.add(f"{_IF_SO} [you] <paying_by_value> rather than (pay | paying) {_MANA_COST}", lambda c: {"instead": c})
THIS_WAY.add(f"{_IF_SO} you cast it without paying its mana cost", lambda: {"instead": Cost(())})
THIS_WAY.add(f"[{_IF_SO}] <any_mana>")
THIS_WAY.add(f"{_IF_SO} you may cast it as though it had flash", lambda: {"flash": True})
_PERMANENT = "(it | that (creature | artifact | permanent))"
THIS_WAY.add(f"{_IF_SO} {_PERMANENT} enters tapped", lambda: {"enters_tapped": True})
THIS_WAY.add(f"{_IF_SO} {_PERMANENT} enters with <counters_list> on it", lambda counters: {"enters_with": counters})
THIS_WAY.add(f"{_IF_SO} it gains <granted> <&last>", lambda abilities: {"gains": abilities})
THIS_WAY.add(
    "if you cast a creature spell this way , it gains haste until you lose control of it", lambda: {"hasty": True}
)
_THOSE = "((a | each) spell cast this way costs | spells you cast this way cost)"
THIS_WAY.add(f"{_THOSE} <mana> more to cast", lambda more: {"additional": cost_of(m.PayMana(more, Num(1)))})
THIS_WAY.add(f"{_THOSE} <mana> less to cast", lambda less: {"discount": less})


def _adding(play: MayPlay, more: Term) -> MayPlay | None:
    return replace(play, terms=terms) if (terms := _with(play.terms, more)) else None


def _let(playing: Playing, must: bool = False) -> Effect:
    return LetPlay(
        MayPlay(Actor(), playing.cards, playing.terms, playing.only), playing.duration or "none printed", must
    )


ACT.add("may <playing>", _let)
ACT.add("may look at and <playing>", lambda playing: _let(playing._replace(terms=replace(playing.terms, look=True))))


@CLAUSE.phrase("<&cast_word> <playing>")
def must_cast(playing: Playing) -> Effect | None:
    """Only of "any number", or of copies, which do not exist if a "may" before this was declined."""
    is_copy = isinstance(playing.cards, Pronoun) and playing.cards.participle == "copied"
    is_optional = isinstance(playing.cards, Chosen) and playing.cards.quantity.least == Num(0)
    return _let(playing, must=not is_optional) if (is_copy or is_optional) and not playing.duration else None


CAST_WORD: Rule[bool] = Rule("cast_word")
CAST_WORD.words({"cast": True})
SENTENCE.add("<still_exiled> , <sentence>", lambda until, effect: lasting_for(effect, until), wins=True)
PARTICIPLE.words({"cast": "cast"})
DID.add("you (don't | didn't) cast (it | that card [this way])", lambda: negated(Did(You())))
DID.add("you cast (a spell | it) this way", lambda: Did(You()))
QUALIFIER.add(
    "(not | that (wasn't | weren't)) cast this way", lambda: q.Not(q.Among(Pronoun("object", None, participle="cast")))
)


@RIDER.phrase("<this_way>")
def cast_this_way(more: Term) -> Rewrite:
    def add(effect: Effect) -> Effect | None:
        if isinstance(effect, LetPlay) and (play := _adding(effect.continuous, more)):
            return replace(effect, continuous=play)
        return None

    return lambda before: rewrite_last(before, add)


PERMISSION: Rule[MayPlay] = Rule("permission")
PERMISSION.add("<player> may <playing>", lambda who, p: None if p.duration else MayPlay(who, p.cards, p.terms, p.only))
PERMISSION.add(
    "any player may <playing>",
    lambda p: None if p.duration else MayPlay(each_player(), p.cards, p.terms, p.only),
)
PERMISSION.add("<permission> . <this_way>", _adding)
PERMISSION.add(
    "<player> may <cost> rather than pay the mana cost for <object>",
    lambda who, cost, spells: MayPlay(who, spells, Terms(instead=cost)),
)
PERMISSION.add(
    "<player> (can | may) spend <kind_of_mana> to cast <object>",
    lambda who, kind, spells: MayPlay(who, spells, Terms(any_mana=kind)),
)
PERMISSION.add(
    "<player> may spend mana as though it were <kind_of_mana> to cast <object>",
    lambda who, kind, spells: MayPlay(who, spells, Terms(any_mana=kind)),
)
CONTINUOUS.add("<permission>")
CONDITION.add("<object> escaped", lambda spell: Paid("escape", spell))  # CR 702.138b
STATIC.add(  # CR 702.138c
    "<this> escapes <entering>",
    lambda this, how: Replace(Enters(this), ReplacementCondition(Paid("escape", This())), how),
)
CONTINUOUS.add("if <condition> , <permission>", as_long_as)
CONTINUOUS.add("once each turn , <permission>", lambda play: replace(play, once_a_turn=True))


@CONTINUOUS.phrase("once during each of your turns , <permission>")
def once_on_your_turns(play: MayPlay) -> Continuous:
    return as_long_as(DuringTurn(You()), replace(play, once_a_turn=True))


def _own(play: MayPlay) -> OwnPermission | None:
    cards = play.cards
    if play.player != You():
        return None
    if isinstance(cards, Located) and isinstance(cards.what, This) and cards.owner in (None, You()):
        return OwnPermission(cards.zone, play.terms, only=play.only)
    return OwnPermission(None, play.terms) if isinstance(cards, This) and play.terms.flash and not play.only else None


def _provided(own: OwnPermission, condition: Condition) -> OwnPermission:
    return replace(own, condition=both(own.condition, condition) if own.condition else condition)


OWN: Rule[OwnPermission] = Rule("own_permission")
OWN.add("<permission>", _own)
OWN.add("<own_permission> (if | as long as) <condition>", _provided)
OWN.add("(if | as long as) <condition> , <own_permission>", lambda condition, own: _provided(own, condition))
OWN.add(
    "<own_permission> . <this_way>", lambda own, more: replace(own, terms=t) if (t := _with(own.terms, more)) else None
)
OWN.add("<own_permission> , but not from anywhere else", lambda own: own.zone and replace(own, exclusive=True))
CARD_ABILITY.add("<own_permission>")


@PARAGRAPH.phrase("<own_permission> or from exile")
def also_from_exile(own: OwnPermission) -> tuple[Ability, ...] | None:
    return (own, replace(own, zone="exile")) if own == OwnPermission("graveyard", Terms()) else None


@PARAGRAPH.phrase(
    "<own_permission> . if you cast it any time a sorcery couldn't have been cast , the controller of the permanent"
    " it becomes sacrifices it at the beginning of the next cleanup step"
)
def at_the_price_of_staying(own: OwnPermission) -> tuple[Ability, ...]:
    sacrifice = Does(ControllerOf(This()), z.Sacrifice(This()))
    later = Later(Triggered(StepBegins("cleanup", None), None, Instructions(sacrifice)), "none printed", once=True)
    return replace(own, asked_about=True), Static(Replace(Enters(This()), ReplacementCondition(CastAsInstant()), later))


CARD_ABILITY.add(
    "if <this> is the first spell you 've cast this game , you may cast it without paying its mana cost",
    lambda _: OwnPermission(None, Terms(instead=Cost(())), NoSpellYet()),
)

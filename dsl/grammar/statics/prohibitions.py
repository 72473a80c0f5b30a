"""What players can't cast or play (CR 601.3), and which hidden cards they show."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import casting as c
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.base import Amount, Continuous, Quality, Ref
from cardc.dsl.ast.conditions import negated
from cardc.dsl.ast.continuous import AffectsPlayers, Together
from cardc.dsl.ast.costs import Activating, CantActivate
from cardc.dsl.ast.refs import Active, Each, You, each_player
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import CARD_ABILITY, CONTINUOUS
from cardc.dsl.grammar.statics.continuous import PLAIN_PLAYER_RULE, PLAYER_RULE, RULE_CHANGE, as_long_as

ForPlayers = Callable[[Ref], Continuous | None]


def _kind_of(things: Ref, noun: str) -> Quality | None:
    return things.quality if isinstance(things, Each) and noun in q.nouns_of(things.quality) else None


ORIGINS: Rule[Quality] = Rule("cast_origins")
ORIGINS.add("libraries", lambda: q.CastFrom("library", None))
ORIGINS.add("<cast_origin>")
ORIGINS.add(
    "anywhere other than their hand(s)",
    lambda: q.Not(q.all_of(q.CastFrom("hand", None), q.Status("cast by its owner"))),
    wins=True,
)
ORIGINS.add("<cast_origins> or <cast_origins>", q.any_of)

SPELLS: Rule[Quality] = Rule("prohibited_spells")
SPELLS.add("[additional] <object>", lambda spells: _kind_of(spells, "spell"))
SPELLS.add("<prohibited_spells> from <cast_origins>", q.all_of)


def _rule(kind: str, of: Quality | None = None, amount: Amount | None = None) -> ForPlayers:
    return lambda players: AffectsPlayers(players, kind, None if of is None else Each(of), amount)


FORBIDDEN: Rule[ForPlayers] = Rule("forbidden")  # what follows "can't"
FORBIDDEN.add("cast <prohibited_spells>", lambda spells: _rule("CANT_CAST", spells))
FORBIDDEN.add("cast more than <count> <filter> each turn", lambda n, spells: _rule("MOST_SPELLS_A_TURN", spells, n))


@FORBIDDEN.phrase("play <object>")
def playing_lands(lands: Ref) -> ForPlayers | None:
    return _rule("CANT_PLAY_LANDS", kind) if (kind := _kind_of(lands, "land")) else None


@FORBIDDEN.phrase("play lands or cast <prohibited_spells>")
def playing_or_casting(spells: Quality) -> ForPlayers:
    """A place that is written once, at the end, goes for both."""
    places = [q.InZone(part.zone, part.owner) for part in q.conjuncts(spells) if isinstance(part, q.CastFrom)]
    lands = _rule("CANT_PLAY_LANDS", q.all_of(*places) if places else None)
    return _both(lands, _rule("CANT_CAST", spells))


def _both(one: ForPlayers, other: ForPlayers) -> ForPlayers:
    def for_players(players: Ref) -> Continuous | None:
        first, second = one(players), other(players)
        return Together((first, second)) if first and second else None

    return for_players


FORBIDDEN.add(
    "activate <abilities>",
    lambda them: lambda who: None if them.targeting else CantActivate(replace(them, players=who)),
)
FORBIDDEN.add("<forbidden> or <forbidden>", _both)
PLAYER_RULE.add("can't <forbidden>")
PLAYER_RULE.add("can cast no more than <count> <filter> each turn", lambda n, of: _rule("MOST_SPELLS_A_TURN", of, n))
PLAYER_RULE.add("can cast only <count> more <filter>", lambda n, spells: _rule("MOST_MORE_SPELLS", spells, n))
PLAYER_RULE.add(
    "can cast <prohibited_spells> only (any time they could cast | as) a sorcery",
    lambda spells: _rule("CASTS_ONLY_AS_SORCERY", spells),
)
PLAYER_RULE.add(
    "can cast <prohibited_spells> only during their own turn(s)", lambda spells: _rule("CASTS_ONLY_ON_OWN_TURN", spells)
)
RULE_CHANGE.add(
    "you can cast <prohibited_spells> only during your turn",
    lambda spells: _rule("CASTS_ONLY_ON_OWN_TURN", spells)(You()),
)
PLAYER_RULE.add(
    "can cast <prohibited_spells> only from <zone>",
    lambda spells, zone: _rule("CANT_CAST", q.all_of(spells, q.Not(q.CastFrom(*zone)))),
)


@PLAYER_RULE.phrase("can cast spells and activate abilities only during their own turns")
def only_on_own_turns() -> ForPlayers:
    def for_players(players: Ref) -> Continuous | None:
        if players != each_player():
            return None
        others = Each(q.all_of(q.Kind("player"), q.OtherThan(Active())))
        return Together((AffectsPlayers(players, "CASTS_ONLY_ON_OWN_TURN"), CantActivate(Activating(players=others))))

    return for_players


CONTINUOUS.add(
    "<player> can't <forbidden> during <during>", lambda who, rule, when: (ban := rule(who)) and as_long_as(when, ban)
)


RULE_CHANGE.add("<prohibited_spells> can't be cast", lambda spells: _rule("CANT_CAST", spells)(each_player()))
RULE_CHANGE.add("<object> can't be played", lambda lands: (rule := playing_lands(lands)) and rule(each_player()))
CARD_ABILITY.add("you can't cast <this> unless <condition>", lambda _, condition: c.CastOnlyIf(condition))
CARD_ABILITY.add("you can't cast <this> if <condition>", lambda _, condition: c.CastOnlyIf(negated(condition)))

PLAIN_PLAYER_RULE.words({"may look at the top card of your library any time": "LOOKS_AT_TOP_CARD"})
SHOWN: Rule[str] = Rule("shown")
SHOWN.add("the top card of (your | their) (library | libraries) revealed", lambda: "TOP_CARD_REVEALED")
SHOWN.add("(your | their) hand(s) revealed", lambda: "HAND_REVEALED")
PLAYER_RULE.add("play(s) with <shown>", _rule)
RULE_CHANGE.add("play with <shown>", lambda kind: _rule(kind)(You()))

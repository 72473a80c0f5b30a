"""Comparing: "with the same name as", "the greatest power among", "different names", "more life than you"."""

from collections.abc import Callable
from functools import reduce

from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import comparisons as m
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Aspect, Comparison, CountOf, LifeOf, Num, Stat, StatOf
from cardc.dsl.ast.base import Amount, Condition, Quality, Ref, walk
from cardc.dsl.ast.conditions import Compare, Or, both, negated
from cardc.dsl.ast.refs import (
    Actor,
    Chosen,
    Each,
    Pronoun,
    Several,
    Target,
    You,
    each_player,
    is_plural,
    number_controlled,
)
from cardc.dsl.grammar.conditions import StateOf, about, cards_in_hand, counted
from cardc.dsl.grammar.nouns.filters import FEATURE, GROUP_FILTER
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import AMOUNT, CONDITION, FILTER, PER, PLAYER_STATE, QUALIFIER, REF

ASPECT: Rule[Aspect] = Rule("aspect")
for _aspect in ("name", "color", "card type", "permanent type", "creature type", "land type", "basic land type"):
    ASPECT.words({_aspect: _aspect, f"{_aspect}s": _aspect})
ASPECT.words({"mana value": "mana value", "mana values": "mana value", "power": "power", "powers": "power"})
ASPECT.words({"toughness": "toughness", "kind of counter": "counter kind", "kinds of counters": "counter kind"})
ASPECT.words({"mana cost": "mana cost", "total power and toughness": "total size"})

SHARING: Rule[Quality] = Rule("sharing")  # what follows "shares"
SHARING.add("(a | at least one) <aspect> with <doer>", m.Shares)
SHARING.add(
    "a <aspect> or <aspect> with <named_object>", lambda x, y, what: q.any_of(m.Shares(x, what), m.Shares(y, what))
)
QUALIFIER.add("that share(s) <sharing>")
QUALIFIER.add("that (doesn't | don't) share <sharing>", q.Not)
CONDITION.add("<object> share(s) <sharing>", about)
CONDITION.add("<object> doesn't share <sharing>", lambda what, test: (shares := about(what, test)) and negated(shares))
FEATURE.add("the same <aspect> as <doer>", m.Shares)
QUALIFIER.add(
    "with a different name than <object>", lambda others: q.all_of(q.Status("named"), q.Not(m.Shares("name", others)))
)
FEATURE.add(
    "<its> <stat>",
    lambda what, stat: (
        q.HasStat(stat, "==", StatOf(stat, what)) if not is_plural(what) and not _is_bare(what) else None
    ),
)


def _is_bare(ref: Ref) -> bool:
    return not isinstance(ref, Pronoun) or not ref.noun


RELATIVE: Rule[Comparison] = Rule("relative")
RELATIVE.words({"lesser": "<", "greater": ">", "equal or lesser": "<=", "equal or greater": ">=", "less": "<"})


@FEATURE.phrase("<relative> <stat> [than <object>]")
def relative(comparison: Comparison, stat: Stat, other: Ref | None) -> Quality | None:
    """With no "than", it is compared with the object that the ability last spoke of."""
    if other is not None and (is_plural(other) or isinstance(other, Chosen)):
        return None
    return q.HasStat(stat, comparison, StatOf(stat, other or Pronoun("object", False, possessive=True)))


FEATURE.add(
    "<relative> power or toughness than <object>",
    lambda how, other: (
        (p := relative(how, "power", other)) and (t := relative(how, "toughness", other)) and q.any_of(p, t)
    ),
)
FEATURE.add("<stat> <comparative> <this> 's", lambda stat, how, other: relative(how, stat, other))
for _one, _other in (("power", "toughness"), ("toughness", "power")):
    FEATURE.add(
        f"{_one} <comparative> (its | their) {_other}", lambda how, x=_one, y=_other: m.OwnStats(x, how, y), wins=True
    )
FEATURE.add("power <comparative> its base power", lambda how: m.OwnStats("power", how, "base_power"), wins=True)
QUALIFIER.add("whose power and toughness aren't equal", lambda: q.Not(m.OwnStats("power", "==", "toughness")))

EXTREME: Rule[str] = Rule("extreme")
EXTREME.words({"greatest": "greatest", "highest": "greatest", "least": "least", "lowest": "least"})
TIED = "[or [is] tied for [the] (greatest | highest | least | lowest) [power | toughness | mana value]]"


def _extreme(end: str, stat: Stat, group: Ref) -> Quality:
    return q.HasStat(stat, "==", StatOf(stat, group, end))  # type: ignore[arg-type]


FEATURE.add(f"the <extreme> <stat> {TIED} among <group>", _extreme)
AMOUNT.add("the <extreme> <stat> among <group>", lambda end, stat, group: StatOf(stat, group, end))


@FILTER.phrase("<filter> with the <extreme> <stat>")
def extreme_of_its_kind(what: Quality, end: str, stat: Stat) -> Quality | None:
    """With no "among", it is compared with all that the rest of the filter describes."""
    if q.sort_of_quality(what) != "object" or any(isinstance(part, Target | q.OtherThan) for part in walk(what)):
        return None
    return q.all_of(what, _extreme(end, stat, Each(what)))


@PLAYER_STATE.phrase(f"control(s) the <nominal> with the <extreme> <stat> {TIED.strip('[').removesuffix(']')}")
def controls_the_extreme(what: Quality, end: str, stat: Stat) -> StateOf:
    return lambda p: counted(q.all_of(what, _extreme(end, stat, Each(what)), q.ControlledBy(p)), (">=", Num(1)))


GROUP: Rule[Ref] = Rule("group")  # the objects that a measure is taken over
GROUP.add("<object>")
GROUP.add("<involved>")
GROUP.add(
    "<object> and <&plural_ahead> <object>", lambda one, other: Several((one, other)) if isinstance(one, Each) else None
)

PER.add("[different] <aspect> among <group>", a.KindsAmong)
PER.add("kind(s) of counter(s) on <object>", lambda what: a.KindsAmong("counter kind", what))
PER.add("differently named <group_filter>", lambda what: a.KindsAmong("name", Each(what)))
PER.add("of <its> <aspect>", lambda what, aspect: a.KindsAmong(aspect, what))
PER.add("colors <object> (is | was)", lambda what: a.KindsAmong("color", what))
PER.add("<aspect> <object> (has | had)", a.KindsAmong)
FEATURE.add("<how_many> <aspect>", lambda bound, aspect: q.HasKinds(aspect, *bound) if aspect == "card type" else None)

QUALIFIER.add("(with | that have | that each have) different <aspect>", lambda aspect: m.Alike(aspect, differ=True))
QUALIFIER.add("with (the same <aspect> [as one another] | equal <aspect>)", m.Alike)
QUALIFIER.add("that (share a <aspect> | have a <aspect> in common)", m.Alike)
QUALIFIER.add("that share no <aspect>", lambda aspect: m.Alike(aspect, differ=True))
QUALIFIER.add("(controlled by different players | with different controllers)", lambda: m.Alike("controller", True))
QUALIFIER.add("controlled by the same player", lambda: m.Alike("controller"))
QUALIFIER.add("(in | from) a single graveyard", lambda: q.all_of(q.InZone("graveyard"), m.Alike("owner")))
QUALIFIER.add(
    "with total <stat> <bound>", lambda stat, bound: m.Totalling(stat, *bound) if bound[0] in ("<", "<=") else None
)
AMOUNT.add(
    "the greatest number of <group_filter>",
    lambda what: (
        m.MostAlike(last.aspect, Each(q.all_of(*q.conjuncts(what)[:-1])))
        if isinstance(last := q.conjuncts(what)[-1], m.Alike) and not last.differ
        else None
    ),
)
CONDITION.add("<object> have total <stat> <bound>", lambda what, stat, bound: Compare(StatOf(stat, what), *bound))
AMOUNT.add("their total <stat>", lambda stat: StatOf(stat, Pronoun("object", True, possessive=True)))
AMOUNT.add("the difference", m.Difference)
AMOUNT.add(
    "the difference between <its> power and [its] toughness",
    lambda what: a.Apart(StatOf("power", what), StatOf("toughness", what)),
)


def _who(players: Quality, state: StateOf) -> Quality | None:
    condition = state(Actor()) if q.sort_of_quality(players) == "player" else None
    return condition and q.all_of(players, m.Who(condition))


for _rule in (FILTER, GROUP_FILTER):
    _rule.add(f"<{_rule.name}> (who | that) ['s | 've | has | have] <player_state>", _who)
    _rule.add(f"<{_rule.name}> (who | that | with) <player_state>", _who)
    _rule.add(f"<{_rule.name}> with <holding>", _who)
    _rule.add(f"<{_rule.name}> whose life total is <life_is>", _who)
PER.add(
    "[of] your opponents (who <player_state> | with <holding>)",
    lambda state: (who := _who(q.Kind("opponent"), state)) and CountOf(Each(who)),
)

Measure = Callable[[Ref], Amount]
HELD: Rule[Measure] = Rule("held")  # what a player has more or less of
HELD.add("life", lambda: LifeOf)
HELD.add("cards in hand", lambda: cards_in_hand)
HELD.add("<counter>", lambda kind: lambda player: a.CountersOn(kind, player))


@HELD.phrase("<group_filter>")
def in_own_zone(what: Quality) -> Measure | None:
    """ "Creature cards in their graveyard" are each player's own, whichever side of the comparison they are on."""
    *rest, place = q.conjuncts(what)
    if not isinstance(place, q.InZone) or not isinstance(place.owner, You | Pronoun):
        return None
    return lambda player: CountOf(Each(q.all_of(*rest, q.InZone(place.zone, player))))


def _controlled(what: Quality) -> Measure:
    return lambda player: number_controlled(what, player)


MARGIN: Rule[tuple[bool, int]] = Rule("margin")  # (more, by at least this much)
MARGIN.words({"more": (True, 1), "fewer": (False, 1), "less": (False, 1)})
MARGIN.add("at least <number> more", lambda by: (True, by))
MARGIN.add("at least <number> (fewer | less)", lambda by: (False, by))


def _compared(margin: tuple[bool, int], measure: Measure, others: Ref) -> StateOf:
    more, by = margin

    def state(player: Ref) -> Condition | None:
        if isinstance(others, Each | Chosen):
            parts = [q.OtherThan(player) if part == q.OtherThan() else part for part in q.conjuncts(others.quality)]
            if isinstance(others, Chosen) and others.quantity != a.exactly(1):
                return None
            beats_all = isinstance(others, Each)
            theirs: Amount = m.OverPlayers(
                "max" if more == beats_all else "min", Each(q.all_of(*parts)), measure(Actor())
            )
        else:
            theirs = measure(others)
        if by == 1:
            return Compare(measure(player), ">" if more else "<", theirs)
        return Compare(measure(player), ">=" if more else "<=", a.Arithmetic(theirs, "+" if more else "-", Num(by)))

    return state


def _leads(measure: Measure) -> StateOf:
    return lambda player: Compare(measure(player), ">=", m.OverPlayers("max", each_player(), measure(Actor())))


THAN = "than <player> [do | does]"
HOLDING: Rule[StateOf] = Rule("holding")  # what follows "has", or "a player with"
HOLDING.add(f"<margin> <held> {THAN}", _compared)
HOLDING.add("<bound> life", lambda bound: lambda p: Compare(LifeOf(p), *bound))
HOLDING.add("<how_many> <counter>", lambda bound, kind: lambda p: Compare(a.CountersOn(kind, p), *bound))
HOLDING.add("<how_many> card(s) in hand", lambda bound: lambda p: Compare(cards_in_hand(p), *bound))
HOLDING.add(
    "<how_many> <group_filter> in hand",
    lambda bound, what: lambda p: counted(q.all_of(what, q.InZone("hand", p)), bound),
)
HOLDING.add(
    "exactly <number> or [exactly] <number> cards in hand",
    lambda *ns: lambda p: Or(tuple(Compare(cards_in_hand(p), "==", Num(n)) for n in ns)),
)
HOLDING.add("the most <held> or [is | are] tied for [the] most [life]", _leads)
HOLDING.add(
    "at least <number> life more than (your | their) starting life total",
    lambda more: lambda p: Compare(LifeOf(p), ">=", a.Arithmetic(a.StartingLife(), "+", Num(more))),
)
PLAYER_STATE.add("(has | have) <holding>")
PLAYER_STATE.add(
    f"control(s) <margin> <filter> {THAN}", lambda by, what, other: _compared(by, _controlled(what), other)
)
PLAYER_STATE.add(
    "control(s) the most <filter> or (is | are) tied for [the] most", lambda what: _leads(_controlled(what))
)
REF.add("the player with <holding>", lambda state: (who := _who(q.Kind("player"), state)) and Chosen(who, a.exactly(1)))
AMOUNT.add(
    "the <extreme> life total among <player>",
    lambda end, players: m.OverPlayers("max" if end == "greatest" else "min", players, LifeOf(Actor())),
)
AMOUNT.add(
    "the number of cards in the hand of the <nominal> with the most cards in hand",
    lambda who: m.OverPlayers("max", Each(who), cards_in_hand(Actor())) if q.sort_of_quality(who) == "player" else None,
)
CONDITION.add("<color> is the most common color among <object> or is tied for most common", m.MostCommon)


@PLAYER_STATE.phrase("control(s) <one_of_each> [and <one_of_each>]")
def controls_one_of_each(*wanted: tuple[Quality, Aspect] | None) -> StateOf:
    def state(player: Ref) -> Condition:
        tests: list[Condition] = [
            Compare(a.KindsAmong(aspect, Each(q.all_of(what, q.ControlledBy(player)))), "==", Num(5))
            for what, aspect in filter(None, wanted)
        ]
        return reduce(both, tests[1:], tests[0])

    return state


ONE_OF_EACH: Rule[tuple[Quality, Aspect]] = Rule("one_of_each")
ONE_OF_EACH.add(
    "a <nominal> of each <aspect>", lambda what, of: (what, of) if of in ("color", "basic land type") else None
)

"""Adjectives, nouns and what follows them: "tapped nonblack creature you control with flying"."""

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Comparison, Num, Stat
from cardc.dsl.ast.base import Amount, Node, Quality, Ref, children, rewritten, walk
from cardc.dsl.ast.history import TookPart
from cardc.dsl.ast.qualities import all_of, any_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, EachInTurn, Host, Located, Pronoun, Several, Target, This, You, sort_of
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import ADJECTIVE, FILTER, NOUN, QUALIFIER
from cardc.terms.subtypes import BASIC_LAND_TYPES, NONBASIC_LAND_TYPES, SUBTYPES
from cardc.terms.words import CARD_TYPES, COLOR_NAMES, SUPERTYPES, Zone

STATUS: Rule[str] = Rule("status")
_STATUSES = """tapped attacking blocking blocked colorless multicolored monocolored historic enchanted equipped
    modified kicked monstrous renowned"""
STATUS.words({word: word for word in _STATUSES.split()})
ADJECTIVE.add("<status>", q.Status)
ADJECTIVE.add("<color>", q.IsColor)
ADJECTIVE.add("<supertype>", q.IsSupertype)
ADJECTIVE.add("untapped", lambda: q.Not(q.Status("tapped")))
ADJECTIVE.add("other", q.OtherThan)
ADJECTIVE.add("<size>", lambda size: all_of(q.HasStat("power", "==", size[0]), q.HasStat("toughness", "==", size[1])))

NON: Rule[tuple[type[Quality], str]] = Rule("non")
NON.words({f"non{name}": (q.IsColor, color) for color, name in COLOR_NAMES.items()})
NON.words({f"non{card_type}": (q.IsType, card_type) for card_type in CARD_TYPES})
NON.words({f"non{supertype}": (q.IsSupertype, supertype) for supertype in SUPERTYPES})
NON.words({f"non-{subtype}": (q.IsSubtype, subtype) for subtype in sorted(SUBTYPES)})
NON.words({f"non{word}": (q.Status, word) for word in ("token", "attacking", "blocking", "historic")})
ADJECTIVE.add("<non>", lambda test: q.Not(test[0](test[1])))


def _outlaw() -> Quality:
    """CR 700.12"""
    return any_of(*map(q.IsSubtype, ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock")))


NOUN.add("<card_type>", q.IsType)
NOUN.add("<subtype>", q.IsSubtype)
NOUN.add("outlaw(s)", _outlaw)
ADJECTIVE.add("non-outlaw", lambda: q.Not(_outlaw()))
NOUN.add("token(s)", lambda: q.Status("token"))
KIND: Rule[str] = Rule("kind")
KIND.words(
    {word + s: word for word in ("permanent", "card", "spell", "source", "player", "opponent") for s in ("", "s")}
)
KIND.words({"ability": "ability", "abilities": "ability", "activated or triggered ability": "ability"})
NOUN.add("<kind>", q.Kind)
NOUN.add("activated ability", lambda: all_of(q.Status("activated"), q.Kind("ability")))
NOUN.add("loyalty ability", lambda: all_of(q.Status("loyalty"), q.Kind("ability")))
NOUN.add("triggered ability", lambda: all_of(q.Not(q.Status("activated")), q.Kind("ability")))

series("adjective_choice", "adjective", "(or | and/or)")
MODIFIERS: Rule[Quality] = Rule("modifiers")
MODIFIERS.add("<adjective_choice>", lambda adjectives: any_of(*adjectives))
MODIFIERS.add("<modifiers> [,] <adjective_choice>", lambda before, more: all_of(before, any_of(*more)))

COMPOUND: Rule[Quality] = Rule("compound")
COMPOUND.add("<noun>")


@COMPOUND.phrase("<compound> <noun>")
def compound(before: Quality, noun: Quality) -> Quality | None:
    closed = any(isinstance(part, q.Kind) and part.kind != "permanent" for part in conjuncts(before))
    return None if closed or q.sort_of_quality(noun) == "player" else all_of(before, noun)


NOMINAL: Rule[Quality] = Rule("nominal")
NOMINAL.add("<compound>")
NOMINAL.add("<modifiers> <compound>", all_of)
NOMINAL.add(  # "noncreature or Dragon spell"
    "<adjective> (or | and/or) <noun> <kind>", lambda one, other, kind: all_of(any_of(one, other), q.Kind(kind))
)
NOMINAL.add(
    "exiled <nominal>", lambda what: all_of(what, q.InZone("exile")) if q.Kind("card") in q.asserted(what) else None
)
series("nominal_choice", "nominal", "(or | and/or)")
series("nominal_union", "nominal", "and", single=False)


def _is_noun(part: Quality) -> bool:
    return isinstance(part, q.Kind | q.IsType | q.IsSubtype) or part in (q.Status("token"), _outlaw())


def _coordinate(options: tuple[Quality, ...]) -> Quality:
    """Share out the words that are written once: "basic Plains or Island card" is basic, and a card, either way."""
    if len(options) == 1:
        return options[0]
    parts = [list(conjuncts(option)) for option in options]
    leading: list[Quality] = []
    # In "colorless spells and artifact spells", the adjective is all that tells the first kind from the second.
    # In "basic land card or Gate card", each is a whole phrase.
    is_whole = sum(map(_is_noun, parts[0])) == 1 or isinstance(parts[0][-1], q.Kind)
    stands_alone = is_whole and all(parts[0][-1] == later[-1] for later in parts[1:])
    if not stands_alone and all(_is_noun(later[0]) for later in parts[1:]):
        while not _is_noun(parts[0][0]) and all(q.sort_of_quality(option) == "object" for option in options):
            leading.append(parts[0].pop(0))
    elif isinstance(parts[0][0], q.OtherThan):
        leading.append(parts[0].pop(0))
    trailing: list[Quality] = []
    while len(parts[-1]) > 1 and _is_noun(parts[-1][-2]) and _is_shared_head(parts[-1][-1], parts[:-1], parts[-1][-2]):
        trailing.insert(0, parts[-1].pop())
    return all_of(*leading, any_of(*(all_of(*option) for option in parts)), *trailing)


def _is_shared_head(head: Quality, earlier: list[list[Quality]], before: Quality) -> bool:
    if isinstance(head, q.IsType):  # "Elf or Goblin creature", but not "land or artifact creature"
        return isinstance(before, q.IsSubtype) and all(isinstance(option[-1], q.IsSubtype) for option in earlier)
    return not isinstance(head, q.IsSubtype) and not any(isinstance(option[-1], q.Kind) for option in earlier)


def _is_for_last_only(options: tuple[Quality, ...], qualifier: Quality) -> bool:
    """In "artifact, enchantment, or creature with flying", only the creature needs to fly."""
    last = set(q.conjuncts(options[-1]))
    if any(last < set(q.conjuncts(earlier)) for earlier in options[:-1]):
        return True  # in "artifact creatures or creatures that ...", the first would otherwise add nothing
    tests = list(q.asserted(qualifier.quality if isinstance(qualifier, q.Not) else qualifier))
    of_creatures = all(
        isinstance(test, q.HasKeyword) or (isinstance(test, q.HasStat) and test.stat != "mana_value") for test in tests
    )
    if of_creatures and last == {q.IsType("Creature")} and all(isinstance(one, q.IsSubtype) for one in options[:-1]):
        return True  # "Walls or creatures with flying"
    return of_creatures and ["creature" in q.nouns_of(one) for one in options] == [False] * (len(options) - 1) + [True]


def _is_place(test: Quality) -> bool:
    return isinstance(test, q.InZone | q.Among | q.ExiledWith)


def without_place(phrase: Node) -> tuple[Node, Quality] | None:
    """A phrase less the place that it ends with, if that cannot be its own, and the place."""
    if isinstance(phrase, Located):
        return phrase.what, q.InZone(phrase.zone, phrase.owner)
    if isinstance(phrase, q.AllOf) and _is_place(last := phrase.parts[-1]):
        rest = phrase.parts[:-1]
        is_result = isinstance(last, q.Among) and isinstance(last.group, Pronoun) and bool(last.group.participle)
        can_be_there = is_result or q.Kind("card") in q.asserted(phrase)  # as "creatures sacrificed this way" are
        is_spare = not can_be_there or any(map(_is_place, rest))
        return (all_of(*rest), last) if is_spare and last != q.InZone("battlefield") else None
    inner = children(phrase)
    ending = inner[0] if isinstance(phrase, Chosen | Target) else inner[-1] if inner else None
    if ending is None or (found := without_place(ending)) is None:
        return None
    return rewritten(phrase, lambda part: found[0] if part is ending else None), found[1]


def _qualified(described: Quality, qualifier: Quality) -> Quality | None:
    """In "player or planeswalker you control", only the objects take the qualifier."""
    sort, tests = q.sort_of_quality(described), list(q.asserted(described))
    # In "a card with the same name as that spell from your graveyard", it is the card that is there.
    is_unplaced = q.Kind("card") in tests and not any(map(_is_place, (*tests, *q.conjuncts(qualifier))))
    if is_unplaced and (found := without_place(qualifier)) and isinstance(found[0], Quality):
        return all_of(described, found[0], found[1])
    if isinstance(qualifier, q.ControlledBy) and qualifier in conjuncts(described):
        return None  # said a second time, it belongs to a phrase inside this one
    if isinstance(qualifier, q.InZone) and q.Kind("spell") in q.asserted(described):
        return None  # "a spell from your graveyard" says where it was cast from, not where it is
    if isinstance(described, q.AnyOf) and _is_for_last_only(described.parts, qualifier):
        return any_of(*described.parts[:-1], all_of(described.parts[-1], qualifier))
    if sort == "any" and any(isinstance(part, TookPart) for part in walk(qualifier)):
        return None  # this can be true of the players too
    if sort == "any" and isinstance(described, q.AnyOf):
        return any_of(*(p if q.sort_of_quality(p) == "player" else all_of(p, qualifier) for p in described.parts))
    return all_of(described, qualifier) if sort == "object" or isinstance(qualifier, q.OtherThan) else None


NOMINALS: Rule[Quality] = Rule("nominals")  # a filter before its qualifiers
NOMINALS.add("<nominal_choice>", _coordinate)
FILTER.add("<nominal_choice>", _coordinate)
FILTER.add("<filter> <qualifier>", _qualified)


@FILTER.phrase("<filter> (or | and/or) <filter>")
def either_place(one: Quality, other: Quality) -> Quality | None:
    """ "Artifact card in a graveyard or artifact on the battlefield": each says for itself where it is."""
    places = [[part for part in q.conjuncts(side) if _is_place(part)] for side in (one, other)]
    if not all(places) or places[0] == places[1]:
        return None
    others = [part for part in q.conjuncts(one) if part == q.OtherThan()]
    return all_of(*others, any_of(all_of(*(part for part in q.conjuncts(one) if part not in others)), other))


# "And" makes a union only of things that are all meant: "all artifacts and enchantments", "instant and sorcery spells".
GROUP_FILTER: Rule[Quality] = Rule("group_filter")
GROUP_FILTER.add("<filter>")
GROUP_FILTER.add("<nominal_union>", _coordinate)
GROUP_FILTER.add("<color> and <color> <compound>", lambda a, b, noun: all_of(any_of(q.IsColor(a), q.IsColor(b)), noun))
GROUP_FILTER.add("<group_filter> <qualifier>", _qualified)

QUALIFIER.add("<player> control(s)", q.ControlledBy)
QUALIFIER.add("<player> cast(s)", lambda player: q.ControlledBy(player, casts=True))
QUALIFIER.add("<player> (don't | doesn't) control", lambda player: q.Not(q.ControlledBy(player)))
QUALIFIER.add("<player> controlled <&event_ahead>", q.ControlledBy)
QUALIFIER.add("<player> own(s)", q.OwnedBy)
QUALIFIER.add("<player> (don't | doesn't) own", lambda player: q.Not(q.OwnedBy(player)))
QUALIFIER.add("<player> control(s) but (don't | doesn't) own", lambda p: all_of(q.ControlledBy(p), q.Not(q.OwnedBy(p))))
QUALIFIER.add("<player> own(s) but (don't | doesn't) control", lambda p: all_of(q.OwnedBy(p), q.Not(q.ControlledBy(p))))
QUALIFIER.add("<player> both own and control", lambda p: all_of(q.OwnedBy(p), q.ControlledBy(p)))
QUALIFIER.add("<player> own or control", lambda p: any_of(q.OwnedBy(p), q.ControlledBy(p)))
QUALIFIER.add("that <player> control(s)", q.ControlledBy)
QUALIFIER.add("owned by <player>", q.OwnedBy)
QUALIFIER.add("under <whose> control", q.ControlledBy)

ZONE: Rule[tuple[Zone, Ref | None]] = Rule("zone")
OWNED_ZONE: Rule[Zone] = Rule("owned_zone")
OWNED_ZONE.words({"hand": "hand", "hands": "hand", "graveyard": "graveyard", "graveyards": "graveyard"})
OWNED_ZONE.words({"library": "library", "libraries": "library"})
ZONE.add("<whose> <owned_zone>", lambda owner, zone: (zone, owner))
ZONE.add("(a graveyard | any graveyard | [all] graveyards)", lambda: ("graveyard", None))
ZONE.add("each graveyard", lambda: ("graveyard", EachInTurn(q.Kind("player"))))
ZONE.add("each <kind> 's <owned_zone>", lambda kind, zone: (zone, EachInTurn(q.Kind(kind))), wins=True)
ZONE.add("exile", lambda: ("exile", None))
QUALIFIER.add("(in | from) <zone>", lambda zone: q.InZone(*zone))
LINKED: Rule[Ref] = Rule("linked_source")  # only an object's own abilities are linked, so "it" is that (CR 607.1)
LINKED.add("<this>")
LINKED.add("(it | him | her)", This)
QUALIFIER.add("exiled with <linked_source>", q.ExiledWith)
QUALIFIER.add("created with <linked_source>", q.CreatedWith)
QUALIFIER.add("in exile and in <zone>", lambda zone: any_of(q.InZone("exile"), q.InZone(*zone)))
CAST_ORIGIN: Rule[Quality] = Rule("cast_origin")
CAST_ORIGIN.add("<zone>", lambda zone: q.CastFrom(*zone))
CAST_ORIGIN.add("anywhere other than <zone>", lambda zone: q.CastFrom(zone[0], zone[1], elsewhere=True))
QUALIFIER.add("(on | from) the battlefield", lambda: q.InZone("battlefield"))
QUALIFIER.add("[from] among <ref>", lambda group: q.Among(group) if sort_of(group) != "player" else None)
QUALIFIER.add("from it", lambda: q.Among(Pronoun("object", True, "hand")))
QUALIFIER.add("<participle> this way", lambda done: q.Among(Pronoun("object", None, participle=done)))

STAT: Rule[Stat] = Rule("stat")
STAT.words({"power": "power", "toughness": "toughness", "mana value": "mana_value"})
STAT.words({"base power": "base_power", "base toughness": "base_toughness"})
BOUND: Rule[tuple[Comparison, Amount]] = Rule("bound")  # "2 or less"
BOUND.add("<count>", lambda amount: ("==", amount))
BOUND.add("exactly <count>", lambda amount: ("==", amount))
BOUND.add("<count> or (less | fewer)", lambda amount: ("<=", amount))
BOUND.add("<count> or (greater | more)", lambda amount: (">=", amount))
BOUND.add("at least <count>", lambda amount: (">=", amount))
BOUND.add("no", lambda: ("==", Num(0)))
COMPARATIVE: Rule[Comparison] = Rule("comparative")
COMPARATIVE.words({"equal to": "==", "less than": "<", "fewer than": "<", "greater than": ">", "more than": ">"})
COMPARATIVE.words({"less than or equal to": "<=", "equal to or less than": "<="})
COMPARATIVE.words({"greater than or equal to": ">=", "equal to or greater than": ">="})
BOUND.add("<comparative> <amount>", lambda comparison, amount: (comparison, amount))
PARITY: Rule[bool] = Rule("parity")
PARITY.words({"odd": True, "even": False})

HOW_MANY: Rule[tuple[Comparison, Amount]] = Rule("how_many")  # in a test, "a" and "two" mean at least that many
HOW_MANY.add("(a | an | any)", lambda: (">=", Num(1)))
HOW_MANY.add("<count>", lambda amount: (">=", amount))
HOW_MANY.add("<bound>")

FEATURE: Rule[Quality] = Rule("feature")  # what follows "with" and "has"
FEATURE.add("<keyword_name>", q.HasKeyword)
FEATURE.add("<stat> <bound>", lambda stat, bound: q.HasStat(stat, *bound))
FEATURE.add(
    "power or toughness <bound>", lambda bound: any_of(q.HasStat("power", *bound), q.HasStat("toughness", *bound))
)
FEATURE.add("<how_many> <counter> on (it | them | him | her)", lambda bound, kind: q.HasCounters(kind, *bound))
FEATURE.add("<how_many> counter(s) on (it | them | him | her)", lambda bound: q.HasCounters(None, *bound))
FEATURE.add("<counter> on (it | them)", lambda kind: q.HasCounters(kind, ">=", Num(1)))
FEATURE.add("counters on (it | them)", lambda: q.HasCounters(None, ">=", Num(1)))
FEATURE.add("<stat> <number> or <number>", lambda stat, *ns: any_of(*(q.HasStat(stat, "==", Num(n)) for n in ns)))
FEATURE.add("[an] <parity> <stat>", lambda odd, stat: q.HasParity(stat, odd))
FEATURE.add("total power and toughness <bound>", lambda bound: q.HasTotalSize(*bound))
FEATURE.add("mana cost <mana> or <mana>", lambda one, other: any_of(q.HasManaCost(one), q.HasManaCost(other)))
FEATURE.add(
    "({x} in its mana cost | {x} in their mana cost(s) | a mana cost that contains {x})", lambda: q.Status("with X")
)
FEATURE.add("a basic land type", lambda: any_of(*map(q.IsSubtype, BASIC_LAND_TYPES)))
FEATURE.add("an adventure", lambda: q.Status("adventurer"))
FEATURE.add("no abilities", lambda: q.Status("vanilla"))
FEATURE.add("(a mana ability | mana abilities)", lambda: q.Status("makes mana"))
FEATURE.add("(a | an) <keyword_name> ability", q.HasKeyword)
FEATURE.add("an <parity> number of counters on (it | him | her)", lambda odd: q.HasParity("counters", odd))
FEATURE.add(
    "<stat> , <stat> , or <stat> <bound>", lambda a, b, c, bound: any_of(*(q.HasStat(s, *bound) for s in (a, b, c)))
)
FEATURE.add("a nonbasic land type", lambda: any_of(*map(q.IsSubtype, sorted(NONBASIC_LAND_TYPES))))
FEATURE.add("<how_many> <color> mana symbol(s) in its mana cost", lambda bound, color: q.HasSymbols(color, *bound))
FEATURE.add(
    "base power or toughness <bound>", lambda b: any_of(q.HasStat("base_power", *b), q.HasStat("base_toughness", *b))
)
FEATURE.add(
    "base power and toughness <size> <&event_ahead>",
    lambda size: all_of(q.HasStat("base_power", "==", size[0]), q.HasStat("base_toughness", "==", size[1])),
)
EVENT_AHEAD: Rule[object] = Rule("event_ahead")  # otherwise the words say what something becomes
EVENT_AHEAD.add("<object_event>")
FEATURE.add("a single target", lambda: q.TargetCount("==", Num(1)))
FEATURE.add("one or more targets", lambda: q.TargetCount(">=", Num(1)))


@FEATURE.phrase("<chosen>")
def wearing(worn: Chosen) -> Quality | None:
    """In "with an Aura attached to it", the noun phrase has already read "attached to it"."""
    *rest, last = q.conjuncts(worn.quality)
    is_on_it = last == q.AttachedTo(Pronoun("object", False)) and q.OtherThan() not in rest
    return q.Wearing(Chosen(all_of(*rest), worn.quantity)) if is_on_it else None


series("feature_choice", "feature", "(or | and/or)")
QUALIFIER.add("([each] with | that has | that [each] have) <feature_choice>", lambda features: any_of(*features))
QUALIFIER.add("(without | that doesn't have) <feature_choice>", lambda features: q.Not(any_of(*features)))

PREDICATIVE: Rule[Quality] = Rule("predicative")  # what follows "is"
PREDICATIVE.add("<adjective_choice>", lambda adjectives: any_of(*adjectives))
PREDICATIVE.add("[both] <adjective> and <adjective>", all_of)
series("compound_choice", "compound", "(or | and/or)")
PREDICATIVE.add("<&plural_ahead> <compound_choice>", lambda nouns: any_of(*nouns))
PREDICATIVE.add("on the stack", lambda: q.InZone("stack"))
PREDICATIVE.add("one or more colors", lambda: q.Not(q.Status("colorless")))
PREDICATIVE.add("all colors", lambda: q.HasKinds("color", "==", Num(5)))
PREDICATIVE.add("exactly <count> colors", lambda count: q.HasKinds("color", "==", count))
PREDICATIVE.add("exiled", lambda: q.InZone("exile"))
PREDICATIVE.add("exiled with <linked_source>", q.ExiledWith)
PREDICATIVE.add("of the chosen color", lambda: q.OfChosen("color"))
PREDICATIVE.add("of the chosen type", lambda: q.OfChosen("type"))
PREDICATIVE.add("<in_combat>")
PREDICATIVE.add("attacking alone", lambda: q.Status("attacking alone"))
PREDICATIVE.add("enchanted by <chosen>", lambda aura: q.Wearing(aura) if "aura" in q.nouns_of(aura.quality) else None)
PREDICATIVE.add("(a | an) <filter>")
PREDICATIVE.add("(a | an) <card_type> , ignoring any type-changing effects", q.HasOwnType)
PREDICATIVE.add("(in | on) <zone>", lambda zone: q.InZone(*zone))
PREDICATIVE.add("on the battlefield", lambda: q.InZone("battlefield"))
PREDICATIVE.add("attached to <ref>", q.AttachedTo)
PREDICATIVE.add("<predicative> or (a | an) <filter>", any_of)
PREDICATIVE.add("<predicative> or on the battlefield", lambda test: any_of(test, q.InZone("battlefield")))
PREDICATIVE.add("on the battlefield or in <zone>", lambda zone: any_of(q.InZone("battlefield"), q.InZone(*zone)))
QUALIFIER.add("that ('s | is | are) <predicative>")
QUALIFIER.add("that ('s not | isn't | aren't) <predicative>", q.Not)

QUALIFIER.add("named ~", lambda: q.Named(None))
QUALIFIER.add("named <name>", q.Named)
QUALIFIER.add("not named ~", lambda: q.Not(q.Named(None)))
QUALIFIER.add("not named <name>", lambda name: q.Not(q.Named(name)))
QUALIFIER.add("named <name> or <name>", lambda one, other: any_of(q.Named(one), q.Named(other)))
QUALIFIER.add("except for <ref>", q.OtherThan)
QUALIFIER.add("other than <named_object> or <named_object>", lambda *both: all_of(*map(q.OtherThan, both)))
QUALIFIER.add("other than <ref>", q.OtherThan)
QUALIFIER.add("of (the chosen | that) color", lambda: q.OfChosen("color"))
QUALIFIER.add("of (the chosen | that) type", lambda: q.OfChosen("type"))
QUALIFIER.add("that target(s) <victim>", q.Targets)
SOLE_TARGET: Rule[Quality] = Rule("sole_target")  # what follows "targets only"
SOLE_TARGET.add("<named_object>", lambda what: q.Targets(what, only=True))
SOLE_TARGET.add("a single <filter>", lambda what: q.Targets(Each(what), only=True))
QUALIFIER.add("that targets only <sole_target>")
QUALIFIER.add("from (a | an) (<modifiers> | <noun>) source", lambda what: q.AbilityOf(Each(what)))
FILTER.add(
    "<filter> of <doer>",
    lambda what, source: all_of(what, q.AbilityOf(source)) if q.Kind("ability") in q.conjuncts(what) else None,
)

IN_COMBAT: Rule[Quality] = Rule("in_combat")
IN_COMBAT.add("blocking <object>", lambda creature: q.InCombatWith("blocking", creature))
IN_COMBAT.add("blocked by <object>", lambda creature: q.InCombatWith("blocked by", creature))
IN_COMBAT.add(
    "blocking or blocked by <object>",
    lambda creature: any_of(q.InCombatWith("blocking", creature), q.InCombatWith("blocked by", creature)),
)
IN_COMBAT.add("attacking <attacked_ones>", q.Attacking)
DEFENDERS: Rule[Ref] = Rule("attacked_ones")
DEFENDERS.add("<player>")
DEFENDERS.add(
    "<player> (or | and/or) <object>", lambda player, more: Several((player, more)) if _is_attackable(more) else None
)
DEFENDERS.add("<object>", lambda what: what if _is_attackable(what) else None)
QUALIFIER.add("<in_combat>")
QUALIFIER.add("<named_object> ('s | is) blocking", lambda blocker: q.InCombatWith("blocked by", blocker))


def _is_attackable(what: Ref) -> bool:
    return isinstance(what, Chosen | Each) and bool(q.nouns_of(what.quality) & {"planeswalker", "battle"})


@QUALIFIER.phrase("attached to <ref>")
def attached_to(host: Ref) -> Quality | None:
    return q.AttachedTo(host) if isinstance(host, This | Pronoun | Chosen | Each | You | Target | Host) else None


@FILTER.phrase("<filter> that (was | were) attached to <named_object>")
def once_attached(what: Quality, host: Ref) -> Quality | None:
    """A card in a graveyard is a new object, which was never attached to anything (CR 400.7)."""
    return (
        None if q.Kind("card") in q.asserted(what) or "aura" in q.nouns_of(what) else all_of(what, q.AttachedTo(host))
    )


QUALIFIER.add(
    "that are <compound> , <compound> , and/or have <feature>", lambda one, two, feature: any_of(one, two, feature)
)

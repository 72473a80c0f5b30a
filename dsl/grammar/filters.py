"""Adjectives, nouns and what follows them: "tapped nonblack creature you control with flying"."""

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Comparison, Num, Stat
from cardc.dsl.ast.base import Amount, Quality, Ref
from cardc.dsl.ast.qualities import all_of, any_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Pronoun, This, You, sort_of
from cardc.dsl.grammar.kit import Rule, series
from cardc.dsl.grammar.rules import ADJECTIVE, FILTER, NOUN, QUALIFIER
from cardc.terms.subtypes import SUBTYPES
from cardc.terms.words import CARD_TYPES, COLOR_NAMES, SUPERTYPES, Zone

STATUS: Rule[str] = Rule("status")
_STATUSES = """tapped attacking blocking blocked unblocked colorless multicolored monocolored historic enchanted equipped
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

NOUN.add("<card_type>", q.IsType)
NOUN.add("<subtype>", q.IsSubtype)
NOUN.add("token(s)", lambda: q.Status("token"))
KIND: Rule[str] = Rule("kind")
KIND.words(
    {word + s: word for word in ("permanent", "card", "spell", "source", "player", "opponent") for s in ("", "s")}
)
KIND.words({"ability": "ability", "abilities": "ability", "activated or triggered ability": "ability"})
NOUN.add("<kind>", q.Kind)
NOUN.add("activated ability", lambda: all_of(q.Status("activated"), q.Kind("ability")))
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
series("nominal_choice", "nominal", "(or | and/or)")
series("nominal_union", "nominal", "and", single=False)


def _is_noun(part: Quality) -> bool:
    return isinstance(part, q.Kind | q.IsType | q.IsSubtype) or part == q.Status("token")


def _coordinate(options: tuple[Quality, ...]) -> Quality:
    """Share out the words that are written once: "basic Plains or Island card" is basic, and a card, either way."""
    if len(options) == 1:
        return options[0]
    parts = [list(conjuncts(option)) for option in options]
    leading: list[Quality] = []
    if all(_is_noun(later[0]) for later in parts[1:]):
        while not _is_noun(parts[0][0]) and all(q.sort_of_quality(option) == "object" for option in options):
            leading.append(parts[0].pop(0))
    elif isinstance(parts[0][0], q.OtherThan):
        leading.append(parts[0].pop(0))
    trailing: list[Quality] = []
    while len(parts[-1]) > 1 and _is_noun(parts[-1][-2]) and _is_shared_head(parts[-1][-1], parts[:-1]):
        trailing.insert(0, parts[-1].pop())
    return all_of(*leading, any_of(*(all_of(*option) for option in parts)), *trailing)


def _is_shared_head(head: Quality, earlier: list[list[Quality]]) -> bool:
    if isinstance(head, q.IsType):  # "Elf or Goblin creature", but not "land or artifact creature"
        return all(isinstance(option[-1], q.IsSubtype) for option in earlier)
    return not isinstance(head, q.IsSubtype) and not any(isinstance(option[-1], q.Kind) for option in earlier)


def _is_for_last_only(options: tuple[Quality, ...], qualifier: Quality) -> bool:
    """In "artifact, enchantment, or creature with flying", only the creature needs to fly."""
    tests = list(q.asserted(qualifier.quality if isinstance(qualifier, q.Not) else qualifier))
    of_creatures = all(
        isinstance(test, q.HasKeyword) or (isinstance(test, q.HasStat) and test.stat != "mana_value") for test in tests
    )
    return of_creatures and ["creature" in q.nouns_of(one) for one in options] == [False] * (len(options) - 1) + [True]


def _qualified(described: Quality, qualifier: Quality) -> Quality | None:
    """In "player or planeswalker you control", only the objects take the qualifier."""
    sort = q.sort_of_quality(described)
    if isinstance(qualifier, q.InZone) and q.Kind("spell") in q.asserted(described):
        return None  # "a spell from your graveyard" says where it was cast from, not where it is
    if isinstance(described, q.AnyOf) and _is_for_last_only(described.parts, qualifier):
        return any_of(*described.parts[:-1], all_of(described.parts[-1], qualifier))
    if sort == "any" and isinstance(described, q.AnyOf):
        return any_of(*(p if q.sort_of_quality(p) == "player" else all_of(p, qualifier) for p in described.parts))
    return all_of(described, qualifier) if sort == "object" or isinstance(qualifier, q.OtherThan) else None


FILTER.add("<nominal_choice>", _coordinate)
FILTER.add("<filter> <qualifier>", _qualified)

# "And" makes a union only of things that are all meant: "all artifacts and enchantments", "instant and sorcery spells".
GROUP_FILTER: Rule[Quality] = Rule("group_filter")
GROUP_FILTER.add("<filter>")
GROUP_FILTER.add("<nominal_union>", _coordinate)
GROUP_FILTER.add("<color> and <color> <compound>", lambda a, b, noun: all_of(any_of(q.IsColor(a), q.IsColor(b)), noun))
GROUP_FILTER.add("<group_filter> <qualifier>", _qualified)

QUALIFIER.add("<player> (control(s) | cast(s))", q.ControlledBy)
QUALIFIER.add("<player> (don't | doesn't) control", lambda player: q.Not(q.ControlledBy(player)))
QUALIFIER.add("<player> own(s)", q.OwnedBy)
QUALIFIER.add("<player> (don't | doesn't) own", lambda player: q.Not(q.OwnedBy(player)))
QUALIFIER.add("under <whose> control", q.ControlledBy)

ZONE: Rule[tuple[Zone, Ref | None]] = Rule("zone")
OWNED_ZONE: Rule[Zone] = Rule("owned_zone")
OWNED_ZONE.words({"hand": "hand", "hands": "hand", "graveyard": "graveyard", "graveyards": "graveyard"})
OWNED_ZONE.words({"library": "library", "libraries": "library"})
ZONE.add("<whose> <owned_zone>", lambda owner, zone: (zone, owner))
ZONE.add("(a graveyard | any graveyard | [all] graveyards | each graveyard)", lambda: ("graveyard", None))
ZONE.add("exile", lambda: ("exile", None))
QUALIFIER.add("(in | from) <zone>", lambda zone: q.InZone(*zone))
QUALIFIER.add("on the battlefield", lambda: q.InZone("battlefield"))
QUALIFIER.add("[from] among <ref>", lambda group: q.Among(group) if sort_of(group) != "player" else None)
QUALIFIER.add("from it", lambda: q.Among(Pronoun("object", True, "hand")))
QUALIFIER.add("<participle> this way", lambda done: q.Among(Pronoun("object", None, participle=done)))

STAT: Rule[Stat] = Rule("stat")
STAT.words({"power": "power", "toughness": "toughness", "mana value": "mana_value"})
BOUND: Rule[tuple[Comparison, Amount]] = Rule("bound")  # "2 or less"
BOUND.add("<count>", lambda amount: ("==", amount))
BOUND.add("exactly <count>", lambda amount: ("==", amount))
BOUND.add("<count> or (less | fewer)", lambda amount: ("<=", amount))
BOUND.add("<count> or (greater | more)", lambda amount: (">=", amount))
BOUND.add("at least <count>", lambda amount: (">=", amount))
BOUND.add("no", lambda: ("==", Num(0)))
BOUND.add("equal to <amount>", lambda amount: ("==", amount))
BOUND.add("(less | fewer) than <amount>", lambda amount: ("<", amount))
BOUND.add("(greater | more) than <amount>", lambda amount: (">", amount))
BOUND.add("less than or equal to <amount>", lambda amount: ("<=", amount))
BOUND.add("greater than or equal to <amount>", lambda amount: (">=", amount))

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
series("feature_choice", "feature", "(or | and/or)")
QUALIFIER.add("(with | that has | that have) <feature_choice>", lambda features: any_of(*features))
QUALIFIER.add("(without | that doesn't have) <feature_choice>", lambda features: q.Not(any_of(*features)))

PREDICATIVE: Rule[Quality] = Rule("predicative")  # what follows "is"
PREDICATIVE.add("<modifiers>")
PREDICATIVE.add("(a | an) <filter>")
PREDICATIVE.add("(in | on) <zone>", lambda zone: q.InZone(*zone))
PREDICATIVE.add("on the battlefield", lambda: q.InZone("battlefield"))
PREDICATIVE.add("attached to <ref>", q.AttachedTo)
PREDICATIVE.add("<predicative> or (a | an) <filter>", any_of)
QUALIFIER.add("that ('s | is | are) <predicative>")
QUALIFIER.add("that ('s not | isn't | aren't) <predicative>", q.Not)

QUALIFIER.add("named ~", lambda: q.Named(None))
QUALIFIER.add("named <name>", q.Named)
QUALIFIER.add("other than <ref>", q.OtherThan)
QUALIFIER.add("of (the chosen | that) color", lambda: q.OfChosen("color"))
QUALIFIER.add("of (the chosen | that) type", lambda: q.OfChosen("type"))
QUALIFIER.add("that target(s) <ref>", q.Targets)
QUALIFIER.add("blocking <ref>", lambda creature: q.InCombatWith("blocking", creature))
QUALIFIER.add("blocked by <ref>", lambda creature: q.InCombatWith("blocked by", creature))
QUALIFIER.add(
    "blocking or blocked by <ref>",
    lambda creature: any_of(q.InCombatWith("blocking", creature), q.InCombatWith("blocked by", creature)),
)


@QUALIFIER.phrase("attached to <ref>")
def attached_to(host: Ref) -> Quality | None:
    return q.AttachedTo(host) if isinstance(host, This | Pronoun | Chosen | Each | You) else None

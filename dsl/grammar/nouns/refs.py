"""Noun phrases: which objects or players, and how many."""

import re
from copy import deepcopy
from dataclasses import replace

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.amounts import Num, Quantity, Tally, exactly
from cardc.dsl.ast.base import Quality, Ref
from cardc.dsl.ast.comparisons import Alike, Shares, Who
from cardc.dsl.ast.conditions import Compare
from cardc.dsl.ast.events import DealsDamage
from cardc.dsl.ast.history import Tested, TookPart
from cardc.dsl.ast.qualities import all_of, any_of
from cardc.dsl.ast.refs import Pronoun, sort_of
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.grammar.lexis import plural
from cardc.dsl.grammar.nouns.filters import GROUP_FILTER
from cardc.dsl.grammar.phrases import Match, Rule, Text, series
from cardc.dsl.grammar.rules import POSSESSIVE, REF
from cardc.terms.subtypes import SUBTYPES
from cardc.terms.words import CARD_TYPES, Zone

_NOUNS = [word.lower() for word in (*CARD_TYPES, *sorted(SUBTYPES), "card", "spell", "permanent", "token", "source")]
ONE_NOUN: Rule[str] = Rule("one_noun")
ONE_NOUN.words({noun: noun for noun in _NOUNS})
ONE_NOUN.words({"creature card": "card", "land card": "card", "creature spell": "spell", "spell or ability": "spell"})
ONE_NOUN.words({"creature or planeswalker": "permanent", "artifact or enchantment": "permanent", "ability": "ability"})
ONE_NOUN.words({f"{word} card": "card" for word in ("artifact", "enchantment", "permanent", "nonland")})
MANY_NOUN: Rule[str] = Rule("many_noun")
MANY_NOUN.words({plural(noun.capitalize()): noun for noun in _NOUNS})

THIS: Rule[Ref] = Rule("this")
THIS.add("~", lambda: r.This(by_name=True))
THIS.add("this <one_noun>", lambda _: r.This())
THIS.add("this emblem", r.This)
REF.add("<this>")
REF.add("(he | she | him | her)", lambda: r.This(by_name=True))
REF.add("(enchanted | equipped | fortified) <one_noun>", r.Host)
REF.add("enchanted (player | opponent)", lambda: r.Host("player"))
REF.add("(itself | himself | herself)", r.Subject)

QUANTITY: Rule[Quantity] = Rule("quantity")
QUANTITY.add("<count>", exactly)
QUANTITY.add("up to <count>", lambda most: Quantity(Num(0), most))
QUANTITY.add("any number of", lambda: Quantity(Num(0), None))
QUANTITY.add("<count> or more", lambda least: Quantity(least, None))
QUANTITY.add("one or two", lambda: Quantity(Num(1), Num(2)))
QUANTITY.add("one , two , or three", lambda: Quantity(Num(1), Num(3)))


def _another(other: bool, quality: Quality) -> Quality:
    return all_of(q.OtherThan(), quality) if other else quality


def _any_target() -> Quality:
    """CR 115.4"""
    return any_of(q.IsType("Creature"), q.IsType("Planeswalker"), q.IsType("Battle"), q.Kind("player"))


TARGET: Rule[r.Target] = Rule("target")
TARGET.add("[?another] target <filter>", lambda other, what: r.Target(_another(other, what), exactly(1)))
TARGET.add("<quantity> [?other] target <filter>", lambda n, other, what: r.Target(_another(other, what), n))
TARGET.add("any [?other] target", lambda other: r.Target(_another(other, _any_target()), exactly(1)))
TARGET.add("another target", lambda: r.Target(_another(True, _any_target()), exactly(1)))
TARGET.add("<quantity> [?other] target(s)", lambda n, other: r.Target(_another(other, _any_target()), n))
TARGET.add("a (second | third) target <filter>", lambda what: r.Target(_another(True, what), exactly(1)))
TARGET.add("a (second | third) target", lambda: r.Target(_another(True, _any_target()), exactly(1)))


@TARGET.phrase("any target that (was | has been) dealt damage this turn")
def any_damaged_target() -> r.Target:
    *objects, player = q.asserted(_any_target())
    harmed = Who(Compare(Tally(DealsDamage(None, r.Actor(), None)), ">=", Num(1)))
    damaged = all_of(any_of(*objects), TookPart(DealsDamage(None, Tested(), None)))
    return r.Target(any_of(damaged, all_of(player, harmed)), exactly(1))


REF.add("<target>")
REF.add("each of <target>")


def _alone(what: Quality) -> Quality:
    """One card "with the same name" has that of the object last spoken of."""
    it = Pronoun("object", False, possessive=True)
    alike = [
        part for part in q.conjuncts(what) if isinstance(part, Alike) and not part.differ and part.aspect != "owner"
    ]
    return (
        all_of(
            *(
                Shares(part.aspect, it) if part in alike and isinstance(part, Alike) else part
                for part in q.conjuncts(what)
            )
        )
        if alike
        else what
    )


CHOSEN: Rule[r.Chosen] = Rule("chosen")
CHOSEN.add(
    "<quantity> <filter>", lambda quantity, what: r.Chosen(_alone(what) if quantity == exactly(1) else what, quantity)
)
CHOSEN.add("another <filter>", lambda what: r.Chosen(_another(True, what), exactly(1)))
CHOSEN.add("<quantity> of <ref>", lambda n, group: r.Chosen(_member_of(group), n))
CHOSEN.add("a number of <filter> equal to <amount>", lambda what, n: r.Chosen(what, exactly(n)))
CHOSEN.add(
    "either of <ref>", lambda group: r.Chosen(q.Among(group), exactly(1)) if isinstance(group, Pronoun) else None
)
CHOSEN.add("any number of <ref>", lambda group: _any_number_of(group))
CHOSEN.add("<chosen> [chosen] at random", lambda chosen: replace(chosen, at_random=True))
CHOSEN.add("<chosen> at random <qualifier>", lambda c, more: r.Chosen(all_of(c.quality, more), c.quantity, True))


@CHOSEN.phrase("<chosen> or <chosen>")
def either_chosen(one: r.Chosen, other: r.Chosen) -> r.Chosen | None:
    if not one.quantity == other.quantity == exactly(1):
        return None
    # A place that is written once, at the end, is where both are looked for.
    shared = [part for part in q.conjuncts(other.quality) if isinstance(part, q.InZone | q.Among)]
    if any(isinstance(part, q.InZone | q.Among) for part in q.conjuncts(one.quality)):
        shared = []
    rest = all_of(*(part for part in q.conjuncts(other.quality) if part not in shared))
    return r.Chosen(all_of(any_of(one.quality, rest), *shared), one.quantity)


@CHOSEN.phrase("<quantity> <group_filter> <!predicate>")
def some_of_several_kinds(quantity: Quantity, what: Quality) -> r.Chosen | None:
    """In "any number of artifacts and creatures", the number covers both kinds."""
    return r.Chosen(what, quantity) if quantity.most != Num(1) and quantity.least == Num(0) else None


TARGET.add(
    "<quantity> target <group_filter> <!predicate>",
    lambda quantity, what: r.Target(what, quantity) if some_of_several_kinds(quantity, what) else None,
)


def _any_number_of(group: Ref) -> r.Chosen | None:
    return r.Chosen(q.Among(group), Quantity(Num(0), None)) if isinstance(group, Pronoun) else None


def _member_of(group: Ref) -> Quality:
    return group.quality if isinstance(group, r.Each) else q.Among(group)


REF.add("<chosen>")
REF.add("(each | all | all the) <group_filter>", r.Each)
REF.add("<&plural_ahead> <group_filter>", r.Each)
REF.add("each of <ref>", lambda group: r.Each(_member_of(group)) if r.is_plural(group) else None)


@REF.phrase("each of <ref> <qualifier>")
def each_of_those(group: Ref, test: Quality) -> Ref | None:
    is_group = isinstance(group, Pronoun) and group.plural and group.sort == "object"
    return r.Each(all_of(q.Among(group), test)) if is_group and not isinstance(test, q.InZone | q.Among) else None


@REF.phrase("the cards <qualifier>")
def the_cards_there(place: Quality) -> Ref | None:
    is_whole = isinstance(place, q.ExiledWith) or (isinstance(place, q.InZone) and place.zone == "hand")
    return r.Each(all_of(q.Kind("card"), place)) if is_whole else None


REF.add("(your opponents | opponents)", lambda: r.Each(q.Kind("opponent")))
REF.add("(the rest | the other (pile | cards) | the others | the rest of the cards | the remaining cards)", r.Rest)
REF.add("the other [card]", lambda: r.Rest(is_one=True))
REF.add(
    "((the rest of the | the other | all other) revealed cards | the rest of the cards revealed this way)",
    lambda: r.Rest(of_revealed=True),
)
REF.add("either of <ref>", lambda two: r.Chosen(q.Among(two), exactly(1)) if isinstance(two, Pronoun) else None)
REF.add("each of them", lambda: r.Each(q.Among(Pronoun("any", True))))
REF.add("the <!participle> <&plural_ahead> <filter>", lambda what: r.Each(what) if _is_in_a_zone(what) else None)
REF.add("the controller of <object>", r.ControllerOf)
REF.add("the owner of <object>", r.OwnerOf)


@REF.phrase("the <participle> <&plural_ahead> <filter>")
def some_of_the_results(done: str, what: Quality) -> Ref | None:
    """ "The exiled cards not cast this way" are among those that this ability exiled, not all the cards in exile."""
    is_narrowed = len(q.conjuncts(what)) > 1 and q.Kind("card") in q.conjuncts(what)
    is_placed = any(isinstance(part, q.InZone | q.ExiledWith) for part in q.conjuncts(what))
    return (
        r.Each(all_of(q.Among(Pronoun("object", True, "card", done)), what)) if is_narrowed and not is_placed else None
    )


@REF.phrase("(those | these) <filter>")
def those_of_a_kind(what: Quality) -> Ref | None:
    """ "Those land cards" are the ones of that kind among them. With a bare noun, it is only a pronoun."""
    if len(q.conjuncts(what)) < 2 or q.sort_of_quality(what) != "object":
        return None
    if q.InZone("exile") in (parts := q.conjuncts(what)):  # "those exiled cards" are known by how they got there
        kind = [part for part in parts if part != q.InZone("exile")]
        return r.Each(all_of(q.Among(Pronoun("object", True, "card", "exiled")), *kind))
    nouns = q.nouns_of(what)
    return r.Each(all_of(q.Among(Pronoun("object", True, "card" if "card" in nouns else min(nouns, default=""))), what))


def _is_in_a_zone(quality: Quality) -> bool:
    return any(isinstance(part, q.InZone) for part in q.conjuncts(quality))


@REF.phrase("<some_of>")
def any_of_these(parts: tuple[r.Chosen | r.Target, ...]) -> Ref | None:
    """ "A creature card and/or a land card" is up to one of each."""
    if any(part.quantity.most != Num(1) for part in parts) or any(
        isinstance(p, r.Target) and p.quantity.least != Num(0) for p in parts
    ):
        return None
    return _together(tuple(keeping_span(replace(part, quantity=Quantity(Num(0), Num(1))), part) for part in parts))


PICK: Rule[Ref] = Rule("pick")
PICK.add("<chosen> | <target>")
series("some_of", "pick", "and/or", single=False)

REF.add("the top card of <whose> library", lambda player: r.TopCards(player, Num(1)))
REF.add("the top <count> cards of <whose> library", lambda count, player: r.TopCards(player, count))

PLURAL_AHEAD: Rule[bool] = Rule("plural_ahead")


@PLURAL_AHEAD.reader("*")
def read_plural_ahead(text: Text, at: int) -> Match:
    """A filter with no determiner means all such things, but only in the plural: "creatures you control"."""
    found = None if _HOST.match(text, at) else GROUP_FILTER.read(text, at)
    words = text[at : found[0]].split()[:8] if found else ()
    return None if _PLURALS.isdisjoint(words) and text.vocabulary.plurals.isdisjoint(words) else (at, True)


_HOST = re.compile(r"(?:enchanted|equipped) \w*[^\Ws] (?!cards|tokens)")
_PLURALS = {plural(noun.capitalize()).lower() for noun in (*_NOUNS, "player", "opponent", "ability")}
_PLURALS |= {"merfolk", "kithkin", "myr", "eldrazi", "samurai", "treefolk", "kor", "kavu", "fish", "djinn", "moonfolk"}
_PLURALS |= {"aetherborn", "efreet", "naga", "vedalken", "zubera", "nephilim", "jellyfish", "sheep"}
_PLURALS |= {"commanders", "outlaws", "equipment", "spacecraft"}

PARTICIPLE: Rule[str] = Rule("participle")
_PARTICIPLES = "destroyed exiled sacrificed discarded countered returned drawn milled revealed created tapped untapped"
PARTICIPLE.words({word: word for word in _PARTICIPLES.split()})

REF.add("it", lambda: Pronoun("object", False))
REF.add("(them | they)", lambda: Pronoun("any", None))
REF.add("(that | the) <one_noun>", lambda noun: Pronoun("object", False, noun))
REF.add("(those | the | these) <many_noun>", lambda noun: Pronoun("object", True, noun))
REF.add("the <participle> <one_noun>", lambda done, noun: Pronoun("object", False, noun, done))
LAND_CARD: Rule[bool] = Rule("land_card")
LAND_CARD.words({"land card": True, "nonland card": False})
REF.add(
    "(that | the) [<participle>] <land_card>",
    lambda done, is_land: Pronoun("object", False, "card", done or "", is_land=is_land),
    wins=True,
)
REF.add("the <participle> <many_noun>", lambda done, noun: Pronoun("object", True, noun, done))
REF.add("(that | the) player", lambda: Pronoun("player", False, "player"))
REF.add("(that | the) opponent", lambda: Pronoun("player", False, "player", is_opponent=True))
REF.add("those players", lambda: Pronoun("player", True, "player"))
REF.add("that (permanent or player | player or planeswalker | creature or player)", lambda: Pronoun("any", False))

REF.add("(you | your team)", r.You)  # CR 102.4
REF.add("[the] defending player", r.Defending)
REF.add("the active player", r.Active)
REF.add("(one of your opponents | any opponent)", lambda: r.Chosen(q.Kind("opponent"), exactly(1)))
REF.add("<ref> 's controller", lambda what: r.ControllerOf(what) if sort_of(what) == "object" else None)
REF.add("<ref> 's owner", lambda what: r.OwnerOf(what) if sort_of(what) == "object" else None)
REF.add("its controller", lambda: r.ControllerOf(Pronoun("object", False, possessive=True)))
REF.add("its owner", lambda: r.OwnerOf(Pronoun("object", False, possessive=True)))
REF.add("their controllers", lambda: r.ControllerOf(Pronoun("object", True, possessive=True)))
REF.add("that player or that planeswalker's controller", lambda: r.ControllerOf(Pronoun("any", False)))


def _narrowed(ref: Ref, sort: str) -> Ref | None:
    """The phrase, if it can be of this sort. "They" takes the sort of its place in the sentence."""
    if isinstance(ref, Pronoun) and ref == Pronoun("any", None):
        return Pronoun("player", None) if sort == "player" else Pronoun("object", True)
    return ref if sort_of(ref) == sort else None


PLAYER: Rule[Ref] = Rule("player")
PLAYER.add("<ref>", lambda ref: _narrowed(ref, "player"))
OBJECT: Rule[Ref] = Rule("object")
OBJECT.add("<ref>", lambda ref: _narrowed(ref, "object"))
OBJECT.add("<zone>", lambda zone: r.Each(all_of(q.Kind("card"), q.InZone(*zone))) if zone[0] != "exile" else None)


@OBJECT.phrase("<object> from <zone>")
def located(what: Ref, zone: tuple[Zone, Ref | None]) -> Ref | None:
    return r.Located(what, *zone) if isinstance(what, r.This | Pronoun) else None


def _together(parts: tuple[Ref, ...]) -> Ref:
    """In "a land card and a creature card from your graveyard", both come from there."""
    if len(parts) == 1:
        return parts[0]
    parts, place = _besides_host(parts), _places(parts[-1])
    return r.Several(tuple(_placed(part, place) if place and not _places(part) else part for part in parts))


def _besides_host(parts: tuple[Ref, ...]) -> tuple[Ref, ...]:
    """In "enchanted creature and other creatures", they are other than it, not than the Aura."""
    host, rest = parts[0], parts[-1]
    if not isinstance(host, r.Host) or not isinstance(rest, r.Each) or q.OtherThan() not in q.conjuncts(rest.quality):
        return parts
    tests = [q.OtherThan(host) if test == q.OtherThan() else test for test in q.conjuncts(rest.quality)]
    return (*parts[:-1], r.Each(all_of(*tests)))


def _places(ref: Ref) -> list[Quality]:
    if not isinstance(ref, r.Target | r.Chosen | r.Each):
        return []
    return [part for part in q.conjuncts(ref.quality) if isinstance(part, q.InZone | q.Among)]


def _placed(ref: Ref, place: list[Quality]) -> Ref:
    if not isinstance(ref, r.Target | r.Chosen | r.Each) or q.Kind("card") not in q.asserted(ref.quality):
        return ref
    return keeping_span(replace(ref, quality=all_of(ref.quality, *deepcopy(place))), ref)


# In "destroy target land and you gain 2 life", what follows the "and" is the next clause's subject.
for _name in ("object", "player", "ref"):
    _conjunct: Rule[Ref] = Rule(f"{_name}_conjunct")
    _conjunct.add(f"<{_name}> <!predicate>")
    series(f"{_name}_list", f"{_name}_conjunct", "and")

PREDICATE: Rule[object] = Rule("predicate")
PREDICATE.add("<object_verb> | <change>")
PREDICATE.add("<verb>")
PREDICATE.add("(may | each)", lambda: True)

for _name, _one in (("objects", "object"), ("players", "player"), ("recipients", "ref")):
    _rule: Rule[Ref] = Rule(_name)
    _rule.add(f"<{_one}>")
    _rule.add(f"<{_one}_list>", _together)

SUBJECTS: Rule[Ref] = Rule("subjects")  # the objects before a predicate
SUBJECTS.add("<object> [each]")
SUBJECTS.add("<object> and <object> [each | both]", lambda one, other: r.Several(_besides_host((one, other))))

POSSESSIVE.add("your", r.You)
POSSESSIVE.add("their", lambda: Pronoun("player", None, possessive=True))
POSSESSIVE.add("(your opponents ' | opponents ')", lambda: r.Each(q.Kind("opponent")))
POSSESSIVE.add("<player> ('s | ')")

ITS: Rule[Ref] = Rule("its")  # an object's possessive
ITS.add("its", lambda: Pronoun("object", False, possessive=True))
ITS.add("(his | her)", lambda: r.This(by_name=True))
ITS.add("<object> ('s | ')")

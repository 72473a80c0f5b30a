"""Verbs that move cards, or look through them."""

from collections.abc import Callable
from dataclasses import replace

from cardc.dsl.ast import zone_verbs as z
from cardc.dsl.ast.amounts import Arithmetic, Num, exactly
from cardc.dsl.ast.base import Effect, Quality, Ref, rewritten, walk
from cardc.dsl.ast.flow import OneOf, steps
from cardc.dsl.ast.qualities import Among, HasCounters, InZone, Kind, all_of, any_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Located, Pronoun, Target, This
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.ast.verbs import Choose, PutCounters, UpTo
from cardc.dsl.grammar.actions.sentences import rewrite_last, with_verb
from cardc.dsl.grammar.nouns.refs import OBJECT
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import QUALIFIER, RIDER, VERB

VERB.add("destroy(s) <objects>", z.Destroy)
VERB.add("exile(s) <objects> until <this> leaves the battlefield", lambda what, _: z.Exile(what, True))
VERB.add("sacrifice(s) <objects> [of (their | your) choice]", z.Sacrifice)
VERB.add("discard(s) <objects>", z.Discard)
VERB.add("reveal(s) <objects>", z.Reveal)


@VERB.phrase("look(s) at <objects>")
def look_at(what: Ref) -> Effect:
    """ "An opponent's hand" is that of one opponent, who is chosen."""
    owners = [part.owner for part in walk(what) if isinstance(part, InZone) and isinstance(part.owner, Chosen)]
    if not isinstance(what, Each) or len(owners) != 1:
        return z.LookAt(what)
    owner = Pronoun("player", False, "player", "chosen")
    return steps(Choose(owners[0]), z.LookAt(rewritten(what, lambda part: owner if part is owners[0] else None)))


@VERB.phrase("exile(s) <objects> [with <counters_list> on (it | them | each of them)]")
def exile(what: Ref, counters: tuple[z.Counters, ...] | None) -> Effect:
    """A spell, or a card in a hand, graveyard or library, has no counters, so "with" says what it gets."""
    if isinstance(what, Target | Chosen):
        *before, last = conjuncts(what.quality)
        bare = Kind("spell") in before or any(isinstance(part, InZone) and part.zone != "exile" for part in before)
        if bare and isinstance(last, HasCounters) and last.kind:
            what = keeping_span(replace(what, quality=all_of(*before)), what)
            counters = (z.Counters(last.kind, last.amount),)
    exiled = Pronoun("object", None, participle="exiled")
    return steps(z.Exile(what), *(PutCounters(some.amount, some.kind, exiled) for some in counters or ()))


def rider_for(kind: type[Effect], **changes: object) -> Callable[[Effect], Effect | None]:
    return lambda before: rewrite_last(before, lambda e: replace(e, **changes) if isinstance(e, kind) else None)  # type: ignore[type-var]


RIDER.add(
    "(it | they | (that | the | those) creature(s) | [a | an] (creature(s) | artifact(s)) destroyed this way) can't be regenerated",
    lambda: rider_for(z.Destroy, regenerable=False),
)

# A card goes to its owner's zone whoever's the text names (CR 400.3).
OWNERS = "(your | their | its owner's | their owner's | their owners ' | his owner's | her owner's | that player's)"
DESTINATION: Rule[z.Destination] = Rule("destination")
DESTINATION.add(f"(to | into) {OWNERS} hand(s)", lambda: z.ToZone("hand"))
DESTINATION.add(f"into {OWNERS} graveyard(s)", lambda: z.ToZone("graveyard"))
DESTINATION.add("<to_library>")
DESTINATION.add("<to_battlefield>")

TO_LIBRARY: Rule[z.ToLibrary] = Rule("to_library")
_LIBRARY = f"({OWNERS} (library | libraries) | that library)"
TO_LIBRARY.add(f"([back] on top [of {_LIBRARY}] | back)", lambda: z.ToLibrary(0))
TO_LIBRARY.add(f"on the bottom [of {_LIBRARY}]", lambda: z.ToLibrary(None))
TO_LIBRARY.add(f"into {_LIBRARY} <ordinal> from the top", lambda nth: z.ToLibrary(nth - 1))
TO_LIBRARY.add(f"on [(their | your) choice of] the top or bottom of {_LIBRARY}", lambda: z.ToLibrary("top or bottom"))
TO_LIBRARY.add(f"on top or on the bottom of {_LIBRARY}", lambda: z.ToLibrary("top or bottom"))
TO_LIBRARY.add("<to_library> in any order", lambda to: replace(to, order="any"))
TO_LIBRARY.add("<to_library> in a random order", lambda to: replace(to, order="random"))

TO_BATTLEFIELD: Rule[z.ToBattlefield] = Rule("to_battlefield")
TO_BATTLEFIELD.add("(to | onto) the battlefield", z.ToBattlefield)
TO_BATTLEFIELD.add("<to_battlefield> [and] tapped", lambda to: replace(to, tapped=True))
TO_BATTLEFIELD.add("<to_battlefield> [and] attacking", lambda to: replace(to, attacking=True))
TO_BATTLEFIELD.add("<to_battlefield> [and] transformed", lambda to: replace(to, transformed=True))
TO_BATTLEFIELD.add("<to_battlefield> under your control", lambda to: replace(to, controller="you"))
TO_BATTLEFIELD.add(
    "<to_battlefield> under (its | their | his | her) (owner's | owners ') control",
    lambda to: replace(to, controller="owner"),
)
TO_BATTLEFIELD.add("<to_battlefield> under <whose> control", lambda to, player: replace(to, controller=player))
TO_BATTLEFIELD.add("<to_battlefield> attached to <ref>", lambda to, host: replace(to, attached_to=host))
TO_BATTLEFIELD.add(
    "<to_battlefield> with <counters_list> on (it | them | each of them | him | her)",
    lambda to, counters: replace(to, counters=counters),
)
COUNTERS: Rule[z.Counters] = Rule("counters")
COUNTERS.add("<count> [additional] <counter>", lambda amount, kind: z.Counters(kind, amount))
series("counters_list", "counters", "and")

PLACEMENT: Rule[Effect] = Rule("placement")
PLACEMENT.add("<objects> <destination>", z.Move)
PLACEMENT.add("<destination> <objects>", lambda to, what: z.Move(what, to))
PLACEMENT.add("<number> <destination>", lambda n, to: z.Move(Chosen(Among(Pronoun("object", True)), exactly(n)), to))
PLACEMENT.add("<objects> <destination> from <origin>", lambda what, to, place: _from(what, place, to))
PLACEMENT.add(
    "<objects> <destination> from <origin> with <counters_list> on it",
    lambda what, to, place, on_it: (
        _from(what, place, replace(to, counters=on_it)) if isinstance(to, z.ToBattlefield) else None
    ),
)


def _from(what: Ref, place: Quality, to: z.Destination) -> Effect | None:
    """As in "put a land card onto the battlefield from your hand"."""
    if isinstance(what, Target | Chosen | Each):
        return z.Move(keeping_span(replace(what, quality=all_of(what.quality, place)), what), to)
    return z.Move(Located(what, place.zone, place.owner), to) if isinstance(place, InZone) else None


@PLACEMENT.phrase("<objects> <destination> or <destination>")
def either_way(what: Ref, one: z.Destination, other: z.Destination) -> Effect | None:
    return OneOf((z.Move(what, one), z.Move(what, other))) if isinstance(what, This | Target | Pronoun) else None


series("zone_union", "owned_zone", "(or | and/or | and)", single=False)
ZONES: Rule[Quality] = Rule("zones")
ZONES.add("<whose> <zone_union>", lambda owner, zones: any_of(*(InZone(zone, owner) for zone in zones)))
ZONES.add("all <zone_union>", lambda zones: any_of(*map(InZone, zones)))
ZONES.add("<zone> (or | and/or | and) [in | from] <zone>", lambda one, other: any_of(InZone(*one), InZone(*other)))
ORIGIN: Rule[Quality] = Rule("origin")
ORIGIN.add("<zone>", lambda zone: InZone(*zone))
ORIGIN.add("<zones>")
QUALIFIER.add("(in | from) <zones>")
OBJECT.add("<zones>", lambda zones: Each(all_of(Kind("card"), zones)))
series("placements", "placement", "and")
VERB.add("(put(s) | return(s)) <placements>", with_verb)

VERB.add("shuffle(s) [(your | their) (library | libraries)]", z.Shuffle)
VERB.add(f"shuffle(s) <objects> into {_LIBRARY}", z.Shuffle)
VERB.add("shuffle(s) <objects> into your library", lambda what: z.Shuffle(what, "your"), wins=True)
VERB.add("shuffle(s) <objects> into their library", lambda what: z.Shuffle(what, "their"), wins=True)
VERB.add(
    f"shuffle(s) <object> into {_LIBRARY} from <zone>",
    lambda what, zone: z.Shuffle(Located(what, *zone)) if isinstance(what, This | Pronoun) else None,
)
VERB.add("draw(s) <count> [additional] card(s)", z.Draw)
VERB.add("draw(s) [a number of] cards equal to <amount>", z.Draw)
VERB.add("draw(s) <count> card(s) plus one", lambda n: z.Draw(Arithmetic(n, "+", Num(1))))
VERB.add("draw(s) <count> card(s) minus one", lambda n: z.Draw(Arithmetic(n, "-", Num(1))))
VERB.add("draw(s) up to <count> card(s)", lambda most: z.Draw(UpTo(most)))
VERB.add("draw(s) another card", lambda: z.Draw(Num(1)))
VERB.add("mill(s) <count> card(s)", z.Mill)
VERB.add("mill(s) [a number of] cards equal to <amount>", z.Mill)
VERB.add("(scry | scries) <count>", z.Scry)
VERB.add("surveil(s) <count>", z.Surveil)

"""What a static ability or a "for as long as" reads, so that the runtime asks it again only when that has changed.

A node that is not listed here reads everything, which costs time and nothing else.
"""

from collections.abc import Callable, Iterable
from typing import Any

from cardc.compiler.ir import nodes as ir
from cardc.dsl.ast import amounts as a
from cardc.dsl.ast import characteristics as k
from cardc.dsl.ast import comparisons as m
from cardc.dsl.ast import conditions as c
from cardc.dsl.ast import continuous, designations, events, history
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast import refs as r
from cardc.dsl.ast.base import Node, Ref, walk
from cardc.dsl.ast.choices import HasChosenName
from cardc.dsl.ast.commander import CommanderCasts
from cardc.dsl.ast.forms import IsFaceDown
from cardc.dsl.ast.granting import NextCast
from cardc.dsl.ast.replacements import AnchorChosen
from cardc.dsl.ast.statuses import PairedWith
from cardc.terms.facets import ZONE_FACETS, Facet, joined, keyword_facet

_WORN = Facet.ATTACHMENTS | Facet.BATTLEFIELD
_CHOSEN = Facet.CHOICES | Facet.SOURCE
_YOUR_PERMANENTS = Facet.BATTLEFIELD | Facet.CONTROL
_STATUSES = {
    **dict.fromkeys(("token", "commander"), Facet.NOTHING),
    **dict.fromkeys(("attacking", "blocking", "blocked"), Facet.COMBAT),
    **dict.fromkeys(("colorless", "multicolored", "monocolored"), Facet.COLORS),
    **dict.fromkeys(("enchanted", "equipped"), _WORN | Facet.SUBTYPES),
    **dict.fromkeys(("monstrous", "renowned"), Facet.DESIGNATIONS),
    "tapped": Facet.TAPPED,
    "historic": Facet.TYPES | Facet.SUBTYPES,
    "modified": _WORN | Facet.SUBTYPES | Facet.CONTROL | Facet.COUNTERS,
    "vanilla": Facet.ABILITIES,
}
_MEASURES = {
    **dict.fromkeys(("power", "toughness", "base_power", "base_toughness", "total size"), Facet.SIZE),
    **dict.fromkeys(("mana_value", "mana value", "mana cost"), Facet.COST),
    **dict.fromkeys(("card type", "permanent type"), Facet.TYPES),
    **dict.fromkeys(("creature type", "land type", "basic land type"), Facet.TYPES | Facet.SUBTYPES),
    **dict.fromkeys(("counters", "counter kind"), Facet.COUNTERS),
    "name": Facet.NAME,
    "color": Facet.COLORS,
    "controller": Facet.CONTROL,
    "owner": Facet.NOTHING,
}
_KINDS = {"permanent": Facet.TYPES, "spell": Facet.STACK, "ability": Facet.STACK}


def _where_to_look(group: r.Each | r.Chosen) -> int:
    """Words that name another place read it themselves (CR 109.2)."""
    parts = q.conjuncts(group.quality)
    is_elsewhere = q.Kind("spell") in parts or any(isinstance(part, q.InZone | q.ExiledWith) for part in parts)
    return Facet.NOTHING if is_elsewhere or r.sort_of(group) == "player" else Facet.BATTLEFIELD


def _meant(word: ir.Word) -> int:
    if any(referent.origin != "mention" or referent.parts for referent in word.referents):
        return Facet.EVERYTHING
    phrases = [referent.node for referent in word.referents if not isinstance(referent.node, r.Target)]
    # A word inside the phrase that it means adds nothing to it.
    return Facet.SOURCE | read_by(phrase for phrase in phrases if all(part is not word for part in walk(phrase)))


_READS: dict[type[Node], int | Callable[[Any], int]] = {
    # These only join or name other things, or ask what stays the same while an object is where it is.
    **dict.fromkeys(
        (
            *(a.Num, a.Quantity, a.CountOf, a.StartingLife, a.Arithmetic, a.Apart, a.Greatest, a.Least, a.Half),
            *(c.And, c.Or, c.Negated, c.Compare, c.Is, c.OfPlayer, c.NamedCondition, c.StaticCondition),
            *(q.AllOf, q.AnyOf, q.Not, q.OwnedBy, q.Among, q.CastFrom, m.Who, m.OverPlayers, history.EnteredUnder),
            *(r.You, r.Actor, r.OwnerOf, r.Several, history.Tested, IsFaceDown),
            *(continuous.Boost, continuous.SetSize, continuous.SwitchSize, continuous.Gain, continuous.Lose),
            *(continuous.BecomeTypes, continuous.LoseTypes, continuous.Rename, continuous.BecomeColors),
            *(k.BecomeChosen, k.BecomeEvery, k.LoseEvery, k.LoseOthers, k.CantHave),
        ),
        Facet.NOTHING,
    ),
    **dict.fromkeys(
        (
            *(a.Tally, history.TookPart, history.Involved, CommanderCasts, events.Attacks, events.Casts),
            *(events.ChangesLife, events.Enters, events.GetsCounters, events.PlayerAttacks, events.PlayerMoves),
            events.TakesAction,
        ),
        Facet.HISTORY,
    ),
    **dict.fromkeys((r.Each, r.EachInTurn, r.Chosen), _where_to_look),
    **dict.fromkeys((ir.Pronoun, ir.Subject, ir.Besides), _meant),
    **dict.fromkeys((a.StatOf, q.HasStat, q.HasParity), lambda node: _MEASURES[node.stat]),
    **dict.fromkeys((a.KindsAmong, q.HasKinds, m.Shares, m.MostAlike), lambda node: _MEASURES[node.aspect]),
    **dict.fromkeys((c.DuringTurn, c.DuringStep, r.Active), Facet.TURN),
    **dict.fromkeys((q.IsType, q.IsSupertype), Facet.TYPES),
    **dict.fromkeys((q.IsColor, m.MostCommon), Facet.COLORS),
    **dict.fromkeys((a.ManaSymbols, q.HasSymbols, q.HasManaCost), Facet.COST),
    **dict.fromkeys((q.ControlledBy, r.ControllerOf), Facet.CONTROL),
    **dict.fromkeys((q.AttachedTo, q.Wearing), _WORN),
    **dict.fromkeys((q.Attacking, q.InCombatWith), Facet.COMBAT | Facet.BATTLEFIELD),
    **dict.fromkeys((k.Choice, AnchorChosen), _CHOSEN),
    **dict.fromkeys((history.NthOf, NextCast), Facet.HISTORY | Facet.UNLISTED | Facet.SOURCE),
    **dict.fromkeys(
        (c.Paid, a.TimesPaid), lambda paid: Facet.NOTHING if isinstance(paid.spell, r.This) else Facet.UNLISTED
    ),
    ir.DefinedX: lambda x: read_by([x.referent.node]),
    r.This: Facet.SOURCE,
    r.Host: Facet.ATTACHMENTS | Facet.SOURCE,
    r.TopCards: Facet.LIBRARY | Facet.UNLISTED,
    k.OffBattlefield: Facet.ZONES,
    q.Kind: lambda noun: _KINDS.get(noun.kind, Facet.NOTHING),
    q.InZone: lambda test: ZONE_FACETS.get(test.zone, Facet.UNLISTED),
    q.ExiledWith: Facet.EXILE | Facet.UNLISTED,
    q.Status: lambda status: _STATUSES.get(status.word, Facet.EVERYTHING),
    q.IsSubtype: Facet.SUBTYPES,
    q.HasKeyword: lambda test: keyword_facet(test.keyword),
    q.HasTotalSize: Facet.SIZE,
    q.HasCounters: Facet.COUNTERS,
    q.Named: Facet.NAME,
    q.OfChosen: _CHOSEN | Facet.COLORS | Facet.TYPES | Facet.SUBTYPES,
    HasChosenName: _CHOSEN | Facet.NAME,
    m.OwnStats: lambda test: _MEASURES[test.stat] | _MEASURES[test.other],
    a.LifeOf: Facet.LIFE,
    a.CountersOn: lambda count: Facet.COUNTERS if r.sort_of(count.holders) == "object" else Facet.UNLISTED,
    a.Devotion: _YOUR_PERMANENTS | Facet.COST,
    a.Party: _YOUR_PERMANENTS | Facet.TYPES | Facet.SUBTYPES,
    PairedWith: Facet.LASTING | Facet.BATTLEFIELD,
    designations.Honored: Facet.DESIGNATIONS,
    designations.PlayerRecord: lambda record: Facet.DESIGNATIONS if record.measure == "speed" else Facet.UNLISTED,
    designations.Marked: lambda mark: Facet.DESIGNATIONS if mark.designation.startswith("level") else Facet.EVERYTHING,
    continuous.Control: Facet.CONTROL | Facet.SOURCE,
    k.GainProtection: lambda gain: Facet.SOURCE if gain.spares_source else Facet.NOTHING,
    k.GainVariants: Facet.ABILITIES,
}


def read_by(phrases: Iterable[Node]) -> int:
    facets = Facet.NOTHING
    for phrase in phrases:
        for part in walk(phrase):
            own = _READS.get(type(part), Facet.EVERYTHING)
            facets |= own if isinstance(own, int) else own(part)
    is_of_spells = facets & Facet.STACK and facets & Facet.COST  # an X changes as it is announced (CR 202.3e)
    return facets | Facet.UNLISTED if is_of_spells else facets


def read_by_static(subject: Ref, rest: Iterable[Node]) -> int:
    """`rest` are its conditions and changes."""
    if isinstance(subject, r.This):
        return read_by(rest)
    if isinstance(subject, r.Each) and q.Kind("card") not in (parts := q.conjuncts(subject.quality)):
        kept = [part for part in parts if not _leaves_out_source(part)]
        return joined([_where_to_look(subject), read_by([*kept, *rest]), Facet.ANOTHER * (len(kept) < len(parts))])
    return read_by([subject, *rest])


def reached_by(subject: Ref) -> int:
    """Whether a static ability with this subject can affect other spells, and cards off the battlefield."""
    if isinstance(subject, r.Several):
        return joined(map(reached_by, subject.parts))
    if isinstance(subject, r.Each):
        return joined(map(_reached_by_test, q.asserted(subject.quality)))
    return Facet.NOTHING if isinstance(subject, r.This | r.Host) else _reached_in(read_by([subject]))


def _reached_by_test(test: Node) -> int:
    if isinstance(test, q.InZone | q.ExiledWith | q.Among) or test == q.Kind("spell"):
        return _reached_in(read_by([test]))
    return Facet.NOTHING


def _reached_in(facets: int) -> int:
    held = Facet.ZONES & ~(Facet.BATTLEFIELD | Facet.STACK)
    return (Facet.SPELLS if facets & Facet.STACK else 0) | (Facet.CARDS if facets & held else 0)


def _leaves_out_source(test: Node) -> bool:
    return (
        isinstance(test, ir.Besides)
        and not test.as_arrived
        and all(referent.origin == "mention" and isinstance(referent.node, r.This) for referent in test.referents)
    )

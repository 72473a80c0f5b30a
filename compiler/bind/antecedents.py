"""What an ability has brought up so far, and the record of what each later word means."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from cardc.compiler.bind.bindings import Bindings, Referent
from cardc.compiler.bind.demands import NO_DEMAND, Demand
from cardc.compiler.bind.whereabouts import Snapshot, Whereabouts
from cardc.compiler.problem import Problem, unsupported
from cardc.dsl.ast import conditions, flow, qualities, refs
from cardc.dsl.ast.base import (
    Condition,
    Node,
    Ref,
    Span,
    children,
    span_of,
    walk,
    walk_all,
)
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import DealDamage, DivideDamage
from cardc.dsl.ast.zone_verbs import Exile, Move
from cardc.dsl.ast.zones import ANYWHERE
from cardc.dsl.diagnostics import Code
from cardc.terms.words import CARD_TYPES

TYPE_NOUNS = frozenset(card_type.lower() for card_type in CARD_TYPES)
_VERBS_THAT_READ = (DealDamage, DivideDamage, CreateTokens)
SOURCE_OR_HOST = (refs.This, refs.Host)


def _start(item: Node) -> int | None:
    if span := item.span:
        return span[0]
    starts = [start for start in map(_start, children(item)) if start is not None]
    return min(starts) if starts else None


def in_text_order(item: Node) -> Sequence[Node]:
    """As the fields have them, if one has no place in the text."""
    if len(parts := children(item)) < 2:
        return parts
    starts = []
    for part in parts:
        if (start := _start(part)) is None:
            return parts
        starts.append(start)
    if starts == sorted(starts):
        return parts
    return [parts[index] for index in sorted(range(len(parts)), key=starts.__getitem__)]


def together(parts: Sequence[Referent]) -> Referent:
    sorts = {part.sort for part in parts}
    nouns = frozenset[str]().union(*(part.nouns for part in parts))
    sort = sorts.pop() if len(sorts) == 1 else "any"
    return Referent(parts[-1].node, "result", sort, True, nouns, "several", parts=tuple(parts))


class Antecedents(ABC):
    """What has been mentioned so far in an ability, and where in it the reading has got to."""

    def __init__(self, bindings: Bindings, own_nouns: frozenset[str]) -> None:
        self.out, self.own_nouns = bindings, own_nouns
        self.known: list[Referent] = []
        self.whereabouts = Whereabouts(ANYWHERE)
        self.outcomes: dict[int, dict[bool, Snapshot]] = {}
        """For an optional action, where things are if it was done, and if not."""
        self.demands: dict[int, Demand] = {}
        """What the words around each phrase ask of it."""
        self.last_resorts: list[Referent] = []
        self.near_misses: list[Referent] = []
        """Things that are spoken of singly, but that no pronoun can mean."""
        self.is_granted = False
        self.is_delayed = False
        """The words being read are those of a delayed trigger."""
        self.host_noun = ""
        """What the card is attached to, if it is an Equipment or an Aura for creatures."""
        self.seen: dict[int, Node] = {}
        self.clause: Node | None = None
        self.subject: Referent | None = None
        self.verb: Node | None = None
        self.in_effect = False
        self.owner: Node | None = None
        self.action: Node | None = None
        self.action_of_each: Node | None = None
        """The latest action that each of several players was told or offered to do."""
        self.implied_players: list[Ref] = []
        """Players who are not named, but whose zones are: "its owner's hand", "an opponent's graveyard"."""
        self.group: Ref | None = None
        """The group in "one of them", which is one of objects."""
        self.defining_x = False
        self.tested: Referent | None = None
        """What a condition is about, which is not the "it" that it may be attached to."""
        self.paid_for: Ref | None = None
        """The "it" of "it was kicked", which is no target unless that is a spell."""
        self.branch: flow.If | None = None
        self.sentence: Node | None = None
        self.gate: Condition | None = None
        self.dealer: Referent | None = None
        self.chosen_elsewhere: Callable[[], list[str]] = list
        """The sorts of thing that the card's other abilities choose."""
        self.exiles_elsewhere: Callable[[], bool] = lambda: False

    @abstractmethod
    def visit(self, item: Node) -> None:
        """Bind the words of a node, if that has not been done."""

    @contextmanager
    def perhaps(self, action: Node) -> Iterator[None]:
        """What is bound within may not be done, so afterwards things are where it left them, or where they were."""
        before, existing = self.whereabouts.snapshot(), list(self.known)
        yield
        self.outcomes[id(action)] = {False: before, True: self.whereabouts.snapshot()}
        self.whereabouts.allow_also(before, existing)

    def visit_alternatives(self, options: Sequence[Node]) -> None:
        """Each starts from where things are now."""
        before, ends = self.whereabouts.snapshot(), []
        for option in options:
            self.whereabouts.moved = dict(before)
            self.visit(option)
            ends.append(self.whereabouts.snapshot())
        for end in ends[:-1]:
            self.whereabouts.allow_also(end, self.known)

    def set_aside(self, mark: int) -> None:
        """Forget what was mentioned in passing. Targets stay, and the source and its host become a last resort."""
        if not (passing := self.known[mark:]):
            return
        self.known[mark:] = [r for r in passing if isinstance(r.node, refs.Target)]
        self.last_resorts += [r for r in passing if isinstance(r.node, SOURCE_OR_HOST) and r.origin == "mention"]
        self.last_resorts += [replace(r, salient=True) for r in passing if r.origin == "cost"]

    def picked_from(self, pool: Referent) -> list[Referent]:
        """What has been taken from a group, whether it was called "them" or "the cards revealed this way"."""

        def named(referent: Referent) -> Referent:
            what = getattr(referent.node, "what", None) if referent.origin == "result" else None
            return (isinstance(what, Ref) and self.referent_of(what)) or referent

        picks = [pick for r in dict.fromkeys([pool, *self.known]) if named(r) is named(pool) for pick in r.picks]
        # The card that a reveal stopped at counts as picked, unless it goes unmentioned and another is.
        picks = [pick for pick in picks if pick.used or not pick.also & {"last revealed", "last exiled"}] or picks
        taken = (leaf for pick in picks for leaf in ([pick] if pick.is_shared_out else pick.picks or [pick]))
        return list(dict.fromkeys(taken))

    def whole_ability(self) -> Iterator[Node]:
        return walk_all(next(iter(self.seen.values())))

    def ability_has(self, *kinds: type[Node]) -> bool:
        return any(isinstance(part, kinds) for part in self.whole_ability())

    def demand_on(self, phrase: Node) -> Demand:
        return self.demands.get(id(phrase), NO_DEMAND)

    def mean(self, word: Node, *referents: Referent) -> None:
        for referent in referents:
            for part in referent.parts:
                part.used = True
            is_retired = referent.word == "either" and not (
                isinstance(word, refs.Rest) and referent is not referents[0]
            )
            if is_retired or any(isinstance(p.node, refs.Target) and p.word for p in referent.parts):
                raise unsupported("a reference to something that more than one thing could have provided")
            referent.used = True
            if referent is referents[0] or not isinstance(word, refs.Rest):  # there is a rest with nothing picked
                self._note_continuation(word, referent)
            if isinstance(word, refs.Pronoun) and word.sort == "object" and referent.sort == "any":
                referent.narrowed |= word.noun == "creature" and isinstance(referent.node, refs.Target)
                if referent.narrowed:
                    self.out.of_creatures.add(id(word))
        if isinstance(word, qualities.OtherThan) or (self.in_effect and isinstance(self.verb, _VERBS_THAT_READ)):
            self.note_reading(word, referents)
        self.out.meaning[id(word)] = list(referents)
        self.out.pronouns.append((word, list(referents)))

    def note_reading(self, word: Node, referents: Sequence[Referent]) -> None:
        """Verbs follow a card onto the battlefield by themselves, but what only reads it has to be told to."""
        if any(referent.entered for referent in referents) and getattr(word, "noun", "") != "card":
            self.out.of_arrivals.add(id(word))

    def _note_continuation(self, word: Node, referent: Referent) -> None:
        """Does a sentence about something that the "if" before it acted on depend on that "if" too?"""
        acted_in, referent.acted_in = referent.acted_in, self.branch if self.in_effect else referent.acted_in
        if self.branch is not None or self.sentence is None:
            return
        if branch := referent.branch or self._move_relied_on(word, referent):
            self.out.continuing[id(self.sentence)] = branch
        elif acted_in is not None and isinstance(word, refs.Pronoun) and not isinstance(self.sentence, flow.If):
            if any(part is acted_in for part in walk_all(self.sentence)):
                return  # the "if" is this sentence's own, inside a delayed trigger
            movers = (conditions.Did, Move, *[Exile] * (word.noun == "card"))
            was_sorted = referent.sort == "any" and word.noun in TYPE_NOUNS  # only the "if" said that it is one
            if was_sorted or any(isinstance(part, movers) for part in walk(acted_in)):
                self.out.continuing[id(self.sentence)] = referent.acted_in = acted_in
            elif not word.noun and not word.possessive and not self._pairs_targets(referent, acted_in):
                raise Problem(Code.AMBIGUOUS_PRONOUN, 'it is not clear whether the "if" before governs this too')

    def _move_relied_on(self, word: Node, referent: Referent) -> flow.If | None:
        """In "exile it if it is red. Return that card", there is no such card unless it was red."""
        is_new_card = getattr(word, "noun", "") == "card" and "card" not in referent.nouns
        return referent.moved_in if is_new_card or referent.zones.isdisjoint(self.demand_on(word).needed) else None

    def _pairs_targets(self, referent: Referent, earlier: flow.If) -> bool:
        """In "pump target creature if it's red. Then it fights target creature", the fight is an effect of its own."""
        is_named_there = any(part is referent.node for part in walk(earlier.then))
        return is_named_there and any(isinstance(part, refs.Target) for part in walk(self.sentence or earlier))

    def introduce(self, referent: Referent, kind: str) -> None:
        referent.clause, referent.branch = self.clause, self.branch
        self.out.made[id(referent.node), kind] = referent
        self.known.append(referent)

    def referent_of(self, ref: Ref) -> Referent | None:
        meant = self.out.meaning.get(id(ref))
        return self.out.made.get((id(ref), "mention")) or (meant[0] if meant else None)

    def nouns_of(self, ref: Ref) -> frozenset[str]:
        match ref:
            case refs.Target(quality) | refs.Each(quality) | refs.Chosen(quality):
                return qualities.nouns_of(quality)
            case refs.This():
                return self.own_nouns
            case refs.Host(noun):
                return frozenset({noun})
            case refs.Several(parts):
                return frozenset().union(*map(self.nouns_of, parts))
            case refs.TopCards() | refs.Located():
                return frozenset({"card"})
            case _:
                return frozenset({"player"} if refs.sort_of(ref) == "player" else ())


def ambiguous(message: str, candidates: list[Referent], hint: str = "") -> Problem:
    if not hint and any(candidate.is_on_another_line for candidate in candidates):
        hint = 'name the one meant: what paid the additional cost is "the sacrificed creature" or the like'
    return Problem(Code.AMBIGUOUS_PRONOUN, message, hint, spans_of(candidates))


def spans_of(referents: list[Referent]) -> tuple[Span, ...]:
    here = [referent for referent in referents if not referent.is_on_another_line]
    spans = {next(filter(None, map(span_of, walk(referent.node))), None) for referent in here}
    return tuple(sorted(filter(None, spans)))

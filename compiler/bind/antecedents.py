"""Choosing what a word refers back to.

A pronoun means the latest thing that fits it. When two in one clause fit equally well, or none does, it is refused.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from cardc.compiler.bind.bindings import Bindings, Referent
from cardc.compiler.bind.demands import NO_DEMAND, Demand, describe
from cardc.compiler.bind.whereabouts import Snapshot, Whereabouts
from cardc.compiler.problem import Problem, unsupported
from cardc.dsl.ast import amounts, conditions, flow, qualities, refs, stack
from cardc.dsl.ast.base import (
    Condition,
    Effect,
    Node,
    Ref,
    Span,
    children,
    span_of,
    walk,
    walk_all,
)
from cardc.dsl.ast.choices import LinkedObjects, LinkedPlayer
from cardc.dsl.ast.continuous import BecomeTypes
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import DealDamage, DivideDamage, Fight
from cardc.dsl.ast.zone_verbs import Discard, Exile, Move, Reveal
from cardc.dsl.ast.zones import ANYWHERE, IN_PLAY, OF_CARDS, ON_STACK
from cardc.dsl.diagnostics import Code
from cardc.terms.words import CARD_TYPES, LAND

_ANY_OBJECT = ("", "card", "permanent", "source", "hand")
TYPE_NOUNS = frozenset(card_type.lower() for card_type in CARD_TYPES)
_VERBS_FOR_SPELLS = (stack.CounterSpell, stack.Copy, stack.CopyForEach, stack.Retarget)
_VERBS_THAT_READ = (DealDamage, DivideDamage, CreateTokens)
_SELF = (refs.This, refs.Host)


def _someones(known: list[Referent]) -> list[refs.Target]:
    """The targets like "target creature an opponent controls", which bring up that opponent too."""
    targets = [r.node for r in dict.fromkeys(known) if isinstance(r.node, refs.Target) and not r.plural]
    return [
        target
        for target in targets
        for part in qualities.conjuncts(target.quality)
        if isinstance(part, qualities.ControlledBy) and isinstance(part.player, refs.Chosen)
    ]


def _asks_about_one(branch: flow.If | None) -> bool:
    return branch is not None and any(isinstance(part, refs.Pronoun) for part in walk(branch.condition))


def _exclude_each_other(one: flow.If | None, other: flow.If | None) -> bool:
    """Two "if you do"s may be about different instructions."""
    if one is None or other is None or any(isinstance(part, conditions.Did) for part in walk(one.condition)):
        return False
    return other.condition == conditions.negated(one.condition)


def _has_gone(referent: Referent) -> bool:
    """As "each Spirit sacrificed this way" has, so that no continuous effect is for it."""
    words = walk(referent.node) if isinstance(referent.node, refs.Each) and not referent.entered else ()
    return any(isinstance(word, refs.Pronoun) and word.participle in ("sacrificed", "destroyed") for word in words)


def _is_counted(action: Node) -> bool:
    return isinstance(action, Effect) and (result := action.result()) is not None and result.counted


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


def _party_meant(pronoun: refs.Pronoun, fitting: list[Referent]) -> Referent:
    """ "It" is an event's subject, but "that creature" may as well be its other party."""
    parties = [r for r in fitting if r.origin == "role" and r.word in ("subject", "other", "recipient")]
    if len(parties) < 2 or fitting[0] not in parties or not (pronoun.noun or pronoun.sort == "any"):
        return fitting[0]
    subject = next((r for r in parties if r.word == "subject"), None)
    if subject and pronoun.plural is False and (pronoun.sort == "any" or isinstance(subject.node, refs.Host)):
        return next(r for r in parties if r is not subject)
    raise ambiguous("this could mean either party to the event", parties)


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
        self.last_resorts += [r for r in passing if isinstance(r.node, _SELF) and r.origin == "mention"]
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

    def _that_much(self, amount: amounts.ThatMuch) -> None:
        for referent in reversed(self.known):
            if amount.participle:
                fits = referent.origin == "number" and referent.word == amount.participle
            else:
                fits = referent.origin in ("number", "result") or (referent.origin == "role" and bool(referent.plural))
                if fits and referent.origin == "number" and referent.word != "event":
                    if any(r.word == "event" for r in self.known):  # each "that much" is the event's
                        continue
                    if any(r.origin == "number" and r is not referent for r in self.known):
                        numbers = [r for r in self.known if r.origin == "number"]
                        raise ambiguous("more than one earlier amount could be meant", numbers)
                if fits and referent.origin == "result" and amount in walk(referent.node):
                    continue  # "draw that many cards and add that much": both are the same earlier number
                if fits and referent.origin == "result" and not _is_counted(referent.node):
                    raise unsupported('"that many" after this instruction')
                if fits and referent.origin == "result" and isinstance(getattr(referent.node, "what", None), _SELF):
                    raise unsupported('"that much" after an instruction about one object')
            if fits:
                self.mean(amount, referent)
                return
        raise Problem(Code.NO_ANTECEDENT, "there is no earlier amount for this to mean")

    def _pronoun(self, pronoun: refs.Pronoun) -> None:
        worded = [referent for referent in dict.fromkeys(reversed(self.known)) if self._agrees(pronoun, referent)]
        fitting = [referent for referent in worded if self._is_in_reach(pronoun, referent)]
        fitting = self._hosts_called(pronoun, fitting) or self._likeliest(pronoun, fitting) or self._implied(pronoun)
        if worded and not fitting:
            where = describe(self.whereabouts.of(worded[0]))
            message = (
                f"this would have to be {describe(self.demand_on(pronoun).needed)}, and what it could mean is {where}"
            )
            raise Problem(Code.NO_ANTECEDENT, message, "name what is meant", _spans(worded[:1]))
        if not fitting:
            raise Problem(Code.NO_ANTECEDENT, "nothing earlier in the ability fits this", "name what is meant")
        best = _party_meant(pronoun, fitting)
        if pronoun.plural and best.word == "created" and len(made := self._created_by(best.clause)) > 1:
            fitting = [best := together(made)]
        fitting = [r for r in fitting if r is best or not (isinstance(r.node, _SELF) and r.node == best.node)]
        rivals = [r for r in fitting[1:] if r.clause is best.clause is not None and r.origin == best.origin]
        if not pronoun.noun or best.origin != "mention":
            rivals = [r for r in rivals if isinstance(r.node, refs.Target) or r.origin == "result" or r is self.subject]
        elif isinstance(best.clause, flow.Does):
            rivals = [r for r in rivals if r.node is not best.clause.subject]
        rivals += self._as_likely(pronoun, best, fitting)
        if rivals or (pronoun.plural and best.origin == "result" and self._made_twice(best)):
            raise ambiguous("this could mean either of two things", [best, *rivals])
        if isinstance(best.node, refs.Each) and best.origin == "mention" and not pronoun.plural and best.clause:
            self.out.loops[id(best.clause)] = best
        self.mean(pronoun, best)
        best.salient |= best.origin == "result" and self.in_effect  # once "the exiled cards", they can be "them"
        self.known.append(replace(best, salient=True) if best.origin == "cost" else best)

    def _as_likely(self, pronoun: refs.Pronoun, best: Referent, fitting: list[Referent]) -> list[Referent]:
        """What was given up is "the sacrificed creature", so a bare "it" after that may as well be what remains.

        And a card that paid a cost is as much "that card" as a permanent that has only become one.
        """
        if pronoun.noun == "card" and not pronoun.participle and "card" not in best.nouns and best.origin == "mention":
            return [r for r in self.known if r.origin == "cost" and "card" in r.nouns]
        is_bare = not (pronoun.noun or pronoun.participle or pronoun.possessive)
        if not (is_bare and self.in_effect and best.is_given_up and isinstance(best.node, refs.Chosen)):
            return []
        return [r for r in fitting if r.origin != "result" and self.whereabouts.of(r) == IN_PLAY][:1]

    def _likeliest(self, pronoun: refs.Pronoun, fitting: list[Referent]) -> list[Referent]:
        """Those that the words around the pronoun favour, latest first."""

        def preferring(test: Callable[[Referent], bool]) -> list[Referent]:
            return [referent for referent in fitting if test(referent)] or fitting

        if pronoun.noun and not pronoun.participle:
            if pronoun.sort == "player" and len(fitting) > 1:
                others = self._set_against(pronoun, fitting)
                fitting = preferring(lambda referent: referent not in others)
            fitting = preferring(lambda r: not isinstance(r.node, refs.This))  # that would be "this card", or "it"
            fitting = preferring(lambda r: r.is_called(pronoun.noun) or self._is_player_reached(r))
            if self._is_victim(pronoun):  # the subject would be "itself"
                fitting = preferring(lambda referent: referent is not self.subject)
        if isinstance(self.verb, flow.Lasting) and getattr(self.clause, "subject", None) is pronoun:
            fitting = preferring(lambda referent: not _has_gone(referent))
        if isinstance(self.verb, CreateTokens) and pronoun.noun not in ("", "token"):  # a copy is of the original
            fitting = preferring(lambda referent: referent.word != "created")
        if not self.in_effect and not pronoun.participle and pronoun.noun != "token":
            # A second "if it's" asks about the same thing as the first, not about what the first made or named.
            fitting = preferring(
                lambda r: (
                    (r.word != "created" and not isinstance(r.node, _SELF))
                    or r.branch is self.branch
                    or not _asks_about_one(r.branch)
                )
            )
        fitting = preferring(lambda r: r.origin != "result" or not _exclude_each_other(r.branch, self.branch))
        if pronoun.sort == "player" and pronoun.possessive:  # "takes it from its owner's graveyard into their hand"
            fitting = preferring(lambda referent: not self._only_places(referent))
        if pronoun is self.paid_for:
            fitting = preferring(
                lambda referent: not isinstance(referent.node, refs.Target) or "spell" in referent.nouns
            )
        if pronoun.sort == "any" and pronoun.plural is False:  # "that permanent or player"
            fitting = preferring(lambda referent: referent.sort == "any")
        if not pronoun.participle and (drawn := self._just_drawn(pronoun)):
            return [drawn]
        if pronoun.noun or pronoun.participle or pronoun.sort != "object":
            return fitting
        fitting = preferring(lambda referent: not referent.is_oblique)
        demand = self.demand_on(pronoun)
        fitting = preferring(lambda referent: not self.whereabouts.of(referent).isdisjoint(demand.favoured))
        if demand.is_creature:
            fitting = preferring(self._may_be_creature)
        if demand.is_dealer:
            fitting = preferring(lambda r: not r.zones <= OF_CARDS or IN_PLAY <= self.whereabouts.of(r))
        if fitting and isinstance(fitting[0].node, refs.Each) and not pronoun.plural:
            # A word that the clause has used before means the same again, rather than each of some things.
            before = [meant[0] for word, meant in self.out.pronouns if word == pronoun and self._is_in_clause(word)]
            fitting = preferring(lambda referent: referent in before)
        is_for_spell = pronoun.possessive or isinstance(self.verb, (*_VERBS_FOR_SPELLS, Exile, Move))
        if self.in_effect and not is_for_spell and fitting and (aimed_at := self._aimed_at(fitting[0])):
            return [aimed_at]
        is_subject = isinstance(self.clause, flow.Does) and self.clause.subject is pronoun
        if is_subject and isinstance(self.verb, DealDamage | DivideDamage) and self.dealer in fitting:
            return [self.dealer]
        if pronoun.possessive and self.subject in fitting and not self._is_spell(self.subject):
            if fitting[0].clause is not self.clause or isinstance(fitting[0].node, _SELF) or fitting[0] is self.subject:
                return [self.subject]
        elif not pronoun.possessive and self.in_effect:
            # A fellow argument of the same verb would be "itself": "attach this Equipment to it".
            fellows = [self.referent_of(p) for p in children(self.verb) if isinstance(p, Ref)] if self.verb else []
            fitting = [referent for referent in fitting if referent not in fellows]
        if not pronoun.possessive and self.tested is not None:
            tested = self.tested.node
            fitting = preferring(
                lambda r: r.node is not tested and not (isinstance(tested, _SELF) and r.node == tested)
            )
        if not pronoun.possessive and not isinstance(self.verb, _VERBS_FOR_SPELLS):
            # After "becomes the target of a spell", "it" is what was targeted.
            fitting = preferring(lambda referent: referent.word != "other" or not referent.nouns & {"spell", "ability"})
        return fitting if is_subject else preferring(lambda referent: not self._is_spell(referent))

    def _is_in_clause(self, word: Node) -> bool:
        return self.clause is not None and any(part is word for part in walk(self.clause))

    def _may_be_creature(self, referent: Referent) -> bool:
        """By its words. A land or an artifact can be one too, but then the text says so."""
        types = referent.nouns & TYPE_NOUNS
        is_changed = any(isinstance(part, BecomeTypes) for part in walk_all(next(iter(self.seen.values()))))
        return not types or "creature" in types or "vehicle" in referent.nouns or is_changed

    def _only_places(self, player: Referent) -> bool:
        """A player who is named only to say where something is, in a clause that has a subject of its own."""
        parts = walk(self.clause) if isinstance(self.clause, flow.Does) else ()
        return any(isinstance(part, refs.Located) and part.owner is player.node for part in parts)

    def _hosts_called(self, pronoun: refs.Pronoun, fitting: list[Referent]) -> list[Referent]:
        """ "That creature" is the enchanted creature, mentioned in passing, rather than a card off the battlefield."""
        if pronoun.noun not in TYPE_NOUNS or any(r.entered or r.is_called(pronoun.noun) for r in fitting):
            return []
        hosts = [r for r in self.last_resorts if isinstance(r.node, refs.Host) and r.is_called(pronoun.noun)]
        return [host for host in hosts if self._fits(pronoun, host)][-1:]

    def _aimed_at(self, spell: Referent) -> Referent | None:
        """After "whenever you cast a spell that targets this creature", what is done to "it" is done to that."""
        parts = qualities.conjuncts(getattr(spell.node, "quality", qualities.Kind("card")))
        aims = [part.what for part in parts if isinstance(part, qualities.Targets) and spell.origin == "role"]
        return next((r for r in self.last_resorts if any(r.node is aim for aim in aims)), None)

    def _is_player_reached(self, referent: Referent) -> bool:
        """Under "for each opponent", "that player" is that opponent, whoever was called a player before."""
        is_each = referent.sort == "player" and "each" in referent.also
        return (
            is_each and self.verb is not None and any(part is self.verb for part in walk(referent.clause or self.verb))
        )

    def _implied(self, pronoun: refs.Pronoun) -> list[Referent]:
        """What a pronoun can mean when nothing that has been named fits it."""
        if pronoun.participle == "exiled" and pronoun.noun == "card" and self.exiles_elsewhere():
            return [Referent(pronoun, "linked", plural=None)]  # CR 607.2a
        if pronoun.participle == "chosen" and pronoun.sort in self.chosen_elsewhere():  # CR 607.2d
            linked = LinkedPlayer() if pronoun.sort == "player" else LinkedObjects()
            return [Referent(linked, "mention", pronoun.sort, pronoun.plural)]
        paid = [replace(r, salient=True) for r in self.known if r.origin == "cost" and r.is_called(pronoun.noun)]
        if fitting := [referent for referent in (*reversed(self.last_resorts), *paid) if self._fits(pronoun, referent)]:
            return fitting[:1]
        if pronoun.sort == "player" and not pronoun.plural:
            players = [refs.ControllerOf(target) for target in _someones(self.known)] or self.implied_players
            fitting = [Referent(player, "mention", "player") for player in players]
            if len(fitting) > 1:
                raise ambiguous("this could be either of two players", fitting)
            return fitting
        if not pronoun.plural or pronoun.participle:
            return []
        one = replace(pronoun, plural=False)
        targets = [r for r in dict.fromkeys(self.known) if isinstance(r.node, refs.Target) and self._fits(one, r)]
        # "Those creatures" after several targets, or "them" after a keyword's "create <n> tokens" with 1 for <n>.
        created = [referent for referent in dict.fromkeys(self.known) if referent.word == "created"]
        group = targets if len(targets) > 1 else created
        return [together(group)] if len(group) > 1 else group

    def _created_by(self, clause: Node | None) -> list[Referent]:
        """All the tokens that share a verb with those of this clause."""
        for item in self.seen.values():
            if isinstance(item, flow.AtOnce) and any(step is clause for step in item.steps):
                return [self.out.made[id(step), "result"] for step in item.steps]
        return []

    def _set_against(self, pronoun: refs.Pronoun, fitting: list[Referent]) -> set[Referent]:
        """In "its controller and that player" and "players other than that player", they are not the same."""
        lists = [{*map(id, item.parts)} for item in self.seen.values() if isinstance(item, refs.Several)]
        beside = set[int]().union(*(parts for parts in lists if id(pronoun) in parts))
        return {
            referent
            for referent in fitting
            if id(referent.node) in beside
            or (referent.clause is self.clause and qualities.OtherThan(pronoun) in walk(referent.node))
        }

    def _is_victim(self, pronoun: refs.Pronoun) -> bool:
        if isinstance(self.verb, DealDamage):
            return any(part.recipients is pronoun for part in self.verb.parts)
        return isinstance(self.verb, Fight) and self.verb.other is pronoun

    def _just_drawn(self, pronoun: refs.Pronoun) -> Referent | None:
        """In "draw a card and reveal it", only the card drawn can be meant."""
        last = self.known[-1] if self.known else None
        if last is None or last.word != "drawn" or not isinstance(self.verb, Discard | Reveal):
            return None
        last.salient = self._fits(pronoun, replace(last, salient=True))
        return last if last.salient else None

    def _made_twice(self, result: Referent) -> bool:
        alike = [r for r in self.known if r.word == result.word and r is not result]
        return result.word == "created" and bool(alike)

    def _is_spell(self, referent: Referent | None) -> bool:
        return bool(referent and isinstance(referent.node, refs.This) and self.own_nouns & {"instant", "sorcery"})

    def _fits(self, pronoun: refs.Pronoun, referent: Referent) -> bool:
        return self._agrees(pronoun, referent) and self._is_in_reach(pronoun, referent)

    def demand_on(self, phrase: Node) -> Demand:
        return self.demands.get(id(phrase), NO_DEMAND)

    def _is_in_reach(self, pronoun: refs.Pronoun, referent: Referent) -> bool:
        """Whether it may be where the verb can act on it."""
        needed = self.demand_on(pronoun).needed
        return referent.sort != "object" or not self.whereabouts.of(referent).isdisjoint(needed)

    def _may_be_card(self, referent: Referent) -> bool:
        """A permanent is not "that card" until it has left, and neither is the spell that says so."""
        zones = self.whereabouts.of(referent)
        is_in_place = zones == IN_PLAY or (zones == ON_STACK and isinstance(referent.node, refs.This))
        return not is_in_place or referent.is_called("card") or referent.zones <= OF_CARDS

    def _agrees(self, pronoun: refs.Pronoun, referent: Referent) -> bool:
        """In sort, number, noun and participle."""
        if self.defining_x and any(id(part) in self.out.x for part in walk(referent.node)):
            return False  # X cannot be measured by what X decides
        if pronoun.is_land is not None and _is_land(referent) is (not pronoun.is_land):
            return False
        if pronoun.participle:
            if pronoun.participle == "chosen" and pronoun.sort == "player":
                return referent.sort == "player" and "chosen" in referent.also
            if pronoun.participle == "chosen" and pronoun.noun and not referent.is_called(pronoun.noun):
                return pronoun.noun == "permanent" and "chosen" in referent.also
            if pronoun.plural is False:  # "the revealed card" is the one that the revealing stopped at
                if f"last {pronoun.participle}" in referent.also:
                    return True
                if any(f"last {pronoun.participle}" in pick.also for pick in referent.picks):
                    return False
            named = referent.origin in ("result", "cost") and referent.word == pronoun.participle
            return named or pronoun.participle in referent.also
        if referent.origin == "number" or not referent.salient or (pronoun is self.group and referent.sort == "player"):
            return False
        if "any" not in (pronoun.sort, referent.sort) and pronoun.sort != referent.sort:
            return False
        if pronoun.noun and isinstance(referent.node, refs.This) and pronoun.noun != "card":
            return False
        if pronoun.noun == "card" and not self._may_be_card(referent):
            return False
        plural = referent.plural
        if isinstance(referent.node, refs.Each) and referent.origin == "mention":
            in_reach = (
                referent.clause is None
                or self.clause is referent.clause
                or id(referent.clause) in self.out.loops
                or (referent.sort == "player" and any(part is pronoun for part in walk(referent.clause)))
            )
            is_zone = all(
                isinstance(part, qualities.Kind | qualities.InZone)
                for part in qualities.conjuncts(referent.node.quality)
            )
            is_zone = is_zone and "card" in referent.nouns and id(referent.clause) not in self.out.loops
            plural = None if in_reach and not is_zone else True  # a hand is not gone through card by card
        wanted = pronoun.plural
        if wanted is None:  # "they" is several objects, or one player
            wanted = referent.sort == "object"
        if plural is not None and plural != wanted:
            return False
        if referent.nouns == {"ability"} and pronoun.noun in ("permanent", "card"):
            return False
        if pronoun.noun == "token" and referent.origin == "result" and referent.word != "created":
            return False
        if pronoun.noun == "pile" or "pile" in referent.nouns:
            return pronoun.noun in ("pile", "", "card") and "pile" in referent.nouns
        if pronoun.sort != "object" or pronoun.noun in _ANY_OBJECT or not referent.nouns:
            return True
        return pronoun.noun in referent.nouns or (pronoun.noun == "creature" and "card" in referent.nouns)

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


def ambiguous(message: str, candidates: list[Referent]) -> Problem:
    return Problem(Code.AMBIGUOUS_PRONOUN, message, candidates=_spans(candidates))


def _spans(referents: list[Referent]) -> tuple[Span, ...]:
    spans = {next(filter(None, map(span_of, walk(referent.node))), None) for referent in referents}
    return tuple(sorted(filter(None, spans)))


def _is_land(referent: Referent) -> bool | None:
    """None if its words do not say."""
    quality = getattr(referent.node, "quality", None)
    said, land = qualities.conjuncts(quality) if quality else (), qualities.IsType(LAND)
    return True if land in said else False if qualities.Not(land) in said else None

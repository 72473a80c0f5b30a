"""Binding: walk an ability in the order written, and settle each pronoun, "other", X, "that much" and "if you do"."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from cardc.compiler.bind.antecedents import Antecedents, in_text_order
from cardc.compiler.bind.bindings import Bindings, Referent
from cardc.compiler.bind.branches import bind_if, refuse_unclear_otherwise, retire_results
from cardc.compiler.bind.demands import DEMANDING, demands_of
from cardc.compiler.bind.others import bind_other
from cardc.compiler.bind.outcomes import bind_did
from cardc.compiler.bind.pronouns import bind_pronoun
from cardc.compiler.bind.quantities import bind_that_much
from cardc.compiler.bind.resolving import resolved
from cardc.compiler.bind.rest import bind_rest
from cardc.compiler.bind.roles import bring_up_roles
from cardc.compiler.bind.whereabouts import Whereabouts, home_of, zones_of_phrase
from cardc.compiler.ir import BoundAbility, Use
from cardc.compiler.problem import Problem, unsupported
from cardc.dsl.ast import abilities, amounts, conditions, continuous, flow, qualities, refs
from cardc.dsl.ast.base import (
    Ability,
    Amount,
    Condition,
    Effect,
    EventPattern,
    Node,
    Quality,
    Ref,
    children,
    contains,
    walk,
)
from cardc.dsl.ast.casting import AdditionalCost
from cardc.dsl.ast.exiled import ExileFaceDown
from cardc.dsl.ast.permissions import LetPlay
from cardc.dsl.ast.replacements import Replace
from cardc.dsl.ast.stack import Copy
from cardc.dsl.ast.verbs import Choose, DealDamage, Divided, DivideDamage
from cardc.dsl.ast.zone_verbs import Discard, Exile, Move, Sacrifice, Search, ToLibrary, ToZone
from cardc.dsl.ast.zones import ANYWHERE, IN_PLAY, ON_STACK, zone
from cardc.dsl.diagnostics import Code
from cardc.dsl.parser.cards import ParsedFace

F = TypeVar("F", bound=Callable[..., None])
_OWN_WAYS: dict[type[Node], Callable[[Any, "Binder"], None]] = {}


def binds(*kinds: type[Node]) -> Callable[[F], F]:
    """Register how to bind a node that needs more than `Effect.result`. It is written in `topics/`."""

    def register(way: F) -> F:
        _OWN_WAYS.update(dict.fromkeys(kinds, way))
        return way

    return register


def bind(ability: Ability, face: ParsedFace) -> BoundAbility:
    bindings = Bindings()
    binder = Binder(bindings, frozenset(map(str.lower, face.types + face.subtypes)))
    if isinstance(ability, abilities.Spell):  # "the sacrificed creature" may be one that paid for the spell
        for other in (other for paragraph in face.paragraphs for other in paragraph.abilities):
            if isinstance(other, AdditionalCost):
                binder.note_payment(other.cost)
        for paid in binder.known:
            paid.is_on_another_line = True
    binder.exiles_elsewhere = lambda: any(
        isinstance(part, Exile | ExileFaceDown) and not isinstance(part.what, refs.This)
        for paragraph in face.paragraphs
        for printed in paragraph.abilities
        for other in (printed.abilities if isinstance(printed, abilities.DeclaredKeyword) else (printed,))
        if other is not ability
        for part in walk(other)
    )
    binder.chosen_elsewhere = lambda: [
        refs.sort_of(part.what)
        for paragraph in face.paragraphs
        for other in paragraph.abilities
        if other is not ability
        for part in walk(other)
        if isinstance(part, Choose) and isinstance(part.what, refs.Chosen | refs.Target)
    ]
    binder.host_noun = "creature" if _goes_on_creatures(face) else ""
    binder.visit(ability)
    return resolved(ability, bindings)


def _goes_on_creatures(face: ParsedFace) -> bool:
    if "Aura" not in face.subtypes:
        return "Equipment" in face.subtypes
    enchants = [
        one for paragraph in face.paragraphs for one in paragraph.abilities if isinstance(one, abilities.Enchant)
    ]
    return any(qualities.IsType("Creature") in walk(one) for one in enchants)


class Binder(Antecedents):
    def visit(self, item: Node) -> None:
        if (key := id(item)) in self.seen:  # one phrase can serve two instructions
            return
        self.seen[key] = item
        kind: type = type(item)
        if isinstance(item, DEMANDING):
            self.demands.update((id(ref), demand) for ref, demand in demands_of(item))
        try:
            if (own_way := _OWN_WAYS.get(kind)) is not None:
                own_way(item, self)
            else:
                _usual_way(kind)(self, item)
            if key in self.demands and isinstance(item, Ref) and (meant := self.referent_of(item)):
                found = self.whereabouts.of(meant) if meant.sort == "object" else ANYWHERE
                self.out.uses.append(Use(item, self.demands[key].needed, found))
        except Problem as problem:
            problem.place(item)
            raise

    def visit_children(self, item: Node) -> None:
        for part in in_text_order(item):
            self.visit(part)

    def visit_as_usual(self, item: Node) -> None:
        kind: type = type(item)
        _usual_way(kind)(self, item)

    def _paid(self, item: conditions.Paid) -> None:
        self.paid_for = item.spell
        self._condition(item)

    def _times_paid(self, item: amounts.TimesPaid) -> None:
        self.paid_for = item.spell
        self._description(item)

    def _anything_else(self, item: Node) -> None:
        if isinstance(item, Replace):
            if item.condition is not None and isinstance(getattr(item.event, "subject", None), refs.Pronoun):
                self.visit(item.condition)  # "If this creature was kicked, it enters ..."
            bring_up_roles(item, item.event, self)
            self.visit_children(item)
        elif isinstance(item, continuous.Affects) and not isinstance(item.subject, refs.Subject):
            self.visit(item.subject)
            outer, self.subject = self.subject, self.referent_of(item.subject)
            self.visit_children(item)
            self.subject = outer
        else:
            if isinstance(item, continuous.StaticWhere):
                self.define_x(item, item.definition)
            self.visit_children(item)

    def _ability(self, ability: Ability) -> None:
        if self.owner is not None and not isinstance(self.verb, flow.Later | flow.Reflexive):
            afresh = Binder(self.out, self.own_nouns | {"creature"})
            afresh.is_granted = True
            afresh.seen[id(ability)] = ability
            afresh._ability(ability)
            return
        outer = self.owner, self.subject, self.clause, self.in_effect, self.action, self.verb, self.gate, self.branch
        mark, before = len(self.known), self.whereabouts.snapshot()
        if self.owner is None and isinstance(ability, abilities.Triggered | abilities.Activated):
            self.whereabouts = Whereabouts(home_of(ability))
        elif self.owner is None and isinstance(ability, abilities.Spell):
            self.whereabouts = Whereabouts(ON_STACK)
        elif isinstance(self.verb, flow.Later):
            self._let_time_pass()
        was_delayed, self.is_delayed = self.is_delayed, isinstance(self.verb, flow.Later)
        self.owner, self.subject, self.clause, self.in_effect = ability, None, None, False
        self.action = self.verb = self.gate = self.branch = None
        if isinstance(ability, abilities.Triggered) and isinstance(ability.event, EventPattern):
            bring_up_roles(ability, ability.event, self)
        if isinstance(ability, abilities.Enchant):
            self.in_effect = True
            self.out.targets[id(ability)] = []
        self.visit_children(ability)
        del self.known[mark:]
        self.whereabouts.moved, self.is_delayed = before, was_delayed
        self.owner, self.subject, self.clause, self.in_effect, self.action, self.verb, self.gate, self.branch = outer

    def _let_time_pass(self) -> None:
        """By the time of a delayed trigger, a spell may have become a permanent, and a permanent a card."""
        for referent in self.known:
            if not self.whereabouts.of(referent).isdisjoint(IN_PLAY | ON_STACK):
                self.whereabouts.put(referent, ANYWHERE)

    def _instructions(self, body: abilities.Instructions) -> None:
        outer, self.owner, mark, before = self.owner, body, len(self.known), self.whereabouts.snapshot()
        self.out.targets[id(body)] = []
        for part in walk(body):
            if isinstance(part, flow.Where):
                self.define_x(body, part.definition)
        self.visit(body.effect)
        del self.known[mark:]
        self.owner, self.whereabouts.moved = outer, before  # another mode may be chosen without this one

    def define_x(self, within: Node, definition: Amount) -> None:
        for part in walk(within):
            if isinstance(part, amounts.Variable) and self.out.x.setdefault(id(part), definition) is not definition:
                raise unsupported("two definitions of X in one ability")
        if any(isinstance(part, amounts.Variable) for part in walk(definition)):
            raise Problem(Code.UNDEFINED_X, "X is defined in terms of itself")
        if definition not in self.out.x.values():
            raise Problem(Code.UNDEFINED_X, "X is defined here but not used")

    def _cost(self, cost: flow.Cost) -> None:
        outer = self.in_effect, self.action
        for part in cost.parts:
            self.in_effect = False
            self.visit_children(part)
            if isinstance(self.owner, abilities.Activated):
                self._follow(part)
        self.note_payment(cost)
        self.in_effect, self.action = outer

    def note_payment(self, cost: flow.Cost) -> None:
        for part in cost.parts:
            if (result := part.result()) and result.kind == "objects":
                what = getattr(part, "what", None)
                nouns = self.nouns_of(what) if what else result.nouns
                paid = Referent(part, "cost", "object", None, nouns, result.participle, salient=False)
                self.known.append(replace(paid, zones=result.zones or ANYWHERE))

    def _effect(self, effect: Effect) -> None:
        outer, known = (self.clause, self.subject, self.verb, self.in_effect), len(self.known)
        self.in_effect = True
        if self.clause is None and (isinstance(effect, flow.Does) or not effect.composite):
            self.clause = effect
        match effect:
            case flow.Steps(steps):
                sentence = self.sentence
                refuse_unclear_otherwise(steps)
                for step in steps:
                    self.sentence = step if self.branch is None else sentence
                    self.visit(step)
            case flow.If():
                bind_if(effect, self)
            case flow.Does(subject, inner):
                self.clause = effect
                self.verb = inner.steps[0] if isinstance(inner, flow.Steps) else inner
                self.visit(subject)
                if refs.sort_of(subject) == "object":
                    self.subject = self.referent_of(subject)
                    if isinstance(self.verb, DealDamage | DivideDamage):
                        self.dealer = self.subject
                self._as_subject(subject, inner)
            case flow.ForEach(things, inner):
                self.clause = effect
                self.visit(things)
                groups = [part.group for part in walk(things) if isinstance(part, qualities.Among)]
                if any((group := self.referent_of(one)) and group.sort == "any" for one in groups):
                    raise unsupported("going through objects and players together")
                self.out.loops[id(effect)] = each = self.out.made[id(things), "mention"]
                each.also = frozenset({"each"})
                self.visit(inner)
            case flow.May(inner):
                with self.perhaps(effect):
                    self.visit(inner)
                self.action = effect
            case flow.KeywordAction(name, inner):
                mark = len(self.known)
                self.visit(inner)
                printed = "target" in name.split()  # later words can mean only what the card itself mentions
                self.near_misses += [one for one in self.known[mark:] if _is_one_creature(one)]
                self.known[mark:] = [one for one in self.known[mark:] if printed and isinstance(one.node, refs.Target)]
                self.action = effect
            case flow.Where(inner, definition):
                self.visit(inner)
                self.verb, self.defining_x = effect, True
                self.visit(definition)
                self.defining_x = False
            case flow.UnlessPays():
                with self.perhaps(effect):
                    self.visit_children(effect)
                self.action = effect
            case flow.OneOf():
                self.visit_alternatives(in_text_order(effect))
                retire_results(effect, self)
                self.action = effect
            case _:
                self.verb = effect
                if isinstance(effect, Divided):
                    self.out.divisions[id(effect.targets)] = effect.total
                self.visit_children(effect)
                if not effect.composite:
                    self._result(effect)
        if id(effect) in self.out.loops or (isinstance(effect, flow.Does) and isinstance(effect.subject, refs.Each)):
            for referent in self.known[known:]:  # one each time round is several afterwards
                if referent.origin == "result" or isinstance(referent.node, refs.Chosen):
                    if referent.plural is False and referent.salient and referent.sort == "object":
                        self.near_misses.append(referent)
                    referent.plural = True
        self.clause, self.subject, self.verb, self.in_effect = outer

    def _as_subject(self, subject: Ref, effect: Effect) -> None:
        """Several players act one at a time, so within the clause each is "they" and "that player"."""
        players = self.referent_of(subject) if refs.sort_of(subject) == "player" else None
        several = players if players and players.plural and not isinstance(players.node, refs.Each) else None
        if several:
            several.plural = None
        self.visit(effect)
        if several:
            several.plural = True
        # What "each player who does" is told to do is not what a later "who doesn't" is about, unless it is an offer.
        if players and players.plural and (isinstance(self.action, flow.May) or not contains(subject, flow.DidIt)):
            self.action_of_each = self.action

    def _result(self, effect: Effect) -> None:
        self.action = effect
        if isinstance(effect, Choose) and (chosen := self.referent_of(effect.what)):
            chosen.also |= {"chosen"}
        if isinstance(effect, Move) and isinstance(effect.to, ToZone | ToLibrary) and not refs.is_plural(effect.what):
            self.implied_players.append(refs.OwnerOf(effect.what))
        acted_on = self._follow(effect)
        if (result := effect.result()) is None:
            return
        if result.moves is not None and (moved := self.referent_of(result.moves)):
            moved.moved, moved.entered = True, isinstance(effect, Move) and effect.to.zone == "battlefield"
        if result.kind == "number":
            self.introduce(Referent(effect, "number", word=result.participle), "result")
        else:
            done = Referent(effect, "result", "object", result.plural, result.nouns, result.participle, result.new)
            done.also, done.zones = result.also, result.zones or (acted_on.zones if acted_on else ANYWHERE)
            done.same_as = acted_on and (acted_on.same_as or acted_on)
            self.introduce(done, "result")

    def _follow(self, effect: Effect) -> Referent | None:
        """Note where the instruction leaves what it acts on, and give that if it is also its result."""
        result, what = effect.result(), effect.wanted if isinstance(effect, Search) else getattr(effect, "what", None)
        zones = result.zones if result else None
        if isinstance(effect, LetPlay):  # it may be played, and so come to be anywhere
            what, zones = effect.continuous.cards, ANYWHERE
        if not isinstance(what, Ref) or isinstance(effect, Copy):
            return None
        for part in (*what.parts, what) if isinstance(what, refs.Several) else (what,):
            if zones is not None and (moved := self.referent_of(part)):
                self.whereabouts.put(moved, zones)
                moved.is_given_up = isinstance(effect, Sacrifice | Discard)
        return self.referent_of(what)

    def _condition(self, condition: Condition) -> None:
        in_effect, self.in_effect = self.in_effect, False
        if isinstance(condition, conditions.Did):
            bind_did(self, condition)
        elif isinstance(condition, conditions.NamedCondition):
            known = self.known
            self.known = [] if condition.kind == "StaticCondition" else [r for r in known if r.origin != "mention"]
            try:
                self.visit_children(condition)
            except Problem as problem:
                message = f'the condition "{condition.name}" refers to something that is out of scope here'
                raise Problem(Code.OUT_OF_SCOPE, message) from problem
            self.known = known
        else:
            mark = len(self.known)
            if isinstance(condition, conditions.Is):
                self.visit(condition.what)
                self.tested = self.referent_of(condition.what)
                is_of_card = qualities.Kind("card") in qualities.asserted(condition.quality)
                is_of_keyword = any(isinstance(part, qualities.HasKeyword) for part in walk(condition.quality))
                if self.tested and self.tested.entered and not condition.past and not is_of_card:
                    self.out.of_arrivals.add(id(condition))
                elif self.tested and not condition.past and _is_new_object(self.tested, is_of_card, is_of_keyword):
                    self.out.of_moved.add(id(condition))
            self.visit_children(condition)
            self.tested = None
            if isinstance(condition, conditions.OfPlayer) and isinstance(condition.player, refs.Chosen | refs.Each):
                self.known[mark:] = [Referent(condition.player, "mention", "player", word="either")]
        self.in_effect = in_effect

    def _description(self, item: Quality | Amount) -> None:
        """What is mentioned inside a filter or an amount is not what a later pronoun means, unless it is a target."""
        if isinstance(item, amounts.ThatMuch):
            bind_that_much(self, item)
        elif isinstance(item, qualities.OtherThan) and item.what is None:
            return  # bound by the noun phrase that it is in
        elif children(item):
            mark, in_effect = len(self.known), self.in_effect
            self.in_effect, self.group = False, item.group if isinstance(item, qualities.Among) else self.group
            self.visit_children(item)
            self.in_effect = in_effect
            if isinstance(item, amounts.StatOf) and item.stat != "mana_value":
                self.note_reading(item.objects, self.out.meaning.get(id(item.objects), ()))
            self.set_aside(mark)

    def _from_each(self, ref: refs.Target | refs.Chosen, referent: Referent) -> None:
        """ "A card from each graveyard" is several, which only a verb that moves them can pick."""
        zones = [part for part in qualities.conjuncts(ref.quality) if isinstance(part, qualities.InZone)]
        if self.in_effect and any(isinstance(zone.owner, refs.EachInTurn) for zone in zones):
            if isinstance(ref, refs.Target) or not isinstance(self.verb, Exile | Move | Choose):
                raise unsupported("one from each of several zones here")
            referent.plural = True

    def _is_unspoken(self, ref: Ref) -> bool:
        """It is no antecedent: the text leaves it to be understood, or a cost has since taken it from that zone."""
        if isinstance(ref, refs.Located):
            return not self.in_effect and isinstance(self.owner, abilities.Activated)
        is_in_condition = not self.in_effect and isinstance(self.owner, abilities.Instructions)
        return is_in_condition and isinstance(ref, refs.This) and ref.span is None

    def _ref(self, ref: Ref) -> None:
        match ref:
            case refs.Pronoun():
                bind_pronoun(self, ref)
                return
            case refs.Subject():
                if self.subject is None:
                    raise Problem(Code.NO_ANTECEDENT, "there is no subject for this to mean")
                self.out.meaning[id(ref)] = [self.subject]
                if self.subject.narrowed:
                    self.out.of_creatures.add(id(ref))
                if isinstance(self.verb, DealDamage | DivideDamage):
                    self.note_reading(ref, [self.subject])
                return
            case refs.Rest():
                bind_rest(self, ref)
            case refs.You() | refs.Actor():
                return
            case refs.Target(quality) | refs.Each(quality) | refs.Chosen(quality):
                bind_other(ref, quality, self)
        self.visit_children(ref)
        referent = Referent(ref, "mention", refs.sort_of(ref), refs.is_plural(ref), self.nouns_of(ref))
        referent.zones = zones_of_phrase(ref)
        if isinstance(ref, refs.Located) and (located := self.referent_of(ref.what)):
            self.whereabouts.put(located, zone(ref.zone))
            referent.same_as = located
        if isinstance(ref, refs.Rest) and ref.is_one:
            referent.plural = None
        if isinstance(ref, refs.ControllerOf):
            self.note_reading(ref.what, self.out.meaning.get(id(ref.what), ()))
        if isinstance(ref, refs.Target | refs.Chosen):
            self._from_each(ref, referent)
        if isinstance(ref, refs.Target):
            if id(self.owner) not in self.out.targets:
                raise Problem(Code.IMPOSSIBLE, "only a spell or an activated or triggered ability can have a target")
            self.out.targets[id(self.owner)].append(ref)
            if self.gate is not None:
                self.out.target_conditions[id(ref)] = self.gate
        is_subject = isinstance(self.owner, abilities.Static)
        if isinstance(ref, refs.Chosen | refs.Each) and not self.in_effect and not is_subject:
            return
        self.introduce(referent, "mention")
        if self._is_unspoken(ref):
            self.set_aside(len(self.known) - 1)
        for part in qualities.conjuncts(ref.quality) if hasattr(ref, "quality") else ():
            if isinstance(part, qualities.Among) and (pool := self.referent_of(part.group)):
                pool.picks.append(referent)
                referent.nouns = referent.nouns or pool.nouns & {"card"}
            if isinstance(part, qualities.InZone) and isinstance(part.owner, refs.Chosen):
                self.implied_players.append(refs.OwnerOf(ref))


def _is_one_creature(referent: Referent) -> bool:
    is_new = isinstance(referent.node, refs.Chosen) or referent.word == "created"
    return is_new and "creature" in referent.nouns and not referent.plural


def _is_new_object(tested: Referent, is_of_card: bool, is_of_keyword: bool) -> bool:
    """Once moved, a permanent is a card that may have other types, and any card may have other abilities (CR 400.7)."""
    what = getattr(tested.node, "what", None) if tested.word == "exiled" else tested.node if tested.moved else None
    was_permanent = isinstance(what, refs.Target) and "card" not in qualities.nouns_of(what.quality)
    return (tested.moved and is_of_keyword) or (is_of_card and was_permanent)


_USUAL_WAYS: dict[type[Node], Callable[[Binder, Any], None]] = {
    conditions.Paid: Binder._paid,
    amounts.TimesPaid: Binder._times_paid,
    Ref: Binder._ref,
    Effect: Binder._effect,
    Quality: Binder._description,
    Amount: Binder._description,
    Ability: Binder._ability,
    abilities.Instructions: Binder._instructions,
    flow.Cost: Binder._cost,
    Condition: Binder._condition,
    Node: Binder._anything_else,
}


@cache
def _usual_way(kind: type) -> Callable[[Binder, Any], None]:
    return next(way for category, way in _USUAL_WAYS.items() if issubclass(kind, category))

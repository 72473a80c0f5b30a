"""Makes the IR of an ability from its syntax and from what the binder found.

Syntax trees are shared between cards, so nothing in them is changed. Parts with no word to settle are not copied.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

from cardc.compiler import ir
from cardc.compiler.bind.bindings import Bindings, Referent
from cardc.compiler.ir.referents import ReferentFacts
from cardc.dsl.ast import abilities, amounts, choices, comparisons, conditions, counters, flow, qualities, refs
from cardc.dsl.ast.base import Ability, Effect, Node, children, placed_as, walk
from cardc.dsl.ast.replacements import NewAmount

N = TypeVar("N", bound=Node)
_facts_of = operator.attrgetter(*ReferentFacts.__match_args__)
_PLAIN_WORDS: dict[type[Node], Callable[[tuple[ir.Referent, ...]], Node]] = {
    refs.Rest: ir.Rest,
    flow.DidIt: ir.AmongDoers,
    conditions.Did: ir.WasDone,
    amounts.ThatMuch: ir.Measure,
    amounts.EventAmount: ir.Measure,
    comparisons.Difference: ir.Difference,
}
_DECIDED = frozenset(
    {abilities.Instructions, amounts.Variable, choices.HasChosenName, conditions.Is, flow.Where, NewAmount}
    | {flow.Steps, flow.AtOnce, flow.UnlessDoes}
)
"""The kinds, apart from words with a meaning, that the IR may have in another form."""


def resolved(ability: Ability, bindings: Bindings) -> ir.BoundAbility:
    return _Resolver(bindings).ability(ability)


class _Resolver:
    def __init__(self, bindings: Bindings) -> None:
        self.found = bindings
        self.changed: dict[int, Node] = {}
        self.referents: dict[Referent, ir.Referent] = {}
        self.unfinished: list[Referent] = []
        self.kinds: set[type[Node]] = set()
        self.xs: dict[int, Referent] = {}
        self.made = cast("dict[tuple[int, ir.Product], Referent]", dict(bindings.made))

    def ability(self, ability: Ability) -> ir.BoundAbility:
        tree, referent, found = self.node(ability), self.referent, self.found
        made = [(product, referent(one)) for (_, product), one in self.made.items()]
        roles = {
            id(self.changed[owner]) if owner in self.changed else owner: [*map(referent, some)]
            for owner, some in found.roles.items()
        }
        while self.unfinished:  # a word may mean something that an instruction around it defines
            self._finish(self.unfinished.pop())
        uses = [ir.Use(self.node(word), needed, zones) for word, needed, zones in found.uses]
        return ir.BoundAbility(tree, {(id(one.node), product): one for product, one in made}, roles, uses, self.kinds)

    def referent(self, one: Referent) -> ir.Referent:
        if (made := self.referents.get(one)) is None:
            self.referents[one] = made = ir.Referent(*_facts_of(one))
            self.unfinished.append(one)
        return made

    def _finish(self, one: Referent) -> None:
        made = self.referents[one]
        made.node, made.clause = self.node(one.node), one.clause and self.node(one.clause)
        if one.picks or one.parts:
            made.picks, made.parts = tuple(map(self.referent, one.picks)), tuple(map(self.referent, one.parts))

    def node(self, item: N) -> N:
        """It is of the same category, if not of the same class."""
        made: Any = self.changed.get(key := id(item))
        if made is None:
            self.kinds.add(kind := type(item))
            if key in self.found.meaning:
                made = self._word(item, tuple(map(self.referent, self.found.meaning[key])))
            elif kind in _DECIDED:
                made = self._decided(item)
            else:
                made = self._with_parts(item)
            if made is not item:
                self.changed[key] = placed_as(made, item)
        return cast(N, made)

    def _part(self, item: N) -> N:
        """As it stands in its parent, which is inside a loop if a singular word means each of several things."""
        made = self.node(item)
        if (each := self.found.loops.get(id(item))) is None:
            return made
        if isinstance(item, flow.Does) and each.node is item.subject and each.sort == "player":
            return made  # players who are told to act do so one by one anyway
        return cast(N, placed_as(ir.Loop((self.referent(each),), cast(Effect, made)), item))

    def _with_parts(self, item: Node) -> Node:
        before = children(item)
        if not before or all(map(operator.is_, after := [*map(self._part, before)], before)):
            return item
        parts, values = iter(after), []
        for name in item.__match_args__:
            value = getattr(item, name)
            if isinstance(value, Node):
                value = next(parts)
            elif type(value) is tuple:
                value = tuple([next(parts) if isinstance(one, Node) else one for one in value])
            values.append(value)
        return type(item)(*values)

    def _word(self, word: Node, referents: tuple[ir.Referent, ...]) -> Node:
        arrived, creatures = id(word) in self.found.of_arrivals, id(word) in self.found.of_creatures
        match word:
            case refs.Subject():
                return ir.Subject(referents, arrived, creatures)
            case refs.Pronoun(sort, plural, noun, participle):
                others = tuple(map(self.referent, self.found.passed_over.get(id(word), ())))
                return ir.Pronoun(referents, sort, plural, noun, participle, arrived, creatures, others)
            case qualities.OtherThan():
                return ir.Besides(referents, arrived)
            case counters.ThoseCounters(onto):
                return ir.ThoseCounters(referents, onto and self.node(onto))
        return _PLAIN_WORDS[type(word)](referents)

    def _decided(self, item: Node) -> Node:
        found = self.found
        match item:
            case abilities.Instructions(effect):
                return ir.Instructions(self._part(effect), tuple(map(self._slot, found.targets[id(item)])))
            case flow.Steps() if found.continuing:
                return self._under_their_ifs(item)
            case conditions.Is(what, quality, past) if id(item) in found.of_moved or id(item) in found.of_arrivals:
                state: Any = "moved" if id(item) in found.of_moved else "arrived"
                return ir.IsNow(self.node(what), self.node(quality), past, state)
            case amounts.Variable() if definition := found.x.get(id(item)):
                return ir.DefinedX((self.referent(self._x(definition)),))
            case flow.Where(effect, definition) if id(effect) not in found.loops:  # in a loop, each has its own X
                self.made[id(definition), "x"] = self._x(definition)
            case flow.UnlessDoes(_, flow.Does(_, offer) | offer):
                self.made.setdefault((id(offer), "outcome"), Referent(offer, "outcome"))
            case choices.HasChosenName(or_else) if or_else:
                is_of_card = any(id(part) in found.meaning for part in walk(or_else))
                return self.node(or_else) if is_of_card else choices.HasChosenName()
            case NewAmount(of, amount):  # its other words only say again what the event is
                return NewAmount(of, self.node(amount))
        return self._with_parts(item)

    def _x(self, definition: Node) -> Referent:
        return self.xs.setdefault(id(definition), Referent(definition, "number", word="X"))

    def _slot(self, target: refs.Target) -> ir.TargetSlot:
        divides, only_if = self.found.divisions.get(id(target)), self.found.target_conditions.get(id(target))
        referent = self.referent(self.found.made[id(target), "mention"])
        return ir.TargetSlot(
            self.node(target), referent, divides and self.node(divides), only_if and self.node(only_if)
        )

    def _under_their_ifs(self, sentences: flow.Steps) -> Node:
        """A sentence that goes on about something from the "if" before it depends on that "if" too."""
        steps: list[Effect] = []
        governing: Effect | None = None
        for step in sentences.steps:
            opening = step.steps[0] if isinstance(step, flow.Steps) else step
            if (
                governing
                and isinstance(last := steps[-1], flow.If)
                and self.found.continuing.get(id(opening)) is governing
            ):
                steps[-1] = placed_as(flow.If(last.condition, flow.Steps((last.then, self._part(step)))), last)
            else:
                governing = step
                steps.append(self._part(step))
        return type(sentences)(tuple(steps))

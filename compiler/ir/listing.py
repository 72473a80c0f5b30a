"""The IR as text. Referents are `$1`, `$2` and so on, and `-> $1` marks the node that defines one."""

from collections.abc import Iterator
from dataclasses import MISSING, fields
from functools import cache
from typing import NamedTuple

from cardc.compiler.ir.cards import BoundAbility, Card, Face
from cardc.compiler.ir.nodes import Pronoun, Reference, TargetSlot, Word
from cardc.compiler.ir.referents import Product, Referent
from cardc.dsl.ast.amounts import Num, Quantity
from cardc.dsl.ast.base import Node, walk_all
from cardc.dsl.ast.refs import Target, This
from cardc.dsl.ast.zones import ANYWHERE

_WIDTH = 100
_NUMBERS = {False: "{}", True: "{}s", None: "{}(s)"}
_PRODUCTS: dict[Product, str] = {
    "mention": "",
    "result": "result ",
    "outcome": "done ",
    "doers": "doers ",
    "options": "options ",
    "x": "",
}


class _Entry(NamedTuple):
    head: str
    parts: tuple["_Entry", ...] = ()
    tail: str = ""

    def named(self, name: str) -> "_Entry":
        return self._replace(head=f"{name}: {self.head}")

    def flat(self) -> str:
        inside = ", ".join(part.flat() for part in self.parts)
        return self.head + (f"({inside})" if inside else "") + self.tail

    def lines(self, indent: str) -> Iterator[str]:
        if len(flat := indent + self.flat()) <= _WIDTH or not self.parts:
            yield flat
        else:
            yield (indent + self.head + self.tail).rstrip()
            yield from (line for part in self.parts for line in part.lines(indent + "  "))


def listing(card: Card, *, wording: bool = True) -> str:
    """Without the `wording`, two cards have the same listing only if they mean the same."""
    lines = [f"card {card.source.name}" + f" ({card.source.layout})" * (card.source.layout != "normal")]
    for face in card.faces:
        lines += ["", _frame(face)]
        for paragraph in face.paragraphs:
            lines += ["", *(f"  # {line}" for line in paragraph.passage.printed.split("\n"))] if wording else []
            lines += [line for ability in paragraph.abilities for line in _Listing(ability, wording).lines()]
    return "\n".join(lines)


def _frame(face: Face) -> str:
    source = face.source
    types = " ".join([*face.supertypes, *face.types, *["—"] * bool(face.subtypes), *face.subtypes])
    size = source.power is not None and f"{face.power}/{face.toughness}"
    facts = [face.cost, "".join(source.color_indicator or ()), types, size, face.loyalty, face.defense]
    return f"face {source.name}: {', '.join(str(fact) for fact in facts if fact)}"


class _Listing:
    def __init__(self, ability: BoundAbility, wording: bool) -> None:
        self.ability, self.wording = ability, wording
        self.numbers: dict[Referent, int] = {}
        self.defined = set(ability.definitions.values())
        self.meant = {one for word in walk_all(ability.tree) if isinstance(word, Word) for one in word.referents}
        self.meant |= {part for one in self.meant for part in one.parts}

    def lines(self) -> Iterator[str]:
        yield from self.entry(self.ability.tree).lines("  ")
        listed = 0
        while listed < len(self.numbers):  # one's definition may name another
            referent = [*self.numbers][listed]
            yield f"  {self.name(referent)}: {self.type_of(referent)}{self.source_of(referent)}"
            listed += 1

    def name(self, referent: Referent) -> str:
        return f"${self.numbers.setdefault(referent, len(self.numbers) + 1)}"

    def type_of(self, referent: Referent) -> str:
        if referent.origin in ("number", "outcome"):
            return "number" if referent.origin == "number" else "players" if referent.sort == "player" else "yes or no"
        sorts = ("object", "player") if referent.sort == "any" else (referent.sort,)
        kind = " or ".join(_NUMBERS[referent.plural].format(sort) for sort in sorts)
        nouns = f" [{' '.join(sorted(referent.nouns))}]" if referent.nouns and self.wording else ""
        is_placed = referent.sort == "object" and referent.zones != ANYWHERE
        return kind + nouns + (f" in {' or '.join(sorted(referent.zones))}" if is_placed else "")

    def source_of(self, referent: Referent) -> str:
        if referent.parts:
            return f" = {' and '.join(map(self.name, referent.parts))}"
        if referent in self.defined:
            return ""
        if any(referent in roles for roles in self.ability.event_roles.values()):
            return f" = the event's {'amount' if referent.origin == 'number' else referent.word}"
        if referent.origin == "cost":
            return f" = what the cost {referent.word}"
        return " = the linked exiled cards" if referent.origin == "linked" else f" = {self.entry(referent.node).flat()}"

    def entry(self, value: object) -> _Entry:
        match value:
            case Num(number):
                return _Entry(str(number))
            case Quantity(Num(least), Num(most)):
                return _Entry(str(least) if least == most else f"{least} to {most}")
            case This():
                return _Entry("This", tail=self.definitions(value))
            case Reference():
                return _Entry(self.reference(value))
            case Referent():
                return _Entry(self.name(value))
            case TargetSlot(_, referent, divides, only_if):
                terms = {"divides": divides, "only_if": only_if}
                return _Entry(self.name(referent), tuple(self.entry(x).named(name) for name, x in terms.items() if x))
            case Node():
                return _Entry(type(value).__name__, self.fields_of(value), self.definitions(value))
            case tuple() if type(value) is tuple:
                return self.entry(value[0]) if len(value) == 1 else _Entry("", tuple(map(self.entry, value)))
        return _Entry(repr(value) if isinstance(value, str) else str(value))

    def reference(self, word: Reference) -> str:
        narrowed = isinstance(word, Pronoun) and word.referent.sort == "any" and word.sort != "any"
        notes = [" as arrived"] * word.as_arrived + [" if a creature"] * word.only_creatures
        return self.name(word.referent) + "".join(notes) + (f" if {word.sort}" if narrowed else "")

    def fields_of(self, item: Node) -> tuple[_Entry, ...]:
        kind: type = type(item)
        given = {name: value for name, usual in _defaults(kind) if (value := getattr(item, name)) != usual}
        if len(item.__match_args__) == 1 and given:  # it needs no name
            (value,) = given.values()
            return tuple(map(self.entry, value if type(value) is tuple else (value,)))
        return tuple(self.entry(value).named(name) for name, value in given.items())

    def definitions(self, item: Node) -> str:
        made = [
            f"{label}{self.name(referent)}"
            for product, label in _PRODUCTS.items()
            if (referent := self.ability.definitions.get((id(item), product)))
            and (referent in self.meant or (product == "mention" and isinstance(item, Target)))
        ]
        return f" -> {', '.join(made)}" if made else ""


@cache
def _defaults(kind: type) -> list[tuple[str, object]]:
    return [(each.name, None if each.default is MISSING else each.default) for each in fields(kind)]

"""Collapses the printings of a card into one."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import replace

from cardc.dsl.diagnostics import Code, Diagnostic, Label
from cardc.dsl.sources.model import CardSource, FaceSource, Sources
from cardc.terms.names import fold_name

_REMINDER = re.compile(r"\([^()]*\)")


class Imports:
    """Adds what imported files hold to some sources, each card, token and other record once."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._cards = _Printings(sources.cards, names_are_unique=True)
        self._tokens = _Printings(sources.tokens, names_are_unique=False)
        self._set_aside: set[tuple[str, str]] = set()

    def add(self, imported: Sources) -> None:
        self._cards.add(imported.cards)
        self._tokens.add(imported.tokens)
        self._sources.extend(replace(imported, cards=[], tokens=[], set_aside=[]))
        for record in imported.set_aside:
            if (key := (record.kind, record.card.name)) not in self._set_aside:
                self._set_aside.add(key)
                self._sources.set_aside.append(record)


class _Printings:
    """The imported cards seen so far. `cards` is the list that they are added to."""

    def __init__(self, cards: list[CardSource], *, names_are_unique: bool) -> None:
        self._cards = cards
        self._names_are_unique = names_are_unique
        self._first: dict[str, int] = {}
        self._versions: dict[str, dict[Hashable, int]] = {}

    def add(self, cards: Iterable[CardSource]) -> None:
        for card in cards:
            new = len(self._cards)
            if card.problems or self._first.setdefault(card.name, new) == new:
                self._cards.append(card)
                continue
            first = self._cards[self._first[card.name]]
            if card.name not in self._versions:
                self._versions[card.name] = {_meaning(first): self._first[card.name]}
            index = self._versions[card.name].setdefault(_meaning(card), new)
            if index == new:
                self._cards.append(_as_duplicate(card, first) if self._names_are_unique else card)
            elif card.keywords != (kept := self._cards[index]).keywords:
                self._cards[index] = replace(kept, keywords=tuple(dict.fromkeys(kept.keywords + card.keywords)))


def _meaning(card: CardSource) -> Hashable:
    return card.layout, *(tuple(_parts(face).values()) for face in card.faces)


def _parts(face: FaceSource) -> dict[str, Hashable]:
    """What two printings must share. Reminder text, case and the style of quotes and dashes may differ."""
    lines = (fold_name(_REMINDER.sub("", line.text)) for line in face.text)
    return {
        "mana cost": face.mana_cost,
        "type line": fold_name(face.type_line),
        "text": tuple(filter(None, lines)),
        "power or toughness": (face.power, face.toughness),
        "loyalty or defense": (face.loyalty, face.defense),
        "colour indicator": face.color_indicator,
    }


def _as_duplicate(card: CardSource, first: CardSource) -> CardSource:
    differences = (
        part
        for ours, theirs in zip(map(_parts, card.faces), map(_parts, first.faces), strict=False)
        for part in ours
        if ours[part] != theirs[part]
    )
    problem = Diagnostic(
        Code.DUPLICATE,
        f"two different cards have this name: their {next(differences, 'layout')} differs",
        Label.whole(card.faces[0].at),
        card.name,
        hint="rename one, or remove the one that is out of date",
        related=(Label.whole(first.faces[0].at, "the first is here"),),
    )
    return replace(card, problems=(problem,))

"""How a save tells that a card is still the one that was played: by what is printed on it, or by what it does."""

import ast
import linecache
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from inspect import signature
from types import FunctionType
from typing import Any

import msgspec

from cardc.runtime.errors import SaveError
from cardc.runtime.model.cards import Card
from cardc.runtime.persistence.definitions import card_ids, is_built_in, line_of, outline
from cardc.runtime.persistence.meaning import digest, meaning

Cards = Mapping[str, Card] | Callable[[str], Card] | Iterable[Card]
_WORDING = frozenset({"text", "label", "what", "branches", "declarations"})
"""The parameters by which generated code hands over a card's words, which are only ever shown."""


def finder(cards: Cards) -> Callable[[str, Callable[[Card], bool]], Card]:
    """Gives the card of a name that passes a test of being unchanged."""
    find = cards.__getitem__ if isinstance(cards, Mapping) else cards if callable(cards) else [*cards]

    def unchanged(name: str, is_unchanged: Callable[[Card], bool]) -> Card:
        try:
            named = [card for card in find if card.name == name] if isinstance(find, list) else [find(name)]
        except KeyError:
            named = []
        for card in filter(is_unchanged, named):
            return card
        raise SaveError(
            f"the card {name!r} has changed since the game was saved" if named else f"the save needs the card {name!r}"
        )

    return unchanged


def of_printing(card: Card) -> str:
    """It stays the same when another release writes the card's code differently."""
    faces = [
        [face.name, str(face.cost), face.power, face.toughness, face.loyalty, face.defense]
        + [sorted(words) for words in (face.colors or (), face.supertypes, face.types, face.subtypes)]
        + [*dict.fromkeys(map(line_of, face.abilities))]
        for face in card.faces
    ]
    return of_data([card.layout, faces, *filter(None, [card.declarations])])


@lru_cache(4096)
def of_meaning(card: Card) -> str | None:
    """It stays the same when the card is reworded to the same effect. There is none without the card's Python."""
    functions = (one for _, one in card_ids(card).values() if isinstance(one, FunctionType))
    if (own := next((one for one in functions if not is_built_in(one.__globals__)), None)) is None:
        return of_data(outline(card, _WORDING))
    lines = linecache.getlines(own.__code__.co_filename, own.__globals__)
    if not lines or own.__globals__.get("CARD") is not card:
        return None
    module = ast.parse("".join(lines))
    for call in ast.walk(module):
        if isinstance(call, ast.Call):
            _blank_wording(call, own.__globals__)
    return meaning(module)


def _blank_wording(call: ast.Call, namespace: dict[str, Any]) -> None:
    given = [(each.arg, each.value) for each in call.keywords]
    if isinstance(call.func, ast.Name) and callable(called := namespace.get(call.func.id)):
        given += [(_parameter(called, place), value) for place, value in enumerate(call.args)]
    for name, value in given:
        if name in _WORDING and isinstance(value, ast.Constant):
            value.value = ""


def _parameter(called: Callable[..., object], place: int) -> str:
    names = [name for name, each in signature(called).parameters.items() if each.kind <= each.VAR_POSITIONAL]
    return names[min(place, len(names) - 1)]


def of_data(value: object) -> str:
    return digest(msgspec.json.encode(value, order="sorted").decode(), 16)

"""Choosing a card name (CR 201.4) or a creature type, without showing the chooser which cards the others have."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from string import ascii_lowercase, digits
from unicodedata import normalize

from cardc.runtime.effects.asking import pick_option
from cardc.runtime.model.knowledge import knows
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.subtypes import NONCREATURE_SUBTYPES
from cardc.terms.words import CREATURE, KINDRED, OUTSIDE

_LETTERS = ascii_lowercase + digits
_LONGEST_NAME = 200


async def pick_card_name(game: GameState, player: Player, of: Callable[[GameObject], bool] | None) -> str:
    """The name of a face of a card in the game, or "" for any other name."""
    objects = [obj for obj in game.all_objects() if not obj.token and obj.ability is None]
    names = _names_of(objects, player, of)
    if game.settings.open_decklists:
        options = [*((name, name) for name in names), ("a name that no card in this game has", "")]
        return await pick_option(game, player, "Choose a card name", options, "word")
    known = set(_names_of([obj for obj in objects if _is_known(game, obj, player)], player, of))
    spellings = Counter(map(_spelling, names))
    # A name that its letters do not single out could not be chosen unless it were listed.
    listed = [name for name in names if name in known or not _spelling(name) or spellings[_spelling(name)] > 1]
    options = [*((name, name) for name in listed), ("another name, spelled out", "")]
    if name := await pick_option(game, player, "Choose a card name", options, "word"):
        return name
    spelled = await _spell(game, player)
    return next((name for name in names if spelled and _spelling(name) == spelled), "")


async def pick_creature_type(game: GameState, player: Player, usual: Collection[str], but: Collection[str] = ()) -> str:
    """One of the `usual` types, or one that is only on the type line of a card in the game."""
    objects, is_open = game.all_objects(), game.settings.open_decklists
    every = _creature_types_of(objects).difference(usual, but)
    known = every if is_open else every & _creature_types_of([obj for obj in objects if _is_known(game, obj, player)])
    options = [(kind, kind) for kind in (*sorted(usual), *sorted(known)) if kind not in but]
    spelling = [] if is_open else [("another type, spelled out", "")]
    if kind := await pick_option(game, player, "Choose a type", options + spelling, "word"):
        return kind
    spelled = await _spell(game, player)
    found = next((kind for kind in sorted(every) if _spelling(kind) == spelled), "")
    return found or await pick_option(game, player, "Choose a type", options, "word")  # it must exist (CR 205.3e)


def _creature_types_of(objects: Sequence[GameObject]) -> set[str]:
    faces = [face for card in dict.fromkeys(obj.card for obj in objects) for face in card.faces]
    creatures = [face for face in faces if CREATURE in face.types or KINDRED in face.types]
    return {kind for face in creatures for kind in face.subtypes} - NONCREATURE_SUBTYPES


def _names_of(objects: Sequence[GameObject], player: Player, of: Callable[[GameObject], bool] | None) -> list[str]:
    cards = dict.fromkeys(obj.card for obj in objects)
    faces = [GameObject(0, card, face, player, OUTSIDE) for card in cards for face in card.faces]
    return sorted({face.name for face in faces if face.name and (of is None or of(face))})


def _is_known(game: GameState, obj: GameObject, player: Player) -> bool:
    return obj.owner is player or knows(game, obj, player)


def _spelling(name: str) -> str:
    return "".join(letter for letter in normalize("NFKD", name.lower()) if letter in _LETTERS)[:_LONGEST_NAME]


async def _spell(game: GameState, player: Player) -> str:
    options, spelled = [("end of name", ""), *((letter, letter) for letter in _LETTERS)], ""
    while len(spelled) < _LONGEST_NAME:
        if not (letter := await pick_option(game, player, f'Which letter comes after "{spelled}"?', options, "word")):
            break
        spelled += letter
    return spelled

"""Choosing a card name (CR 201.4), without showing the chooser which cards the others have."""

from collections import Counter
from collections.abc import Callable, Sequence
from string import ascii_lowercase, digits
from unicodedata import normalize

from cardc.runtime.effects.asking import pick_option
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.knowledge import is_hidden
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.words import OUTSIDE

_LETTERS = ascii_lowercase + digits
_LONGEST_NAME = 200


async def pick_card_name(game: GameState, player: Player, of: Callable[[GameObject], bool] | None) -> str:
    """The name of a face of a card in the game, or "" for any other name."""
    zones = [game.battlefield, game.stack, *(zone for owner in game.players for zone in owner.zones.values())]
    objects = [obj for zone in zones for obj in zone if not obj.token and obj.ability is None]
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


def _names_of(objects: Sequence[GameObject], player: Player, of: Callable[[GameObject], bool] | None) -> list[str]:
    cards = dict.fromkeys(obj.card for obj in objects)
    faces = [GameObject(0, card, face, player, OUTSIDE) for card in cards for face in card.faces]
    return sorted({face.name for face in faces if face.name and (of is None or of(face))})


def _is_known(game: GameState, obj: GameObject, player: Player) -> bool:
    return obj.owner is player or not (is_face_down(obj) or is_hidden(game, obj, player))


def _spelling(name: str) -> str:
    return "".join(letter for letter in normalize("NFKD", name.lower()) if letter in _LETTERS)[:_LONGEST_NAME]


async def _spell(game: GameState, player: Player) -> str:
    options, spelled = [("end of name", ""), *((letter, letter) for letter in _LETTERS)], ""
    while len(spelled) < _LONGEST_NAME:
        if not (letter := await pick_option(game, player, f'Which letter comes after "{spelled}"?', options, "word")):
            break
        spelled += letter
    return spelled

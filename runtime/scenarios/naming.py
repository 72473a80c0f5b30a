"""What a name in a scenario refers to."""

from functools import lru_cache

from cardc.runtime.model.cards import FACE_DOWN, Card
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.names import fold_name
from cardc.terms.scenario import PLAYER_PREFIX, SEATS
from cardc.terms.words import BATTLEFIELD, STACK

fold = lru_cache(maxsize=4096)(fold_name)


def player_named(state: GameState, name: str) -> Player:
    return state.players[SEATS.index(name)]


def names_of(card: Card) -> list[str]:
    """Folded: its full name, and each face's."""
    return [fold(card.name), *[fold(face.name) for face in card.faces]]


def card_is_named(card: Card, name: str) -> bool:
    return fold(name) in names_of(card)


def is_named(entity: Entity, name: str) -> bool:
    """An ability on the stack goes by its source's name."""
    if isinstance(entity, Player):
        return name == PLAYER_PREFIX + entity.name
    if name.startswith(PLAYER_PREFIX):
        whose = f"{PLAYER_PREFIX}{entity.controller.name}'s "
        return name.startswith(whose) and is_named(entity, name.removeprefix(whose))
    entity = source_of(entity)
    if name == "<face-down>":
        return entity.face.form == FACE_DOWN
    if entity.zone == STACK and entity.face.form == FACE_DOWN:
        return card_is_named(entity.card, name)
    if entity.token:  # CR 111.4
        return fold(name).removesuffix(" token") == fold(entity.name).removesuffix(" token")
    return fold(name) == fold(entity.name) if entity.zone in (BATTLEFIELD, STACK) else card_is_named(entity.card, name)


def spoken(name: str) -> str:
    """As its author wrote it."""
    return name.removeprefix(PLAYER_PREFIX)


def source_of(obj: GameObject) -> GameObject:
    return obj.context.source if obj.ability is not None and obj.context is not None else obj


def shown(entity: Entity) -> str:
    return entity.name if isinstance(entity, Player) else source_of(entity).name or "<face-down>"

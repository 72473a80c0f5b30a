"""Making a hidden object another card, as though it had been that card all along."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import count

from cardc.runtime.casting.activation import SpecialAction
from cardc.runtime.casting.ways_to_play import AlternativeCost
from cardc.runtime.effects.layers import refresh
from cardc.runtime.mechanics.face_down import face_down
from cardc.runtime.model.abilities import Instructions, Standing
from cardc.runtime.model.cards import FACE_DOWN, Card, Face
from cardc.runtime.model.context import Context
from cardc.runtime.model.durations import Lasting
from cardc.runtime.model.events import ZoneChange
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.knowledge import HIDDEN_ZONES
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.facets import Facet
from cardc.terms.words import HAND

_FIRST_DEALT_ID = 100_000_000
"""Beyond those that a game gives out."""


def has_come_by_its_own_ability(game: GameState, place: GameObject) -> bool:
    """It was cast face down, or exiled that way as with foretell, and not every card can have been."""
    return (_was_cast_face_down(place) or place.is_exiled_face_down) and is_able_to_be(game, place, place.card)


def is_able_to_be(game: GameState, place: GameObject, card: Card) -> bool:
    """Whether the card has the ability that put this one where it is."""
    if _was_cast_face_down(place):
        return _way_to_cast(place, card) is not None
    effects = _left_by(game, place)
    return bool(effects) and all(_effect_of_own_action(card, effect.ability.keyword) for effect in effects)


def _was_cast_face_down(obj: GameObject) -> bool:
    return is_face_down(obj) and obj.cast.origin is not None


def _looks(face: Face) -> list[str]:
    return [ability.text for ability in (face.beneath or face).abilities]


def _way_to_cast(obj: GameObject, card: Card) -> tuple[AlternativeCost, Face] | None:
    """The ability that casts the card face down, looking just as this one does."""
    for ability in card.faces[0].abilities:
        if isinstance(ability, AlternativeCost) and ability.form:
            face = ability.form(card.faces[0])
            if face.form == FACE_DOWN and _looks(face) == _looks(obj.face):
                return ability, face
    return None


def _left_by(game: GameState, exiled: GameObject) -> list[Lasting]:
    """The effects that the card made as it left a hand."""
    return [one for one in game.lasting if one.ctx.source.zone == HAND and one.ctx.source.successor is exiled]


@lru_cache(1024)
def _effect_of_own_action(card: Card, keyword: str) -> Standing | None:
    """What taking the card's special action leaves in force. Only its code knows, so that is run in an empty game."""
    for action in card.faces[0].abilities:
        if isinstance(action, SpecialAction) and action.keyword == keyword and isinstance(action.effect, Instructions):
            game = GameState([Player(0, "A", 20), Player(1, "B", 20)], 0, Settings())
            game.add(source := game.new_object(card, card.resting_face, game.active, HAND))
            next(action.effect.resolve(Context(game, source, game.active)).__await__(), None)
            return next((one.ability for one in game.lasting if one.ability.keyword == keyword), None)
    return None


def swap(game: GameState, cards: Mapping[GameObject, Card]) -> None:
    earlier = _earlier_selves(game)
    for obj, card in cards.items():
        if obj.is_exiled_face_down:
            for effect in _left_by(game, obj):
                if ability := _effect_of_own_action(card, effect.ability.keyword):
                    game.lasting[game.lasting.index(effect)] = effect._replace(ability=ability)
        self: GameObject | None = obj
        while self is not None:
            _become(self, card)
            self = earlier.get(self)
    for obj in game.stack:
        if obj.ability and obj.context:
            obj.card = obj.context.source.card
    game.elsewhere = [obj for obj in game.elsewhere if obj not in cards]
    game.elsewhere += [obj for obj in cards if obj.zone in obj.abilities.elsewhere]
    game.note_change(Facet.EVERYTHING)
    refresh(game)


def _earlier_selves(game: GameState) -> dict[GameObject, GameObject]:
    """What each object was before it last moved, where the game remembers that and it was hidden there too."""
    remembered = [move.subject for move in (*game.during_last_turn(ZoneChange), *game.this_turn(ZoneChange))]
    remembered += [effect.ctx.source for effect in game.lasting]
    remembered += [obj.cast.payment.source for obj in game.battlefield if is_face_down(obj) and obj.cast.payment]
    return {
        obj.successor: obj
        for obj in remembered
        if obj.successor and (obj.zone in HIDDEN_ZONES or obj.is_exiled_face_down or is_face_down(obj))
    }


def _become(obj: GameObject, card: Card) -> None:
    if not is_face_down(obj):
        obj.face = obj.face if obj.is_exiled_face_down else card.resting_face
    elif _was_cast_face_down(obj) and (way := _way_to_cast(obj, card)):
        ability, obj.face = way
        obj.cast = obj.cast._replace(paid=(ability.keyword,), paid_for=((ability.link, 0),))
    else:
        obj.face = face_down(card.entering_face(None), *(obj.face.beneath or obj.face).abilities, manifested=True)
    obj.card = card
    obj.wear(obj.face)
    if obj.zone in HIDDEN_ZONES and not obj.live:
        obj.id = obj.timestamp = 0


def give_new_ids(game: GameState, cards: Sequence[GameObject], others: Collection[GameObject]) -> None:
    """The real id of a hidden card can tell which it is, to one who has seen it before.

    They are not the game's next ids, which the answers since the last priority may have used. Each moment has a range of
    its own, so that a sample of a sample gives none that a card has had before.
    """
    taken = {obj.id for obj in others}
    first = _FIRST_DEALT_ID + game.last_id * max(len(cards), 1_000)
    for card, id in zip(cards, (id for id in count(first) if id not in taken), strict=False):
        card.id = id
    for card in (*cards, *others):
        if card.zone in HIDDEN_ZONES:
            card.timestamp = card.id

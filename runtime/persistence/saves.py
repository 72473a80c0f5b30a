"""The saved game: its set-up and every answer given, which replay to any prompt, mid-resolution too."""

import hashlib
from collections.abc import Callable
from typing import Annotated

import msgspec

from cardc.runtime.errors import SaveError
from cardc.runtime.model.cards import Card
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import Action, Prompt
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.setup import Deck, Setup

FORMAT = 1
MOST_BYTES = 20_000_000
MOST_CARDS = 2_000
MOST_ANSWERS = 500_000

_Names = Annotated[list[str], msgspec.Meta(max_length=MOST_CARDS)]
SavedAnswer = tuple[str, str, int]
"""The kind of action, the name of what it concerns, and which of the answers of that kind and name it is."""


class _Header(msgspec.Struct):
    cardc_save: int


class _Deck(msgspec.Struct, forbid_unknown_fields=True):
    cards: _Names
    commanders: _Names
    sideboard: _Names


class Save(_Header, forbid_unknown_fields=True):
    cards: dict[str, str]
    decks: Annotated[list[_Deck], msgspec.Meta(min_length=2, max_length=4)]
    seed: int
    settings: Settings
    answers: Annotated[list[SavedAnswer], msgspec.Meta(max_length=MOST_ANSWERS)]
    position: str


def write(setup: Setup, answers: list[SavedAnswer], state: GameState) -> str:
    cards: dict[str, str] = {}
    for card in dict.fromkeys(card for deck in setup.decks for part in deck for card in part):
        if cards.setdefault(card.name, fingerprint := _fingerprint(card)) != fingerprint:
            raise SaveError(f"two different cards in this game are named {card.name!r}")
    decks = [_Deck(*([card.name for card in part] for part in deck)) for deck in setup.decks]
    save = Save(FORMAT, cards, decks, setup.seed, setup.settings, answers, position(state))
    return msgspec.json.encode(save).decode()


def read(text: str | bytes, find: Callable[[str], Card]) -> tuple[Setup, Save]:
    if len(text) > MOST_BYTES:
        raise SaveError(f"the save is longer than the limit of {MOST_BYTES} bytes")
    try:
        if (version := msgspec.json.decode(text, type=_Header).cardc_save) != FORMAT:
            raise SaveError(f"the save has format {version}, and this cardc reads format {FORMAT}")
        save = msgspec.json.decode(text, type=Save)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SaveError(f"not a saved game: {error}") from error
    parts = [(deck.cards, deck.commanders, deck.sideboard) for deck in save.decks]
    cards = {name: _unchanged(name, save, find) for name in dict.fromkeys(n for d in parts for p in d for n in p)}
    decks = tuple(Deck(*(tuple(cards[name] for name in part) for part in deck)) for deck in parts)
    return Setup(decks, save.seed, save.settings), save


def _unchanged(name: str, save: Save, find: Callable[[str], Card]) -> Card:
    try:
        card = find(name)
    except KeyError:
        raise SaveError(f"the save needs the card {name!r}") from None
    if save.cards.get(name) != _fingerprint(card):
        raise SaveError(f"the card {name!r} has changed since the game was saved")
    return card


def name_of(action: Action, prompt: Prompt) -> SavedAnswer:
    """Ids are left out, so that a save does not depend on how they are dealt."""
    kind, name = type(action).__name__, _name(action, prompt.answers[action])
    return kind, name, _alike(prompt, kind, name).index(action)


def action_named(answer: SavedAnswer, prompt: Prompt) -> Action | None:
    kind, name, which = answer
    alike = _alike(prompt, kind, name)
    return alike[which] if 0 <= which < len(alike) else None


def _alike(prompt: Prompt, kind: str, name: str) -> list[Action]:
    return [a for a, meaning in prompt.answers.items() if type(a).__name__ == kind and _name(a, meaning) == name]


def _name(action: Action, meaning: object) -> str:
    for part in meaning if isinstance(meaning, tuple) else (meaning,):
        if isinstance(part, GameObject | Player):
            return part.name
    return " ".join(map(str, msgspec.structs.astuple(action))) if isinstance(meaning, int) else ""


def position(state: GameState) -> str:
    """A digest of the game as it stands, by which a replay that went another way is caught."""
    zones = [state.battlefield, state.stack, *(z for p in state.players for z in (p.library, p.hand, p.graveyard))]
    objects = [[(o.card.name, o.controller.seat, o.tapped, sorted(o.counters.items())) for o in zone] for zone in zones]
    return _digest([state.turn, state.step, [player.life for player in state.players], objects])


def _fingerprint(card: Card) -> str:
    """What is printed on the card, rather than its code, which another release may write differently."""
    faces = [
        [face.name, str(face.cost), face.power, face.toughness, face.loyalty, face.defense]
        + [sorted(words) for words in (face.colors or (), face.supertypes, face.types, face.subtypes)]
        + [*dict.fromkeys(ability.text or ability.keyword for ability in face.abilities)]
        for face in card.faces
    ]
    return _digest([card.layout, faces, *filter(None, [card.declarations])])


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]

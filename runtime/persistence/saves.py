"""The saved game: the position when a player last had priority, and the answers given since."""

from typing import Annotated

import msgspec

from cardc.runtime.effects.layers import rebuild
from cardc.runtime.errors import SaveError
from cardc.runtime.model.cards import Card
from cardc.runtime.model.state import GameState
from cardc.runtime.persistence.answers import SavedAnswer
from cardc.runtime.persistence.digests import Cards, finder, of_data, of_meaning, of_printing
from cardc.runtime.persistence.positions import Part, read_position, write_position
from cardc.runtime.persistence.version_1 import Replay

FORMAT = 2
MOST_BYTES = 100_000_000


class _Header(msgspec.Struct):
    cardc_save: int


class _SavedCard(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    printing: str
    meaning: str | None

    def is_still(self, card: Card) -> bool:
        return self.printing == of_printing(card) or (self.meaning is not None and self.meaning == of_meaning(card))


class Save(_Header, forbid_unknown_fields=True):
    cards: list[_SavedCard]
    has_begun: bool
    """If not, the position is the one before opening hands."""
    position: list[Part]
    answers: Annotated[list[tuple[str, SavedAnswer]], msgspec.Meta(max_length=500_000)]
    """Each with the purpose of its prompt, in case a corrected rule asks something else first."""
    check: str = ""
    """A digest of the rest. Nothing else could tell that a position is damaged."""

    def digest(self) -> str:
        return of_data(msgspec.structs.replace(self, check=""))

    def state(self, cards: Cards) -> GameState:
        if self.check != self.digest():
            raise SaveError("the save is damaged: it has been changed since it was written")
        find = finder(cards)
        found = [find(card.name, card.is_still) for card in self.cards]
        try:
            state = read_position(found, self.position)
            rebuild(state)
        except (TypeError, ValueError, LookupError, AttributeError, RecursionError) as error:
            raise SaveError(f"the save's position cannot be read: {error!r}") from error
        return state


def write(state: GameState, has_begun: bool, answers: list[tuple[str, SavedAnswer]]) -> str:
    cards, position = write_position(state)
    digests = [_SavedCard(card.name, of_printing(card), of_meaning(card)) for card in cards]
    save = Save(FORMAT, digests, has_begun, position, answers)
    save.check = save.digest()
    return _within_limit(msgspec.json.encode(save)).decode()


def read(text: str | bytes) -> Save | Replay:
    try:
        data = _within_limit(text.encode() if isinstance(text, str) else text).decode("utf-8-sig")
        if (version := msgspec.json.decode(data, type=_Header).cardc_save) not in (1, FORMAT):
            raise SaveError(f"the save has format {version}, and this cardc reads formats 1 and {FORMAT}")
        return msgspec.json.decode(data, type=Save) if version == FORMAT else msgspec.json.decode(data, type=Replay)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise SaveError(f"not a saved game: {error}") from error


def _within_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise SaveError(f"the save is longer than the limit of {MOST_BYTES:,} bytes")
    return data

"""What a copy of a game puts off copying until it is read, which for most of it is never."""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.terms.words import GRAVEYARD, LIBRARY, Zone


class UnreadCard(GameObject):
    """A card that is as it was made."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        self._fill()
        return getattr(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._fill()
        setattr(self, name, value)

    def _fill(self) -> None:
        object.__setattr__(self, "__class__", GameObject)
        id = self.id
        GameObject.__init__(self, self.timestamp, self.card, self.card.resting_face, self.owner, self.zone)
        self.id = id


def unread_cards(like: Sequence[GameObject], ids: Iterable[int], owner: Player) -> list[GameObject]:
    """It reads only what never changes, so the originals may have moved on. An id changes when a card is shown."""
    cards = [*map(object.__new__, repeat(GameObject, len(like)))]
    for old, id, new in zip(like, ids, cards):
        new.id = id
        new.timestamp = old.timestamp
        new.card = old.card
        new.owner = owner
        new.zone = old.zone
        new.__class__ = UnreadCard
    return cards


class UnreadPile:
    __slots__ = ("ids", "like", "made", "owner")

    def __init__(self, like: Sequence[GameObject], ids: Sequence[int], owner: Player) -> None:
        self.like, self.ids, self.owner = like, ids, owner
        self.made: dict[int, GameObject] = {}
        """By timestamp. Those that are not as they were made are here from the start."""

    def twin_of(self, old: GameObject) -> GameObject | None:
        """None if it had left by the time of the copy."""
        stamp = old.timestamp
        if stamp not in self.made and stamp in (stamps := [card.timestamp for card in self.like]):
            (self.made[stamp],) = unread_cards([old], [self.ids[stamps.index(stamp)]], self.owner)
        return self.made.get(stamp)

    def read(self) -> list[GameObject]:
        return [self.made.setdefault(card.timestamp, card) for card in unread_cards(self.like, self.ids, self.owner)]


PILES: dict[Zone, Any] = {zone: vars(Player)[zone] for zone in (LIBRARY, GRAVEYARD)}
"""The zones that are left unread as a whole, each with its slot."""


def _read_when_asked(slot: Any) -> property:
    def read(player: Player) -> list[GameObject]:
        cards: list[GameObject] | UnreadPile = slot.__get__(player)
        if isinstance(cards, UnreadPile):
            slot.__set__(player, cards := cards.read())
            if not any(isinstance(each.__get__(player), UnreadPile) for each in PILES.values()):
                player.__class__ = Player
        return cards

    return property(read, slot.__set__)


class PlayerWithUnreadPiles(Player):
    __slots__ = ()

    library = _read_when_asked(PILES[LIBRARY])
    graveyard = _read_when_asked(PILES[GRAVEYARD])


class UnreadCast:
    """Stands for a `CastRecord`, which leads to much that is over and done with."""

    __slots__ = ("_copy", "_record")

    def __init__(self, record: "CastRecord | UnreadCast", copy: Callable[[Iterable[Any]], list[Any]]) -> None:
        self._copy: Callable[[Iterable[Any]], list[Any]] | None = copy
        self._record: CastRecord = record._read() if isinstance(record, UnreadCast) else record

    def __getattr__(self, name: str) -> Any:
        return getattr(self._read(), name)

    def _read(self) -> CastRecord:
        if (copy := self._copy) is not None:
            self._record, self._copy = CastRecord(*copy(self._record)), None
        return self._record


def filled_in(value: Any) -> Any:
    """The value as it would be if nothing had been put off."""
    if isinstance(value, UnreadCard):
        value._fill()
    elif isinstance(value, PlayerWithUnreadPiles):
        value.library, value.graveyard = value.library, value.graveyard
        object.__setattr__(value, "__class__", Player)
    return value._read() if isinstance(value, UnreadCast) else value
